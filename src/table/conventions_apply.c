/* Taking the markup out of a text, in one pass from left to right. Each function that tries a rule
   returns where the markup ends, or 0 when the rule does not apply there. */
#include "table/conventions.h"
#include "text/neighbours.h"
#include "text/words.h"

/* How far, in bytes, the closing sign of each is looked for. */
enum { LONGEST_COMMENT = 4096, LONGEST_ANGLE_TAG = 200, LONGEST_NOTE = 64 };
enum { LONGEST_LANGUAGE_NAME = 24, LONGEST_PAUSE = 16 };
/* In letters. Fewer in square brackets are part of their word, and a shorter name is too like the
   end of some phrase to have a word before it. */
enum { SHORTEST_NAME = 5 };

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
    bool apart = is_word_part(first) || is_blank(before) || opens(before) || pass->joined_at == at;
    return apart && !is_word_part(character_at(text, end)) ? end : 0;
}

/* From any opening bracket that the word follows to the bracket that closes it. */
static size_t unintelligible_note_end(Span text, size_t at, Span word) {
    size_t start = at;
    uint32_t opener = utf8_next(text, &start);
    size_t end = start + (start < text.size && text.data[start] == ' ');
    if (!opens(opener) || !stands_in_any_case(text, &end, word) ||
        is_word_part(character_at(text, end))) {
        return 0;
    }
    char closer[U8_MAX_LENGTH];
    MarkRule brackets = {
        .sign = span_slice(text, at, start),
        .closer = {closer, utf8_write(closer, (uint32_t)u_charMirror((UChar32)opener))}};
    return size_max(end, comment_end(text, start, &brackets, LONGEST_COMMENT));
}

static size_t unknown_words_end(const Unmarking *pass, size_t at, const MarkRule *rule) {
    return rule->kind == MARK_UNINTELLIGIBLE ? unintelligible_end(pass, at, rule->sign)
           : rule->kind == MARK_UNINTELLIGIBLE_NOTE
               ? unintelligible_note_end(pass->text, at, rule->sign)
               : 0;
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
static size_t note_end(const Unmarking *pass, size_t start, const MarkRule *rule) {
    size_t end = comment_end(pass->text, start, rule, LONGEST_NOTE);
    bool glued = is_word_part(character_before(pass->text, start - rule->sign.size)) ||
                 is_word_part(character_at(pass->text, end));
    if (!end || (glued && !span_is(rule->sign, "<"))) {
        return 0;
    }
    char bytes[LONGEST_NOTE + 1];
    Span note = spell_as_name(span_slice(pass->text, start, end - rule->closer.size), bytes);
    const char *joint = memchr(note.data, '_', note.size);
    for (size_t i = 0; i < pass->conventions->rules.count; i++) {
        const MarkRule *name = &pass->conventions->rules.items[i];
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
    for (size_t at = 0; restores && at < name.size;) {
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
    Span name = span_slice(text, inside, end - rule->closer.size);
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

static bool is_letter_here(const Conventions *conventions, const MarkRule *rule) {
    return conventions->angles_are_letters && takes_any_angles(rule);
}

/* The end of what is in the rule's brackets at `at`, if all of that is to go. */
static size_t bracketed_end(const Unmarking *pass, size_t at, const MarkRule *rule) {
    size_t start = at + rule->sign.size;
    if (rule->kind == MARK_UNINTELLIGIBLE_NOTE) {
        return unintelligible_note_end(pass->text, at, rule->sign);
    }
    if (!stands_at(pass->text, at, rule->sign) || is_letter_here(pass->conventions, rule)) {
        return 0;
    }
    switch (rule->kind) {
    case MARK_NOTE:
        return note_end(pass, start, rule);
    case MARK_COMMENT:
        return comment_end(pass->text, start, rule, LONGEST_COMMENT);
    case MARK_PAUSE:
    case MARK_CLEAR_PAUSE:
        return pause_end(pass->text, start, rule);
    case MARK_TAG:
        return tag_end(pass->text, at, rule);
    default:
        return 0;
    }
}

/* For a sign that stands at the pass's place, and ends at `end`. */
static size_t sign_end(Unmarking *pass, size_t end, const MarkRule *rule) {
    switch (rule->kind) {
    case MARK_DROP:
        return (is_word_part(character_at(rule->sign, 0)) && is_word_part(last_spoken(pass))) ||
                       !is_white_space(character_at(pass->text, after_clinging(pass->text, end)))
                   ? 0
                   : part_words(pass, end);
    case MARK_LANGUAGE_TAG:
        return language_tag_end(pass->text, end, rule);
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

static size_t try_rule(Unmarking *pass, const MarkRule *rule) {
    size_t at = pass->at;
    switch (rule->kind) {
    case MARK_UNINTELLIGIBLE:
        return drop_with_clinging(pass, unintelligible_end(pass, at, rule->sign));
    case MARK_UNINTELLIGIBLE_NOTE:
    case MARK_NOTE:
    case MARK_TAG:
        return drop_with_clinging(pass, bracketed_end(pass, at, rule));
    case MARK_COMMENT:
    case MARK_PAUSE:
    case MARK_CLEAR_PAUSE:
        return part_words(pass, bracketed_end(pass, at, rule));
    default:
        return is_letter_here(pass->conventions, rule) ? 0
               : stands_at(pass->text, at, rule->sign) ? sign_end(pass, at + rule->sign.size, rule)
               : rule->kind == MARK_UNWRAP && stands_at(pass->text, at, rule->closer)
                   ? at + rule->closer.size
                   : 0;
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

/* Most texts have no markup, and this is all that they cost. */
static bool has_sign(const Conventions *conventions, Span text) {
    for (size_t at = 0; at < text.size; at++) {
        bool may_start = conventions->starts_sign[(uint8_t)text.data[at]];
        for (size_t i = 0; may_start && is_tried(conventions, i); i++) {
            const MarkRule *rule = &conventions->rules.items[i];
            if (unknown_words_end(&(Unmarking){.text = text, .joined_at = at}, at, rule) ||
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

size_t next_word_or_mark(Span *rest, const Conventions *conventions, Span *piece) {
    Unmarking pass = {.conventions = conventions, .text = *rest};
    if (!next_word(rest, piece)) {
        return 0;
    }
    size_t words = 1;
    size_t start = (size_t)(piece->data - pass.text.data);
    for (size_t at = start; conventions && at < start + piece->size; at++) {
        bool may_start = conventions->starts_sign[(uint8_t)pass.text.data[at]];
        size_t end = 0;
        for (size_t i = 0; may_start && !end && is_tried(conventions, i); i++) {
            end = bracketed_end(&pass, at, &conventions->rules.items[i]);
        }
        for (Span word; end > start + piece->size && next_word(rest, &word); words++) {
            piece->size = (size_t)(word.data - piece->data) + word.size;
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
