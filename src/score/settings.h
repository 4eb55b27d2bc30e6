/* What the options of a call say. api/option_table.c names the field that each one fills. */
#pragma once

#include "join/joined.h"
#include "read/read.h"
#include "score/measure.h"

/* A choice is 0 when it was not given, and otherwise its place among the option's values. */
typedef enum { COSTS_UNSAID, COSTS_UNIT, COSTS_SCLITE } CostsChoice;
typedef enum { GAPS_UNSAID, GAPS_COUNT, GAPS_IGNORE } GapsChoice;
typedef enum { SIDE_UNSAID, SIDE_CHOSEN_HYPOTHESIS, SIDE_CHOSEN_REFERENCE } SideChoice;
typedef enum { PRINT_UNSAID, PRINT_TEXT, PRINT_MARKDOWN, PRINT_LATEX } PrintChoice;
typedef enum { COLOUR_UNSAID, COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } ColourChoice;
typedef enum { EXPORT_NONE, EXPORT_EAF, EXPORT_TEXTGRID } ExportChoice;

/* A count that was not given and has no default. */
#define NO_COUNT UINT64_MAX

/* Strings and lists are borrowed, and are NULL or empty when they were not given. */
typedef struct {
    /* Conversion. */
    const char *profile, *model, *markup, *stage;
    SideChoice side;
    bool drop_tags, trace, allow_unmapped;

    /* Learning. */
    bool phones;
    const char *pairs;

    /* Reading, by Side. */
    ReadOptions reading[2];
    /* An option that says how the reference alone is read, or NULL. */
    const char *reference_option;

    /* Selection. */
    Strings where;
    const char *ids_file;
    double min_duration;

    /* Systems, the control, and other transcribers. */
    Strings names;
    bool reads_as_hypothesis; /* an option says how a hypothesis is laid out */
    bool any_scripts;         /* no option: `sample` needs only the join */
    bool strict, by_recording;
    JoinChoice join;
    TimeJoin time_join;
    GapsChoice gaps;
    const char *control, *control_text_column;
    bool control_in_memory;   /* it is the argument after the call's last */
    const char *control_fold; /* no option: `verify` names the one that was used */
    Strings others, other_tiers;
    const char *other_text_column;

    /* Counting. */
    CostsChoice costs;
    Counting counting;
    bool no_attribution, denominator;
    bool attributes_any_spelling; /* as releases before 2.0.0 did; only `verify` sets it */

    /* Statistics. */
    Strings by;           /* the columns to group by; none means the speaker, if there is one */
    const char *unit;     /* the column to resample and permute by; NULL for segments */
    const char *baseline; /* a system's name */
    uint64_t resamples, seed;
    uint64_t words; /* the size of a sample */

    /* Output. */
    Strings shown_ids;
    uint64_t worst, width;
    ExportChoice export;
    bool json, full, last_stage, exact_csv, no_text, replace;
    PrintChoice style;
    ColourChoice colour;
    const char *csv, *out, *suggest;

    /* Running. */
    const char *max_wer; /* as it was typed */
    uint64_t max_unmapped;
    uint64_t asked_threads; /* 0 for one on each processor */
    size_t threads;         /* at least 1 */
} Settings;

static inline void settings_use_threads(Settings *settings, size_t threads) {
    settings->threads = threads;
    settings->reading[SIDE_REFERENCE].threads = settings->reading[SIDE_HYPOTHESIS].threads =
        threads;
}

/* Whether the settings ask for attribution and allow it. */
static inline bool settings_attribute(const Settings *settings) {
    return !settings->no_attribution && !follows_sclite_rules(settings->counting.sclite);
}
