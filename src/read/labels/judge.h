/* Whether the names and clock times that start a file's lines are labels or speech. */
#pragma once

#include "base/dictionary.h"
#include "read/labels/label.h"
#include "read/source.h"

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

/* Goes by the corpus's first lines, or by --speaker-column, and raises a doubt where they leave
   one. The caller frees `seen`. */
bool judge_labels(const Source *source, LabelStyle *style);

bool name_recurs(const LabelStyle *style, Span name);

/* Whether the label is a name with nothing after it, not even a colon. */
bool may_be_heading(const LineLabel *label);
