/* Parsing the tokens of a table's line, and the lines that have an arrow: examples, and rules such
   as `MATCH -> READING | READING / LEFT _ RIGHT`. */
#include "table/parser.h"

#include "text/unicode.h"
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

bool decode_token(TableParser *parser, Span token) {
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
    rule.pass = parser->pass;
    rule.layer = parser->layer;
    rule.number = table->rules.count;
    rule.source = parser->lines.source;
    rule.line = parser->lines.number;
    rule.text = parser->lines.line;
    return ARRAY_PUSH(table->rules, rule) || fail_memory(parser->lines.error);
}

typedef enum { PART_MATCH, PART_READING, PART_CONTEXT } Part;

/* A rule's line, and the sign that ended the part last read: empty at the line's end. */
typedef struct {
    TableParser *parser;
    Span rest, sign;
    bool counted; /* a reading has had a count, as in `b {12}` */
} RuleLine;

static bool is_sign(Span token) {
    return span_is(token, "->") || span_is(token, "|") || span_is(token, "||") ||
           span_is(token, "/") || span_is(token, "//") || span_is(token, "_");
}

static bool named_item(TableParser *parser, Span name, Part part, Item *item) {
    const KeywordLines *lines = &parser->lines;
    if (part == PART_READING) {
        *item = (Item){ITEM_CHARACTER, ' '};
        return span_is(name, "space") ||
               fail_line(lines,
                         "a result cannot hold {%.*s}; write characters, {space} or "
                         "{nothing}",
                         QUOTED(name));
    }
    if (span_is(name, "space")) {
        *item = (Item){ITEM_SPACE, 0};
        return true;
    }
    if (span_is(name, "edge")) {
        *item = (Item){ITEM_EDGE, 0};
        return part == PART_CONTEXT ||
               fail_line(lines, "{edge} belongs in the context, as in 'a -> b / {edge} _'");
    }
    bool negated = name.data[0] == '!';
    item->kind = negated ? ITEM_NOT_CLASS : ITEM_CLASS;
    return resolve_class(parser, span_slice(name, negated, name.size), &item->value);
}

static bool check_room(const TableParser *parser, size_t count) {
    return count <= LONGEST_PATTERN ||
           fail_line(&parser->lines, "a part of a rule may have %d characters; shorten it",
                     LONGEST_PATTERN);
}

static bool add_letters(TableParser *parser, Span token, Part part, Item *items, size_t *count) {
    const Characters *letters = &parser->build->letters;
    if (!decode_token(parser, token) || !check_room(parser, *count + letters->count)) {
        return false;
    }
    for (size_t i = 0; i < letters->count; i++) {
        uint32_t value = letters->items[i].value;
        if (!is_white_space(value)) {
            items[(*count)++] = (Item){ITEM_CHARACTER, value};
        } else if (!named_item(parser, span_of("space"), part, &items[(*count)++])) {
            return false;
        }
    }
    return true;
}

/* The length of the token just decoded if it is all letters, written as such, and otherwise 0. */
static size_t word_length(const TableParser *parser, Span token) {
    const Characters *letters = &parser->build->letters;
    bool is_word = !memchr(token.data, '+', token.size);
    return is_word && letters->count && is_letter(letters->items[0].value) ? letters->count : 0;
}

/* Reads up to the next sign. */
static bool read_part(RuleLine *cursor, Part part, Pattern *pattern) {
    TableParser *parser = cursor->parser;
    Item items[LONGEST_PATTERN];
    size_t count = 0;
    size_t last_word = 0;
    bool written = false;
    cursor->sign = (Span){0};
    for (Span token; next_token(&cursor->rest, &token); written = true) {
        Span name;
        size_t word = 0;
        if (is_sign(token)) {
            cursor->sign = token;
            break;
        }
        if (!token_name(token, &name)) {
            if (!add_letters(parser, token, part, items, &count)) {
                return false;
            }
            word = word_length(parser, token);
        } else if (part == PART_READING && written && span_to_unsigned(name, &(uint64_t){0})) {
            cursor->counted = parser->build->table->has_counts = true;
        } else if (!span_is(name, "nothing") &&
                   !(check_room(parser, count + 1) &&
                     named_item(parser, name, part, &items[count++]))) {
            return false;
        }
        if (word && last_word && word + last_word > 2 && parser->lines.source->on_disk) {
            return fail_line(
                &parser->lines,
                "a space between letters means nothing in a rule, so these words would "
                "be read as one; write {space} between them, as in "
                "'all {space} right -> alright', or close them up");
        }
        last_word = word;
    }
    if (!written && part != PART_CONTEXT) {
        return fail_line(&parser->lines,
                         "a side of the arrow or a reading is empty; write {nothing} if that is "
                         "meant, and write the characters # | / _ as U+0023 U+007C U+002F U+005F");
    }
    return keep_pattern(parser, items, count, pattern);
}

static bool read_readings(RuleLine *cursor, Rule *rule) {
    TableParser *parser = cursor->parser;
    Pattern readings[MOST_COUNTED_READINGS];
    do {
        size_t most = cursor->counted ? MOST_COUNTED_READINGS : MOST_READINGS;
        if (rule->reading_count == most) {
            return fail_line(&parser->lines, "a rule may have %zu readings; remove some", most);
        }
        if (span_is(cursor->sign, "||") && !rule->candidate_count) {
            rule->candidate_count = rule->reading_count;
        }
        if (!read_part(cursor, PART_READING, &readings[rule->reading_count++])) {
            return false;
        }
    } while (span_is(cursor->sign, "|") || span_is(cursor->sign, "||"));
    rule->candidate_count = rule->candidate_count ? rule->candidate_count : rule->reading_count;
    if (rule->candidate_count > MOST_CANDIDATES && !cursor->counted) {
        return fail_line(&parser->lines,
                         "a model chooses among at most %d readings; put the others after ||",
                         MOST_CANDIDATES);
    }
    for (size_t i = 0; !cursor->counted && rule->reading_count > 1 && i < rule->reading_count;
         i++) {
        for (size_t at = 0; at < readings[i].count; at++) {
            if (readings[i].items[at].value == ' ') {
                return fail_line(&parser->lines, "one of several readings cannot hold a space; "
                                                 "make the space in a rule of its own");
            }
        }
    }
    size_t size = rule->reading_count * sizeof *readings;
    Pattern *kept = arena_allocate(&parser->build->table->arena, size);
    rule->readings = kept ? memcpy(kept, readings, size) : NULL;
    return kept || fail_memory(parser->lines.error);
}

static bool refuse_shape(const TableParser *parser) {
    return fail_line(&parser->lines,
                     "a rule is written 'a -> b', or 'a -> b | c / left _ right', with spaces "
                     "around each sign; write the characters | / _ as U+007C U+002F U+005F");
}

static bool read_context(RuleLine *cursor, Rule *rule) {
    rule->left_sees_output = span_is(cursor->sign, "//");
    if (!rule->left_sees_output && !span_is(cursor->sign, "/")) {
        return refuse_shape(cursor->parser);
    }
    return read_part(cursor, PART_CONTEXT, &rule->left) &&
           (span_is(cursor->sign, "_") || refuse_shape(cursor->parser)) &&
           read_part(cursor, PART_CONTEXT, &rule->right) &&
           (!cursor->sign.size || refuse_shape(cursor->parser));
}

bool parse_rule(TableParser *parser) {
    RuleLine cursor = {.parser = parser, .rest = parser->lines.line};
    Rule rule = {.action = ACTION_REWRITE};
    if (!read_part(&cursor, PART_MATCH, &rule.match) ||
        !(span_is(cursor.sign, "->") || refuse_shape(parser)) || !read_readings(&cursor, &rule) ||
        (cursor.sign.size && !read_context(&cursor, &rule))) {
        return false;
    }
    if (!rule.match.count && !rule.left.count && !rule.right.count) {
        return fail_line(&parser->lines,
                         "an insertion needs a context, as in '{nothing} -> i / k _ r'");
    }
    for (size_t i = 0; i < rule.match.count; i++) {
        rule.spans_words |= rule.match.items[i].kind == ITEM_SPACE;
    }
    return add_rule(parser, rule);
}

/* Reads words up to the next arrow or bar. */
static bool read_text(RuleLine *cursor, Span *text) {
    TableParser *parser = cursor->parser;
    const Characters *letters = &parser->build->letters;
    Buffer buffer = {0};
    bool ok = true;
    cursor->sign = (Span){0};
    for (Span token; ok && !cursor->sign.size && next_token(&cursor->rest, &token);) {
        if (span_is(token, "->") || span_is(token, "|")) {
            cursor->sign = token;
        } else if (!span_is(token, "{nothing}")) {
            ok = decode_token(parser, token);
            buffer_add_repeated(&buffer, ' ', buffer.size > 0);
            characters_encode(characters_span(letters), ' ', &buffer);
        }
    }
    *text = buffer_span(&buffer);
    ok = ok && buffer_check(&buffer, parser->lines.error) &&
         (arena_keep(&parser->build->table->arena, text) || fail_memory(parser->lines.error));
    buffer_free(&buffer);
    return ok;
}

bool parse_example(TableParser *parser) {
    Table *table = parser->build->table;
    RuleLine cursor = {.parser = parser, .rest = parser->lines.value};
    Span *readings = arena_allocate(&table->arena, MOST_READINGS * sizeof *readings);
    Example example = {.readings = readings, .line = parser->lines.number};
    if (!readings) {
        return fail_memory(parser->lines.error);
    }
    if (!read_text(&cursor, &example.input)) {
        return false;
    }
    while (example.reading_count < MOST_READINGS &&
           span_is(cursor.sign, example.reading_count ? "|" : "->")) {
        if (!read_text(&cursor, &readings[example.reading_count++])) {
            return false;
        }
    }
    if (cursor.sign.size || !example.reading_count) {
        return fail_line(&parser->lines, "an example is written 'example TEXT -> RESULT', with "
                                         "any other legal readings after it, each behind a |");
    }
    return parser->includer || ARRAY_PUSH(table->examples, example) ||
           fail_memory(parser->lines.error);
}
