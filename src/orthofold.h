/* orthofold: scores speech recognition against a fixed reference when the two are written
   differently.

   Fill an of_options, call the function of one command, and read the JSON that it returns. The
   library never prints or exits. Calls may run on several threads at once, and may share options
   that no thread is changing. All strings are UTF-8. */
#ifndef ORTHOFOLD_H
#define ORTHOFOLD_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define OF_VERSION "1.1.0"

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

/* The cause and the remedy. Never NULL; the error owns it. */
const char *of_error_message(const of_error *error);
/* NULL when no file is at fault; the error owns it. */
const char *of_error_file(const of_error *error);
/* From 1; 0 when no line is at fault. */
size_t of_error_line(const of_error *error);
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
   hypotheses. */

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

/* Accepts NULL. */
void of_free(char *json);

/* The options that exist, for help and completion. The library owns them, for ever. */
typedef struct of_option of_option;

/* The options of a command, such as "score", from index 0; NULL after the last. */
const of_option *of_option_at(const char *command, size_t index);
const char *of_option_name(const of_option *option);
/* What the value is called, as "FILE", or its choices, as "first|last". NULL for a switch. */
const char *of_option_value(const of_option *option);
/* The heading that the option stands under, and one line on what it does. */
const char *of_option_group(const of_option *option);
const char *of_option_help(const of_option *option);

#ifdef __cplusplus
}
#endif

#endif
