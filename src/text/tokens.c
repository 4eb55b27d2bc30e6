/* Splitting texts into words, graphemes or code points, and numbering them. */
#include "text/tokens.h"

#include "base/hash.h"
#include "text/utf8.h"

#include <utf8proc.h>

/* Word lengths cannot be predicted, so the spaces are listed without a branch. */
static bool split_at_spaces(Span text, Words *words) {
    enum { CHUNK = 256 };
    size_t start = 0;
    words->count = 0;
    for (size_t from = 0; from < text.size; from += CHUNK) {
        size_t spaces[CHUNK];
        size_t count = 0;
#pragma GCC unroll 4
        for (size_t at = from; at < size_min(from + CHUNK, text.size); at++) {
            spaces[count] = at;
            count += text.data[at] == ' ';
        }
        if (!ARRAY_RESERVE(*words, words->count + count)) {
            return false;
        }
        for (size_t i = 0; i < count; start = spaces[i++] + 1) {
            words->items[words->count++] = span_slice(text, start, spaces[i]);
        }
    }
    return !text.size || ARRAY_PUSH(*words, span_slice(text, start, text.size));
}

static bool split_characters(Span text, bool graphemes, Words *spans) {
    utf8proc_int32_t state = 0;
    utf8proc_int32_t previous = 0;
    spans->count = 0;
    for (size_t at = 0; at < text.size;) {
        size_t start = at;
        utf8proc_int32_t next = (utf8proc_int32_t)utf8_next(text, &at);
        if (graphemes && start && !utf8proc_grapheme_break_stateful(previous, next, &state)) {
            spans->items[spans->count - 1].size += at - start;
        } else if (!ARRAY_PUSH(*spans, span_slice(text, start, at))) {
            return false;
        }
        previous = next;
    }
    return true;
}

static bool is_token(const void *spans, uint32_t number, const void *token) {
    return span_equal(((const Span *)spans)[number], *(const Span *)token);
}

/* A token's number is its first place in the reference, from 1, or 0 if the reference lacks it. */
bool tokens_of_spans(Tokens *tokens) {
    Words reference = tokens->reference_spans;
    Words hypothesis = tokens->hypothesis_spans;
    /* A small table is kept sparse, since a collision costs more than clearing it does. */
    size_t slot_count = size_min(reference.count * 6, 1024) + reference.count * 2 + 1;
    if (!ARRAY_RESERVE(tokens->symbols, reference.count + hypothesis.count) ||
        !ARRAY_RESERVE(tokens->slots, slot_count)) {
        return false;
    }
    HashTable table = {memset(tokens->slots.items, 0, slot_count * sizeof(HashSlot)), slot_count};
    uint32_t *symbols = tokens->symbols.items;
    for (size_t i = 0; i < reference.count + hypothesis.count; i++) {
        Span token =
            i < reference.count ? reference.items[i] : hypothesis.items[i - reference.count];
        uint32_t hash = (uint32_t)hash_bytes(token);
        HashSlot *slot = hash_table_find(&table, hash, is_token, reference.items, &token);
        if (i < reference.count && !slot->number) {
            *slot = (HashSlot){hash, (uint32_t)i + 1};
        }
        symbols[i] = slot->number;
    }
    tokens->reference = (Sequence){symbols, reference.count};
    tokens->hypothesis = (Sequence){symbols + reference.count, hypothesis.count};
    tokens->alphabet = reference.count + 1;
    return true;
}

bool tokens_of_words(Tokens *tokens, TextPair pair) {
    return split_at_spaces(pair.reference, &tokens->reference_spans) &&
           split_at_spaces(pair.hypothesis, &tokens->hypothesis_spans) && tokens_of_spans(tokens);
}

bool tokens_of_graphemes(Tokens *tokens, TextPair pair) {
    return split_characters(pair.reference, true, &tokens->reference_spans) &&
           split_characters(pair.hypothesis, true, &tokens->hypothesis_spans) &&
           tokens_of_spans(tokens);
}

/* Adds the bits of the code points to `*bits`. */
static Sequence decode(Span text, uint32_t *symbols, uint32_t *bits) {
    size_t count = 0;
    uint32_t seen = 0;
    for (size_t at = 0; at < text.size;) {
        seen |= symbols[count++] = utf8_next(text, &at);
    }
    *bits |= seen;
    return (Sequence){symbols, count};
}

bool tokens_of_codepoints(Tokens *tokens, TextPair pair, bool with_spans) {
    if (!ARRAY_RESERVE(tokens->symbols, pair.reference.size + pair.hypothesis.size)) {
        return false;
    }
    uint32_t bits = 0;
    uint32_t *symbols = tokens->symbols.items;
    tokens->reference = decode(pair.reference, symbols, &bits);
    tokens->hypothesis = decode(pair.hypothesis, symbols + tokens->reference.count, &bits);
    tokens->alphabet = (size_t)bits + 1;
    return !with_spans || (split_characters(pair.reference, false, &tokens->reference_spans) &&
                           split_characters(pair.hypothesis, false, &tokens->hypothesis_spans));
}

void tokens_free(Tokens *tokens) {
    free(tokens->reference_spans.items);
    free(tokens->hypothesis_spans.items);
    free(tokens->symbols.items);
    free(tokens->slots.items);
}
