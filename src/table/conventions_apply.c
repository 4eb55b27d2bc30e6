/* Taking the markup out of a text, in one pass from left to right. Each function that tries a rule
   returns where the markup ends, or 0 when the rule does not apply there. */
#include "table/conventions.h"
#include "text/neighbours.h"
#include "text/words.h"

enum { LONGEST_LANGUAGE_NAME = 24 };

typedef struct {
    const Conventions *conventions;
    Span text;
    size_t at;
    Buffer *spoken;
    bool wants_space; /* before the next character that stays */
    size_t joined_at; /* where the last joining sign ended, or 0 */
    Removed removed;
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

/* Question marks after a word or its punctuation are not a mark. A longer run, as xxxx, is. */
static size_t unintelligible_end(const Unmarking *pass, size_t at, Span sign) {
    Span text = pass->text;
    size_t end = at;
    uint32_t before = character_before(text, at);
    if (is_word_part(before) || !stands_in_any_case(text, &end, sign)) {
        return 0;
    }
    uint32_t first = character_at(text, at);
    while (character_before(text, end) == first && character_at(text, end) == first) {
        utf8_next(text, &end);
    }
    bool apart = is_word_part(first) || is_blank(before) || is_opening_bracket(before) ||
                 pass->joined_at == at;
    return apart && !is_word_part(character_at(text, end)) ? end : 0;
}

static size_t unknown_words_end(const Unmarking *pass, size_t at, const MarkRule *rule) {
    if (rule->kind == MARK_UNINTELLIGIBLE_NOTE) {
        return bracketed_end(pass->conventions, rule, pass->text, at);
    }
    return rule->kind == MARK_UNINTELLIGIBLE ? unintelligible_end(pass, at, rule->sign) : 0;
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
    size_t limit = size_min(text.size, end + LONGEST_COMMENT);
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

/* A tag takes with it a comma, stop or direction mark that would be left standing alone. */
static size_t drop_with_clinging(Unmarking *pass, size_t end) {
    if (!end) {
        return 0;
    }
    Span spoken = buffer_span(pass->spoken);
    size_t from = spoken.size;
    while (!pass->wants_space && is_clinging(character_before(spoken, from))) {
        from -= (size_t)U8_LENGTH(character_before(spoken, from));
    }
    if (from < spoken.size && character_before(spoken, from) == ' ') {
        pass->spoken->size = from - (from > 0);
    }
    size_t after = after_clinging(pass->text, end);
    pass->wants_space = true;
    return is_white_space(character_at(pass->text, after)) ? after : end;
}

/* A whole word, which only punctuation may follow. */
static size_t dropped_word_end(const Unmarking *pass, size_t end, Span sign) {
    bool is_inside = is_word_part(character_at(sign, 0)) && is_word_part(last_spoken(pass));
    bool is_last = is_white_space(character_at(pass->text, after_clinging(pass->text, end)));
    return !is_inside && is_last ? end : 0;
}

static size_t sign_end(Span text, size_t at, Span sign) {
    return stands_at(text, at, sign) ? at + sign.size : 0;
}

static size_t try_rule(Unmarking *pass, const MarkRule *rule) {
    Span text = pass->text;
    size_t at = pass->at;
    size_t end = sign_end(text, at, rule->sign);
    switch (rule->kind) {
    case MARK_UNINTELLIGIBLE:
        return drop_with_clinging(pass, unintelligible_end(pass, at, rule->sign));
    case MARK_UNINTELLIGIBLE_NOTE:
    case MARK_NOTE:
    case MARK_TAG:
        return drop_with_clinging(pass, bracketed_end(pass->conventions, rule, text, at));
    case MARK_COMMENT:
    case MARK_PAUSE:
    case MARK_CLEAR_PAUSE:
        return part_words(pass, bracketed_end(pass->conventions, rule, text, at));
    case MARK_DROP:
        return end ? part_words(pass, dropped_word_end(pass, end, rule->sign)) : 0;
    case MARK_LANGUAGE_TAG:
        return end ? language_tag_end(text, end, rule) : 0;
    case MARK_LANGUAGE_SUFFIX:
        return end ? language_suffix_end(pass, end) : 0;
    case MARK_ZERO:
        return end ? zero_end(pass, end) : 0;
    case MARK_JOIN:
        return end ? join_end(pass, end) : 0;
    case MARK_LENGTH:
        return end && is_lettering(last_spoken(pass)) ? end : 0;
    default: /* MARK_UNWRAP */
        end = end ? end : sign_end(text, at, rule->closer);
        return is_lettered(pass->conventions, rule) ? 0 : end;
    }
}

/* The rules that are tried are those before the names. */
static bool is_tried(const Conventions *conventions, size_t rule) {
    return rule < conventions->rules.count && conventions->rules.items[rule].kind < MARK_NAME;
}

/* Looks inside a comment too, which the pass steps over. */
static bool marks_unknown_words(const Unmarking *pass, size_t end) {
    const Conventions *conventions = pass->conventions;
    for (size_t at = pass->at; at < end; at++) {
        bool may_start = conventions->starts_sign[(uint8_t)pass->text.data[at]];
        for (size_t i = 0; may_start && is_tried(conventions, i); i++) {
            if (unknown_words_end(pass, at, &conventions->rules.items[i])) {
                return true;
            }
        }
    }
    return false;
}

static size_t markup_end(Unmarking *pass) {
    for (size_t i = 0; is_tried(pass->conventions, i); i++) {
        const MarkRule *rule = &pass->conventions->rules.items[i];
        size_t end = try_rule(pass, rule);
        if (end) {
            pass->removed.tags += rule->kind <= MARK_TAG;
            pass->removed.unintelligible |= marks_unknown_words(pass, end);
            return end;
        }
    }
    return 0;
}

/* Most texts have no markup, and this is all that they cost. Having no branch, the first loop is
   several times as fast as the second. */
static bool has_sign(const Conventions *conventions, Span text) {
    bool any = false;
#pragma GCC unroll 8
    for (size_t at = 0; at < text.size; at++) {
        any |= conventions->starts_sign[(uint8_t)text.data[at]];
    }
    for (size_t at = 0; any && at < text.size; at++) {
        bool may_start = conventions->starts_sign[(uint8_t)text.data[at]];
        for (size_t i = 0; may_start && is_tried(conventions, i); i++) {
            const MarkRule *rule = &conventions->rules.items[i];
            if (unknown_words_end(
                    &(Unmarking){.conventions = conventions, .text = text, .joined_at = at}, at,
                    rule) ||
                (rule->kind > MARK_UNINTELLIGIBLE_NOTE && stands_at(text, at, rule->sign)) ||
                (rule->kind == MARK_UNWRAP && stands_at(text, at, rule->closer))) {
                return true;
            }
        }
    }
    return false;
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

bool remove_markup(const Conventions *conventions, Span *text, Buffer *scratch, Removed *removed,
                   Error *error) {
    Unmarking pass = {.conventions = conventions, .text = *text, .spoken = scratch};
    if (conventions && (conventions->old_tags || has_sign(conventions, *text))) {
        buffer_clear(scratch);
        while (pass.at < pass.text.size) {
            bool may_start = conventions->starts_sign[(uint8_t)pass.text.data[pass.at]];
            size_t end = may_start ? markup_end(&pass) : 0;
            if (end) {
                pass.at = end;
            } else {
                keep_character(&pass);
            }
        }
        pass.removed.tags += drop_old_tags(conventions->old_tags, scratch);
        *text = buffer_span(scratch);
        pass.removed.unintelligible = pass.removed.unintelligible &&
                                      count_words(*text) <= conventions->longest_unintelligible;
    }
    if (removed) {
        *removed = pass.removed;
    }
    return buffer_check(scratch, error);
}

size_t next_word_or_mark(Span *rest, const Conventions *conventions, Span *unit) {
    Span text = *rest;
    if (!next_word(rest, unit)) {
        return 0;
    }
    size_t words = 1;
    size_t start = (size_t)(unit->data - text.data);
    for (size_t at = start; conventions && at < start + unit->size; at++) {
        bool may_start = conventions->starts_sign[(uint8_t)text.data[at]];
        size_t end = 0;
        for (size_t i = 0; may_start && !end && is_tried(conventions, i); i++) {
            end = bracketed_end(conventions, &conventions->rules.items[i], text, at);
        }
        for (Span word; end > start + unit->size && next_word(rest, &word); words++) {
            unit->size = (size_t)(word.data - unit->data) + word.size;
        }
    }
    return words;
}

bool conventions_check(const Conventions *conventions, size_t *passed, Error *error) {
    Buffer scratch = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < conventions->examples.count; i++) {
        const MarkExample *example = &conventions->examples.items[i];
        Span spoken = span_trim(example->written);
        ok = remove_markup(conventions, &spoken, &scratch, NULL, error) &&
             (span_equal(spoken, example->spoken) ||
              fail_input(error, conventions->source->place, example->line,
                         "the example gives '%.*s', not '%.*s'; mend the rules or the example",
                         SPAN_ARGS(spoken), SPAN_ARGS(example->spoken)));
        *passed += ok;
    }
    buffer_free(&scratch);
    return ok;
}
