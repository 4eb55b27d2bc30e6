/* Two beam searches along the reference's letters: with the hypothesis's letters, and with any. */
#include "spelling/costs.h"

enum {
    MOST_PATHS = 32,
    MOST_RIVALS = 4, /* for each place in the reference */
    RIVAL_WIDTH = 6 * COST_UNIT,
    MOST_SILENT = 2 /* letters in a row that a rival spelling reads as nothing */
};

typedef struct {
    int32_t cost;
    uint32_t context;
    uint32_t place; /* the reference's letters that it has spelt */
} SpellingPath;

typedef struct {
    SpellingPath items[MOST_PATHS];
    size_t count;
} SpellingPaths;

/* Keeps the cheapest `most`, and the cheaper of two that go on alike. */
static void keep_path(SpellingPaths *paths, size_t most, SpellingPath path) {
    size_t worst = 0;
    for (size_t i = 0; i < paths->count; i++) {
        SpellingPath *other = &paths->items[i];
        if (other->context == path.context && other->place == path.place) {
            other->cost = path.cost < other->cost ? path.cost : other->cost;
            return;
        }
        worst = other->cost > paths->items[worst].cost ? i : worst;
    }
    if (paths->count < most) {
        paths->items[paths->count++] = path;
    } else if (path.cost < paths->items[worst].cost) {
        paths->items[worst] = path;
    }
}

static SpellingPath word_ended(const Weights *weights, SpellingPath path) {
    path.cost += pair_model_step(weights->model, &path.context, EDGE_PAIR);
    return path;
}

typedef struct {
    const Weights *weights;
    const WeighedWords *words;
    const int32_t *limits;
    SpellingPaths *after; /* the code that is being taken */
} SpellingSearch;

static bool is_lost(const WeighedWords *words, size_t place) {
    return place < words->letter_count && words->letters[place] == LOST_LETTER;
}

/* A lost letter may also be none. */
static void keep_spelling(const SpellingSearch *search, SpellingPath path) {
    for (; path.cost <= search->limits[path.place]; path.place++, path.cost += UNKNOWN_COST) {
        keep_path(search->after, MOST_PATHS, path);
        if (!is_lost(search->words, path.place)) {
            return;
        }
    }
}

/* Goes on from the Spelt `number`, which ends at `place`. A lost letter may be any one, or two as
   in "sh". One reading takes no two in a row, which would multiply the work. */
static void take_rule(const SpellingSearch *search, uint32_t rule, SpellingPath from,
                      uint32_t number, uint32_t place) {
    const Weights *weights = search->weights;
    for (;; place++) {
        const Spelt *spelt = &weights->spelts.items[number];
        for (size_t i = 0; (spelt->rules & rule_bit(rule)) && i < spelt->readings.count; i++) {
            const WeighedReading *reading = &weights->readings.items[spelt->readings.items[i]];
            if (reading->rule == rule) {
                SpellingPath path = {from.cost, from.context, place};
                path.cost += reading_step(weights, &path.context, reading);
                keep_spelling(search, path);
            }
        }
        for (uint32_t one =
                 is_lost(search->words, place) && (!number || !is_lost(search->words, place - 1))
                     ? spelt->first_longer
                     : 0;
             one; one = weights->spelts.items[one].next) {
            take_rule(search, rule, from, one, place + 1);
            for (uint32_t two = weights->spelts.items[one].first_longer; two;
                 two = weights->spelts.items[two].next) {
                take_rule(search, rule, from, two, place + 1);
            }
        }
        if (place == search->words->letter_count ||
            !(number = spelt_with(weights, number, search->words->letters[place]))) {
            return;
        }
    }
}

static void take_code(const SpellingSearch *search, uint32_t code, SpellingPath from) {
    size_t left = search->words->letter_count - from.place;
    if (code >= RULE_CODE) {
        take_rule(search, code - RULE_CODE, from, 0, from.place);
    } else if (code == ' ') {
        keep_spelling(search, from);
        keep_spelling(search, word_ended(search->weights, from));
        from.cost += pair_model_step(search->weights->model, &from.context, JOIN_PAIR);
        keep_spelling(search, from);
    } else if (code == UNMAPPED_CODE) {
        for (uint32_t length = 0; length <= size_min(left, LONGEST_UNMAPPED); length++) {
            int32_t cost = from.cost + (length > 1 ? (int32_t)length : 1) * UNKNOWN_COST;
            keep_spelling(search, (SpellingPath){cost, EMPTY_CONTEXT, from.place + length});
        }
    } else if (left &&
               (search->words->letters[from.place] == code || is_lost(search->words, from.place))) {
        keep_spelling(search, (SpellingPath){from.cost, EMPTY_CONTEXT, from.place + 1});
    }
}

int32_t spelling_cost(const Weights *weights, const WeighedWords *words, const int32_t *limits) {
    SpellingPaths both[2] = {0};
    keep_spelling(&(SpellingSearch){weights, words, limits, both},
                  (SpellingPath){0, WORD_START, 0});
    for (size_t at = 0; at < words->code_count; at++) {
        const SpellingPaths *before = &both[at % 2];
        SpellingSearch search = {weights, words, limits, &both[1 - at % 2]};
        uint32_t code = words->codes[at];
        search.after->count = 0;
        for (size_t i = 0; i < before->count; i++) {
            SpellingPath path = before->items[i];
            take_code(&search, code, path);
            if ((words->breaks >> path.place & 1) && code != ' ' && path.context != WORD_START) {
                take_code(&search, code, word_ended(weights, path));
            }
        }
    }
    const SpellingPaths *last = &both[words->code_count % 2];
    int32_t least = NO_SPELLING;
    for (size_t i = 0; i < last->count; i++) {
        if (last->items[i].place == words->letter_count) {
            int32_t cost = word_ended(weights, last->items[i]).cost;
            least = cost < least ? cost : least;
        }
    }
    return least;
}

typedef struct {
    const Weights *weights;
    SpellingPaths *paths;                /* for each place */
    int32_t limits[LONGEST_WEIGHED + 1]; /* a path must cost less to be kept there */
} RivalSearch;

static void keep_rival(RivalSearch *search, SpellingPath path) {
    int32_t *limit = &search->limits[path.place];
    if (path.cost < *limit) {
        keep_path(&search->paths[path.place], MOST_RIVALS, path);
        *limit = path.cost + RIVAL_WIDTH < *limit ? path.cost + RIVAL_WIDTH : *limit;
    }
}

/* Extends a path to `place` by every reading that spells the letters between. */
static void take_spelt(RivalSearch *search, SpellingPath from, uint32_t number, uint32_t place) {
    const Weights *weights = search->weights;
    const Spelt *spelt = &weights->spelts.items[number];
    for (size_t i = 0; i < spelt->common && from.cost < search->limits[place]; i++) {
        SpellingPath path = {from.cost, from.context, place};
        path.cost += reading_step(weights, &path.context,
                                  &weights->readings.items[spelt->readings.items[i]]);
        keep_rival(search, path);
    }
}

/* Adds the paths that stay in one place: by silent letters, and by the end of a word. */
static void stay(RivalSearch *search, uint32_t place, bool at_break) {
    const SpellingPaths *paths = &search->paths[place];
    int32_t taken[MOST_RIVALS] = {0}; /* the cost, plus one, at which each was last extended */
    for (size_t round = 0; round < MOST_SILENT; round++) {
        for (size_t i = 0, count = paths->count; i < count && i < MOST_RIVALS; i++) {
            SpellingPath path = paths->items[i];
            if (taken[i] == path.cost + 1) {
                continue;
            }
            taken[i] = path.cost + 1;
            take_spelt(search, path, 0, place);
            if (at_break && path.context != WORD_START) {
                keep_rival(search, word_ended(search->weights, path));
            }
        }
    }
}

/* Extends the paths at `place` by each Spelt that goes on from `number`, which ends at `end`. */
static void take_spelts(RivalSearch *search, const WeighedWords *words, uint32_t place,
                        uint32_t number, uint32_t end) {
    const Spelt *spelts = search->weights->spelts.items;
    const SpellingPaths *paths = &search->paths[place];
    do {
        for (size_t i = 0; number && i < paths->count; i++) {
            if (paths->items[i].cost < search->limits[place]) {
                take_spelt(search, paths->items[i], number, end);
            }
        }
        for (uint32_t one = is_lost(words, end) ? spelts[number].first_longer : 0; one;
             one = spelts[one].next) {
            take_spelts(search, words, place, one, end + 1);
        }
    } while (end < words->letter_count &&
             (number = spelt_with(search->weights, number, words->letters[end++])));
}

int32_t likeliest_cost(const Weights *weights, const WeighedWords *words, int32_t bound) {
    SpellingPaths paths[LONGEST_WEIGHED + 1];
    RivalSearch search = {weights, paths, {0}};
    size_t length = words->letter_count;
    for (size_t place = 0; place <= length; place++) {
        paths[place].count = 0;
        search.limits[place] = bound;
    }
    keep_rival(&search, (SpellingPath){0, WORD_START, 0});
    for (uint32_t place = 0; place <= length; place++) {
        stay(&search, place, words->breaks >> place & 1);
        if (paths[place].count) {
            take_spelts(&search, words, place, 0, place);
        }
    }
    for (size_t i = 0; i < paths[length].count; i++) {
        int32_t cost = word_ended(weights, paths[length].items[i]).cost;
        bound = cost < bound ? cost : bound;
    }
    return bound;
}
