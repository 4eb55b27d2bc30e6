/* Taking the markup out of a text, in one pass from left to right. Each function that tries a rule
   returns where the markup ends, or 0 when the rule does not apply there. */
#include "table/conventions.h"
#include "text/neighbours.h"
#include "text/words.h"

enum { LONGEST_LANGUAGE_NAME = 24, LONGEST_PAUSE = 16 };

typedef struct {
    const Conventions *conventions;
    Span text;
    size_t at;
    Buffer *spoken;
    bool wants_space; /* before the next character that stays */
    size_t joined_at; /* where the last joining sign ended, or 0 */
} Unmarking;

static bool is_blank(uint32_t codepoint) {
    return is_white_space(codepoint) || u_charType((UChar32)codepoint) == U_FORMAT_CHAR;
}

/* The last character that stayed, or a space at the start of a word. */
static uint32_t last_spoken(const Unmarking *pass) {
    return pass->wants_space ? ' '
                             : character_before(buffer_span(pass->spoken), pass->spoken->size);
}

static bool has_join_at(const Unmarking *pass, size_t at) {
    for (size_t i = 0; i < pass->conventions->rules.count; i++) {
        const MarkRule *rule = &pass->conventions->rules.items[i];
        if (rule->kind == MARK_JOIN && stands_at(pass->text, at, rule->sign)) {
            return true;
        }
    }
    return false;
}

static bool stands_in_any_case(Span text, size_t *at, Span sign) {
    size_t end = *at;
    for (size_t i = 0; i < sign.size;) {
        if (end == text.size || u_foldCase((UChar32)utf8_next(text, &end), 0) !=
                                    u_foldCase((UChar32)utf8_next(sign, &i), 0)) {
            return false;
        }
    }
    *at = end;
    return true;
}

static bool opens(uint32_t codepoint) {
    return u_charType((UChar32)codepoint) == U_START_PUNCTUATION || codepoint == '<';
}

/* Question marks after a word or its punctuation are not a mark. A longer run, as xxxx, is. */
static bool is_unintelligible(const Unmarking *pass, const MarkRule *rule) {
    Span text = pass->text;
    size_t end = pass->at;
    uint32_t before = character_before(text, pass->at);
    if (is_word_part(before) || !stands_in_any_case(text, &end, rule->sign)) {
        return false;
    }
    if (rule->kind == MARK_UNINTELLIGIBLE_NOTE) {
        return !is_word_part(character_at(text, end)) &&
               opens(before == ' ' && pass->at ? character_before(text, pass->at - 1) : before);
    }
    uint32_t first = character_at(text, pass->at);
    while (character_before(text, end) == first && character_at(text, end) == first) {
        utf8_next(text, &end);
    }
    return !is_word_part(character_at(text, end)) && (is_word_part(first) || is_blank(before) ||
                                                      opens(before) || pass->joined_at == pass->at);
}

static size_t comment_end(Span text, size_t start, const MarkRule *rule) {
    size_t depth = 1;
    size_t limit = size_min(text.size, start + LONGEST_MARKED_STRETCH);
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

/* (.), (--), (0.5), (2s) and (1:05), but not a year or a count of 100 or more. */
static size_t pause_end(Span text, size_t start, const MarkRule *rule) {
    size_t digits = 0;
    bool whole = true; /* no point has come yet */
    for (size_t at = start; at < size_min(text.size, start + LONGEST_PAUSE);) {
        if (at > start && stands_at(text, at, rule->closer)) {
            return at + rule->closer.size;
        }
        uint32_t next = utf8_next(text, &at);
        if (u_isdigit((UChar32)next)) {
            if (whole && ++digits > 2) {
                return 0;
            }
        } else if (next == '.' || next == ',' || next == ':' || next == '-' || next == 0x2026) {
            whole = false;
        } else if (next != ' ' && !(next == 's' && (digits || !whole))) {
            return 0;
        }
    }
    return 0;
}

static size_t language_name_end(Span text, size_t start, char joiner) {
    size_t at = start;
    while (at < text.size && at - start < LONGEST_LANGUAGE_NAME && (uint8_t)text.data[at] < 0x80 &&
           (is_lettering((uint8_t)text.data[at]) ||
            (at > start && (text.data[at] == joiner || u_isdigit(text.data[at])) &&
             is_word_part(character_at(text, at + (text.data[at] == joiner)))))) {
        at++;
    }
    return at;
}

/* An opening tag counts only if it is closed, because a Buckwalter word can look like one. */
static size_t language_tag_end(Span text, size_t start, const MarkRule *rule) {
    bool closing = character_at(text, start) == '/';
    size_t end = language_name_end(text, start + closing, '-');
    if (end == start + closing || !stands_at(text, end, rule->closer)) {
        return 0;
    }
    end += rule->closer.size;
    size_t limit = size_min(text.size, end + LONGEST_MARKED_STRETCH);
    for (size_t at = end + rule->sign.size; !closing && at < limit; at++) {
        closing = text.data[at] == '/' && stands_at(text, at - rule->sign.size, rule->sign) &&
                  stands_at(text, at + 1, span_slice(text, start, end));
    }
    return closing ? end : 0;
}

/* As @fa or @s:eng, but not in an e-mail address. */
static size_t language_suffix_end(const Unmarking *pass, size_t start) {
    size_t end = language_name_end(pass->text, start, ':');
    uint32_t next = character_at(pass->text, end);
    bool goes_on =
        is_word_part(next) || (next == '.' && is_word_part(character_at(pass->text, end + 1)));
    return end > start && !goes_on && is_word_part(last_spoken(pass)) ? end : 0;
}

static size_t zero_end(const Unmarking *pass, size_t end) {
    bool after_sign = pass->at && pass->joined_at == pass->at;
    bool whole = (after_sign || !is_word_part(last_spoken(pass))) &&
                 !is_word_part(character_at(pass->text, end));
    return whole && (after_sign || has_join_at(pass, end)) ? end : 0;
}

/* A sign inside or before a number is part of it. Two in a row are a dash between words. */
static size_t join_end(Unmarking *pass, size_t end) {
    if (u_isdigit((UChar32)character_at(pass->text, end)) && !is_lettering(last_spoken(pass))) {
        return 0;
    }
    pass->wants_space |= has_join_at(pass, end);
    pass->joined_at = end;
    return end;
}

/* What is no speech parts the words around it. Punctuation after it goes to the word before. */
static size_t part_words(Unmarking *pass, size_t end) {
    size_t after = end ? after_clinging(pass->text, end) : 0;
    if (after == end || !is_white_space(character_at(pass->text, after))) {
        pass->wants_space |= end > 0;
        return end;
    }
    pass->wants_space = false;
    return is_word_part(last_spoken(pass)) ? end : after;
}

static size_t try_rule(Unmarking *pass, const MarkRule *rule) {
    Span text = pass->text;
    size_t end = pass->at + rule->sign.size;
    if (rule->kind <= MARK_UNINTELLIGIBLE_NOTE) {
        return 0;
    }
    if (!stands_at(text, pass->at, rule->sign)) {
        return rule->kind == MARK_UNWRAP && stands_at(text, pass->at, rule->closer)
                   ? pass->at + rule->closer.size
                   : 0;
    }
    switch (rule->kind) {
    case MARK_DROP:
        return (is_word_part(character_at(rule->sign, 0)) && is_word_part(last_spoken(pass))) ||
                       !is_white_space(character_at(text, after_clinging(text, end)))
                   ? 0
                   : part_words(pass, end);
    case MARK_COMMENT:
        return part_words(pass, comment_end(text, end, rule));
    case MARK_PAUSE:
        return part_words(pass, pause_end(text, end, rule));
    case MARK_LANGUAGE_TAG:
        return language_tag_end(text, end, rule);
    case MARK_LANGUAGE_SUFFIX:
        return language_suffix_end(pass, end);
    case MARK_ZERO:
        return zero_end(pass, end);
    case MARK_JOIN:
        return join_end(pass, end);
    case MARK_LENGTH:
        return is_lettering(last_spoken(pass)) ? end : 0;
    default:
        return end;
    }
}

static size_t markup_end(Unmarking *pass) {
    const Conventions *conventions = pass->conventions;
    size_t end = 0;
    for (size_t i = 0; !end && i < conventions->rules.count; i++) {
        end = try_rule(pass, &conventions->rules.items[i]);
    }
    return end;
}

/* Looks inside comments too, which the pass steps over. */
static void look_for_unintelligible(Unmarking pass, size_t end, bool *found) {
    const Conventions *conventions = pass.conventions;
    for (; !*found && pass.at < end; utf8_next(pass.text, &pass.at)) {
        uint8_t byte = (uint8_t)pass.text.data[pass.at];
        for (size_t i = 0;
             (byte >= 0x80 || conventions->starts_sign[byte]) && i < conventions->rules.count &&
             conventions->rules.items[i].kind <= MARK_UNINTELLIGIBLE_NOTE;
             i++) {
            *found |= is_unintelligible(&pass, &conventions->rules.items[i]);
        }
    }
}

static void keep_character(Unmarking *pass) {
    uint32_t next = utf8_next(pass->text, &pass->at);
    if (is_white_space(next)) {
        pass->wants_space = true;
        return;
    }
    if (pass->wants_space && pass->spoken->size) {
        buffer_add_byte(pass->spoken, ' ');
    }
    pass->wants_space = false;
    utf8_add(pass->spoken, next);
}

bool conventions_apply(const Conventions *conventions, Span text, Buffer *spoken) {
    Unmarking pass = {.conventions = conventions, .text = text, .spoken = spoken};
    bool unintelligible = false;
    buffer_clear(spoken);
    while (pass.at < text.size) {
        size_t end = conventions->starts_sign[(uint8_t)text.data[pass.at]] ? markup_end(&pass) : 0;
        look_for_unintelligible(pass, end ? end : pass.at + 1, &unintelligible);
        if (end) {
            pass.at = end;
        } else {
            keep_character(&pass);
        }
    }
    return unintelligible;
}

bool conventions_check(const Conventions *conventions, size_t *passed, Error *error) {
    Buffer spoken = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < conventions->examples.count; i++) {
        const MarkExample *example = &conventions->examples.items[i];
        conventions_apply(conventions, example->written, &spoken);
        ok = buffer_check(&spoken, error) &&
             (span_equal(buffer_span(&spoken), example->spoken) ||
              fail_input(error, conventions->source->place, example->line,
                         "the example gives '%s', not '%.*s'; mend the rules or the example",
                         buffer_text(&spoken), SPAN_ARGS(example->spoken)));
        *passed += ok;
    }
    buffer_free(&spoken);
    return ok;
}
