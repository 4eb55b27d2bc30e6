/* Finding the words that the fold merges. */
#include "score/merges.h"

struct Merges {
    Dictionary pairs;  /* "folded spelling" */
    Dictionary merged; /* the folded words with several spellings */
    ARRAY(MergedSpelling)
    spellings; /* by pair, and in the end only the merged ones, commonest first */
};

/* Both texts are tokens joined by single spaces, so a byte search is enough. */
static Span next_token(Span *rest) {
    size_t size = 0;
    while (size < rest->size && rest->data[size] != ' ') {
        size++;
    }
    Span token = {rest->data, size};
    *rest = span_slice(*rest, size_min(size + 1, rest->size), rest->size);
    return token;
}

static bool count_pair(Merges *merges, Span folded, Span spelling, Buffer *key) {
    buffer_clear(key);
    buffer_add(key, folded);
    buffer_add_byte(key, ' ');
    buffer_add(key, spelling);
    uint32_t number = key->failed ? NOT_FOUND : dictionary_add(&merges->pairs, buffer_span(key));
    if (number == NOT_FOUND ||
        (number == merges->spellings.count &&
         !ARRAY_PUSH(merges->spellings, (MergedSpelling){folded, spelling, 0, 0}))) {
        return false;
    }
    merges->spellings.items[number].count++;
    return true;
}

static int commonest_first(const void *first, const void *second) {
    const MergedSpelling *a = first;
    const MergedSpelling *b = second;
    if (a->group_count != b->group_count) {
        return a->group_count > b->group_count ? -1 : 1;
    }
    int order = span_compare(a->folded, b->folded);
    if (!order && a->count != b->count) {
        return a->count > b->count ? -1 : 1;
    }
    return order ? order : span_compare(a->spelling, b->spelling);
}

static bool keep_merged(Merges *merges) {
    MergedSpelling *spellings = merges->spellings.items;
    size_t count = merges->spellings.count;
    Dictionary words = {0};
    uint64_t *totals = array_new(count, sizeof *totals);
    bool ok = totals != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        uint32_t word = dictionary_add(&words, spellings[i].folded);
        ok = word != NOT_FOUND;
        totals[ok ? word : 0] += spellings[i].count;
    }
    merges->spellings.count = 0;
    for (size_t i = 0; ok && i < count; i++) {
        spellings[i].group_count = totals[dictionary_find(&words, spellings[i].folded)];
        if (spellings[i].group_count > spellings[i].count) {
            ok = dictionary_add(&merges->merged, spellings[i].folded) != NOT_FOUND;
            spellings[merges->spellings.count++] = spellings[i];
        }
    }
    array_sort(spellings, merges->spellings.count, sizeof *spellings, commonest_first);
    dictionary_free(&words);
    free(totals);
    return ok;
}

Merges *merges_find(const Reference *reference) {
    Merges *merges = calloc(1, sizeof *merges);
    Buffer key = {0};
    bool ok = merges != NULL;
    for (size_t segment = 0; ok && segment < reference->count; segment++) {
        Span folded = reference->folded[segment];
        Span spelling = reference->spelling[segment];
        while (ok && folded.size) {
            Span token = next_token(&folded);
            ok = count_pair(merges, token, next_token(&spelling), &key);
        }
    }
    buffer_free(&key);
    if (!ok || !keep_merged(merges)) {
        merges_free(merges);
        return NULL;
    }
    dictionary_free(&merges->pairs);
    return merges;
}

void merges_free(Merges *merges) {
    if (merges) {
        dictionary_free(&merges->pairs);
        dictionary_free(&merges->merged);
        free(merges->spellings.items);
        free(merges);
    }
}

void merges_count_hits(const Merges *merges, SpelledPair pair, uint64_t *folded_hits,
                       uint64_t *merged_hits) {
    TextPair *spellings = &pair.spellings;
    if (span_equal(spellings->reference, spellings->hypothesis)) {
        return;
    }
    for (size_t i = 0; i < pair.path->count; i++) {
        uint8_t edit = pair.path->items[i];
        Span heard = edit != EDIT_DELETION ? next_token(&spellings->hypothesis) : span_of("");
        if (edit == EDIT_INSERTION) {
            continue;
        }
        Span folded = next_token(&pair.folded);
        Span written = next_token(&spellings->reference);
        if (edit == EDIT_HIT && !span_equal(written, heard)) {
            *folded_hits += 1;
            *merged_hits += dictionary_find(&merges->merged, folded) != NOT_FOUND;
        }
    }
}

MergeList merges_list(const Merges *merges) {
    static const MergedSpelling NONE[1];
    return (MergeList){merges->merged.keys.count, merges->spellings.count,
                       merges->spellings.count ? merges->spellings.items : NONE};
}
