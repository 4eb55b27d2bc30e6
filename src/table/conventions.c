/* Reading a file of conventions. */
#include "table/conventions.h"

#include "text/utf8.h"
#include "text/words.h"

#include <unicode/uchar.h>

enum { MOST_SIGNS = 500 };

const char *const MARK_KEYWORDS[] = {[MARK_UNINTELLIGIBLE] = "unintelligible",
                                     [MARK_UNINTELLIGIBLE_NOTE] = "unintelligible-note",
                                     [MARK_DROP] = "drop",
                                     [MARK_NOTE] = "note",
                                     [MARK_COMMENT] = "comment",
                                     [MARK_CLEAR_PAUSE] = "clear-pause",
                                     [MARK_TAG] = "tag",
                                     [MARK_PAUSE] = "pause",
                                     [MARK_LANGUAGE_TAG] = "language-tag",
                                     [MARK_LANGUAGE_SUFFIX] = "language-suffix",
                                     [MARK_ZERO] = "zero",
                                     [MARK_JOIN] = "join",
                                     [MARK_LENGTH] = "length",
                                     [MARK_UNWRAP] = "unwrap",
                                     [MARK_NAME] = "names",
                                     [MARK_SPEECH] = "speech"};

/* MARK_KIND_COUNT when it is none. */
static MarkKind kind_named(Span keyword) {
    size_t kind = 0;
    while (kind < MARK_KIND_COUNT && !span_is(keyword, MARK_KEYWORDS[kind])) {
        kind++;
    }
    return (MarkKind)kind;
}

/* Only a shipped file can be included, and by its version, since those never change: a frozen
   reference then needs to store one file. */
static bool find_included(Span id, Shipped *file) {
    for (size_t cursor = 0; shipped_next(&cursor, file);) {
        if (file->kind == FILE_MARKUP && span_equal(file->id, id)) {
            return true;
        }
    }
    return false;
}

bool looks_like_conventions(const LoadedFile *source) {
    for (KeywordLines lines = lines_start(source, NULL); lines_next(&lines);) {
        Shipped included;
        if (span_is(lines.keyword, "include")) {
            return find_included(lines.value, &included);
        }
        if (!lines_at_heading(&lines)) {
            return kind_named(lines.keyword) != MARK_KIND_COUNT &&
                   !span_starts_with(lines.value, "->") &&
                   !span_starts_with(lines.value, "{space}");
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
    return arena_keep(&conventions->loader.arena, sign) || fail_memory(lines->error);
}

static void note_first_byte(Conventions *conventions, uint32_t character) {
    char bytes[U8_MAX_LENGTH];
    utf8_write(bytes, character);
    conventions->starts_sign[(uint8_t)bytes[0]] = true;
}

static void note_first_bytes(Conventions *conventions, MarkRule rule) {
    UChar32 first = (UChar32)utf8_next(rule.sign, &(size_t){0});
    if (rule.kind == MARK_UNINTELLIGIBLE_NOTE) {
        for (const char *bracket = "([{<"; *bracket; bracket++) {
            note_first_byte(conventions, (uint8_t)*bracket);
        }
    } else if (rule.kind == MARK_UNINTELLIGIBLE) {
        note_first_byte(conventions, (uint32_t)u_toupper(first));
        note_first_byte(conventions, (uint32_t)u_tolower(first));
    } else if (rule.kind < MARK_NAME) {
        note_first_byte(conventions, (uint32_t)first);
    }
    if (rule.kind == MARK_UNWRAP) {
        note_first_byte(conventions, utf8_next(rule.closer, &(size_t){0}));
    }
}

/* What `speech` declares holds words, whatever an included file says. */
static void drop_rules_for(Conventions *conventions, Span bracket) {
    size_t count = 0;
    for (size_t i = 0; i < conventions->rules.count; i++) {
        MarkRule rule = conventions->rules.items[i];
        if ((rule.kind != MARK_TAG && rule.kind != MARK_COMMENT) ||
            !span_equal(rule.sign, bracket)) {
            conventions->rules.items[count++] = rule;
        }
    }
    conventions->rules.count = count;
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
    note_first_bytes(conventions, rule);
    if (rule.kind == MARK_SPEECH) {
        drop_rules_for(conventions, rule.sign);
    }
    return true;
}

static bool read_rules(Conventions *conventions, KeywordLines *lines, MarkKind kind) {
    Span rest = lines->value;
    MarkRule rule = {.kind = kind};
    if ((kind >= MARK_NOTE && kind <= MARK_TAG) || kind == MARK_UNWRAP || kind == MARK_SPEECH) {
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
        fail_line(lines, "'%.*s' is no keyword of a markup file; use %sinclude or example",
                  QUOTED(lines->keyword), buffer_text(&known));
    }
    buffer_free(&known);
    return false;
}

/* NULL on failure. */
static const LoadedFile *fetch_included(Conventions *conventions, KeywordLines *lines) {
    Shipped file;
    if (!find_included(lines->value, &file)) {
        fail_line(lines, "'include' takes shipped conventions with their version, as common@1");
        return NULL;
    }
    const char *id = arena_copy(&conventions->loader.arena, file.id);
    return id || fail_memory(lines->error)
               ? loader_fetch(&conventions->loader, FILE_MARKUP, id, id, lines->error)
               : NULL;
}

/* Only the file that was named gives its heading and examples. Shipped files, which alone are
   included, make no circle. NOLINTNEXTLINE(misc-no-recursion) */
static bool read_file(Conventions *conventions, const LoadedFile *source, Error *error) {
    if (!source) {
        return false;
    }
    KeywordLines lines = lines_start(source, error);
    bool named = source == conventions->source;
    bool ok = true;
    while (ok && lines_next(&lines)) {
        MarkKind kind = kind_named(lines.keyword);
        if (lines_at_heading(&lines)) {
            ok = lines_read_heading(&lines);
        } else if (span_is(lines.keyword, "example")) {
            ok = !named || read_example(conventions, &lines);
        } else if (span_is(lines.keyword, "include")) {
            ok = read_file(conventions, fetch_included(conventions, &lines), error);
        } else {
            ok = kind == MARK_KIND_COUNT ? refuse_keyword(&lines)
                                         : read_rules(conventions, &lines, kind);
        }
    }
    if (ok && named) {
        ok = lines_finish(&lines, &conventions->loader);
        conventions->heading = lines.heading;
        conventions->hash = digest_of(source->content);
    }
    return ok;
}

Conventions *conventions_new(Error *error) {
    Conventions *conventions = calloc(1, sizeof *conventions);
    if (conventions || fail_memory(error)) {
        conventions->longest_unintelligible = LONGEST_UNINTELLIGIBLE;
    }
    return conventions;
}

/* `source` is NULL if it could not be fetched. Frees the conventions when it fails. */
static Conventions *parse(Conventions *conventions, const LoadedFile *source, Error *error) {
    conventions->source = source;
    if (!read_file(conventions, source, error)) {
        conventions_free(conventions);
        return NULL;
    }
    return conventions;
}

Conventions *conventions_open(const char *name, Error *error) {
    Conventions *conventions = conventions_new(error);
    if (!conventions) {
        return NULL;
    }
    return parse(conventions,
                 loader_fetch(&conventions->loader, FILE_MARKUP, name, "markup", error), error);
}

Conventions *conventions_open_stored(const char *folder, const char *name, Span content,
                                     Error *error) {
    Conventions *conventions = conventions_new(error);
    if (!conventions) {
        return NULL;
    }
    bool ok = loader_store(&conventions->loader, folder, name, content, error);
    return parse(conventions, ok ? loader_fetch_stored(&conventions->loader, name, error) : NULL,
                 error);
}

bool conventions_drop_tags(Conventions *conventions, Error *error) {
    conventions->drops_tags = true;
    return read_file(conventions,
                     loader_fetch(&conventions->loader, FILE_MARKUP, TAGS_MARKUP, "tags", error),
                     error);
}

void conventions_free(Conventions *conventions) {
    if (conventions) {
        free(conventions->rules.items);
        free(conventions->examples.items);
        loader_free(&conventions->loader);
        free(conventions);
    }
}
