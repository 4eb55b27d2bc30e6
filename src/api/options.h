/* What an of_options holds. */
#ifndef ORTHOFOLD_API_OPTIONS_H
#define ORTHOFOLD_API_OPTIONS_H

#include "base/error.h"
#include "base/json.h"
#include "base/strings.h"
#include "orthofold.h"

typedef enum {
    COMMAND_SCORE = 1 << 0,
    COMMAND_FREEZE = 1 << 1,
    COMMAND_VERIFY = 1 << 2,
    COMMAND_AUDIT = 1 << 3,
    COMMAND_COMPARE = 1 << 4,
    COMMAND_ALIGN = 1 << 5,
    COMMAND_CONVERT = 1 << 6,
    COMMAND_INSPECT = 1 << 7,
    COMMAND_TABLES = 1 << 8,
    COMMAND_LEARN = 1 << 9
} Command;

/* One of a command's arguments. */
typedef struct {
    enum { ARGUMENT_TEXT, ARGUMENT_BYTES, ARGUMENT_SEGMENTS } kind;
    char *name; /* the argument itself, or what stands for the path */
    Buffer bytes;
    Strings ids, texts, speakers;
} Argument;

void argument_free(Argument *argument);

struct of_options {
    Strings *values; /* for each declared option; a switch that is on holds "" */
    ARRAY(Argument) arguments;
    of_output_callback *output;
    of_warning_callback *warning;
    of_progress_callback *progress;
    void *output_context, *warning_context, *progress_context;
};

bool options_set(of_options *options, const char *name, const char *value, Error *error);

/* Options are read by the names that option_table.c declares. Values were checked when set. */
bool option_given(const of_options *options, const char *name);
/* NULL when it was not given. */
const char *option_text(const of_options *options, const char *name);
bool option_is(const of_options *options, const char *name, const char *value);
const Strings *option_list(const of_options *options, const char *name);
uint64_t option_count(const of_options *options, const char *name, uint64_t otherwise);
double option_number(const of_options *options, const char *name, double otherwise);

/* --threads, or the number of processors. */
size_t option_threads(const of_options *options);

#endif
