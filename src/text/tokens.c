/* Splitting texts into words, graphemes or code points, and numbering them. */
#include "text/tokens.h"

#include "base/hash.h"
#include "text/bytes.h"

#include <utf8proc.h>

enum { EXACT_KEY_SIZE = 16, SPLIT_BYTES = 64 };

static bool split_at_spaces(Span text, Words *words) {
    size_t start = 0;
    words->count = 0;
    for (size_t at = 0; at < text.size; at += SPLIT_BYTES) {
        if (!ARRAY_RESERVE(*words, words->count + SPLIT_BYTES + 1)) {
            return false;
        }
        size_t size = size_min(text.size - at, SPLIT_BYTES);
        uint64_t spaces = 0;
        for (size_t i = 0; i < size; i += 8) {
            spaces |= space_bits(load_within(text, at + i)) << i;
        }
        Span *word = words->items + words->count;
        for (; spaces; spaces &= spaces - 1) {
            size_t end = at + (size_t)__builtin_ctzll(spaces);
            *word++ = (Span){text.data + start, end - start};
            start = end + 1;
        }
        words->count = (size_t)(word - words->items);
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

/* `token` lies in `text`, which bounds what may be read. */
static inline TokenKey key_of(Span text, Span token) {
    if (!token.size || token.size > EXACT_KEY_SIZE) {
        return (TokenKey){hash_bytes(token), 0, token};
    }
    size_t at = (size_t)(token.data - text.data);
    size_t head_size = size_min(token.size, 8);
    size_t unused = 8 * (8 - head_size);
    return (TokenKey){load_within(text, at) << unused,
                      load_within(text, at + token.size - head_size) << unused, token};
}

/* Slots hold a key's index plus one. Returns the key's slot, or the free one where it belongs. */
static inline uint32_t *find_slot(const Tokens *tokens, unsigned bits, TokenKey key) {
    uint64_t hash = (hash_mix(key.text.size, key.head) + key.tail) * UINT64_C(0xD6E8FEB86659FD93);
    for (size_t at = (size_t)(hash >> (64 - bits));; at = (at + 1) & (((size_t)1 << bits) - 1)) {
        uint32_t *slot = &tokens->slots.items[at];
        if (!*slot) {
            return slot;
        }
        const TokenKey *found = &tokens->keys.items[*slot - 1];
        if (!((found->head ^ key.head) | (found->tail ^ key.tail) |
              (found->text.size ^ key.text.size)) &&
            (key.text.size <= EXACT_KEY_SIZE || span_equal(found->text, key.text))) {
            return slot;
        }
    }
}

/* The reference's tokens are numbered from 1, and 0 stands for every token that it lacks. */
bool tokens_of_spans(Tokens *tokens, TextPair pair) {
    Words reference = tokens->reference_spans;
    Words hypothesis = tokens->hypothesis_spans;
    /* A small table is kept sparse, since a collision costs more than clearing it does. */
    unsigned bits = 64 - (unsigned)__builtin_clzll(size_min(reference.count * 8, 1024) +
                                                   reference.count * 2 + 15);
    if (!ARRAY_RESERVE(tokens->symbols, reference.count + hypothesis.count) ||
        !ARRAY_RESERVE(tokens->keys, reference.count) ||
        !ARRAY_RESERVE(tokens->slots, (size_t)1 << bits)) {
        return false;
    }
    memset(tokens->slots.items, 0, sizeof(uint32_t) << bits);
    uint32_t *symbols = tokens->symbols.items;
    uint32_t distinct = 0;
    for (size_t i = 0; i < reference.count; i++) {
        TokenKey key = key_of(pair.reference, reference.items[i]);
        uint32_t *slot = find_slot(tokens, bits, key);
        if (!*slot) {
            tokens->keys.items[distinct] = key;
            *slot = ++distinct;
        }
        symbols[i] = *slot;
    }
    for (size_t i = 0; i < hypothesis.count; i++) {
        symbols[reference.count + i] =
            *find_slot(tokens, bits, key_of(pair.hypothesis, hypothesis.items[i]));
    }
    tokens->reference = (Sequence){symbols, reference.count};
    tokens->hypothesis = (Sequence){symbols + reference.count, hypothesis.count};
    tokens->alphabet = (size_t)distinct + 1;
    return true;
}

bool tokens_of_words(Tokens *tokens, TextPair pair) {
    return split_at_spaces(pair.reference, &tokens->reference_spans) &&
           split_at_spaces(pair.hypothesis, &tokens->hypothesis_spans) &&
           tokens_of_spans(tokens, pair);
}

bool tokens_of_graphemes(Tokens *tokens, TextPair pair) {
    return split_characters(pair.reference, true, &tokens->reference_spans) &&
           split_characters(pair.hypothesis, true, &tokens->hypothesis_spans) &&
           tokens_of_spans(tokens, pair);
}

/* Writes up to eight symbols too many. Returns their number, and adds their bits to `*bits`. */
static size_t decode(Span text, uint32_t *symbols, uint32_t *bits) {
    size_t count = 0;
    uint32_t seen = 0x7F;
    for (size_t at = 0; at < text.size;) {
        uint64_t word = load_within(text, at);
        if (word & EACH_BYTE(0x80)) {
            for (size_t end = size_min(at + 8, text.size); at < end;) {
                seen |= symbols[count++] = utf8_next(text, &at);
            }
            continue;
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++) {
            symbols[count + i] = (uint8_t)(word >> 8 * i);
        }
        size_t size = size_min(text.size - at, 8);
        count += size;
        at += size;
    }
    *bits |= seen;
    return count;
}

/* Against ASCII no other character can match, so one symbol serves for them all and none need be
   decoded. Writes one symbol too many. */
static size_t decode_against_ascii(Span text, uint32_t *symbols) {
    size_t count = 0;
    for (size_t at = 0; at < text.size; at++) {
        uint8_t byte = (uint8_t)text.data[at];
        symbols[count] = byte < 0x80 ? byte : 0x80;
        count += !utf8_is_continuation(text.data[at]);
    }
    return count;
}

bool tokens_of_codepoints(Tokens *tokens, TextPair pair, bool with_spans) {
    if (!ARRAY_RESERVE(tokens->symbols, pair.reference.size + pair.hypothesis.size + 8)) {
        return false;
    }
    uint32_t bits = 0;
    uint32_t *symbols = tokens->symbols.items;
    tokens->reference = (Sequence){symbols, decode(pair.reference, symbols, &bits)};
    symbols += tokens->reference.count;
    if (bits < 0x80 && !utf8_is_ascii(pair.hypothesis)) {
        tokens->hypothesis = (Sequence){symbols, decode_against_ascii(pair.hypothesis, symbols)};
        bits = 0xFF;
    } else {
        tokens->hypothesis = (Sequence){symbols, decode(pair.hypothesis, symbols, &bits)};
    }
    tokens->alphabet = (size_t)bits + 1;
    return !with_spans || (split_characters(pair.reference, false, &tokens->reference_spans) &&
                           split_characters(pair.hypothesis, false, &tokens->hypothesis_spans));
}

void tokens_free(Tokens *tokens) {
    free(tokens->reference_spans.items);
    free(tokens->hypothesis_spans.items);
    free(tokens->symbols.items);
    free(tokens->keys.items);
    free(tokens->slots.items);
}
