/* Parsing a table file: the lines that start with a keyword, and includes. */
#include "table/parser.h"

#include "base/embedded.h"
#include "text/unicode.h"
#include "text/utf8.h"
#include "text/words.h"

enum { MOST_INCLUDES = 64, LONGEST_DIGRAPH = 2 };

const char *const ACTION_KEYWORDS[] = {"", "keep", "delete", "separator"};

static bool parse_lines(TableParser *parser);

/* Whether the token just decoded is "a-z", with a hyphen that is no escape. */
static bool is_range(const Characters *letters, Span token) {
    return letters->count == 3 && token.data[letters->items[1].source] == '-';
}

static bool add_range(TableParser *parser, Class *class, uint32_t first, uint32_t last) {
    if (first > last) {
        return fail_line(&parser->lines, "the range U+%04X-U+%04X runs backwards; swap its ends",
                         (unsigned)first, (unsigned)last);
    }
    return ARRAY_PUSH(class->ranges, (Range){first, last}) || fail_memory(parser->lines.error);
}

/* Each character of a token is a member. So a user's file may not have ranges that run together,
   nor letters that look like one member, which up to `longest` of them do. */
static bool decode_members(TableParser *parser, Span token, size_t longest) {
    const Characters *letters = &parser->build->letters;
    size_t count = 0;
    bool ranges = false;
    if (!decode_token(parser, token)) {
        return false;
    }
    for (size_t i = 0; i < letters->count; i++) {
        const Character *item = &letters->items[i];
        count += is_letter(item->value);
        ranges |= letters->count > 3 && i && i + 1 < letters->count &&
                  token.data[item->source] == '-' && !is_punctuation_or_symbol(item[-1].value) &&
                  !is_punctuation_or_symbol(item[1].value);
    }
    bool is_word = count > 1 && count <= longest && !is_range(letters, token) &&
                   !memchr(token.data, '+', token.size);
    return !parser->lines.source->on_disk || !(ranges || is_word) ||
           fail_line(
               &parser->lines,
               "each character of '%.*s' would count by itself; put spaces between "
               "characters and between ranges, and write a rule for letters that belong together, "
               "as in 'uh -> {nothing} / {edge} _ {edge}'",
               QUOTED(token));
}

/* Adds a token's characters, its range, or the class that it names to a class. */
static bool add_members(TableParser *parser, uint32_t number, Span token) {
    Table *table = parser->build->table;
    const Characters *letters = &parser->build->letters;
    Span name;
    uint32_t part = 0;
    if (token_name(token, &name)) {
        if (!resolve_class(parser, name, &part)) {
            return false;
        }
        class_add_part(&table->classes.items[number], part);
        return true;
    }
    Class *class = &table->classes.items[number];
    bool ok = decode_members(parser, token, LONGEST_DIGRAPH);
    if (ok && is_range(letters, token)) {
        return add_range(parser, class, letters->items[0].value, letters->items[2].value);
    }
    for (size_t i = 0; ok && i < letters->count; i++) {
        ok = add_range(parser, class, letters->items[i].value, letters->items[i].value);
    }
    return ok;
}

static bool is_class_name(Span name) {
    return is_valid_name(name) && name.data[0] >= 'a' && name.data[0] <= 'z' &&
           !span_is(name, "any") && !span_is(name, "edge") && !span_is(name, "space") &&
           !span_is(name, "nothing");
}

static bool parse_class(TableParser *parser) {
    const KeywordLines *lines = &parser->lines;
    Span rest = lines->value;
    Span name = {0};
    Span sign = {0};
    if (!next_token(&rest, &name) || !next_token(&rest, &sign) || !is_class_name(name) ||
        !(span_is(sign, "=") || span_is(sign, "+="))) {
        return fail_line(lines, "a class is written 'class vowel = a e i', and its name starts "
                                "with a small letter and is not any, edge, space or nothing");
    }
    bool extends = span_is(sign, "+=");
    if (!extends && find_class(parser->build->table, name)) {
        return fail_line(lines, "the class {%.*s} exists already; add to it with +=", QUOTED(name));
    }
    uint32_t number = 0;
    bool ok = extends ? resolve_class(parser, name, &number)
                      : add_class(parser, &(Class){.name = name}, &number);
    for (Span token; ok && next_token(&rest, &token);) {
        ok = add_members(parser, number, token);
    }
    return ok && (ARRAY_PUSH(parser->build->table->class_lines, lines->line) ||
                  fail_memory(lines->error));
}

static bool add_action(TableParser *parser, Action action, Item item) {
    Rule rule = {.action = action};
    return keep_pattern(parser, &item, 1, &rule.match) && add_rule(parser, rule);
}

/* A character named on its own gets a rule of its own, which outranks those for classes. */
static bool parse_list(TableParser *parser, Action action) {
    const Characters *letters = &parser->build->letters;
    Span rest = parser->lines.value;
    uint32_t class = MOST_CLASSES;
    bool ok = rest.size || fail_line(&parser->lines, "list some characters after '%.*s'",
                                     QUOTED(parser->lines.keyword));
    for (Span token, name; ok && next_token(&rest, &token);) {
        bool named = token_name(token, &name);
        ok = named || decode_members(parser, token, action == ACTION_KEEP ? 0 : SIZE_MAX);
        if (ok && (named || is_range(letters, token))) {
            ok =
                (class < MOST_CLASSES || (add_class(parser, &(Class){.name = {"", 0}}, &class) &&
                                          add_action(parser, action, (Item){ITEM_CLASS, class}))) &&
                add_members(parser, class, token);
            continue;
        }
        for (size_t i = 0; ok && i < letters->count; i++) {
            ok = add_action(parser, action, (Item){ITEM_CHARACTER, letters->items[i].value});
        }
    }
    return ok;
}

static bool parse_pass(TableParser *parser) {
    Table *table = parser->build->table;
    Span name = parser->lines.value;
    if (!is_valid_name(name)) {
        return fail_line(&parser->lines, "a pass needs a name of one word, as in 'pass letters'");
    }
    for (parser->pass = 0; parser->pass < table->pass_count; parser->pass++) {
        if (span_equal(table->passes[parser->pass].name, name)) {
            return true;
        }
    }
    if (table->pass_count == MOST_PASSES) {
        return fail_line(&parser->lines, "a table may have %d passes; join some", MOST_PASSES);
    }
    table->passes[table->pass_count++].name = name;
    return true;
}

static bool parse_unmapped(TableParser *parser) {
    const Characters *letters = &parser->build->letters;
    Span rest = parser->lines.value;
    Span word = {0};
    Span token = {0};
    UnmappedPolicy policy = {true, 0};
    next_token(&rest, &word);
    bool valid = span_is(word, "keep") || span_is(word, "space");
    policy.replacement = span_is(word, "space") ? ' ' : 0;
    if (span_is(word, "replace") && next_token(&rest, &token)) {
        if (!decode_token(parser, token)) {
            return false;
        }
        valid = letters->count == 1 && !is_white_space(letters->items[0].value);
        policy.replacement = valid ? letters->items[0].value : 0;
    }
    if (parser->says_unmapped && parser->lines.source->on_disk &&
        policy.replacement != parser->build->table->unmapped.replacement) {
        return fail_line(&parser->lines, "an earlier 'unmapped' line says otherwise; remove one");
    }
    parser->says_unmapped = true;
    parser->build->table->unmapped = policy;
    return (valid && !next_token(&rest, &token)) ||
           fail_line(&parser->lines,
                     "write 'unmapped keep', 'unmapped space' or 'unmapped replace U+FFFD'");
}

static bool parse_include(TableParser *parser) {
    Build *build = parser->build;
    const KeywordLines *lines = &parser->lines;
    if (parser->layer) {
        return fail_line(lines, "an include must come before the file's own rules; move it up");
    }
    if (++build->files > MOST_INCLUDES) {
        return fail_line(lines, "a table may have %d includes; join some", MOST_INCLUDES);
    }
    const char *reference = arena_copy(&build->table->arena, lines->value);
    if (!reference) {
        return fail_memory(lines->error);
    }
    const LoadedFile *source = loader_follow(build->loader, FILE_TABLE, reference, lines->source,
                                             lines->number, lines->error);
    for (const TableParser *above = parser; source && above; above = above->includer) {
        if (span_equal(above->lines.source->content, source->content)) {
            return fail_line(lines, "including %s makes a circle; remove this line", reference);
        }
    }
    UnmappedPolicy own = build->table->unmapped;
    if (!source ||
        !parse_lines(&(TableParser){build, parser, lines_start(source, lines->error), .pass = 0})) {
        return false;
    }
    if (own.stated) {
        build->table->unmapped = own;
    }
    parser->pass = size_max(build->table->pass_count, 1) - 1;
    return true;
}

static bool has_arrow(Span line) {
    for (Span token; next_token(&line, &token);) {
        if (span_is(token, "->")) {
            return true;
        }
    }
    return false;
}

static bool is_rule_line(const KeywordLines *lines) {
    /* After these, an arrow may be part of the line's own text or characters. */
    static const char *const free_form[] = {"description", "source", "example",   "class",
                                            "keep",        "delete", "separator", "numbers"};
    bool is_free_form = false;
    for (size_t i = 0; i < COUNT_OF(free_form); i++) {
        is_free_form |= span_is(lines->keyword, free_form[i]);
    }
    bool is_phrase = span_starts_with(lines->value, "{space}") && !lines_at_heading(lines);
    return span_starts_with(lines->value, "-> ") ||
           ((!is_free_form || is_phrase) && has_arrow(lines->line));
}

static bool parse_line(TableParser *parser) {
    static const struct {
        const char *keyword;
        bool (*parse)(TableParser *parser);
    } directives[] = {{"include", parse_include}, {"class", parse_class},
                      {"pass", parse_pass},       {"unmapped", parse_unmapped},
                      {"example", parse_example}, {"numbers", parse_numbers}};
    KeywordLines *lines = &parser->lines;
    if (is_rule_line(lines)) {
        return parse_rule(parser);
    }
    if (lines->source->on_disk && span_starts_with(lines->value, "{space}") &&
        has_arrow(lines->value)) {
        return fail_line(lines,
                         "this would be read as a '%.*s' line; for a rule, write its first "
                         "letter as U+%04X and then a space",
                         QUOTED(lines->keyword), (unsigned)lines->keyword.data[0]);
    }
    if (lines_at_heading(lines)) {
        return lines_read_heading(lines);
    }
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (span_is(lines->keyword, directives[i].keyword)) {
            return directives[i].parse(parser);
        }
    }
    for (size_t action = ACTION_KEEP; action < ACTION_COUNT; action++) {
        if (span_is(lines->keyword, ACTION_KEYWORDS[action])) {
            return parse_list(parser, (Action)action);
        }
    }
    Span rest = lines->line;
    Span token;
    return !next_token(&rest, &token) ||
           fail_line(lines,
                     "'%.*s' is not understood; write a rule as 'a -> b', with spaces around the "
                     "arrow, or start the line with format, name, version, description, source, "
                     "include, class, pass, keep, delete, separator, unmapped, numbers or example",
                     QUOTED(lines->line));
}

static bool parse_lines(TableParser *parser) {
    Table *table = parser->build->table;
    parser->pass = size_max(table->pass_count, 1) - 1;
    while (lines_next(&parser->lines)) {
        if (!parse_line(parser)) {
            return false;
        }
    }
    return lines_finish(&parser->lines, parser->build->loader);
}

/* The tables of release 1.0.0 see a composed letter whole. Later tables and users' own do not, yet
   all have format 1 and none may change, so only a list can tell them apart. */
static bool sees_letters_whole(const Table *table) {
    Span rest = embedded_find("tables/whole-letters.txt");
    for (Span line; table->is_shipped && span_next(&rest, '\n', &line);) {
        if (span_is(span_trim(line), table->heading.id)) {
            return true;
        }
    }
    return false;
}

Table *table_load(Loader *loader, const LoadedFile *source, Error *error) {
    Table *table = calloc(1, sizeof *table);
    Build build = {.table = table, .loader = loader};
    TableParser parser = {.build = &build, .lines = lines_start(source, error)};
    bool ok = (table || fail_memory(error)) && parse_lines(&parser) &&
              finish_numbers(&build, error) && table_compile(table, error);
    buffer_free(&build.number_rules);
    normaliser_free(&build.normaliser);
    free(build.letters.items);
    if (!ok) {
        table_free(table);
        return NULL;
    }
    table->source = source;
    table->heading = parser.lines.heading;
    table->is_shipped = loader_is_shipped(source, table->heading.id);
    table->opens_composed = !sees_letters_whole(table);
    return table;
}

void table_free(Table *table) {
    if (!table) {
        return;
    }
    for (size_t i = 0; i < table->classes.count; i++) {
        free(table->classes.items[i].ranges.items);
    }
    free(table->classes.items);
    free(table->class_lines.items);
    free(table->number_lines.items);
    free(table->rules.items);
    free(table->nodes.items);
    key_index_free(&table->trie);
    key_index_free(&table->named);
    free(table->examples.items);
    spellout_free(&table->spellout);
    arena_free(&table->arena);
    free(table);
}
