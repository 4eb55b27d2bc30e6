/* Two beam searches along the reference's letters: one for the cost of spelling them as the
   hypothesis does, and one for the cost of their likeliest spelling, the rival. */
#include "spelling/pairs/plausible.h"

#include "spelling/seen.h"

enum {
    MOST_PATHS = 32,
    MOST_RIVALS = 4, /* for each place in the reference */
    RIVAL_WIDTH = 6 * COST_UNIT,
    MOST_SILENT = 2, /* letters in a row that a rival spelling reads as nothing */
    /* What a letter of the reference costs at most, also where no reading spells it. */
    DEAREST_LETTER = 12 * COST_UNIT,
    MOST_CACHED = 1 << 19,
    NO_RESULT = -1
};

typedef struct {
    int32_t cost;
    uint32_t context;
    uint32_t place; /* the reference's letters that it covers */
} SpellingPath;

typedef struct {
    SpellingPath items[MOST_PATHS];
    size_t count;
} SpellingPaths;

/* Keeps the cheapest `most`, and the cheaper of two with the same context and place. */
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
    SpellingPaths *after; /* the paths after the code that is being taken */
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

/* Extends a path by the rule's readings below the trie's node `number`, which ends at `place`. A
   lost letter may be any one letter, or two as in "sh". One reading never covers two lost letters
   in a row, which would multiply the work. */
static void take_rule(const SpellingSearch *search, uint32_t rule, SpellingPath from,
                      uint32_t number, uint32_t place) {
    const Weights *weights = search->weights;
    for (;; place++) {
        const SpellingNode *node = &weights->trie.items[number];
        for (size_t i = 0; (node->rules & rule_bit(rule)) && i < node->readings.count; i++) {
            const WeighedReading *reading = &weights->readings.items[node->readings.items[i]];
            if (reading->rule == rule) {
                SpellingPath path = {from.cost, from.context, place};
                path.cost += reading_step(weights, &path.context, reading);
                keep_spelling(search, path);
            }
        }
        bool any_letter =
            is_lost(search->words, place) && (!number || !is_lost(search->words, place - 1));
        for (uint32_t one = any_letter ? node->first_child : 0; one;
             one = weights->trie.items[one].next_sibling) {
            take_rule(search, rule, from, one, place + 1);
            for (uint32_t two = weights->trie.items[one].first_child; two;
                 two = weights->trie.items[two].next_sibling) {
                take_rule(search, rule, from, two, place + 1);
            }
        }
        if (place == search->words->letter_count ||
            !(number = trie_child(weights, number, search->words->letters[place]))) {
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

/* The least cost of reading the codes as the letters, or INT32_MAX. A path is dropped when it has
   covered i letters for more than `limits[i]`. */
static int32_t spelling_cost(const Weights *weights, const WeighedWords *words,
                             const int32_t *limits) {
    SpellingPaths both[2];
    both[0].count = 0;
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
        if (!search.after->count) {
            return INT32_MAX;
        }
    }
    const SpellingPaths *last = &both[words->code_count % 2];
    int32_t least = INT32_MAX;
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
static void extend_rival(RivalSearch *search, SpellingPath from, uint32_t number, uint32_t place) {
    const Weights *weights = search->weights;
    const SpellingNode *node = &weights->trie.items[number];
    for (size_t i = 0; i < node->common && from.cost < search->limits[place]; i++) {
        SpellingPath path = {from.cost, from.context, place};
        path.cost +=
            reading_step(weights, &path.context, &weights->readings.items[node->readings.items[i]]);
        keep_rival(search, path);
    }
}

/* Adds the paths that stay in one place: by silent letters, and by the end of a word. */
static void extend_in_place(RivalSearch *search, uint32_t place, bool at_break) {
    const SpellingPaths *paths = &search->paths[place];
    int32_t taken[MOST_RIVALS] = {0}; /* the cost, plus one, at which each was last extended */
    for (size_t round = 0; round < MOST_SILENT; round++) {
        for (size_t i = 0, count = paths->count; i < count && i < MOST_RIVALS; i++) {
            SpellingPath path = paths->items[i];
            if (taken[i] == path.cost + 1) {
                continue;
            }
            taken[i] = path.cost + 1;
            extend_rival(search, path, 0, place);
            if (at_break && path.context != WORD_START) {
                keep_rival(search, word_ended(search->weights, path));
            }
        }
    }
}

/* Extends the paths at `place` by the readings below the node `number`, which ends at `end`. */
static void extend_rivals(RivalSearch *search, const WeighedWords *words, uint32_t place,
                          uint32_t number, uint32_t end) {
    const SpellingNode *trie = search->weights->trie.items;
    const SpellingPaths *paths = &search->paths[place];
    do {
        for (size_t i = 0; number && i < paths->count; i++) {
            if (paths->items[i].cost < search->limits[place]) {
                extend_rival(search, paths->items[i], number, end);
            }
        }
        for (uint32_t one = is_lost(words, end) ? trie[number].first_child : 0; one;
             one = trie[one].next_sibling) {
            extend_rivals(search, words, place, one, end + 1);
        }
    } while (end < words->letter_count &&
             (number = trie_child(search->weights, number, words->letters[end++])));
}

/* The least cost of spelling the letters with any of the table's, or `bound` if that is less. It
   tries only the commonest readings at each node of the trie. */
static int32_t likeliest_cost(const Weights *weights, const WeighedWords *words, int32_t bound) {
    SpellingPaths paths[LONGEST_WEIGHED + 1];
    RivalSearch search = {weights, paths, {0}};
    size_t length = words->letter_count;
    for (size_t place = 0; place <= length; place++) {
        paths[place].count = 0;
        search.limits[place] = bound;
    }
    keep_rival(&search, (SpellingPath){0, WORD_START, 0});
    for (uint32_t place = 0; place <= length; place++) {
        extend_in_place(&search, place, words->breaks >> place & 1);
        if (paths[place].count) {
            extend_rivals(&search, words, place, 0, place);
        }
    }
    for (size_t i = 0; i < paths[length].count; i++) {
        int32_t cost = word_ended(weights, paths[length].items[i]).cost;
        bound = cost < bound ? cost : bound;
    }
    return bound;
}

void plausibility_cache_free(PlausibilityCache *cache) {
    dictionary_free(&cache->queries);
    free(cache->results.items);
    *cache = (PlausibilityCache){0};
}

SpellingStatus find_listing(const Weights *weights, const WeighedWords *words) {
    const SeenText *seen = weights->spellings;
    uint64_t hash = 0;
    for (size_t i = 0; i < words->letter_count; i++) {
        hash = spelling_hash(hash, words->letters[i]);
    }
    if (!seen || !filters_have(&seen->spellings, hash)) {
        return SPELLING_UNKNOWN;
    }
    hash = spelling_hash(hash, ' ');
    for (size_t i = 0; i < words->code_count; i++) {
        if (words->codes[i] >= RULE_CODE) {
            Pattern match = weights->table->rules.items[words->codes[i] - RULE_CODE].match;
            for (size_t at = 0; at < match.count; at++) {
                hash = spelling_hash(hash, match.items[at].value);
            }
        } else if (words->codes[i] != ' ') {
            return SPELLING_UNKNOWN;
        }
    }
    return filters_have(&seen->spellings, hash) ? SPELLING_LISTED : SPELLING_OTHER;
}

/* The place of a query's result in the cache, or NOT_FOUND when memory runs out. */
static uint32_t find_cached(PlausibilityCache *cache, const WeighedWords *words, int32_t margin) {
    uint32_t key[2 * LONGEST_WEIGHED + 3];
    size_t size = 0;
    key[size++] = (uint32_t)margin << 8 | (uint32_t)words->code_count;
    key[size++] = (uint32_t)words->breaks;
    key[size++] = (uint32_t)(words->breaks >> 32);
    for (size_t i = 0; i < words->code_count; i++) {
        key[size++] = words->codes[i];
    }
    memcpy(key + size, words->letters, words->letter_count * sizeof *key);
    size += words->letter_count;
    uint32_t number =
        dictionary_add(&cache->queries, (Span){(const char *)key, size * sizeof *key});
    return number != cache->results.count || ARRAY_PUSH(cache->results, NO_RESULT) ? number
                                                                                   : NOT_FOUND;
}

/* The limit at each place is the margin, plus the cost of the likeliest spelling of each word of
   the reference up to the one that holds the place. */
static bool find_limits(PlausibilityCache *cache, const Weights *weights, int32_t margin,
                        const WeighedWords *words, int32_t *limits) {
    int32_t limit = margin;
    for (size_t start = 0, end = 1; end <= words->letter_count; end++) {
        if (end < words->letter_count && !(words->breaks >> end & 1)) {
            continue;
        }
        WeighedWords word = {.letters = words->letters + start, .letter_count = end - start};
        uint32_t number = find_cached(cache, &word, 0);
        if (number == NOT_FOUND) {
            return false;
        }
        int32_t *least = &cache->results.items[number];
        if (*least == NO_RESULT) {
            *least = likeliest_cost(weights, &word, (int32_t)(end - start + 1) * DEAREST_LETTER);
        }
        limit += *least;
        for (size_t place = start + (start > 0); place <= end; place++) {
            limits[place] = limit;
        }
        start = end;
    }
    return true;
}

bool check_plausible(PlausibilityCache *cache, const Weights *weights, int32_t margin,
                     const WeighedWords *words, bool *plausible) {
    if (cache->results.count >= MOST_CACHED) {
        plausibility_cache_free(cache);
    }
    uint32_t number = find_cached(cache, words, margin);
    if (number == NOT_FOUND) {
        return false;
    }
    if (cache->results.items[number] == NO_RESULT) {
        int32_t limits[LONGEST_WEIGHED + 1] = {0};
        if (!find_limits(cache, weights, margin, words, limits)) {
            return false;
        }
        int32_t cost = spelling_cost(weights, words, limits);
        /* Several words may be likelier still when they are written as one. */
        cache->results.items[number] =
            cost <= limits[words->letter_count] &&
            (!words->breaks || likeliest_cost(weights, words, cost - margin) == cost - margin);
    }
    *plausible = cache->results.items[number];
    return true;
}
