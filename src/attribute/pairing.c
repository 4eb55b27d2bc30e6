/* Each word of a run's shorter side takes one of the longer side's, in order, so that the pairs
   share the most at their starts and ends. */
#include "attribute/pairing.h"

#include "text/bytes.h"

/* A longer run has too little in common to be worth it. */
enum { LONGEST_RUN = 32 };

typedef struct {
    Span longer[LONGEST_RUN], shorter[LONGEST_RUN];
    size_t pairs, gaps;
} ErrorRun;

static size_t likeness(Span a, Span b) {
    size_t prefix = common_prefix(a, b);
    return prefix + common_suffix(a, b, size_min(a.size, b.size) - prefix);
}

/* False unless the run is substitutions and `gap` edits, with some of each. */
static bool read_run(const ExplainedPair *items, size_t count, Edit gap, ErrorRun *run) {
    run->pairs = run->gaps = 0;
    for (size_t i = 0; i < count; i++) {
        AlignedPair pair = items[i].pair;
        run->longer[i] = gap == EDIT_DELETION ? pair.reference : pair.hypothesis;
        if (pair.edit == EDIT_SUBSTITUTION) {
            run->shorter[run->pairs++] = gap == EDIT_DELETION ? pair.hypothesis : pair.reference;
        } else if (pair.edit == gap && run->longer[i].size) {
            run->gaps++;
        } else {
            return false;
        }
    }
    return run->pairs && run->gaps;
}

static void pair_run(ExplainedPair *items, Edit gap, const ErrorRun *run) {
    /* The most likeness to come, after so many pairs and gaps. */
    size_t best[LONGEST_RUN + 1][LONGEST_RUN + 1] = {{0}};
    for (size_t pairs = run->pairs; pairs-- > 0;) {
        for (size_t gaps = run->gaps + 1; gaps-- > 0;) {
            size_t paired = likeness(run->longer[pairs + gaps], run->shorter[pairs]);
            best[pairs][gaps] = size_max(paired + best[pairs + 1][gaps], best[pairs][gaps + 1]);
        }
    }
    for (size_t at = 0, pairs = 0; at < run->pairs + run->gaps; at++) {
        size_t gaps = at - pairs;
        Span word = run->longer[at];
        bool takes =
            pairs < run->pairs &&
            likeness(word, run->shorter[pairs]) + best[pairs + 1][gaps] == best[pairs][gaps];
        Span other = takes ? run->shorter[pairs++] : span_of("");
        items[at].pair =
            (AlignedPair){takes ? EDIT_SUBSTITUTION : gap, gap == EDIT_DELETION ? word : other,
                          gap == EDIT_DELETION ? other : word};
    }
}

void pair_alike(ExplainedPair *items, size_t count) {
    ErrorRun run;
    for (size_t first = 0, end = 0; first < count; first = ++end) {
        while (end < count && items[end].cause == CAUSE_RECOGNITION) {
            end++;
        }
        for (Edit gap = EDIT_DELETION; end - first <= LONGEST_RUN && gap <= EDIT_INSERTION; gap++) {
            if (read_run(items + first, end - first, gap, &run)) {
                pair_run(items + first, gap, &run);
            }
        }
    }
}
