/* The declaration of every option, which drives parsing, Settings, help and completion. */
#pragma once

#include "orthofold.h"
#include "score/settings.h"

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
    COMMAND_LEARN = 1 << 9,
    COMMAND_SAMPLE = 1 << 10
} Command;

typedef enum {
    OPTION_SWITCH = OF_SWITCH,
    OPTION_TEXT = OF_TAKES_TEXT,
    OPTION_PATH = OF_TAKES_PATH,
    OPTION_COUNT = OF_TAKES_COUNT,
    OPTION_NUMBER = OF_TAKES_NUMBER, /* not negative */
    OPTION_CHOICE                    /* one of the words in `value` */
} OptionKind;

enum {
    SHAPES_REFERENCE = 1 << 0, /* a frozen reference records it */
    SHAPES_RESULTS = 1 << 1,   /* a results folder records it, and `verify` uses it again */
    SHAPES_FOLD = 1 << 2,      /* it is not recorded, but the reference's losses depend on it */
    PRESENTS = 1 << 3,         /* it says only where and how results appear */
    BOTH_SIDES = 1 << 4,       /* it fills its field of the reading options of each side */
    REFERENCE_ALONE = 1 << 5,  /* it says how the reference alone is read */
    HYPOTHESIS_LAYOUT = 1 << 6 /* it shows that `inspect` is looking at a hypothesis */
};

/* The C type of a field of Settings. An option with a list may be repeated. */
typedef enum {
    STORE_BOOL,
    STORE_TEXT,
    STORE_LIST,
    STORE_COUNT,
    STORE_NUMBER,
    STORE_CHOICE
} Storage;

struct of_option {
    const char *name;
    const char *value;
    OptionKind kind;
    Storage storage;
    size_t offset; /* of its field in Settings */
    unsigned flags;
    unsigned commands;
    const char *group;
    const char *help;
};

extern const of_option OPTIONS[];
extern const size_t OPTION_TOTAL;

/* NULL when there is none. */
const of_option *option_find(const char *name);
/* The place of `value` among a choice's words, from 1; 0 when it is none of them. */
unsigned option_choice(const of_option *option, const char *value);

const char *command_name(Command command);
