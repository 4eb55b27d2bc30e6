/* Writing alignments so that a run of hits takes only a number. */
#include "report/html/html.h"

#include "text/bytes.h"
#include "text/unicode.h"
#include "text/utf8.h"
#include "text/words.h"

static void end_run(Buffer *codes, size_t *run) {
    if (*run) {
        buffer_add_unsigned(codes, *run);
    }
    *run = 0;
}

static char edit_code(const AlignedPair *pair) {
    if (pair->edit == EDIT_HIT && !(pair->reference.size && pair->hypothesis.size)) {
        return "ro"[pair->reference.size == 0];
    }
    return "hsdi"[pair->edit];
}

void encode_words(const Alignment *words, Buffer *codes, Buffer *own_words) {
    size_t run = 0;
    for (size_t i = 0; i < words->count; i++) {
        const AlignedPair *pair = &words->items[i];
        if (pair->edit == EDIT_HIT && span_equal(pair->reference, pair->hypothesis)) {
            run++;
            continue;
        }
        end_run(codes, &run);
        append_words(own_words, pair->hypothesis);
        buffer_add_byte(codes, edit_code(pair));
    }
    end_run(codes, &run);
}

static size_t word_count(Span text) {
    return text.size ? text_size(text).spaces + 1 : 0;
}

void encode_explanation(const Explanation *explanation, Buffer *codes) {
    size_t run = 0;
    for (size_t i = 0; i < explanation->count; i++) {
        const ExplainedPair *item = &explanation->items[i];
        size_t reference = word_count(item->pair.reference);
        size_t hypothesis = word_count(item->pair.hypothesis);
        if (item->cause == CAUSE_NONE && reference == hypothesis) {
            run += reference;
            continue;
        }
        end_run(codes, &run);
        if (item->cause == CAUSE_RECOGNITION && reference <= 1 && hypothesis <= 1) {
            buffer_add_byte(codes, edit_code(&item->pair));
            continue;
        }
        buffer_add_byte(codes, (char)(item->cause == CAUSE_NONE ? 'Z' : 'A' + item->cause));
        if (reference != 1 || hypothesis != 1) {
            buffer_add_byte(codes, '(');
            buffer_add_unsigned(codes, reference);
            buffer_add_byte(codes, ',');
            buffer_add_unsigned(codes, hypothesis);
            buffer_add_byte(codes, ')');
        }
    }
    end_run(codes, &run);
}

/* A place in one text, which keeps count of the words that it has passed. */
typedef struct {
    Span text;
    size_t at;
    size_t words;      /* since the last error that was written for this text */
    Counting counting; /* says which spaces the alignment lacks, and so are stepped over */
} CodedWords;

static void pass_bytes(CodedWords *cursor, size_t size) {
    for (; cursor->at < cursor->text.size; cursor->at++) {
        bool is_space = cursor->text.data[cursor->at] == ' ';
        if (!is_space ||
            !(cursor->counting.without_spaces || (cursor->counting.characters_are_words &&
                                                  is_character_space(cursor->text, cursor->at)))) {
            if (!size--) {
                break;
            }
        }
        cursor->words += is_space;
    }
}

/* Past the start that the alignment leaves out, because both texts share it. */
static void pass_shared_start(CodedWords *reference, CodedWords *hypothesis) {
    size_t shared = common_prefix(reference->text, hypothesis->text);
    while (shared && reference->text.data[shared - 1] != ' ') {
        shared--;
    }
    reference->at = hypothesis->at = shared;
    reference->words = hypothesis->words = text_size(span_slice(reference->text, 0, shared)).spaces;
    while (reference->at < reference->text.size && hypothesis->at < hypothesis->text.size) {
        size_t after[] = {reference->at, hypothesis->at};
        if (utf8_next(reference->text, &after[0]) != utf8_next(hypothesis->text, &after[1])) {
            break;
        }
        pass_bytes(hypothesis, after[0] - reference->at);
        pass_bytes(reference, after[0] - reference->at);
    }
}

/* No text has a line feed, so two of them can enclose a grapheme of several code points. */
static void add_character(Buffer *codes, Span character, bool graphemes) {
    if (graphemes && utf8_length(character) > 1) {
        buffer_format(codes, "\n%.*s\n", SPAN_ARGS(character));
    } else {
        buffer_add(codes, character);
    }
}

void encode_chars(const Alignment *chars, TextPair pair, Counting counting, Buffer *codes) {
    CodedWords reference = {pair.reference, 0, 0, counting};
    CodedWords hypothesis = {pair.hypothesis, 0, 0, counting};
    if (!counting.characters_are_words &&
        (!counting.graphemes ||
         (utf8_is_ascii(pair.reference) && utf8_is_ascii(pair.hypothesis)))) {
        pass_shared_start(&reference, &hypothesis);
    }
    size_t passed[] = {0, 0};
    for (size_t i = 0; i < chars->count; i++) {
        const AlignedPair *item = &chars->items[i];
        if (item->edit != EDIT_HIT) {
            bool inserted = item->edit == EDIT_INSERTION;
            CodedWords *cursor = inserted ? &hypothesis : &reference;
            pass_bytes(cursor, passed[inserted]);
            passed[inserted] = 0;
            end_run(codes, &cursor->words);
            buffer_add_byte(codes, edit_code(item));
            add_character(codes, item->reference, counting.graphemes);
            add_character(codes, item->hypothesis, counting.graphemes);
        }
        passed[0] += item->reference.size;
        passed[1] += item->hypothesis.size;
    }
}

void encode_token_counts(Span text, Symbols headline, Buffer *codes) {
    size_t at = 0;
    bool in_token = false;
    Span rest = text;
    for (Span word; next_word(&rest, &word);) {
        size_t end = (size_t)(word.data - text.data) + word.size;
        size_t tokens = 0;
        for (; at < headline.count && headline.items[at].source <= end; at++) {
            uint8_t kind = headline.items[at].kind;
            bool is_part = kind == SYMBOL_LETTER || kind == SYMBOL_UNMAPPED;
            tokens += is_part && !in_token;
            in_token = is_part;
        }
        buffer_add_byte(codes, (char)('0' + size_min(tokens, 9)));
    }
}
