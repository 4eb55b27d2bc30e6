/* Cutting delimited text into cells. */
#pragma once

#include "base/span.h"

/* Zero the rest. */
typedef struct {
    Span text;
    char separator;
    bool quoting; /* as in RFC 4180; otherwise quotes are text */
    size_t at;
    size_t line_end;
    size_t line_breaks; /* passed so far */
} Cutter;

typedef struct {
    Span text; /* within its quotes, and with inner quotes still doubled */
    bool quoted;
    bool doubled; /* has inner quotes */
    bool broken;  /* starts with a quote that does not close at its end; it is cut as if unquoted */
    bool last;    /* of its row */
} Cell;

/* Whether a row starts here. */
static inline bool cutter_has_row(const Cutter *cutter) {
    return cutter->at < cutter->text.size;
}

Cell cut_cell(Cutter *cutter);
