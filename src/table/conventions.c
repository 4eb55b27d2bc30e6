/* Reading a file of conventions. */
#include "table/conventions.h"

#include "text/utf8.h"
#include "text/words.h"

enum { MOST_SIGNS = 500 };

const char *const MARK_KEYWORDS[] = {[MARK_UNINTELLIGIBLE] = "unintelligible",
                                     [MARK_UNINTELLIGIBLE_NOTE] = "unintelligible-note",
                                     [MARK_DROP] = "drop",
                                     [MARK_COMMENT] = "comment",
                                     [MARK_PAUSE] = "pause",
                                     [MARK_LANGUAGE_TAG] = "language-tag",
                                     [MARK_LANGUAGE_SUFFIX] = "language-suffix",
                                     [MARK_ZERO] = "zero",
                                     [MARK_JOIN] = "join",
                                     [MARK_LENGTH] = "length",
                                     [MARK_UNWRAP] = "unwrap"};

/* MARK_KIND_COUNT when it is none. */
static MarkKind kind_named(Span keyword) {
    size_t kind = 0;
    while (kind < MARK_KIND_COUNT && !span_is(keyword, MARK_KEYWORDS[kind])) {
        kind++;
    }
    return (MarkKind)kind;
}

bool looks_like_conventions(const ShelfFile *source) {
    for (KeywordLines lines = lines_start(source, NULL); lines_next(&lines);) {
        if (!lines_at_heading(&lines)) {
            return kind_named(lines.keyword) != MARK_KIND_COUNT &&
                   !span_starts_with(lines.value, "->");
        }
    }
    return false;
}

/* A sign is the text itself, or U+0023 and the like for what cannot be typed in a file. */
static bool read_sign(Conventions *conventions, KeywordLines *lines, Span *sign) {
    char digits[8] = {0};
    if (sign->size < 6 || sign->size > 8 || !span_starts_with(*sign, "U+")) {
        return true;
    }
    memcpy(digits, sign->data + 2, sign->size - 2);
    char *end = NULL;
    unsigned long value = strtoul(digits, &end, 16);
    if (*end || !value || value > 0x10FFFF || !U_IS_UNICODE_CHAR(value) ||
        is_white_space((uint32_t)value)) {
        return fail_line(lines, "'%.*s' is no character that can be a sign", QUOTED(*sign));
    }
    *sign = (Span){digits, utf8_write(digits, (uint32_t)value)};
    return arena_keep(&conventions->shelf.arena, sign) || fail_memory(lines->error);
}

static void note_first_byte(Conventions *conventions, Span sign) {
    if (sign.size) {
        uint8_t byte = (uint8_t)sign.data[0];
        bool letter = (uint8_t)((byte | 0x20) - 'a') < 26;
        conventions->starts_sign[byte] = true;
        conventions->starts_sign[letter ? byte ^ 0x20 : byte] = true;
    }
}

static bool add_rule(Conventions *conventions, KeywordLines *lines, MarkRule rule) {
    if (conventions->rules.count == MOST_SIGNS) {
        return fail_line(lines, "there are more than %d signs; remove some", MOST_SIGNS);
    }
    if (!read_sign(conventions, lines, &rule.sign) ||
        !read_sign(conventions, lines, &rule.closer) ||
        !(ARRAY_PUSH(conventions->rules, rule) || fail_memory(lines->error))) {
        return false;
    }
    MarkRule *place = &conventions->rules.items[conventions->rules.count - 1];
    for (; place > conventions->rules.items &&
           (place[-1].kind == rule.kind ? place[-1].sign.size < rule.sign.size
                                        : place[-1].kind > rule.kind);
         place--) {
        place[0] = place[-1];
    }
    *place = rule;
    note_first_byte(conventions, rule.sign);
    note_first_byte(conventions, rule.closer);
    return true;
}

static bool read_rules(Conventions *conventions, KeywordLines *lines, MarkKind kind) {
    Span rest = lines->value;
    MarkRule rule = {.kind = kind};
    if (kind == MARK_COMMENT || kind == MARK_PAUSE || kind == MARK_LANGUAGE_TAG ||
        kind == MARK_UNWRAP) {
        return count_words(rest) == 2 && next_word(&rest, &rule.sign) &&
                       next_word(&rest, &rule.closer)
                   ? add_rule(conventions, lines, rule)
                   : fail_line(lines, "'%s' takes an opening and a closing sign, as in: %s [ ]",
                               MARK_KEYWORDS[kind], MARK_KEYWORDS[kind]);
    }
    bool ok = count_words(rest) ||
              fail_line(lines, "'%s' takes signs with spaces between them; write # as U+0023",
                        MARK_KEYWORDS[kind]);
    while (ok && next_word(&rest, &rule.sign)) {
        ok = add_rule(conventions, lines, rule);
    }
    return ok;
}

static bool read_example(Conventions *conventions, KeywordLines *lines) {
    Span rest = lines->value;
    for (Span word; next_word(&rest, &word);) {
        if (span_is(word, "->")) {
            MarkExample example = {{lines->value.data, (size_t)(word.data - lines->value.data)},
                                   span_trim(rest),
                                   lines->number};
            return ARRAY_PUSH(conventions->examples, example) || fail_memory(lines->error);
        }
    }
    return fail_line(lines, "an example is written: example TEXT -> WORDS");
}

static bool refuse_keyword(KeywordLines *lines) {
    Buffer known = {0};
    for (size_t kind = 0; kind < MARK_KIND_COUNT; kind++) {
        buffer_format(&known, "%s, ", MARK_KEYWORDS[kind]);
    }
    if (buffer_check(&known, lines->error)) {
        fail_line(lines, "'%.*s' is no keyword of a markup file; use %sor example",
                  QUOTED(lines->keyword), buffer_text(&known));
    }
    buffer_free(&known);
    return false;
}

/* Frees the conventions when it fails. */
static Conventions *parse(Conventions *conventions, const ShelfFile *source, Error *error) {
    if (!source) {
        conventions_free(conventions);
        return NULL;
    }
    KeywordLines lines = lines_start(source, error);
    bool ok = true;
    while (ok && lines_next(&lines)) {
        MarkKind kind = kind_named(lines.keyword);
        ok = lines_at_heading(&lines)            ? lines_read_heading(&lines)
             : span_is(lines.keyword, "example") ? read_example(conventions, &lines)
             : kind != MARK_KIND_COUNT           ? read_rules(conventions, &lines, kind)
                                                 : refuse_keyword(&lines);
    }
    if (!ok || !lines_finish(&lines, &conventions->shelf)) {
        conventions_free(conventions);
        return NULL;
    }
    conventions->heading = lines.heading;
    conventions->source = source;
    conventions->hash = digest_of(source->content);
    return conventions;
}

Conventions *conventions_open(const char *name, Error *error) {
    Conventions *conventions = calloc(1, sizeof *conventions);
    bool ok = conventions || fail_memory(error);
    return parse(conventions,
                 ok ? shelf_fetch(&conventions->shelf, FILE_MARKUP, name, "markup", error) : NULL,
                 error);
}

Conventions *conventions_open_stored(const char *folder, const char *name, Span content,
                                     Error *error) {
    Conventions *conventions = calloc(1, sizeof *conventions);
    bool ok = (conventions || fail_memory(error)) &&
              shelf_store(&conventions->shelf, folder, name, content, error);
    return parse(conventions, ok ? shelf_fetch_stored(&conventions->shelf, name, error) : NULL,
                 error);
}

void conventions_free(Conventions *conventions) {
    if (conventions) {
        free(conventions->rules.items);
        free(conventions->examples.items);
        shelf_free(&conventions->shelf);
        free(conventions);
    }
}
