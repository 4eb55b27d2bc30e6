/* Failures as values: a status, the place in the user's input, and a cause with its remedy. */
#pragma once

#include "base/span.h"

#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The values are those of the public of_status. */
typedef enum {
    STATUS_OK,
    STATUS_BAD_INPUT,
    STATUS_BAD_USAGE,
    STATUS_THRESHOLD,
    STATUS_NO_MEMORY,
    STATUS_WRITE_FAILED
} Status;

/* Fixed in size, so that reporting a failed allocation needs none. */
typedef struct {
    Status status;
    size_t line;     /* from 1; 0 when no line is at fault */
    char file[1024]; /* empty when no file is at fault */
    char message[6144];
    /* The ways to settle a refusal, which error_choice reads: each is three strings in a row. */
    char choices[4096];
    size_t choices_size, choice_count;
    size_t choices_omitted; /* those for which there was no room */
} Error;

/* One way to settle a refusal: giving --option with this value, which is "" for a switch. `sample`
   shows what would then be read, or the result that it gives. */
typedef struct {
    const char *option, *value, *sample;
} ErrorChoice;

/* `file` may be NULL. The arguments may point into `error`, to add to an earlier message, but its
   choices are dropped. */
void error_set(Error *error, Status status, const char *file, size_t line, const char *format, ...)
    PRINTF_LIKE(5, 6);

/* Adds a choice to an error whose message gives the cause. The format gives the sample. The text
   that users see lists the choices after the message, so the message does not name them. */
void error_offer(Error *error, const char *option, Span value, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* `index` is below `choice_count`. The strings point into the error. */
ErrorChoice error_choice(const Error *error, size_t index);

/* Reports `action` ("cannot read") with the reason that errno gives. */
void error_set_system(Error *error, Status status, const char *file, const char *action);

static inline bool error_false(void) {
    return false;
}

/* Each fills the error and is false, so a function fails with `return fail_input(...)`. They are
   macros so that static analysis sees the false. */
#define fail_with(error, status, file, line, ...)                                                  \
    (error_set(error, status, file, line, __VA_ARGS__), error_false())
#define fail_input(error, file, line, ...)                                                         \
    fail_with(error, STATUS_BAD_INPUT, file, line, __VA_ARGS__)
#define fail_usage(error, ...) fail_with(error, STATUS_BAD_USAGE, NULL, 0, __VA_ARGS__)
#define fail_memory(error) fail_with(error, STATUS_NO_MEMORY, NULL, 0, "out of memory")
#define fail_read(error, file, action)                                                             \
    (error_set_system(error, STATUS_BAD_INPUT, file, action), error_false())
#define fail_write(error, file, action)                                                            \
    (error_set_system(error, STATUS_WRITE_FAILED, file, action), error_false())

/* Where warnings, ambiguities and progress go. Any callback may be NULL. Only the thread that made
   the public call uses it. */
typedef struct {
    /* `shareable` is the message without paths and the corpus's text, or NULL if that is not known.
     */
    void (*warning)(void *context, const char *message, const char *shareable);
    void (*progress)(void *context, const char *task, size_t done, size_t total);
    void (*ambiguity)(void *context, const Error *question, size_t words);
    void *context;
} Listener;

/* Two rates that are no further apart are the same result. */
#define HALF_A_POINT 0.005

/* Says that the input could be read in another way too. `question` is the refusal that would ask
   which, and its first choice is the reading that the caller goes on with. `words` is the most word
   errors that another choice could add or remove. The command then tries the other choices, and
   refuses only if one of them moves a result by over half a point; where there is none to try, it
   goes by `words`. See api/ambiguities.h. */
void report_ambiguity(const Listener *listener, const Error *question, size_t words);

/* A warning is for what leaves the numbers right. `listener` may be NULL, here and above. */
void warn(const Listener *listener, const char *format, ...) PRINTF_LIKE(2, 3);
/* Warns "file: what the format gives: quoted", where `file` and `quoted` may be NULL. Only they may
   hold a path or the corpus's text, so the rest can stay in results that have no text. */
void warn_about(const Listener *listener, const char *file, const char *quoted, const char *format,
                ...) PRINTF_LIKE(4, 5);
void report_progress(const Listener *listener, const char *task, size_t done, size_t total);

/* "s" unless `count` is one. */
static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}
