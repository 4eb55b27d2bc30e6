/* Parsing what may be a label at the start of a line (a speaker's name, a clock time, or both), and
   judging whether a file's lines have labels or start with speech. */
#pragma once

#include "base/dictionary.h"
#include "read/source.h"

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

enum { LINES_JUDGED = 1000 };

/* Numbered speakers, and clocks that nobody would say, are labels in any file. */
typedef struct {
    bool any;      /* some line may have a label */
    bool names;    /* before a colon */
    bool headings; /* names on lines of their own */
    bool clocks;
    bool on_every_row; /* nearly, so that even an unlikely name is one */
    Dictionary seen;   /* the names */
    bool recurs[LINES_JUDGED];
} LabelStyle;

/* Goes by the corpus's first lines, or by --speaker-column, and raises an ambiguity where they
   leave one. The caller frees `seen`. */
bool judge_labels(const Source *source, LabelStyle *style);

bool name_recurs(const LabelStyle *style, Span name);

/* Whether the label is a name with nothing after it, not even a colon. */
bool may_be_heading(const LineLabel *label);
