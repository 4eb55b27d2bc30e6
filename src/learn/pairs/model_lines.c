/* Writing the body of a pair model's file: the counts of its n-grams, the spellings that the pairs
   gave each word, and hashes of the text.

   The counts are Kneser-Ney counts (Chen and Goodman, 1998): an n-gram counts once for each pair
   that was seen before it, unless it starts a word or is of the greatest length, when each use
   counts. */
#include "learn/pairs/training.h"

enum {
    ORDER = 8,
    INHERITED_ORDER = 5, /* the origin's longer n-grams are left out, in favour of the user's */
    OWN_WEIGHT = 4,      /* of the user's counts, in a context that the origin has too */
    UNPRUNED_ORDER = 3,  /* n-grams up to this length are never pruned */
    MOST_NGRAMS = 150000,
    /* A spelling that is rarer than this among its word's uses is likelier a slip in the pairs, and
       a recogniser would write it more often wrongly than rightly. */
    RAREST_SPELLING = 30
};

typedef struct {
    uint32_t parent, pair, shorter;
    uint32_t uses, count;
    uint32_t inherited;   /* the origin's count */
    uint32_t first_child; /* in `sorted` */
    uint8_t order;
    bool starts_word, kept;
    bool shared; /* the origin has children of it too */
} CountedNgram;

/* An n-gram comes after its parent and after its `shorter`. */
typedef struct {
    KeyIndex index; /* by parent and pair: the n-gram's number, less one */
    ARRAY(CountedNgram) grams;
    KeyedItems sorted; /* by parent and pair, and then one that is nobody's child */
} NgramCounter;

/* Finds or adds an n-gram, whose `shorter` must exist. EMPTY_CONTEXT when memory runs out. */
static uint32_t add_ngram(NgramCounter *counter, uint32_t parent, uint32_t pair) {
    uint32_t number = key_add(&counter->index, key_of_two(parent, pair)) + 1;
    if (number != counter->grams.count) {
        return number;
    }
    const CountedNgram *before = &counter->grams.items[parent];
    CountedNgram gram = {.parent = parent, .pair = pair, .order = (uint8_t)(before->order + 1)};
    gram.starts_word = parent == WORD_START || parent == JOINED_START || before->starts_word;
    gram.shorter = parent ? key_find(&counter->index, key_of_two(before->shorter, pair)) + 1 : 0;
    return ARRAY_PUSH(counter->grams, gram) ? number : EMPTY_CONTEXT;
}

/* `contexts` has the n-grams of each length that end at the last pair. */
static bool count_ngrams(NgramCounter *counter, const Inventory *inventory) {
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
            if (!(made[order + 1] = add_ngram(counter, contexts[order], pair))) {
                return false;
            }
            counter->grams.items[made[order + 1]].uses++;
        }
        memcpy(contexts, made, sizeof made);
        depth = pair < FIRST_LETTER_PAIR ? 0 : size_min(depth + 1, ORDER);
    }
    for (size_t i = 1; i < counter->grams.count; i++) {
        CountedNgram *gram = &counter->grams.items[i];
        gram->count += gram->starts_word || gram->order == ORDER ? gram->uses : 0;
        counter->grams.items[gram->shorter].count += gram->uses > 0;
    }
    return true;
}

/* `pairs` has the number here of each of the origin's pairs. */
static bool inherit_ngrams(NgramCounter *counter, const PairModel *origin, const uint32_t *pairs) {
    const Ngram *grams = origin->grams.items;
    uint32_t *numbers = array_new(origin->grams.count, sizeof *numbers);
    bool ok = numbers != NULL;
    for (size_t at = 0; ok && at + 1 < origin->grams.count; at++) {
        if ((at && !numbers[at]) || counter->grams.items[numbers[at]].order == INHERITED_ORDER) {
            continue;
        }
        for (size_t i = grams[at].first_child; ok && i < grams[at + 1].first_child; i++) {
            if (pairs[grams[i].pair] != NOT_FOUND) {
                ok = (numbers[i] = add_ngram(counter, numbers[at], pairs[grams[i].pair])) != 0;
                counter->grams.items[numbers[i]].inherited = grams[i].count;
                counter->grams.items[numbers[at]].shared = true;
            }
        }
    }
    free(numbers);
    return ok;
}

/* Keeps the n-grams that are shorter than `order`, and the longer ones with more than `uses`. */
static size_t keep_ngrams(const NgramCounter *counter, size_t order, size_t uses) {
    CountedNgram *grams = counter->grams.items;
    size_t kept = 0;
    size_t weight = grams[EMPTY_CONTEXT].shared ? OWN_WEIGHT : 1;
    grams[EMPTY_CONTEXT].kept = true;
    for (size_t i = 1; i < counter->grams.count; i++) {
        CountedNgram *gram = &grams[i];
        gram->kept = grams[gram->parent].kept && grams[gram->shorter].kept &&
                     (gram->order < order || gram->uses * weight + gram->inherited > uses);
        kept += gram->kept;
    }
    return kept;
}

/* Drops the rarest of the longest first. */
static void prune(const NgramCounter *counter) {
    size_t order = ORDER + 1;
    size_t uses = 1;
    while (keep_ngrams(counter, order, uses) > MOST_NGRAMS && uses < UINT32_MAX / 2) {
        if (order > UNPRUNED_ORDER + 1) {
            order--;
        } else {
            uses += uses / 4 + 1;
        }
    }
}

static bool sort_children(NgramCounter *counter) {
    CountedNgram *grams = counter->grams.items;
    for (uint32_t i = 1; i < counter->grams.count; i++) {
        if (grams[grams[i].parent].kept &&
            !ARRAY_PUSH(counter->sorted,
                        (KeyedItem){key_of_two(grams[i].parent, grams[i].pair), i})) {
            return false;
        }
    }
    sort_by_key(&counter->sorted);
    for (size_t i = counter->sorted.count; i-- > 0;) {
        grams[counter->sorted.items[i].key >> 32].first_child = (uint32_t)i;
    }
    return ARRAY_PUSH(counter->sorted, (KeyedItem){UINT64_MAX, 0});
}

static uint32_t whole_count(const NgramCounter *counter, const CountedNgram *gram) {
    uint32_t weight = counter->grams.items[gram->parent].shared ? OWN_WEIGHT : 1;
    return (uint32_t)size_max(gram->count * weight + gram->inherited, 1);
}

/* Chen and Goodman's estimates, from how many n-grams have each count. */
static void write_discounts(const NgramCounter *counter, size_t order, Buffer *out) {
    double having[DISCOUNT_CLASSES + 3] = {0, 4, 2, 1.3, 1};
    for (size_t i = 1; i < counter->grams.count; i++) {
        const CountedNgram *gram = &counter->grams.items[i];
        uint32_t count = gram->inherited ? gram->inherited : gram->count;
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
static void write_children(const NgramCounter *counter, uint32_t context, uint32_t *queue,
                           size_t *queued, Buffer *out) {
    size_t start = out->size;
    uint64_t dropped = 0;
    for (const KeyedItem *child = counter->sorted.items + counter->grams.items[context].first_child;
         child->key >> 32 == context; child++) {
        const CountedNgram *gram = &counter->grams.items[child->item];
        uint32_t count = whole_count(counter, gram);
        if (!gram->kept) {
            dropped += count;
            continue;
        }
        queue[(*queued)++] = child->item;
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

static bool write_orders(const NgramCounter *counter, Buffer *out) {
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

static void write_ngrams(const Inventory *inventory, const Model *origin, Buffer *out) {
    NgramCounter counter = {0};
    bool ok = ARRAY_PUSH(counter.grams, (CountedNgram){0});
    for (uint32_t pair = 0; ok && pair < inventory->pairs.count; pair++) {
        ok = add_ngram(&counter, EMPTY_CONTEXT, pair) != EMPTY_CONTEXT;
    }
    ok = ok && count_ngrams(&counter, inventory) &&
         (!origin || inherit_ngrams(&counter, &origin->pairs, inventory->origin_pairs));
    if (ok) {
        prune(&counter);
        write_pairs(inventory, out);
    }
    out->failed |= !(ok && sort_children(&counter) && write_orders(&counter, out));
    key_index_free(&counter.index);
    free(counter.grams.items);
    free(counter.sorted.items);
}

/* Hashes the letters from the start of one range to the end of another. */
static uint64_t hash_letters(const ParallelText *text, ItemRange first, ItemRange last,
                             uint64_t hash) {
    for (size_t at = first.first; at < last.first + last.count; at++) {
        hash = text->letters.items[at] == ' ' ? hash : spelling_hash(hash, text->letters.items[at]);
    }
    return hash;
}

/* One use of a reference word with one spelling, as their hashes. */
typedef struct {
    uint64_t word, spelling;
} SpellingUse;

typedef ARRAY(SpellingUse) SpellingUses;

/* Words that the reference writes as one are one spelling. */
static bool list_spellings(const ParallelText *text, ItemRange words, SpellingUses *uses) {
    const AlignedWord *first = NULL;
    bool ok = true;
    for (size_t i = words.first; ok && i < words.first + words.count; i++) {
        const AlignedWord *last = &text->words.items[i];
        first = last->joins_last ? first : last;
        if (first && !last->joins_next) {
            SpellingUse use = {.word = hash_letters(text, first->target, last->target, 0)};
            use.spelling =
                hash_letters(text, first->source, last->source, spelling_hash(use.word, ' '));
            ok = ARRAY_PUSH(*uses, use);
            first = NULL;
        }
    }
    return ok;
}

static void write_spellings(const ParallelText *text, DataSplit last, Buffer *out) {
    SpellingUses uses = {0};
    KeyedSums counts = {0};
    KeyIndex listed = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < text->segments.count; i++) {
        const ParallelSegment *segment = &text->segments.items[i];
        ok = segment->split > last || list_spellings(text, segment->words, &uses);
    }
    for (size_t i = 0; ok && i < uses.count; i++) {
        ok = sums_add(&counts, uses.items[i].word, 1) &&
             sums_add(&counts, uses.items[i].spelling, 1);
    }
    for (size_t i = 0; ok && i < uses.count; i++) {
        SpellingUse use = uses.items[i];
        bool rare =
            sums_find(&counts, use.spelling) * RAREST_SPELLING < sums_find(&counts, use.word);
        ok = key_add(&listed, use.word) != NOT_FOUND &&
             (rare || key_add(&listed, use.spelling) != NOT_FOUND);
    }
    out->failed |= !ok;
    seen_write_spellings(&listed, out);
    key_index_free(&listed);
    sums_free(&counts);
    free(uses.items);
}

/* A pair that was skipped counts too, since leaving only the hard ones in a score would bias it.
   The origin's counts are taken over, and so is what it has seen. */
static void write_seen(const ParallelText *text, const Model *origin, Buffer *out) {
    SeenWriter writer = {0};
    for (size_t i = 0; i < text->segments.count; i++) {
        const ParallelSegment *segment = &text->segments.items[i];
        out->failed |=
            segment->hypothesis.size &&
            !(seen_add(&writer, segment->reference) &&
              (!text->is_sample || seen_add_id(&writer, segment->id, segment->reference)));
    }
    seen_write(&writer, out);
    key_index_free(&writer.hashes);
    if (origin) {
        for (KeywordLines lines = lines_start(origin->source, NULL); lines_next(&lines);) {
            if (lines_at_seen(&lines)) {
                buffer_format(out, "%.*s\n", SPAN_ARGS(lines.line));
            }
        }
    }
}

void write_pair_model(const Inventory *inventory, const ParallelText *text, DataSplit last,
                      const Model *origin, Buffer *out) {
    write_ngrams(inventory, origin, out);
    write_spellings(text, last, out);
    write_seen(text, origin, out);
    buffer_add_text(out, "end\n");
}
