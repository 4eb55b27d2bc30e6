/* What may be a label at the start of one line: a speaker's name, a clock time, or both. */
#pragma once

#include "base/span.h"

/* From the least like a name to the most. */
typedef enum {
    NAME_NONE,
    NAME_PHRASE,   /* "He said" */
    NAME_SMALL,    /* "interviewer" */
    NAME_CASELESS, /* in a script that has no capitals */
    NAME_CAPITAL,  /* "Ana", "Jan van Dijk" */
    NAME_NUMBERED  /* "Speaker 1", "SPEAKER_00" */
} NameKind;

typedef struct {
    Span name; /* with neither a colon nor a clock after it, it is the rest of the line */
    NameKind kind;
    bool has_colon;
    bool clock_follows; /* the name */
    double start, end;  /* NaN where the line gives none */
    bool sayable;       /* the clock is written as a time of day would be */
    Span from_name;     /* the line less a clock at its start */
    Span speech;        /* the line less the whole label */
} LineLabel;

/* Whether it is a label depends on the other lines. */
LineLabel parse_label(Span line);

/* Whether it is one in any file: a numbered speaker, or in a cue a name in capitals, which
   subtitles for the deaf give only now and then. */
bool is_evident_speaker(const LineLabel *label, bool in_cue);
