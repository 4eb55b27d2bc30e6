/* Copying texts and symbols without the gaps beside Han and kana. */
#include "attribute/char_gaps.h"

#include "text/unicode.h"

static bool close_symbols(GapCloser *closer, size_t copy, Symbols *symbols) {
    if (!ARRAY_RESERVE(closer->kept[copy], symbols->count + 1)) {
        return false;
    }
    Symbol *kept = closer->kept[copy].items;
    size_t count = 0;
    bool after_word = false;
    for (const Symbol *at = symbols->items; at < symbols->items + symbols->count; at++) {
        if (at->kind <= SYMBOL_UNMAPPED && !is_mark(at->value)) {
            after_word = is_word_character(at->value);
            while (after_word && count && symbol_is_gap(kept[count - 1].kind)) {
                count--;
            }
        }
        if (!after_word || !symbol_is_gap(at->kind)) {
            kept[count++] = *at;
        }
    }
    *symbols = (Symbols){kept, count};
    return true;
}

bool close_gaps(GapCloser *closer, AttributionInput *input) {
    if (input->readings) {
        closer->readings = *input->readings;
        input->readings = &closer->readings;
    }
    return drop_character_spaces(&input->folded, &closer->folded) &&
           drop_character_spaces(&input->matching, &closer->matching) &&
           close_symbols(closer, 0, &input->headline) &&
           (!input->lost.count || close_symbols(closer, 1, &input->lost)) &&
           (!input->readings || close_symbols(closer, 2, &closer->readings));
}

void gap_closer_free(GapCloser *closer) {
    buffer_free(&closer->folded);
    buffer_free(&closer->matching);
    for (size_t i = 0; i < COUNT_OF(closer->kept); i++) {
        free(closer->kept[i].items);
    }
    *closer = (GapCloser){0};
}
