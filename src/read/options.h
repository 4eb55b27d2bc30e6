/* How the user asked for a transcript to be read. */
#pragma once

#include "base/strings.h"

typedef enum { SIDE_REFERENCE, SIDE_HYPOTHESIS } Side;

/* The reading options of one side, as the user typed them. NULL and zero mean "find out". */
typedef struct {
    Side side;
    const char *format, *encoding;
    const char *id_column, *text_column, *speaker_column, *duration_column;
    const char *start_column, *end_column;
    const char *sheet;
    const char *quoting;    /* "none" or "csv" */
    const char *duplicates; /* "first", "last" or "all" */
    Strings tiers;
    const char *audio_folder;
    bool nist;
    /* Adds other speakers' tiers of the chosen tiers' kind, as rows that are left out. */
    bool with_other_speakers;
    /* The options that fill `text_column` and `tiers`, if they are not the side's own. */
    const char *text_column_option, *tier_option;
    bool inspecting; /* count and warn of what scoring would refuse */
    size_t threads;
} ReadOptions;
