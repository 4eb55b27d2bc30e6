/* What the usual names of columns mean. */
#pragma once

#include "read/options.h"

typedef enum {
    ROLE_NONE,
    ROLE_ID,
    ROLE_PATH,   /* an audio file, which may serve as the id or name the recording */
    ROLE_NUMBER, /* serves as the id where nothing better does */
    ROLE_REFERENCE,
    ROLE_HYPOTHESIS,
    ROLE_TEXT,
    ROLE_SPARE_TEXT, /* serves as the text where nothing better does */
    ROLE_SPEAKER,
    ROLE_RECORDING,
    ROLE_CHANNEL,
    ROLE_START,
    ROLE_END,
    ROLE_DURATION,
    ROLE_OFFSET,
    ROLE_RANGE, /* a start, perhaps with its end; or the date of a recording */
    ROLE_TIER,
    ROLE_OTHER /* known to be neither id nor text */
} Role;

typedef enum { UNIT_UNKNOWN, UNIT_SECONDS, UNIT_MILLISECONDS, UNIT_16_KHZ, UNIT_FRAMES } Unit;

typedef struct {
    Role role;
    size_t rank; /* among the names of one role, the lower is the likelier */
    Unit unit;   /* of a time, where the name gives it */
} Meaning;

/* Case, spaces and punctuation do not count. */
Meaning column_meaning(Span name);

/* Whether the cell is a usual name, or one that the options give. */
bool is_column_name(Span cell, const ReadOptions *options);

/* Whether the cell is a usual name for the text, or the one that --text-column gives. */
bool names_text(Span cell, const ReadOptions *options);
