/* Keeping out of published results what belongs to the user's computer, and what the run did not
   use. */
#pragma once

#include "score/scoring.h"
#include "score/summary.h"

/* Shortens each path in a message or an option's value to its last part, in place. */
void remove_folders(char *text);

/* Before a scoring is summarised, takes folders out of the reference's columns and options, and
   under --no-text out of its ids. Both are false when memory runs out. */
bool scoring_hide_folders(Scoring *scoring);
/* Takes them out of the names of files, the warnings, and the ids of what was not scored. */
bool summary_hide_folders(Summary *summary);

/* Gives a shallow copy of the reference's corpus a list of its own, for the caller to free, with
   only the columns that the run used. False when memory runs out. */
bool keep_used_columns(const Scoring *scoring, Corpus *copy);
