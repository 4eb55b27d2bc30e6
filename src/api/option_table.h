/* The declaration of every option, which drives parsing, help and completion. */
#ifndef ORTHOFOLD_API_OPTION_TABLE_H
#define ORTHOFOLD_API_OPTION_TABLE_H

#include "api/options.h"

typedef enum {
    OPTION_SWITCH,
    OPTION_TEXT,
    OPTION_PATH,
    OPTION_CHOICE, /* one of the words in `value` */
    OPTION_COUNT,
    OPTION_NUMBER /* not negative */
} OptionKind;

enum {
    REPEATABLE = 1 << 0,
    SHAPES_REFERENCE = 1 << 1, /* a frozen reference records it */
    SHAPES_RESULTS = 1 << 2    /* a results folder records it, and `verify` uses it again */
};

struct of_option {
    const char *name;
    const char *value;
    OptionKind kind;
    unsigned flags;
    unsigned commands;
    const char *group;
    const char *help;
};

extern const of_option OPTIONS[];
extern const size_t OPTION_TOTAL;

/* NULL when there is none. */
const of_option *option_find(const char *name);

const char *command_name(Command command);

/* Adds the given options that have `flag` to `object`: true for a switch, otherwise an array of
   the values. */
void options_to_json(const of_options *options, unsigned flag, JsonBuilder *builder, cJSON *object);

/* Sets what options_to_json wrote, and refuses options that lack `flag`. */
bool options_from_json(of_options *options, unsigned flag, const cJSON *object, const char *file,
                       Error *error);

#endif
