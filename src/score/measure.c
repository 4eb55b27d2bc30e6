/* Measuring a pair of texts. What both share at their ends is only counted, never split. */
#include "score/measure.h"

#include "text/bytes.h"
#include "text/unicode.h"

/* Time grows with the square of the length, and two unrelated texts this long take minutes. */
enum { MAX_CHARACTERS = 10000000 };

struct Measurer {
    Counting counting;
    Aligner *aligner;
    NistAligner *nist; /* NULL unless the counting follows sclite */
    Alignment nist_words;
    Tokens tokens;
    Path path;
    Buffer unspaced[2];
};

/* Bytes that both texts have at their start and at their end. */
typedef struct {
    size_t prefix, suffix;
} Shared;

Measurer *measurer_new(Counting counting, size_t threads) {
    Measurer *measurer = calloc(1, sizeof *measurer);
    if (!measurer) {
        return NULL;
    }
    measurer->counting = counting;
    measurer->aligner = aligner_new_threaded(threads);
    bool follows_sclite = follows_sclite_rules(counting.sclite);
    measurer->nist = follows_sclite ? nist_new(counting.sclite, measurer->aligner) : NULL;
    if (!measurer->aligner || (follows_sclite && !measurer->nist)) {
        measurer_free(measurer);
        return NULL;
    }
    return measurer;
}

void measurer_free(Measurer *measurer) {
    if (!measurer) {
        return;
    }
    nist_free(measurer->nist);
    aligner_free(measurer->aligner);
    tokens_free(&measurer->tokens);
    free(measurer->nist_words.items);
    free(measurer->path.items);
    buffer_free(&measurer->unspaced[0]);
    buffer_free(&measurer->unspaced[1]);
    free(measurer);
}

static inline bool check_length(Span text, const char *side, Error *error) {
    return text.size <= MAX_CHARACTERS || text_size(text).chars <= MAX_CHARACTERS ||
           fail_input(error, NULL, 0,
                      "the %s has more than 10,000,000 characters, which is the limit for one "
                      "segment; divide it into shorter segments",
                      side);
}

static size_t shorter_size(TextPair pair) {
    return size_min(pair.reference.size, pair.hypothesis.size);
}

static TextPair between(TextPair pair, Shared shared) {
    return (TextPair){
        span_slice(pair.reference, shared.prefix, pair.reference.size - shared.suffix),
        span_slice(pair.hypothesis, shared.prefix, pair.hypothesis.size - shared.suffix)};
}

/* The two ends may overlap. */
static inline Shared shared_bytes(TextPair pair) {
    if (span_equal(pair.reference, pair.hypothesis)) {
        return (Shared){pair.reference.size, pair.reference.size};
    }
    return (Shared){common_prefix(pair.reference, pair.hypothesis),
                    common_suffix(pair.reference, pair.hypothesis, shorter_size(pair))};
}

static Shared shared_characters(TextPair pair, Shared shared) {
    Span text = pair.reference;
    while (shared.prefix < text.size && utf8_is_continuation(text.data[shared.prefix])) {
        shared.prefix--;
    }
    shared.suffix = size_min(shared.suffix, shorter_size(pair) - shared.prefix);
    while (shared.suffix && utf8_is_continuation(text.data[text.size - shared.suffix])) {
        shared.suffix--;
    }
    return shared;
}

/* Whole words with the space that parts them from the rest. That leaves each text a word, and the
   aligner trims it if it is shared too. */
static Shared shared_words(TextPair pair, Shared shared) {
    Span text = pair.reference;
    while (shared.prefix && text.data[shared.prefix - 1] != ' ') {
        shared.prefix--;
    }
    shared.suffix = size_min(shared.suffix, shorter_size(pair) - shared.prefix);
    while (shared.suffix && text.data[text.size - shared.suffix] != ' ') {
        shared.suffix--;
    }
    return shared;
}

static bool align_tokens(Measurer *measurer, Edits *edits, Path *path) {
    const Tokens *tokens = &measurer->tokens;
    return align_symbols(measurer->aligner, tokens->reference, tokens->hypothesis, tokens->alphabet,
                         edits, path);
}

static bool surround_with_hits(Path *path, size_t before, size_t after) {
    if (!ARRAY_RESERVE(*path, before + path->count + after)) {
        return false;
    }
    memmove(path->items + before, path->items, path->count);
    memset(path->items, EDIT_HIT, before);
    memset(path->items + before + path->count, EDIT_HIT, after);
    path->count += before + after;
    return true;
}

static bool is_one_word(Span text) {
    return text.data && text.size && !memchr(text.data, ' ', text.size);
}

/* Counts the edits of words or else of code points, of which the reference has `total`. */
static inline bool count_unit(Measurer *measurer, TextPair pair, Shared bytes, bool of_words,
                              size_t total, Edits *edits, Path *path) {
    if (bytes.prefix == size_max(pair.reference.size, pair.hypothesis.size)) {
        *edits = (Edits){.hits = (uint32_t)total};
        if (path) {
            path->count = 0;
        }
        return !path || surround_with_hits(path, total, 0);
    }
    Tokens *tokens = &measurer->tokens;
    Shared shared = of_words ? shared_words(pair, bytes) : shared_characters(pair, bytes);
    TextPair middle = between(pair, shared);
    if (of_words && !path && is_one_word(middle.reference) && is_one_word(middle.hypothesis)) {
        *edits = (Edits){.hits = (uint32_t)total - 1, .substitutions = 1};
        return true;
    }
    if (!(of_words ? tokens_of_words(tokens, middle)
                   : tokens_of_codepoints(tokens, middle, false)) ||
        !align_tokens(measurer, edits, path)) {
        return false;
    }
    size_t outside = total - tokens->reference.count;
    edits->hits += (uint32_t)outside;
    if (!path) {
        return true;
    }
    TextSize prefix = text_size(span_slice(pair.reference, 0, shared.prefix));
    size_t before = of_words ? prefix.spaces : prefix.chars;
    return surround_with_hits(path, before, outside - before);
}

static bool remove_spaces(Span *text, Buffer *out) {
    buffer_clear(out);
    if (!buffer_reserve(out, text->size)) {
        return false;
    }
    size_t size = 0;
    for (size_t at = 0; at < text->size; at++) {
        out->data[size] = text->data[at];
        size += text->data[at] != ' ';
    }
    *text = (Span){out->data, size};
    return true;
}

/* Replaces the texts by those whose characters count. */
static bool keep_counted(Measurer *measurer, TextPair *pair) {
    Counting counting = measurer->counting;
    bool (*drop)(Span *, Buffer *) =
        counting.without_spaces ? remove_spaces : drop_character_spaces;
    return !(counting.without_spaces || counting.characters_are_words) ||
           (drop(&pair->reference, &measurer->unspaced[0]) &&
            drop(&pair->hypothesis, &measurer->unspaced[1]));
}

/* In ASCII words each code point is a grapheme. */
static bool needs_graphemes(const Measurer *measurer, TextPair pair) {
    return measurer->counting.graphemes &&
           !(utf8_is_ascii(pair.reference) && utf8_is_ascii(pair.hypothesis));
}

/* At unit costs. False when memory runs out. */
static bool count_edits(Measurer *measurer, TextPair pair, Edits *words, Edits *chars,
                        MeasuredPaths paths) {
    Shared bytes = shared_bytes(pair);
    TextSize size = text_size(pair.reference);
    if (words && !count_unit(measurer, pair, bytes, true, size.spaces + (pair.reference.size > 0),
                             words, paths.words)) {
        return false;
    }
    if (!chars) {
        return true;
    }
    size_t before = pair.reference.size + pair.hypothesis.size;
    if (!keep_counted(measurer, &pair)) {
        return false;
    }
    if (needs_graphemes(measurer, pair)) {
        return tokens_of_graphemes(&measurer->tokens, pair) && align_tokens(measurer, chars, NULL);
    }
    if (pair.reference.size + pair.hypothesis.size != before) {
        bytes = shared_bytes(pair);
        size = text_size(pair.reference);
    }
    return count_unit(measurer, pair, bytes, false, size.chars, chars, paths.chars);
}

/* Checks the pair's size. Under sclite's rules it also aligns the `words`, and replaces the texts
   by those that were chosen. */
static inline bool prepare(Measurer *measurer, TextPair *pair, Alignment *words, Error *error) {
    return check_length(pair->reference, "reference", error) &&
           check_length(pair->hypothesis, "hypothesis", error) &&
           (!measurer->nist || nist_align(measurer->nist, pair, words, error));
}

/* False when memory runs out. */
static bool count_aligned(const Alignment *alignment, Edits *edits, Path *path) {
    uint32_t counts[EDIT_INSERTION + 1] = {0};
    if (path) {
        path->count = 0;
    }
    for (size_t i = 0; i < alignment->count; i++) {
        counts[alignment->items[i].edit]++;
        if (path && !ARRAY_PUSH(*path, (uint8_t)alignment->items[i].edit)) {
            return false;
        }
    }
    *edits = (Edits){counts[EDIT_HIT], counts[EDIT_SUBSTITUTION], counts[EDIT_DELETION],
                     counts[EDIT_INSERTION]};
    return true;
}

static bool measure(Measurer *measurer, TextPair pair, Edits *words, Edits *chars,
                    MeasuredPaths paths, Error *error) {
    if (!prepare(measurer, &pair, &measurer->nist_words, error)) {
        return false;
    }
    if (measurer->nist && words && !count_aligned(&measurer->nist_words, words, paths.words)) {
        return fail_memory(error);
    }
    return count_edits(measurer, pair, measurer->nist ? NULL : words, chars, paths) ||
           fail_memory(error);
}

bool measure_edits(Measurer *measurer, TextPair pair, Edits *words, Edits *chars, Error *error) {
    return measure(measurer, pair, words, chars, (MeasuredPaths){0}, error);
}

bool measure_pair(Measurer *measurer, TextPair pair, SegmentCounts *counts, Path *word_path,
                  Error *error) {
    return measure_paths(measurer, pair, counts, (MeasuredPaths){word_path, NULL}, error);
}

bool measure_paths(Measurer *measurer, TextPair pair, SegmentCounts *counts, MeasuredPaths paths,
                   Error *error) {
    return measure(measurer, pair, &counts->words, &counts->chars, paths, error);
}

/* Aligns the measurer's tokens, which have their spans. */
static bool list_alignment(Measurer *measurer, Alignment *alignment) {
    Edits edits;
    const Path *path = &measurer->path;
    if (!align_tokens(measurer, &edits, &measurer->path) ||
        !ARRAY_RESERVE(*alignment, path->count)) {
        return false;
    }
    const Span *reference = measurer->tokens.reference_spans.items;
    const Span *hypothesis = measurer->tokens.hypothesis_spans.items;
    for (size_t i = 0; i < path->count; i++) {
        Edit edit = path->items[i];
        alignment->items[i] =
            (AlignedPair){edit, edit == EDIT_INSERTION ? span_of("") : *reference++,
                          edit == EDIT_DELETION ? span_of("") : *hypothesis++};
    }
    alignment->count = path->count;
    return true;
}

bool measure_word_alignment(Measurer *measurer, TextPair pair, Alignment *alignment, Error *error) {
    return prepare(measurer, &pair, alignment, error) &&
           (measurer->nist ||
            (tokens_of_words(&measurer->tokens, pair) && list_alignment(measurer, alignment)) ||
            fail_memory(error));
}

bool measure_char_alignment(Measurer *measurer, TextPair pair, bool whole, Alignment *alignment,
                            Error *error) {
    if (!prepare(measurer, &pair, &measurer->nist_words, error) ||
        !(keep_counted(measurer, &pair) || fail_memory(error))) {
        return false;
    }
    bool graphemes = needs_graphemes(measurer, pair);
    if (!whole && !graphemes && !measurer->counting.characters_are_words) {
        pair = between(pair, shared_characters(pair, shared_bytes(pair)));
    }
    bool split = graphemes ? tokens_of_graphemes(&measurer->tokens, pair)
                           : tokens_of_codepoints(&measurer->tokens, pair, true);
    return (split && list_alignment(measurer, alignment)) || fail_memory(error);
}
