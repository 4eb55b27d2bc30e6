/* The words of a table's line: characters, U+ escapes and class names. */
#include "table/parser.h"

#include "text/utf8.h"
#include "text/words.h"

#include <unicode/uchar.h>

static bool is_direction_mark(uint32_t value) {
    return value >= 0x600 && u_hasBinaryProperty((UChar32)value, UCHAR_BIDI_CONTROL);
}

bool next_token(Span *rest, Span *token) {
    for (Span word; next_word(rest, &word);) {
        size_t start = 0;
        size_t end = 0;
        for (size_t at = 0; at < word.size;) {
            if (!is_direction_mark(utf8_next(word, &at))) {
                end = at;
            } else if (end == start) {
                start = end = at;
            }
        }
        if (end > start) {
            *token = span_slice(word, start, end);
            return true;
        }
    }
    return false;
}

bool token_name(Span token, Span *name) {
    if (token.size < 3 || token.data[0] != '{' || token.data[token.size - 1] != '}') {
        return false;
    }
    *name = span_slice(token, 1, token.size - 1);
    return true;
}

/* Reads the digits after "U+". */
static bool read_escape(TableParser *parser, Span token, size_t *at, uint32_t *value) {
    size_t digits = 0;
    for (*value = 0; *at < token.size && digits < 7 && hex_digit(token.data[*at]) >= 0; digits++) {
        *value = *value * 16 + (uint32_t)hex_digit(token.data[(*at)++]);
    }
    if (digits < 4 || !*value || *value > 0x10FFFF || (digits > 4 && *value <= 0xFFFF) ||
        (*value >= 0xD800 && *value <= 0xDFFF)) {
        return fail_line(&parser->lines,
                         "'%.*s' is no character; write four to six hexadecimal digits and then "
                         "a space, as in U+06CA",
                         QUOTED(token));
    }
    return true;
}

bool spell_token(TableParser *parser, Span token) {
    Characters *letters = &parser->build->letters;
    bool escaped = false;
    letters->count = 0;
    for (size_t at = 0; at < token.size;) {
        uint32_t source = (uint32_t)at;
        uint32_t value = utf8_next(token, &at);
        bool escape = value == 'U' && at < token.size && token.data[at] == '+';
        if (escape) {
            at++;
            escaped = true;
            if (!read_escape(parser, token, &at, &value)) {
                return false;
            }
        } else if (value == '#' ||
                   (value == '{' && memchr(token.data + at, '}', token.size - at))) {
            return fail_line(&parser->lines,
                             "'%.*s' needs a space before its %c, and after a class name; "
                             "the character itself is written U+%04X",
                             QUOTED(token), (char)value, (unsigned)value);
        }
        if ((escape || !is_direction_mark(value)) &&
            !ARRAY_PUSH(*letters, (Character){.value = value, .source = source})) {
            return fail_memory(parser->lines.error);
        }
    }
    /* Text reaches a table in NFC, however the table's editor saved its letters. */
    return escaped || normalise(&parser->build->normaliser, FORM_NFC, letters) ||
           fail_memory(parser->lines.error);
}

Class *find_class(const Table *table, Span name) {
    for (size_t i = 0; i < table->classes.count; i++) {
        if (span_equal(table->classes.items[i].name, name)) {
            return &table->classes.items[i];
        }
    }
    return NULL;
}

bool add_class(TableParser *parser, const Class *class, uint32_t *number) {
    Table *table = parser->build->table;
    if (table->classes.count == MOST_CLASSES) {
        return fail_line(&parser->lines, "a table may have %d classes; join some", MOST_CLASSES);
    }
    *number = (uint32_t)table->classes.count;
    return ARRAY_PUSH(table->classes, *class) || fail_memory(parser->lines.error);
}

bool resolve_class(TableParser *parser, Span name, uint32_t *number) {
    const Table *table = parser->build->table;
    const Class *found = find_class(table, name);
    if (found) {
        *number = (uint32_t)(found - table->classes.items);
        return true;
    }
    Class class;
    if (class_built_in(name, &class)) {
        return add_class(parser, &class, number);
    }
    return fail_line(&parser->lines,
                     "there is no class {%.*s} to use here; define it above with 'class NAME = "
                     "...', or name a Unicode category or script, as in {Lu} or {Latin}",
                     QUOTED(name));
}

bool keep_pattern(TableParser *parser, const Item *items, size_t count, Pattern *pattern) {
    Item *kept = arena_allocate(&parser->build->table->arena, size_max(count, 1) * sizeof *kept);
    if (!kept) {
        return fail_memory(parser->lines.error);
    }
    *pattern = (Pattern){memcpy(kept, items, count * sizeof *kept), count};
    return true;
}

bool add_rule(TableParser *parser, Rule rule) {
    Table *table = parser->build->table;
    parser->layer = parser->layer ? parser->layer : ++parser->build->layers;
    table->pass_count = size_max(table->pass_count, 1);
    table->has_own_rules |= parser->lines.source->on_disk;
    rule.pass = parser->pass;
    rule.layer = parser->layer;
    rule.number = table->rules.count;
    rule.source = parser->lines.source;
    rule.line = parser->lines.number;
    rule.text = parser->lines.line;
    return ARRAY_PUSH(table->rules, rule) || fail_memory(parser->lines.error);
}
