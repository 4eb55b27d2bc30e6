/* Counting each distinct error. */
#include "score/confusions.h"

#include "base/dictionary.h"

/* The confusions of one system in one unit, as one worker found them. */
typedef struct {
    _Alignas(CACHE_LINE)
        Dictionary index; /* of `items`, by the reference, a NUL and the hypothesis */
    ARRAY(Confusion) items;
    Buffer key;
} Counter;

struct Confusions {
    /* By worker, system and unit. In the end the first worker's hold everything. */
    Counter *counters;
    size_t per_worker, workers;
};

static size_t list_number(size_t system, bool of_chars) {
    return 2 * system + of_chars;
}

/* Copies the texts. False when memory runs out. */
static bool counter_add(Counter *counter, Confusion confusion) {
    buffer_clear(&counter->key);
    buffer_add(&counter->key, confusion.reference);
    buffer_add_byte(&counter->key, '\0');
    buffer_add(&counter->key, confusion.hypothesis);
    uint32_t number = counter->key.failed
                          ? NOT_FOUND
                          : dictionary_add(&counter->index, buffer_span(&counter->key));
    if (number == NOT_FOUND) {
        return false;
    }
    if (number < counter->items.count) {
        Confusion *known = &counter->items.items[number];
        known->count += confusion.count;
        known->first_segment = size_min(known->first_segment, confusion.first_segment);
        return true;
    }
    Span key = counter->index.keys.items[number];
    confusion.hypothesis = span_slice(key, confusion.reference.size + 1, key.size);
    confusion.reference = span_slice(key, 0, confusion.reference.size);
    return ARRAY_PUSH(counter->items, confusion);
}

static bool count_errors(Counter *counter, const Alignment *alignment, size_t segment) {
    for (size_t i = 0; i < alignment->count; i++) {
        const AlignedPair *pair = &alignment->items[i];
        if (pair->edit != EDIT_HIT &&
            !counter_add(counter,
                         (Confusion){pair->edit, pair->reference, pair->hypothesis, 1, segment})) {
            return false;
        }
    }
    return true;
}

bool confusions_add(Confusions *confusions, size_t worker, size_t system, size_t segment,
                    const SegmentResult *result) {
    Counter *counters = &confusions->counters[worker * confusions->per_worker];
    return count_errors(&counters[list_number(system, false)], &result->words, segment) &&
           count_errors(&counters[list_number(system, true)], &result->chars, segment);
}

static int compare_confusions(const void *first, const void *second) {
    const Confusion *a = first;
    const Confusion *b = second;
    if (a->count != b->count) {
        return a->count > b->count ? -1 : 1;
    }
    int order =
        a->edit != b->edit ? (int)a->edit - (int)b->edit : span_compare(a->reference, b->reference);
    return order ? order : span_compare(a->hypothesis, b->hypothesis);
}

bool confusions_finish(Confusions *confusions) {
    for (size_t list = 0; list < confusions->per_worker; list++) {
        Counter *total = &confusions->counters[list];
        for (size_t worker = 1; worker < confusions->workers; worker++) {
            const Counter *part = &confusions->counters[worker * confusions->per_worker + list];
            for (size_t i = 0; i < part->items.count; i++) {
                if (!counter_add(total, part->items.items[i])) {
                    return false;
                }
            }
        }
        array_sort(total->items.items, total->items.count, sizeof(Confusion), compare_confusions);
    }
    return true;
}

Confusions *confusions_new(size_t systems, size_t threads) {
    Confusions *confusions = array_new(1, sizeof *confusions);
    size_t per_worker = list_number(systems, false);
    Counter *counters = confusions ? per_thread_new(per_worker * threads, sizeof *counters) : NULL;
    if (!counters) {
        free(confusions);
        return NULL;
    }
    *confusions = (Confusions){counters, per_worker, threads};
    return confusions;
}

void confusions_free(Confusions *confusions) {
    if (!confusions) {
        return;
    }
    for (size_t i = 0; i < confusions->per_worker * confusions->workers; i++) {
        dictionary_free(&confusions->counters[i].index);
        free(confusions->counters[i].items.items);
        buffer_free(&confusions->counters[i].key);
    }
    free(confusions->counters);
    free(confusions);
}

ConfusionList confusions_of(const Confusions *confusions, size_t system, bool of_chars) {
    const Counter *counter = &confusions->counters[list_number(system, of_chars)];
    return (ConfusionList){counter->items.items, counter->items.count};
}
