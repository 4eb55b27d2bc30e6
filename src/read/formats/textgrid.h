/* What adding tiers to a TextGrid needs to know of it. */
#pragma once

#include "read/source.h"

typedef struct {
    double start, end;
    Span count; /* the number of tiers, in the source's text; its data is NULL if there is none */
    size_t tiers_end; /* the offset after the last tier, or in chronological form after its head */
    bool chronological;
    Strings names;
} TextGridOutline;

/* Adds no segments. The caller frees `names`, also after a failure. */
bool outline_textgrid(Source *source, TextGridOutline *outline);
