/* What an of_options holds: values as they were typed, which api/settings.h gives their types. */
#pragma once

#include "api/arguments.h"
#include "api/option_table.h"
#include "base/json.h"

typedef struct {
    of_output_callback *output;
    of_warning_callback *warning;
    of_progress_callback *progress;
    void *output_context, *warning_context, *progress_context;
} Callbacks;

struct of_options {
    Strings *values; /* for each declared option; a switch that is on holds "" */
    Arguments arguments;
    Callbacks callbacks;
};

/* A copy of the values and callbacks, without the arguments. NULL when memory runs out. */
of_options *options_copy(const of_options *options);

/* Adds the given options that have `flag` to `object`: true for a switch, otherwise an array of
   the values. */
void options_to_json(const of_options *options, unsigned flag, JsonBuilder *builder, cJSON *object);
/* Sets what options_to_json wrote, and refuses options that lack `flag`. */
bool options_from_json(of_options *options, unsigned flag, const cJSON *object, const char *file,
                       Error *error);
