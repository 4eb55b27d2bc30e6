/* Finding markup that stands in brackets, and goes with all that is between them. Each function
   returns where the markup ends, or 0 when the rule does not apply there. */
#include "table/conventions.h"

#include "text/neighbours.h"
#include "text/words.h"

enum { LONGEST_ANGLE_TAG = 200, LONGEST_NOTE = 64, LONGEST_PAUSE = 16 }; /* bytes */
/* In letters. Fewer in square brackets are part of their word, and a shorter name is too like the
   end of some phrase to have a word before it. */
enum { SHORTEST_NAME = 5 };

static size_t comment_end(Span text, size_t start, const MarkRule *rule, size_t longest) {
    size_t depth = 1;
    size_t limit = size_min(text.size, start + longest);
    for (size_t at = start; at < limit;) {
        if (stands_at(text, at, rule->closer)) {
            at += rule->closer.size;
            if (!--depth) {
                return at;
            }
        } else if (stands_at(text, at, rule->sign)) {
            at += rule->sign.size;
            depth++;
        } else {
            at++;
        }
    }
    return 0;
}

/* From any opening bracket that the word follows to the bracket that closes it. */
static size_t unintelligible_note_end(Span text, size_t at, Span word) {
    size_t start = at;
    uint32_t opener = utf8_next(text, &start);
    size_t end = start + (start < text.size && text.data[start] == ' ');
    if (!is_opening_bracket(opener) || !stands_in_any_case(text, &end, word) ||
        is_word_part(character_at(text, end))) {
        return 0;
    }
    char closer[U8_MAX_LENGTH];
    MarkRule brackets = {
        .sign = span_slice(text, at, start),
        .closer = {closer, utf8_write(closer, (uint32_t)u_charMirror((UChar32)opener))}};
    return size_max(end, comment_end(text, start, &brackets, LONGEST_COMMENT));
}

/* Writes the words of a note with _ between them, less its numbers, as names are written. */
static Span spell_as_name(Span note, char *out) {
    size_t size = 0;
    bool in_number = false;
    for (size_t at = 0; at < note.size; at++) {
        char byte = note.data[at];
        bool starts_word = !size || out[size - 1] == '_';
        if (strchr(" _-/:.", byte)) {
            out[size] = '_';
            size += !starts_word;
            in_number = false;
        } else if (!(in_number |= starts_word && byte >= '0' && byte <= '9')) {
            out[size++] = byte;
        }
    }
    return (Span){out, size - (size && out[size - 1] == '_')};
}

/* A listed name, which may have a word before it, as in (upbeat music). */
static size_t note_end(const Conventions *conventions, Span text, size_t start,
                       const MarkRule *rule) {
    size_t end = comment_end(text, start, rule, LONGEST_NOTE);
    bool glued = is_word_part(character_before(text, start - rule->sign.size)) ||
                 is_word_part(character_at(text, end));
    if (!end || (glued && !span_is(rule->sign, "<"))) {
        return 0;
    }
    char bytes[LONGEST_NOTE + 1] = {0};
    Span note = spell_as_name((Span){text.data + start, end - rule->closer.size - start}, bytes);
    const char *joint = memchr(note.data, '_', note.size);
    for (size_t i = 0; i < conventions->rules.count; i++) {
        const MarkRule *name = &conventions->rules.items[i];
        size_t whole = 0;
        size_t second = joint && name->sign.size >= SHORTEST_NAME ? (size_t)(joint - bytes) + 1 : 0;
        if (name->kind == MARK_NAME &&
            ((stands_in_any_case(note, &whole, name->sign) && whole == note.size) ||
             (stands_in_any_case(note, &second, name->sign) && second == note.size))) {
            return end;
        }
    }
    return 0;
}

/* Not in a comparison, as a < b and c > d, nor in <<quotation marks>>. */
static bool is_angle_tag(Span text, size_t start, Span name) {
    bool padded = span_trim(name).size < name.size;
    return character_before(text, start) != '<' && !memchr(name.data, '<', name.size) &&
           (!padded || (count_words(name) == 1 && span_trim(name).size > 2));
}

/* Not the letters that a transcriber restored, as in mus[t]. */
static bool is_square_tag(Span text, size_t start, size_t end, Span name) {
    bool restores =
        is_word_part(character_before(text, start)) || is_word_part(character_at(text, end));
    bool small = false;
    for (size_t at = 0; restores && name.data && at < name.size;) {
        uint32_t character = utf8_next(name, &at);
        small |= u_islower((UChar32)character) ||
                 u_getIntPropertyValue((UChar32)character, UCHAR_JOINING_TYPE) != U_JT_NON_JOINING;
    }
    return !small || utf8_length(name) >= SHORTEST_NAME;
}

static size_t tag_end(Span text, size_t start, const MarkRule *rule) {
    bool angled = span_is(rule->sign, "<");
    size_t inside = start + rule->sign.size;
    size_t end = comment_end(text, inside, rule, angled ? LONGEST_ANGLE_TAG : LONGEST_COMMENT);
    if (end <= inside + rule->closer.size) {
        return 0;
    }
    Span name = {text.data + inside, end - rule->closer.size - inside};
    return (angled ? is_angle_tag(text, start, name) : is_square_tag(text, start, end, name)) ? end
                                                                                              : 0;
}

/* (.), (--), (0.5), (2s) and (1:05), but not a year or a count of 100 or more. A clear pause is no
   number that could have been said, as (27), (2:19), (1-3) and (1,000) could. */
static size_t pause_end(Span text, size_t start, const MarkRule *rule) {
    size_t digits = 0;
    size_t decimals = 0;
    bool whole = true; /* no point has come yet */
    bool timed = false;
    for (size_t at = start; at < size_min(text.size, start + LONGEST_PAUSE);) {
        if (at > start && stands_at(text, at, rule->closer)) {
            bool clear = digits + decimals ? timed && decimals <= 2 : !whole;
            return clear || rule->kind == MARK_PAUSE ? at + rule->closer.size : 0;
        }
        uint32_t next = utf8_next(text, &at);
        if (u_isdigit((UChar32)next)) {
            decimals += !whole;
            if (whole && ++digits > 2) {
                return 0;
            }
        } else if (next == '.' || next == ',' || next == ':' || next == '-' || next == 0x2026) {
            timed = whole && (next == '.' || next == ',');
            whole = false;
        } else if (next == 's' && (digits || !whole)) {
            timed = true;
        } else if (next != ' ') {
            return 0;
        }
    }
    return 0;
}

size_t bracketed_end(const Conventions *conventions, const MarkRule *rule, Span text, size_t at) {
    size_t start = at + rule->sign.size;
    if (rule->kind == MARK_UNINTELLIGIBLE_NOTE) {
        return unintelligible_note_end(text, at, rule->sign);
    }
    if (!stands_at(text, at, rule->sign) || is_lettered(conventions, rule)) {
        return 0;
    }
    switch (rule->kind) {
    case MARK_NOTE:
        return note_end(conventions, text, start, rule);
    case MARK_COMMENT:
        return comment_end(text, start, rule, LONGEST_COMMENT);
    case MARK_PAUSE:
    case MARK_CLEAR_PAUSE:
        return pause_end(text, start, rule);
    case MARK_TAG:
        return tag_end(text, at, rule);
    default:
        return 0;
    }
}
