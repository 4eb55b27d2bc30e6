/* Cutting two alignments into the stretches that MAPSSWE compares. */
#include "score/mapsswe.h"

#include "align/edit/align.h"

#include <math.h>

enum { BUFFER_WORDS = 2, FEWEST_STRETCHES = 5 };

/* Moves past the insertions at `*at`, and counts them. */
static int64_t skip_insertions(Span path, size_t *at) {
    size_t from = *at;
    while (*at < path.size && path.data[*at] == EDIT_INSERTION) {
        ++*at;
    }
    return (int64_t)(*at - from);
}

static void close_stretch(Mapsswe *test, int64_t difference) {
    test->stretches++;
    test->sum += difference;
    test->squares += (double)difference * (double)difference;
}

bool mapsswe_add(Mapsswe *test, Span a, Span b) {
    size_t at_a = 0;
    size_t at_b = 0;
    int64_t difference = 0;
    int hits_to_close = 0; /* 0 while no stretch is open */
    for (;;) {
        int64_t inserted_a = skip_insertions(a, &at_a);
        int64_t inserted_b = skip_insertions(b, &at_b);
        difference += inserted_a - inserted_b;
        hits_to_close = inserted_a || inserted_b ? BUFFER_WORDS : hits_to_close;
        if (at_a == a.size || at_b == b.size) {
            break;
        }
        bool wrong_a = a.data[at_a++] != EDIT_HIT;
        bool wrong_b = b.data[at_b++] != EDIT_HIT;
        difference += wrong_a - wrong_b;
        if (wrong_a || wrong_b) {
            hits_to_close = BUFFER_WORDS;
        } else if (hits_to_close && --hits_to_close == 0) {
            close_stretch(test, difference);
            difference = 0;
        }
    }
    if (hits_to_close) {
        close_stretch(test, difference);
    }
    return at_a == a.size && at_b == b.size;
}

double mapsswe_z(const Mapsswe *test) {
    if (test->squares == 0) {
        return 0;
    }
    double count = (double)test->stretches;
    double sum = (double)test->sum;
    double spread = count * test->squares - sum * sum;
    return spread > 0 && count >= FEWEST_STRETCHES ? sum * sqrt((count - 1) / spread) : (double)NAN;
}
