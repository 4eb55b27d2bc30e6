/* Hyphens are never a sign by themselves: nothing tells a morpheme's from a compound's. */
#include "text/markup_signs.h"

#include "base/array.h"
#include "text/neighbours.h"
#include "text/words.h"

enum { NO_SIGN = SIGN_CERTAINTIES, LONGEST_SIGN = 200 };

/* Prose has fewer of the uncertain signs than one in this many bytes, some 130 words. */
enum { PROSE_BYTES = 800 };

static const bool STARTS_SIGN[256] = {
    ['['] = true, ['('] = true, ['='] = true, ['-'] = true, [':'] = true,
    ['/'] = true, ['@'] = true, ['?'] = true, ['x'] = true, ['X'] = true};

/* What stands between `at` and the next `closer`; its data is NULL when that does not come. */
static Span inside(Span text, size_t at, char closer) {
    const char *start = text.data + at + 1;
    const char *end = memchr(start, closer, size_min(text.size - at - 1, LONGEST_SIGN));
    return end ? (Span){start, (size_t)(end - start)} : (Span){NULL, 0};
}

static size_t count_of(Span text, bool (*holds)(uint32_t)) {
    size_t count = 0;
    for (size_t at = 0; at < text.size;) {
        count += holds(utf8_next(text, &at));
    }
    return count;
}

static bool is_dot(uint32_t codepoint) {
    return codepoint == '.';
}

static bool is_digit(uint32_t codepoint) {
    return codepoint >= '0' && codepoint <= '9';
}

static bool is_small(uint32_t codepoint) {
    return u_islower((UChar32)codepoint);
}

static bool is_zero_morpheme(Span text, size_t at) {
    enum { EMPTY_SET = 0x2205, TYPED_EMPTY_SET = 0xD8 };
    uint32_t sign = at < text.size ? utf8_next(text, &at) : 0;
    return (sign == EMPTY_SET || sign == TYPED_EMPTY_SET) && !is_word_part(character_at(text, at));
}

static int parenthesis_sign(Span text, size_t at) {
    Span held = inside(text, at, ')');
    size_t after = at + held.size + 2;
    size_t dots = count_of(held, is_dot);
    if (!held.size) {
        return NO_SIGN;
    }
    if (held.data[0] == '(') {
        return character_at(text, after) == ')' ? SIGN_SURE : NO_SIGN;
    }
    if (dots == held.size) {
        return dots < 3 ? SIGN_SURE : SIGN_POSSIBLE; /* three are also an omission */
    }
    if (dots == 1 && held.size <= 4 && count_of(held, is_digit) + 1 == held.size) {
        return held.data[0] == '0' || held.data[0] == '.' ? SIGN_LIKELY : SIGN_POSSIBLE;
    }
    bool in_word = is_small(character_before(text, at)) || is_small(character_at(text, after));
    size_t letters = utf8_length(held);
    return in_word && letters <= 3 && count_of(held, is_small) == letters ? SIGN_POSSIBLE : NO_SIGN;
}

/* A language's code has two or three letters. Returns where it ends, or 0. */
static size_t code_end(Span text, size_t start) {
    size_t end = start;
    while (end < text.size && text.data[end] >= 'a' && text.data[end] <= 'z') {
        end++;
    }
    return end - start == 2 || end - start == 3 ? end : 0;
}

static bool is_language_suffix(Span text, size_t at) {
    size_t end = code_end(text, at + 1);
    uint32_t next = character_at(text, end);
    return end && is_lettering(character_before(text, at)) && !is_word_part(next) &&
           !(next == '.' && is_word_part(character_at(text, end + 1)));
}

static bool is_unintelligible(Span text, size_t at) {
    char mark = text.data[at];
    if (at + 2 >= text.size || text.data[at + 1] != mark || text.data[at + 2] != mark) {
        return false;
    }
    uint32_t before = character_before(text, at);
    return (is_white_space(before) || before == '(') && !is_word_part(character_at(text, at + 3));
}

static bool is_between(Span text, size_t at, bool (*holds)(uint32_t)) {
    size_t after = at + 1;
    while (text.data[at] == ':' && after < size_min(text.size, at + 4) && text.data[after] == ':') {
        after++;
    }
    return holds(character_before(text, at)) && holds(character_at(text, after));
}

static int sign_at(Span text, size_t at) {
    switch (text.data[at]) {
    case '[':
        return count_of(inside(text, at, ']'), is_lettering) > 1 ? SIGN_LIKELY : NO_SIGN;
    case '(':
        return parenthesis_sign(text, at);
    case '=':
        return is_zero_morpheme(text, at + 1)       ? SIGN_SURE
               : is_between(text, at, is_lettering) ? SIGN_LIKELY
                                                    : NO_SIGN;
    case '-':
        return is_zero_morpheme(text, at + 1) ? SIGN_SURE : NO_SIGN;
    case ':':
        return is_between(text, at, is_small) ? SIGN_LIKELY : NO_SIGN;
    case '/':
        return at && text.data[at - 1] == '<' && code_end(text, at + 1) &&
                       character_at(text, code_end(text, at + 1)) == '>'
                   ? SIGN_SURE
                   : NO_SIGN;
    case '@':
        return is_language_suffix(text, at) ? SIGN_SURE : NO_SIGN;
    default:
        return !is_unintelligible(text, at) ? NO_SIGN
               : text.data[at] == 'x'       ? SIGN_SURE
               : text.data[at] == '?'       ? SIGN_LIKELY
                                            : SIGN_POSSIBLE; /* also a Roman number */
    }
}

static Span word_around(Span text, size_t at) {
    size_t start = at;
    while (start > 0 && text.data[start - 1] != ' ') {
        start--;
    }
    Span rest = span_slice(text, start, text.size);
    Span word;
    next_word(&rest, &word);
    return word;
}

/* Most texts have no such byte, and are passed eight at a time. */
static size_t next_candidate(Span text, size_t at) {
    const uint8_t *bytes = (const uint8_t *)text.data;
    for (; at + 8 <= text.size; at += 8) {
        bool found = false;
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++) {
            found |= STARTS_SIGN[bytes[at + i]];
        }
        if (found) {
            break;
        }
    }
    while (at < text.size && !STARTS_SIGN[bytes[at]]) {
        at++;
    }
    return at;
}

Span markup_signs_add(MarkupSigns *signs, Span text) {
    Span first = {NULL, 0};
    signs->bytes += text.size;
    for (size_t at = next_candidate(text, 0); at < text.size; at = next_candidate(text, at + 1)) {
        int sign = sign_at(text, at);
        if (sign != NO_SIGN) {
            signs->counts[sign]++;
            first = first.size ? first : word_around(text, at);
        }
    }
    return first;
}

bool markup_signs_tell(const MarkupSigns *signs) {
    size_t uncertain = signs->counts[SIGN_LIKELY] + signs->counts[SIGN_POSSIBLE] / 3;
    return signs->counts[SIGN_SURE] || uncertain * PROSE_BYTES > signs->bytes;
}
