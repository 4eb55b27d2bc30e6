/* Spans of time, and how far the join trusts them. */
#pragma once

#include <math.h>
#include <stdbool.h>

/* A word may be paired in a segment that it comes this near to, as in tcpWER. */
#define COLLAR_SECONDS 5.0
/* How far a boundary that is about right may be out. */
#define TOLERANCE_SECONDS 0.5
/* Times are read from decimals, so two that are equal may differ by this much. */
#define ROUNDING_SECONDS 1e-6
/* Faster than anyone keeps up. */
#define WORDS_PER_SECOND 8.0

typedef struct {
    double start, end;
} TimeSpan;

static inline double seconds_in(TimeSpan span) {
    return span.end - span.start;
}

/* Negative for spans that are apart: then it is the time between them. */
static inline double seconds_shared(TimeSpan a, TimeSpan b) {
    return (a.end < b.end ? a.end : b.end) - (a.start > b.start ? a.start : b.start);
}

static inline TimeSpan time_hull(TimeSpan a, TimeSpan b) {
    return (TimeSpan){fmin(a.start, b.start), fmax(a.end, b.end)};
}

static inline bool time_within(TimeSpan a, TimeSpan b, double seconds) {
    return seconds_shared(a, b) >= -seconds - ROUNDING_SECONDS;
}

/* Whether they share more than a boundary that is a little out would make them share. */
static inline bool time_meets(TimeSpan a, TimeSpan b) {
    return seconds_shared(a, b) >= fmin(TOLERANCE_SECONDS, fmin(seconds_in(a), seconds_in(b)) / 2);
}

/* The most words that can be said in some `seconds` of a span that is known to have `words`. Units
   such as phones come faster than words, so twice the span's own pace is allowed too. */
static inline double most_words(double seconds, TimeSpan span, double words) {
    double pace = seconds_in(span) > 0 ? 2 * words / seconds_in(span) : 0;
    return floor(1 + seconds * fmax(WORDS_PER_SECOND, pace));
}
