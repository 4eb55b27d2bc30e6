/* What an of_options holds: a command's arguments, and its options as they were typed. */
#pragma once

#include "api/option_table.h"
#include "base/json.h"

typedef struct {
    enum { ARGUMENT_TEXT, ARGUMENT_BYTES, ARGUMENT_SEGMENTS } kind;
    const char *name; /* the argument itself, or what stands for the path */
    Span bytes;
    SegmentLists segments;
} Argument;

/* Zero is empty. */
typedef struct {
    ARRAY(Argument) list;
    Arena arena; /* holds all that they point to */
} Arguments;

/* Checks an argument that borrows from the library's caller, and appends a copy of it. */
bool arguments_add(Arguments *arguments, Argument argument, Error *error);
void arguments_free(Arguments *arguments);

typedef struct {
    of_output_callback *output;
    of_warning_callback *warning;
    of_progress_callback *progress;
    void *output_context, *warning_context, *progress_context;
} Callbacks;

struct of_options {
    Arguments arguments;
    Callbacks callbacks;
    Strings values[]; /* for each declared option; a switch that is on holds "" */
};

/* A copy of the values and callbacks, without the arguments. NULL when memory runs out. */
of_options *options_copy(const of_options *options);

/* Adds the given options that have `flag` to `object`: true for a switch, otherwise an array of
   the values. */
void options_to_json(const of_options *options, unsigned flag, JsonBuilder *builder, cJSON *object);
/* Sets what options_to_json wrote, and refuses options that lack `flag`. */
bool options_from_json(of_options *options, unsigned flag, const cJSON *object, const char *file,
                       Error *error);

/* Appends each given option that is `shown`, with its values, as the words of a shell command. */
void add_shell_options(const of_options *options, bool (*shown)(const of_option *option),
                       Buffer *out);

/* Gives each option's value its type. Refuses options that `command` lacks, and those that cannot
   go together. The settings borrow from the options. It needs the C locale. */
bool settings_fill(const of_options *options, Command command, Settings *settings, Error *error);
/* Stores one option's values, which were checked, and which the settings then borrow. */
void settings_store(const of_option *option, const Strings *values, Settings *settings);
