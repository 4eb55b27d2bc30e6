/* orthofold: scores speech recognition against a fixed reference when the two are written
   differently.

   Fill an of_options, call the function of one command, and read the JSON that it returns; or keep
   an of_scorer, and read counts, causes and alignments from it. The library never prints or exits.
   Calls may run on several threads at once, and may share options that no thread is changing. All
   strings are UTF-8. */
#ifndef ORTHOFOLD_H
#define ORTHOFOLD_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define OF_VERSION "2.0.0"

/* The version of the library that is loaded. */
const char *of_version(void);

typedef enum {
    OF_OK,
    OF_BAD_INPUT, /* includes a hash that does not verify */
    OF_BAD_USAGE,
    OF_THRESHOLD, /* a limit such as "max-wer" was exceeded; the results are complete */
    OF_NO_MEMORY,
    OF_WRITE_FAILED
} of_status;

/* Errors. Wherever a function takes `of_error **error`, that may be NULL. Otherwise `*error`
   becomes NULL on OF_OK, and on any other status an error that the caller frees. */
typedef struct of_error of_error;

/* The cause and the remedy, with a line for each choice. Never NULL; the error owns it. */
const char *of_error_message(const of_error *error);
/* NULL when no file is at fault; the error owns it. */
const char *of_error_file(const of_error *error);
/* From 1; 0 when no line is at fault. */
size_t of_error_line(const of_error *error);

/* A refusal that an option settles has choices, from index 0. Each has these parts: the option's
   name, as of_options_set takes it; its value, which is NULL for a switch; and a sample of what it
   reads, or the result that it gives. */
typedef enum { OF_CHOICE_OPTION, OF_CHOICE_VALUE, OF_CHOICE_SAMPLE } of_choice_part;

size_t of_error_choice_count(const of_error *error);
/* NULL after the last choice. The error owns it. */
const char *of_error_choice(const of_error *error, size_t index, of_choice_part part);

/* Accepts NULL. */
void of_error_free(of_error *error);

/* Options and arguments. Everything that is passed in is copied. */
typedef struct of_options of_options;

/* NULL when memory runs out. */
of_options *of_options_new(void);
/* Accepts NULL. */
void of_options_free(of_options *options);

/* Sets an option by its name on the command line, without the dashes. `value` is NULL for a
   switch. Setting a repeatable option again adds a value; setting another replaces it. */
of_status of_options_set(of_options *options, const char *name, const char *value,
                         of_error **error);

/* The next three each add the command's next argument: for of_score, the reference and then the
   hypotheses. A last one in memory is the control, if the option "control" has its name. */

/* An argument as on the command line, usually a path. */
of_status of_options_add_argument(of_options *options, const char *argument, of_error **error);

/* A file's content in place of its path. `name` stands for the path, so its ending helps to tell
   the format. */
of_status of_options_add_bytes(of_options *options, const char *name, const void *bytes,
                               size_t size, of_error **error);

/* `count` segments in place of a transcript file. Without `ids` they are joined by position, like
   plain lines. `speakers` may be NULL too. */
of_status of_options_add_segments(of_options *options, const char *name, size_t count,
                                  const char *const *ids, const char *const *texts,
                                  const char *const *speakers, of_error **error);

/* Callbacks run on the thread that called the command. What they are given lasts for the call
   only. NULL removes one. */

/* Receives, in pieces, what the command would print. Anything but 0 stops the command with
   OF_WRITE_FAILED. */
typedef int of_output_callback(void *context, const char *bytes, size_t size);
typedef void of_warning_callback(void *context, const char *message);
/* A task's last call has `done` equal to `total`. */
typedef void of_progress_callback(void *context, const char *task, size_t done, size_t total);

void of_options_on_output(of_options *options, of_output_callback *callback, void *context);
void of_options_on_warning(of_options *options, of_warning_callback *callback, void *context);
void of_options_on_progress(of_options *options, of_progress_callback *callback, void *context);

/* Commands, as the manual describes them. `json` may be NULL. Otherwise `*json` becomes the result
   as JSON text, which the caller releases with of_free, or NULL when the command failed. */
of_status of_score(const of_options *options, char **json, of_error **error);
of_status of_freeze(const of_options *options, char **json, of_error **error);
of_status of_verify(const of_options *options, char **json, of_error **error);
of_status of_audit(const of_options *options, char **json, of_error **error);
of_status of_compare(const of_options *options, char **json, of_error **error);
of_status of_align(const of_options *options, char **json, of_error **error);
of_status of_convert(const of_options *options, char **json, of_error **error);
of_status of_inspect(const of_options *options, char **json, of_error **error);
of_status of_tables(const of_options *options, char **json, of_error **error);
of_status of_learn(const of_options *options, char **json, of_error **error);
of_status of_sample(const of_options *options, char **json, of_error **error);

/* Accepts NULL. */
void of_free(char *json);

/* A scorer to keep: it compiles its profile once, and reuses its memory. One thread uses it at a
   time. A small batch is scored on the calling thread alone. */
typedef struct of_scorer of_scorer;

/* Copies the options, which are those of of_score, and their callbacks. The profile is "plain"
   unless they name one. `*scorer` becomes NULL on failure. */
of_status of_scorer_new(const of_options *options, of_scorer **scorer, of_error **error);
/* Accepts NULL. */
void of_scorer_free(of_scorer *scorer);
/* 0 when a file that the profile was read from has changed or gone. The scorer keeps what it
   compiled, so only a new one sees the change. */
int of_scorer_is_current(const of_scorer *scorer);

/* OF_COUNTS saves the time of attribution, as the option "no-attribution" does. */
typedef enum { OF_COUNTS, OF_CAUSES } of_depth;

/* Scores `count` pairs, in the place of whatever was scored before. Errors and warnings call the
   two lists "refs" and "hyps", and count their items as lines. */
of_status of_scorer_run(of_scorer *scorer, size_t count, const char *const *references,
                        const char *const *hypotheses, of_depth depth, of_error **error);
/* The same for a reference and hypotheses of any kind, such as segments with ids, or files. Only
   the arguments of `arguments` are used, and its option "name". `json` is as for of_score. */
of_status of_scorer_run_arguments(of_scorer *scorer, const of_options *arguments, of_depth depth,
                                  char **json, of_error **error);

/* As of_convert, with the scorer's profile in the place of the one that `options` names. */
of_status of_scorer_convert(of_scorer *scorer, const of_options *options, char **json,
                            of_error **error);

/* What the last run gave for its first system, at the profile's last stage. The scorer owns each
   result, until its next run or the next call of the same function. */
typedef struct of_result of_result;

/* All segments together, with no texts or alignment. NULL when the last run gave no results. */
const of_result *of_scorer_total(const of_scorer *scorer);
/* Of the reference; 0 when the last run gave no results. */
size_t of_scorer_segment_count(const of_scorer *scorer);
/* One segment, from index 0. `*result` becomes NULL on failure. */
of_status of_scorer_segment(of_scorer *scorer, size_t index, const of_result **result,
                            of_error **error);

/* The columns of segments.csv, in their order. Later versions add to the end. */
typedef enum {
    OF_SYSTEM,
    OF_STAGE,
    OF_ID,
    OF_STATUS,
    OF_SPEAKER,
    OF_DURATION,
    OF_WORDS,
    OF_WORD_HITS,
    OF_WORD_SUB,
    OF_WORD_DEL,
    OF_WORD_INS,
    OF_WER,
    OF_CHARS,
    OF_CHAR_HITS,
    OF_CHAR_SUB,
    OF_CHAR_DEL,
    OF_CHAR_INS,
    OF_CER,
    OF_UNMAPPED_CHARS,
    OF_ERRORS_UNMAPPED,
    OF_ERRORS_READING,
    OF_ERRORS_SPACING,
    OF_ERRORS_RECOGNITION,
    OF_REF,
    OF_HYP,
    OF_FLAG, /* "loop" or "script"; NULL for a segment that has neither */
    OF_CHAR_ERRORS_UNMAPPED,
    OF_CHAR_ERRORS_READING,
    OF_CHAR_ERRORS_SPACING,
    OF_CHAR_ERRORS_RECOGNITION,
    OF_RECORDING,
    OF_START,
    OF_END,
    OF_REF_AS_GIVEN,
    OF_HYP_AS_GIVEN
} of_field;
typedef enum { OF_TEXT, OF_INTEGER, OF_REAL } of_field_type;

/* The column's name, as "word_hits"; NULL after the last. */
const char *of_field_name(of_field field);
of_field_type of_field_type_of(of_field field);
/* NaN for a text, and for what is unknown or was not computed. */
double of_result_number(const of_result *result, of_field field);
/* NULL for a number, and for what is unknown. The result owns it. */
const char *of_result_text(const of_result *result, of_field field);

/* The quickest call, for a training loop: the pooled rate of `count` pairs under the scorer's
   profile, where `field` is OF_WER or OF_CER; NaN with nothing to count. Every token counts, and
   nothing is selected, warned of or kept. Sides in different scripts are refused. The `size` bytes
   of `texts` are the references and then the hypotheses, with a NUL between each and the next. */
of_status of_scorer_rate(of_scorer *scorer, of_field field, size_t count, const char *texts,
                         size_t size, double *rate, of_error **error);

/* A segment's word alignment has steps, from index 0. Each has these parts, as in `align --json`:
   "hit", "substitution", "deletion" or "insertion"; the two words, of which one may be empty; and
   "unmapped", "reading", "spacing" or "recognition". */
typedef enum { OF_STEP_EDIT, OF_STEP_REF, OF_STEP_HYP, OF_STEP_CAUSE } of_step_part;

size_t of_result_step_count(const of_result *result);
/* NULL after the last step, and for the cause of a hit or when there is no attribution. The result
   owns it. */
const char *of_result_step(const of_result *result, size_t index, of_step_part part);

/* The options that exist, for help and completion. The library owns them, for ever. */
typedef struct of_option of_option;

/* The options of a command, such as "score", from index 0; NULL after the last. */
const of_option *of_option_at(const char *command, size_t index);
const char *of_option_name(const of_option *option);
/* What the value is called, as "FILE", or its choices, as "first|last". NULL for a switch. */
const char *of_option_value(const of_option *option);
/* What values it takes. A switch takes none, and a choice is a text. */
typedef enum { OF_SWITCH, OF_TAKES_TEXT, OF_TAKES_PATH, OF_TAKES_COUNT, OF_TAKES_NUMBER } of_takes;
of_takes of_option_takes(const of_option *option);
/* Not 0 when setting it again adds a value. */
int of_option_repeats(const of_option *option);
/* The heading that the option stands under, and one line on what it does. */
const char *of_option_group(const of_option *option);
const char *of_option_help(const of_option *option);

#ifdef __cplusplus
}
#endif

#endif
