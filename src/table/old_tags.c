/* Dropping tags by the rules of releases 1.0 and 1.1, which never change. Buckwalter writes two
   letters as < and >, so a tag's name is a word with vowels, or has a character that it lacks. */
#include "table/conventions.h"

#include "text/neighbours.h"
#include "text/words.h"

enum {
    LONGEST_TAG = 200,       /* bytes */
    SHORTEST_GLUED_NOTE = 5, /* fewer small letters in square brackets are part of their word */
};

static bool is_tag(Span word) {
    uint32_t first = 0;
    uint32_t last = 0;
    size_t length = 0;
    for (size_t at = 0; at < word.size;) {
        uint32_t codepoint = utf8_next(word, &at);
        if (!is_clinging(codepoint)) {
            first = length++ ? first : codepoint;
            last = codepoint;
            if (first != '<' && first != '[') {
                return false;
            }
        }
    }
    return length > 2 && last == (first == '<' ? '>' : ']');
}

static bool is_among(char byte, const char *bytes) {
    return byte && strchr(bytes, byte);
}

/* Whether this can follow the < of a Buckwalter word. Where the vowels are written, the first is
   always i; otherwise only the last may be. */
static bool could_be_buckwalter(Span rest) {
    for (size_t at = 0; at < rest.size; at++) {
        char byte = rest.data[at];
        bool coded = (uint8_t)((byte | 0x20) - 'a') < 26 ? !is_among(byte, "ceBCILMOQRUWX")
                                                         : is_among(byte, "'|<>&{}*$~`");
        bool last_vowel = byte == 'a' && at >= 2 && at + 1 == rest.size;
        if (!coded || (is_among(byte, "aiou") && rest.data[0] != 'i' && !last_vowel)) {
            return false;
        }
    }
    return true;
}

/* The tags of speech corpora whose names have no vowel. */
static bool is_abbreviation(Span name) {
    static const char *const NAMES[] = {"spn", "nsn", "nps", "spk", "fp", "hm", "hmm", "mm", "mhm"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (span_is_ignoring_ascii_case(name, NAMES[i])) {
            return true;
        }
    }
    return name.size == 1;
}

/* Clinging characters and other tags aside. */
static bool stands_alone(Span text, size_t start, size_t end) {
    uint32_t before = character_before(text, start);
    size_t after = after_clinging(text, end);
    uint32_t next = character_at(text, after);
    return (is_white_space(before) || is_clinging(before) || before == ']') &&
           (is_white_space(next) || next == '[' ||
            (next == '<' && !is_lettering(character_at(text, after + 1))));
}

static bool has_spaces(Span name) {
    Span word;
    return next_word(&name, &word) && count_words(name);
}

static bool is_angle_phrase(Span name) {
    Span first;
    Span last = {0};
    bool padded =
        is_white_space(character_at(name, 0)) || is_white_space(character_before(name, name.size));
    next_word(&name, &first);
    for (Span word; next_word(&name, &word);) {
        last = word;
    }
    /* With spaces inside the brackets and several words, it is a comparison. */
    return !could_be_buckwalter(first) &&
           (last.size ? !padded && !could_be_buckwalter(last) : first.size > 2);
}

static bool is_angle_tag(Span text, size_t start, size_t end) {
    Span name = span_slice(text, start + 1, end - 1);
    Span rest = span_slice(text, end, size_min(text.size, end + LONGEST_TAG));
    if (has_spaces(name) || span_trim(name).size < name.size) {
        return !is_word_part(character_before(text, start)) &&
               !is_word_part(character_at(text, end)) && is_angle_phrase(name);
    }
    if ((name.size > 2 && name.data[0] == '|' && name.data[name.size - 1] == '|') ||
        (name.size > 1 && !could_be_buckwalter(name))) {
        return character_before(text, start) != '<';
    }
    if (stands_alone(text, start, end)) {
        return is_abbreviation(name);
    }
    /* <s> may open a sentence, but also the Buckwalter word <s>l. */
    size_t size = 0;
    while (size < rest.size && (uint8_t)rest.data[size] > ' ' &&
           !is_among(rest.data[size], ".,?!:;")) {
        size++;
    }
    return is_abbreviation(name) && !is_word_part(character_before(text, start)) &&
           (!could_be_buckwalter(span_slice(rest, 0, size)) ||
            span_ends_with(span_trim(text), "</s>"));
}

static bool is_square_tag(Span text, size_t start, size_t end) {
    Span name = span_slice(text, start + 1, end - 1);
    bool small = false;
    for (size_t at = 0; at < name.size;) {
        small |= u_islower((UChar32)utf8_next(name, &at));
    }
    return stands_alone(text, start, end) || !small || utf8_length(name) >= SHORTEST_GLUED_NOTE;
}

/* Where the tag that opens at `start` ends, or 0 if none does. */
static size_t tag_end(Span text, size_t start) {
    bool square = text.data[start] == '[';
    if (!square && text.data[start] != '<') {
        return 0;
    }
    size_t depth = 1;
    for (size_t at = start + 1; at < size_min(text.size, start + LONGEST_TAG); at++) {
        if (text.data[at] == text.data[start] && (!square || ++depth > 2)) {
            return 0;
        }
        if (text.data[at] == (square ? ']' : '>') && !--depth) {
            bool named = at > start + 1;
            return named && (square ? is_square_tag : is_angle_tag)(text, start, at + 1) ? at + 1
                                                                                         : 0;
        }
    }
    return 0;
}

/* Blanks what clings to the tag too, where that would be left as a word. `out` is blanked up to
   `start`. Returns the end of what it blanked. */
static size_t blank_with_clinging(Buffer *out, size_t start, size_t end) {
    Span text = buffer_span(out);
    size_t from = start;
    while (is_clinging(character_before(text, from))) {
        from -= (size_t)U8_LENGTH(character_before(text, from));
    }
    size_t to = after_clinging(text, end);
    from = is_white_space(character_before(text, from)) ? from : start;
    to = is_white_space(character_at(text, to)) ? to : end;
    memset(out->data + from, ' ', to - from);
    return to;
}

/* Joins the words by single spaces, in place. */
static void close_up(Buffer *text) {
    size_t size = 0;
    Span rest = buffer_span(text);
    for (Span word; next_word(&rest, &word); size += word.size) {
        if (size) {
            text->data[size++] = ' ';
        }
        memmove(text->data + size, word.data, word.size);
    }
    text->size = size;
}

size_t drop_old_tags(TagRule rule, Buffer *text) {
    size_t tags = 0;
    Span rest = buffer_span(text);
    for (Span word; rule == TAGS_WHOLE_WORDS && next_word(&rest, &word);) {
        if (is_tag(word)) {
            memset(text->data + (word.data - text->data), ' ', word.size);
            tags++;
        }
    }
    for (size_t at = 0; rule == TAGS_ANYWHERE && at < text->size;) {
        size_t end = tag_end(buffer_span(text), at);
        tags += end > 0;
        at = end ? blank_with_clinging(text, at, end) : at + 1;
    }
    if (tags) {
        close_up(text);
    }
    return tags;
}
