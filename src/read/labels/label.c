/* Parsing "Ana: ", "[00:03] Ana: ", "Ana (00:03): ", "[SPEAKER_00] ", "Ana  0:03" and the like. */
#include "read/labels/label.h"

#include "read/times.h"
#include "text/utf8.h"
#include "text/words.h"

#include <unicode/uchar.h>

enum { MOST_NAME_WORDS = 5, LONGEST_LABEL = 80 };

static const char WIDE_COLON[] = "\xEF\xBC\x9A";

static Span after(Span text, size_t size) {
    return trim_name(span_slice(text, size, text.size));
}

/* What stands between brackets at the start of the text; its data is NULL if there are none. */
static Span bracketed(Span text) {
    Span head = span_slice(text, 0, size_min(text.size, LONGEST_LABEL));
    size_t close = span_starts_with(text, "[")   ? span_find(head, "]")
                   : span_starts_with(text, "(") ? span_find(head, ")")
                                                 : head.size;
    return close < head.size ? span_slice(text, 1, close) : (Span){0};
}

static bool take_sign(Span *rest, const char *sign) {
    bool stands = span_starts_with(*rest, sign);
    *rest = stands ? after(*rest, strlen(sign)) : *rest;
    return stands;
}

static bool take_colon(Span *rest) {
    return take_sign(rest, ":") || take_sign(rest, WIDE_COLON);
}

/* "1:5" is a verse or a score. */
static bool parse_clock(Span text, LineLabel *label, bool in_brackets) {
    Span range[2];
    double start = 0;
    double end = NAN;
    bool is_range = split_time_range(text, range);
    Span first = is_range ? range[0] : text;
    size_t colon = span_find(first, ":");
    Span seconds = span_slice(first, size_min(colon + 1, first.size), first.size);
    bool in_seconds = is_range && in_brackets && span_has(first, '.');
    if ((seconds.size < 2 && !in_seconds) || !parse_time_with_unit(first, &start) ||
        (is_range && !parse_time_with_unit(range[1], &end))) {
        return false;
    }
    label->start = start;
    label->end = end;
    label->sayable = !in_brackets && utf8_length(seconds) == 2;
    return true;
}

/* A range may have spaces round its dash. A colon after the clock stays. */
static bool take_clock(Span *rest, LineLabel *label) {
    Span inside = bracketed(*rest);
    if (inside.data) {
        bool found = parse_clock(inside, label, true);
        *rest = found ? after(*rest, inside.size + 2) : *rest;
        return found;
    }
    size_t end = 0;
    Span words = *rest;
    Span word = {0};
    for (size_t i = 0; i < 3 && next_word(&words, &word) && (i || has_digit(word)); i++) {
        size_t size = (size_t)(word.data - rest->data) + word.size - span_ends_with(word, ":");
        end = parse_clock(span_slice(*rest, 0, size), label, false) ? size : end;
    }
    *rest = after(*rest, end);
    return end > 0;
}

static bool is_numbered(Span name) {
    size_t letters = 0;
    while (letters < name.size && lower_ascii(name.data[letters]) >= 'a') {
        letters++;
    }
    Span number = span_slice(name, letters, name.size);
    bool parted = take_sign(&number, "_") || take_sign(&number, " ") || take_sign(&number, "-");
    return place_in_list("speaker spk spkr", span_slice(name, 0, letters)) &&
           (is_all_digits(number) || place_in_list("unknown", number) ||
            (parted && number.size == 1 && u_isupper(number.data[0])));
}

/* Words in parentheses, as in "Ana (she/her)", say nothing of it. */
static NameKind kind_of(Span name) {
    if (is_numbered(name)) {
        return NAME_NUMBERED;
    }
    size_t words = 0;
    bool capital = false;
    bool small = false;
    Span rest = span_slice(name, 0, span_find(name, " ("));
    for (Span word; next_word(&rest, &word); words++) {
        size_t at = 0;
        UChar32 first = (UChar32)utf8_next(word, &at);
        if (!words && !u_isalpha(first)) {
            return NAME_NONE;
        }
        capital |= !words && u_isupper(first);
        small = u_islower(first) || (small && !capital);
        for (at = 0; at < word.size;) {
            UChar32 next = (UChar32)utf8_next(word, &at);
            if (next != '.' && next != ',' &&
                u_hasBinaryProperty(next, UCHAR_TERMINAL_PUNCTUATION)) {
                return NAME_NONE;
            }
        }
    }
    return !words    ? NAME_NONE
           : small   ? (words > 1 ? NAME_PHRASE : NAME_SMALL)
           : capital ? NAME_CAPITAL
                     : NAME_CASELESS;
}

/* Takes the name if `rest`, which follows it, sets it off from the speech. */
static bool end_name(LineLabel *label, Span name, Span rest, bool in_brackets) {
    LineLabel found = *label;
    found.name = trim_name(name);
    found.speech = trim_name(rest);
    found.clock_follows = isnan(found.start) && take_clock(&found.speech, &found);
    found.has_colon = take_colon(&found.speech);
    /* Before a colon, "S01" is short for a numbered speaker. */
    bool is_short = found.has_colon && span_starts_with(found.name, "S") &&
                    found.name.size <= strlen("S01") &&
                    is_all_digits(span_slice(found.name, 1, found.name.size));
    found.kind = is_short ? NAME_NUMBERED : kind_of(found.name);
    bool is_set_off = found.kind == NAME_NUMBERED && (in_brackets || found.clock_follows);
    bool is_alone = !found.speech.size && (found.clock_follows || !in_brackets);
    if (!found.kind || !(found.has_colon || is_set_off || is_alone)) {
        return false;
    }
    if (found.clock_follows) {
        found.sayable &= !found.has_colon && !is_set_off && !span_starts_with(rest, "  ");
    } else if (isnan(found.start) && bracketed(found.speech).data) {
        found.clock_follows = take_clock(&found.speech, &found);
    }
    found.has_colon |= is_set_off;
    *label = found;
    return true;
}

static void take_name(LineLabel *label) {
    Span line = label->from_name;
    take_sign(&line, "- ");
    take_sign(&line, ">>");
    Span inside = bracketed(line);
    if (inside.data) {
        end_name(label, inside, span_slice(line, inside.size + 2, line.size), true);
        return;
    }
    Span rest = line;
    Span word = {0};
    for (size_t i = 0; i < MOST_NAME_WORDS && next_word(&rest, &word); i++) {
        size_t end = size_min(span_find(word, WIDE_COLON), word.size - span_ends_with(word, ":"));
        size_t size = (size_t)(word.data - line.data) + end;
        if (size > LONGEST_LABEL ||
            end_name(label, span_slice(line, 0, size), span_slice(line, size, line.size), false) ||
            end < word.size) {
            return;
        }
    }
}

LineLabel parse_label(Span line) {
    LineLabel label = {.start = NAN, .end = NAN, .from_name = trim_name(line)};
    if (take_clock(&label.from_name, &label) && !take_colon(&label.from_name) &&
        !take_sign(&label.from_name, "- ")) {
        take_sign(&label.from_name, "| ");
    }
    label.speech = label.from_name;
    take_name(&label);
    return label;
}

static bool is_in_capitals(Span text) {
    size_t capitals = 0;
    for (size_t at = 0; at < text.size;) {
        UChar32 next = (UChar32)utf8_next(text, &at);
        if (u_islower(next)) {
            return false;
        }
        capitals += u_isupper(next) != 0;
    }
    return capitals > 1;
}

bool is_evident_speaker(const LineLabel *label, bool in_cue) {
    return label->kind == NAME_NUMBERED ||
           (in_cue && label->has_colon && is_in_capitals(label->name) &&
            !is_in_capitals(label->speech));
}
