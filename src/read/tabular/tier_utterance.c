/* Where spaces go between words, morphemes and punctuation. */
#include "read/tabular/tier_utterance.h"

#include "text/utf8.h"

#include <unicode/uchar.h>

/* The Leipzig Glossing Rules' signs for affixes, clitics and reduplication, and two hyphens. */
static const char *const SIGNS[] = {"-", "=", "~", "\u2010", "\u2011"};

static const char *const ZERO_MORPHEMES[] = {"\u2205", "\u00D8", "0", "^0", "*0"};

static size_t sign_size(Span text, bool at_start) {
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        if (at_start ? span_starts_with(text, SIGNS[i]) : span_ends_with(text, SIGNS[i])) {
            return strlen(SIGNS[i]);
        }
    }
    return 0;
}

bool starts_with_sign(Span morpheme) {
    morpheme = trim_white_space(morpheme);
    size_t size = sign_size(morpheme, true);
    return size && size < morpheme.size &&
           !sign_size(span_slice(morpheme, size, morpheme.size), true);
}

typedef enum { STANDS_ALONE, OPENS, CLOSES } Attachment;

/* Languages differ in which of these open a quotation, so they open and close by turns. */
static bool is_two_way_quote(uint32_t mark) {
    return mark == '"' || mark == 0xAB || mark == 0xBB || (mark >= 0x201C && mark <= 0x201E);
}

static Attachment attachment_of_mark(uint32_t mark, bool in_quotes) {
    int8_t category = u_charType((UChar32)mark);
    if (is_two_way_quote(mark)) {
        return in_quotes ? CLOSES : OPENS;
    }
    if (category == U_START_PUNCTUATION || category == U_INITIAL_PUNCTUATION || mark == 0xA1 ||
        mark == 0xBF) {
        return OPENS;
    }
    return category == U_END_PUNCTUATION || category == U_FINAL_PUNCTUATION ||
                   u_hasBinaryProperty((UChar32)mark, UCHAR_TERMINAL_PUNCTUATION)
               ? CLOSES
               : STANDS_ALONE;
}

/* A transcriber's "(.)", "..." and "???" stand alone, for the markup to find. */
static Attachment attachment_of(Span word, bool in_quotes) {
    size_t at = 0;
    uint32_t last = utf8_next(word, &at);
    Attachment attachment = attachment_of_mark(last, in_quotes);
    while (attachment != STANDS_ALONE && at < word.size) {
        uint32_t mark = utf8_next(word, &at);
        if (mark == last || attachment_of_mark(mark, in_quotes) != attachment) {
            return STANDS_ALONE;
        }
        last = mark;
    }
    return attachment;
}

static void add_part(UtteranceText *utterance, Span part, bool joins_last) {
    if (utterance->text.size && !joins_last && !utterance->joins_next) {
        buffer_add_byte(&utterance->text, ' ');
    }
    buffer_add(&utterance->text, part);
    utterance->joins_next = false;
}

void utterance_add_word(UtteranceText *utterance, Span word) {
    word = trim_white_space(word);
    if (!word.size) {
        return;
    }
    Attachment attachment = attachment_of(word, utterance->in_quotes);
    add_part(utterance, word, attachment == CLOSES);
    utterance->joins_next = attachment == OPENS;
    for (size_t at = 0; at < word.size;) {
        utterance->in_quotes ^= is_two_way_quote(utf8_next(word, &at));
    }
}

static Span spoken_part(Span morpheme) {
    morpheme = trim_white_space(morpheme);
    morpheme = span_slice(morpheme, sign_size(morpheme, true), morpheme.size);
    morpheme.size -= sign_size(morpheme, false);
    for (size_t i = 0; i < COUNT_OF(ZERO_MORPHEMES); i++) {
        morpheme.size = span_is(morpheme, ZERO_MORPHEMES[i]) ? 0 : morpheme.size;
    }
    return trim_white_space(morpheme);
}

void utterance_add_morpheme(UtteranceText *utterance, Span morpheme, bool starts_word) {
    Span spoken = spoken_part(morpheme);
    utterance->in_word &= !starts_word;
    if (utterance->in_word) {
        add_part(utterance, spoken, true);
    } else {
        utterance_add_word(utterance, spoken);
    }
    utterance->in_word |= spoken.size > 0;
}

void utterance_add_signed(UtteranceText *utterance, Span morpheme) {
    morpheme = trim_white_space(morpheme);
    utterance_add_morpheme(utterance, morpheme,
                           !utterance->after_prefix && !sign_size(morpheme, true));
    utterance->after_prefix = sign_size(morpheme, false) > 0;
}

bool utterance_keep(UtteranceText *utterance, Source *source, Span *kept) {
    bool ok = source_keep(source, &utterance->text, kept);
    buffer_clear(&utterance->text);
    *utterance = (UtteranceText){.text = utterance->text};
    return ok;
}
