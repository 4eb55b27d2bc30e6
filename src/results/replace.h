/* What `score` may replace: its own earlier output, if nothing would be lost or under --replace. */
#pragma once

#include "base/output.h"
#include "score/scoring.h"

/* The outputs from number `first` on are the folder of --out. Refuses to lose a file of the user's,
   an edited one, or the results of a system that is not scored. Earlier files that the new results
   lack become obsolete. */
bool replace_results(Outputs *outputs, size_t first, const Scoring *scoring, Error *error);

/* The last output is the table of --csv. Refuses to lose an edited table, and adds a hidden file
   beside it with the hash by which the next run tells. */
bool replace_table(Outputs *outputs, const Settings *settings, Error *error);

/* Refuses a folder that has anything in it, but for what an interrupted run without text left. */
bool results_need_empty_folder(const char *folder, Error *error);
