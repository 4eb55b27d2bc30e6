/* From a call's arguments and settings to what a command works on: a corpus, a folded reference or
   a whole scoring. */
#pragma once

#include "api/call.h"
#include "score/scoring.h"

/* transcript.c */

/* Reads an argument of any kind and notes its files as inputs. The caller frees the corpus, also
   after a failure. */
bool call_read_corpus(Call *call, const Argument *argument, const ReadOptions *options,
                      Corpus *corpus);

/* For a command that scores nothing: refuses with an ambiguity that bears on over half a point of
   the corpus's words. Reading a transcript does so already, but a join may raise more. */
bool call_settle_ambiguities(Call *call, const Corpus *corpus);

/* Marks the segments that --where, --ids, --min-duration and --nist leave out. `with_audio` reads
   the durations that are still unknown first. */
bool call_select(Call *call, Corpus *corpus, bool with_audio);

/* Applies --markup, if it was given, to a corpus that is not a Reference's. */
bool call_remove_markup(Call *call, Corpus *corpus);

/* markup.c */

/* Sets `*conventions` to those that --markup names, or else the profile, or else to the common
   ones; with those of --drop-tags added. It is NULL when there are none. The caller frees them,
   also after a failure. The profile may be not yet open. */
bool call_open_conventions(Call *call, Conventions **conventions);

/* Gives the reference its conventions, and takes its markup out. A frozen reference keeps its own
   unless an option names others. */
bool reference_apply_conventions(Call *call, Reference *reference);

/* Asks about brackets that may hold speech: { a / b } outside --nist, and [overlaps]. */
bool reference_check_brackets(Call *call, const Reference *reference);

/* load_reference.c */

/* Reads the reference, frozen or not, opens the profile and selects the segments. With `to_score`,
   it is settled too, and options that would change a frozen reference are refused; without, they
   make a new one from its source. The caller frees the reference, also after a failure. */
bool reference_read(Call *call, bool to_score, Reference *reference);

/* Folds what reference_read gave, and leaves out the text that the profile was learned from. A
   frozen reference that is to be scored stays as it is; under another profile it is folded only to
   see that the hash is the same. Any other is hashed only `with_hash`; `settled` tells whether it
   has its hash. */
bool reference_settle(Call *call, bool with_forms, bool with_hash, Reference *reference);

/* Appends "N unmapped characters" and a line for each, with the command that shows more. */
void describe_reference_losses(const Call *call, const Reference *reference, Buffer *out);

/* sample_sheet.c */

#define SHEET_ID "id"
#define SHEET_REFERENCE "reference"
#define SHEET_DRAFT "draft"
#define SHEET_TEXT "text"

/* As call_read_corpus. A sheet is known by its columns, and is read in its own way whatever the
   options say. */
bool sample_sheet_read(Call *call, const Argument *argument, const ReadOptions *options,
                       Corpus *corpus, bool *is_sheet);

/* Takes the place of corpus_join for a sheet. A blank row is missing. */
bool sample_sheet_join(const Corpus *reference, const Corpus *sheet, Join *join, Error *error);

/* names.c */

/* Appends a distinct name for each path to the empty `names`: the file's name less its extension,
   grown by its folders while it clashes. False when memory runs out. */
bool name_after_files(const char *const *paths, size_t count, Strings *names);

/* load.c */

/* Opens the profile and the reference, which is the first argument, reads and joins the systems,
   which are the others, and runs the scoring. The caller frees it, also after a failure. The
   reference is hashed only `with_hash`. It refuses input whose ambiguities decide the result. */
bool load_and_score(Call *call, bool with_hash, Scoring *scoring);

/* weigh.c */

/* As load_and_score, with no weighing. */
typedef bool ScoringRun(Call *call, bool with_hash, Scoring *scoring);

/* Refuses with the first of the call's ambiguities of which another choice moves a system's WER by
   over half a point. `scoring` is NULL when the run that raised them was refused: then any other
   choice that can be scored makes the ambiguity the call's error. */
bool weigh_ambiguities(Call *call, const Scoring *scoring, ScoringRun *run);

/* coverage.c */

/* Warns of missing and extra segments, or refuses them under --strict. */
bool check_coverage(Call *call, const Scoring *scoring);

/* Warns of the unmapped characters of a scoring that has run. */
bool warn_of_losses(Call *call, const Scoring *scoring);

/* Fails with STATUS_THRESHOLD when the log exceeds --max-unmapped. `name` is its owner's. */
bool check_max_unmapped(Call *call, const UnmappedLog *log, const char *name);
