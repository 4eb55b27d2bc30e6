/* Kneser-Ney counts (Chen and Goodman, 1998): a sequence counts once for each pair that was seen
   before it, unless it starts a word or is of the greatest length, when each use counts. */
#include "learn/grams.h"

#include "base/dictionary.h"

enum {
    ORDER = 8,
    BORROWED_ORDER = 5, /* longer contexts are left to the user's own pairs */
    OWN_WEIGHT = 4,     /* of the user's counts, in a context that the base has too */
    SURE_ORDER = 3,     /* sequences up to this length stay when a model is made smaller */
    MOST_GRAMS = 150000
};

typedef struct {
    uint32_t parent, pair, shorter;
    uint32_t uses, count, borrowed;
    uint32_t first_child; /* in `sorted` */
    uint8_t order;
    bool starts_word, shared, kept;
} CountedGram;

typedef struct {
    uint64_t key;
    uint32_t gram;
} SortedGram;

/* A gram comes after its parent and after its `shorter`. */
typedef struct {
    KeyIndex index; /* by parent and pair: the gram's number, less one */
    ARRAY(CountedGram) grams;
    ARRAY(SortedGram) sorted; /* by parent and pair, and then one that is nobody's child */
} GramCounter;

/* Finds or adds a gram, whose `shorter` must exist. EMPTY_CONTEXT when memory runs out. */
static uint32_t add_gram(GramCounter *counter, uint32_t parent, uint32_t pair) {
    uint32_t number = key_add(&counter->index, key_of_two(parent, pair)) + 1;
    if (number != counter->grams.count) {
        return number;
    }
    const CountedGram *before = &counter->grams.items[parent];
    CountedGram gram = {.parent = parent, .pair = pair, .order = (uint8_t)(before->order + 1)};
    gram.starts_word = parent == WORD_START || parent == JOINED_START || before->starts_word;
    gram.shorter = parent ? key_find(&counter->index, key_of_two(before->shorter, pair)) + 1 : 0;
    return ARRAY_PUSH(counter->grams, gram) ? number : EMPTY_CONTEXT;
}

static bool count_words(GramCounter *counter, const Inventory *inventory) {
    uint32_t contexts[ORDER + 1] = {EMPTY_CONTEXT};
    size_t depth = 0;
    for (size_t i = 0; i < inventory->sequence.count; i++) {
        uint32_t pair = inventory->sequence.items[i];
        uint32_t made[ORDER + 1] = {EMPTY_CONTEXT};
        if (!depth) {
            contexts[1] = 1 + pair;
            depth = 2;
            continue;
        }
        for (size_t order = 0; order < depth; order++) {
            if (!(made[order + 1] = add_gram(counter, contexts[order], pair))) {
                return false;
            }
            counter->grams.items[made[order + 1]].uses++;
        }
        memcpy(contexts, made, sizeof made);
        depth = pair < FIRST_LETTER_PAIR ? 0 : size_min(depth + 1, ORDER);
    }
    for (size_t i = 1; i < counter->grams.count; i++) {
        CountedGram *gram = &counter->grams.items[i];
        gram->count += gram->starts_word || gram->order == ORDER ? gram->uses : 0;
        counter->grams.items[gram->shorter].count += gram->uses > 0;
    }
    return true;
}

static bool borrow_grams(GramCounter *counter, const PairModel *base, const uint32_t *pairs) {
    const Ngram *grams = base->grams.items;
    uint32_t *numbers = array_new(base->grams.count, sizeof *numbers);
    bool ok = numbers != NULL;
    for (size_t at = 0; ok && at + 1 < base->grams.count; at++) {
        if ((at && !numbers[at]) || counter->grams.items[numbers[at]].order == BORROWED_ORDER) {
            continue;
        }
        for (size_t i = grams[at].first_child; ok && i < grams[at + 1].first_child; i++) {
            if (pairs[grams[i].pair] != NOT_FOUND) {
                ok = (numbers[i] = add_gram(counter, numbers[at], pairs[grams[i].pair])) != 0;
                counter->grams.items[numbers[i]].borrowed = grams[i].count;
                counter->grams.items[numbers[at]].shared = true;
            }
        }
    }
    free(numbers);
    return ok;
}

/* Keeps the grams that are shorter than `order`, and the longer ones with more than `uses`. */
static size_t keep_grams(const GramCounter *counter, size_t order, size_t uses) {
    CountedGram *grams = counter->grams.items;
    size_t kept = 0;
    grams[EMPTY_CONTEXT].kept = true;
    for (size_t i = 1; i < counter->grams.count; i++) {
        CountedGram *gram = &grams[i];
        gram->kept =
            grams[gram->parent].kept && grams[gram->shorter].kept &&
            (gram->order < order ||
             (size_t)gram->uses * OWN_WEIGHT / (grams[0].shared ? 1 : OWN_WEIGHT) + gram->borrowed >
                 uses);
        kept += gram->kept;
    }
    return kept;
}

/* Drops the rarest of the longest first. */
static void fit_size(const GramCounter *counter) {
    size_t order = ORDER + 1;
    size_t uses = 1;
    while (keep_grams(counter, order, uses) > MOST_GRAMS && uses < UINT32_MAX / 2) {
        if (order > SURE_ORDER + 1) {
            order--;
        } else {
            uses += uses / 4 + 1;
        }
    }
}

static int compare_sorted(const void *first, const void *second) {
    uint64_t a = ((const SortedGram *)first)->key;
    uint64_t b = ((const SortedGram *)second)->key;
    return (a > b) - (a < b);
}

static bool sort_children(GramCounter *counter) {
    CountedGram *grams = counter->grams.items;
    for (uint32_t i = 1; i < counter->grams.count; i++) {
        if (grams[grams[i].parent].kept &&
            !ARRAY_PUSH(counter->sorted,
                        (SortedGram){key_of_two(grams[i].parent, grams[i].pair), i})) {
            return false;
        }
    }
    array_sort(counter->sorted.items, counter->sorted.count, sizeof(SortedGram), compare_sorted);
    for (size_t i = counter->sorted.count; i-- > 0;) {
        grams[counter->sorted.items[i].key >> 32].first_child = (uint32_t)i;
    }
    return ARRAY_PUSH(counter->sorted, (SortedGram){UINT64_MAX, 0});
}

static uint32_t whole_count(const GramCounter *counter, const CountedGram *gram) {
    uint32_t weight = counter->grams.items[gram->parent].shared ? OWN_WEIGHT : 1;
    return (uint32_t)size_max(gram->count * weight + gram->borrowed, 1);
}

/* Chen and Goodman's estimates, from how many grams have each count. */
static void write_discounts(const GramCounter *counter, size_t order, Buffer *out) {
    double having[DISCOUNT_CLASSES + 3] = {0, 4, 2, 1.3, 1};
    for (size_t i = 1; i < counter->grams.count; i++) {
        const CountedGram *gram = &counter->grams.items[i];
        uint32_t count = gram->borrowed ? gram->borrowed : gram->count;
        having[size_min(count, DISCOUNT_CLASSES + 2)] += gram->order == order;
    }
    double share = having[1] / (having[1] + 2 * having[2]);
    buffer_add_text(out, "discounts");
    for (int count = 1; count <= DISCOUNT_CLASSES; count++) {
        double discount = count - (count + 1) * share * having[count + 1] / having[count];
        discount = discount < 0.5 ? 0.5 : discount > count - 0.02 ? count - 0.02 : discount;
        buffer_format(out, " %d", (int)(discount * DISCOUNT_UNIT));
    }
    buffer_add_byte(out, '\n');
}

/* Writes the line of one context, and lists its children in `queue`. */
static void write_children(const GramCounter *counter, uint32_t context, uint32_t *queue,
                           size_t *queued, Buffer *out) {
    size_t start = out->size;
    uint64_t dropped = 0;
    for (const SortedGram *child =
             counter->sorted.items + counter->grams.items[context].first_child;
         child->key >> 32 == context; child++) {
        const CountedGram *gram = &counter->grams.items[child->gram];
        uint32_t count = whole_count(counter, gram);
        if (!gram->kept) {
            dropped += count;
            continue;
        }
        queue[(*queued)++] = child->gram;
        buffer_add_repeated(out, ' ', out->size > start);
        buffer_add_unsigned(out, gram->pair);
        if (count > 1) {
            buffer_format(out, ":%u", (unsigned)count);
        }
    }
    if (out->size == start) {
        buffer_add_text(out, "+0");
    } else if (dropped) {
        buffer_format(out, " +%llu", (unsigned long long)dropped);
    }
    buffer_add_byte(out, '\n');
}

static bool write_orders(const GramCounter *counter, Buffer *out) {
    uint32_t *queue = array_new(counter->grams.count, sizeof *queue);
    size_t queued = 1;
    for (size_t order = 1, at = 0; queue && order <= ORDER; order++) {
        write_discounts(counter, order, out);
        for (size_t end = queued; at < end; at++) {
            if (order <= 2 || counter->grams.items[queue[at]].pair >= FIRST_LETTER_PAIR) {
                write_children(counter, queue[at], queue, &queued, out);
            }
        }
    }
    bool ok = queue != NULL;
    free(queue);
    return ok;
}

static void write_pairs(const Inventory *inventory, Buffer *out) {
    buffer_format(out, "pairs %zu %d\n", inventory->pairs.count - FIRST_LETTER_PAIR, ORDER);
    for (size_t i = FIRST_LETTER_PAIR; i < inventory->pairs.count; i++) {
        const LetterPair *pair = &inventory->pairs.items[i];
        buffer_format(out, "%u %u", (unsigned)pair->count, (unsigned)pair->letter);
        for (size_t at = 0; at < pair->length; at++) {
            buffer_format(out, " %u", (unsigned)pair->reading[at]);
        }
        buffer_add_byte(out, '\n');
    }
}

bool grams_write(const Inventory *inventory, const PairModel *base, Buffer *out) {
    GramCounter counter = {0};
    bool ok = ARRAY_PUSH(counter.grams, (CountedGram){0});
    for (uint32_t pair = 0; ok && pair < inventory->pairs.count; pair++) {
        ok = add_gram(&counter, EMPTY_CONTEXT, pair) != EMPTY_CONTEXT;
    }
    ok = ok && count_words(&counter, inventory) &&
         (!base || borrow_grams(&counter, base, inventory->base_pairs));
    if (ok) {
        fit_size(&counter);
        write_pairs(inventory, out);
        ok = sort_children(&counter) && write_orders(&counter, out);
    }
    key_index_free(&counter.index);
    free(counter.grams.items);
    free(counter.sorted.items);
    return ok;
}
