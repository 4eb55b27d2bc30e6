/* What a table, profile or model does, as lines that `tables diff` compares. */
#include "profile/opened.h"

#include "base/file.h"
#include "profile/steps.h"
#include "text/unicode.h"
#include "text/words.h"

typedef struct {
    Strings *lines;
    Buffer line;
} Description;

static void end_line(Description *description) {
    Buffer *line = &description->line;
    line->failed |= !strings_add(description->lines, span_trim(buffer_span(line)));
    buffer_clear(line);
}

/* Appends the words of `text` with single spaces. */
static void add_words(Buffer *line, Span text) {
    for (Span word; next_word(&text, &word);) {
        buffer_format(line, "%.*s ", SPAN_ARGS(word));
    }
}

static void describe_rule(Description *description, const Table *table, const Rule *rule) {
    static const char *const actions[] = {"", "keep", "delete", "separator"};
    Buffer *line = &description->line;
    if (table->pass_count > 1) {
        buffer_format(line, "pass %.*s: ", SPAN_ARGS(table->passes[rule->pass].name));
    }
    if (rule->action == ACTION_REWRITE || rule->match.items[0].kind != ITEM_CHARACTER) {
        add_words(line, rule->text);
    } else {
        uint32_t value = rule->match.items[0].value;
        buffer_format(line, "%s %s %s", actions[rule->action], codepoint_label(value).text,
                      character_text(value).text);
    }
    end_line(description);
}

static int compare_places(const void *first, const void *second) {
    const Rule *a = first;
    const Rule *b = second;
    size_t keys[][2] = {
        {a->pass, b->pass}, {a->layer, b->layer}, {a->line, b->line}, {a->number, b->number}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

static void describe_table(Description *description, const Table *table) {
    Buffer *line = &description->line;
    uint32_t replacement = table->unmapped.replacement;
    buffer_format(line, "unmapped %s%s",
                  !replacement         ? "keep"
                  : replacement == ' ' ? "space"
                                       : "replace ",
                  replacement > ' ' ? codepoint_label(replacement).text : "");
    end_line(description);
    for (size_t i = 0; i < table->class_lines.count; i++) {
        add_words(line, table->class_lines.items[i]);
        end_line(description);
    }
    for (size_t i = 0; i < table->number_lines.count; i++) {
        add_words(line, table->number_lines.items[i]);
        end_line(description);
    }
    Rule *rules = array_new(table->rules.count, sizeof *rules);
    line->failed |= !rules;
    for (size_t i = 0; rules && i < table->rules.count; i++) {
        rules[i] = table->rules.items[i];
    }
    array_sort(rules, rules ? table->rules.count : 0, sizeof *rules, compare_places);
    for (size_t i = 0; rules && i < table->rules.count; i++) {
        describe_rule(description, table, &rules[i]);
    }
    free(rules);
}

static void describe_steps(Description *description, const char *kind, const char *name,
                           const Steps *steps) {
    buffer_format(&description->line, "%s%s: ", kind, name);
    for (size_t i = 0; i < steps->count; i++) {
        buffer_format(&description->line, "%s%s", i ? ", " : "", steps->items[i].name);
    }
    end_line(description);
}

static void describe_fallbacks(Description *description, const Profile *profile, const char *side,
                               const Fallbacks *fallbacks) {
    for (size_t i = 0; i < fallbacks->count; i++) {
        buffer_format(&description->line, "fallback for the %s: %s", side,
                      profile->tables.items[fallbacks->items[i]]->heading.label);
        end_line(description);
    }
}

/* Its files come last, with their hashes, so that a changed table shows under an unchanged name. */
static void describe_profile(Description *description, const Profile *profile) {
    describe_steps(description, "reference", "", &profile->reference);
    for (size_t i = 0; i < profile->info.stage_count; i++) {
        describe_steps(description, "stage ", profile->info.stage_names[i], &profile->stages[i]);
    }
    describe_steps(description, "readings", "", &profile->readings);
    if (profile->info.says_numbers) {
        buffer_format(&description->line, "numbers: %s",
                      profile->tables.items[profile->numbers]->heading.label);
        end_line(description);
    }
    if (profile->info.literal || profile->info.markup.name) {
        buffer_format(&description->line, "markup: %s",
                      profile->info.literal ? NO_MARKUP : profile->info.markup.name);
        end_line(description);
    }
    if (profile->info.angles_are_letters) {
        buffer_add_text(&description->line, "angle brackets are letters");
        end_line(description);
    }
    describe_steps(description, "learning", "", &profile->learning);
    describe_fallbacks(description, profile, "reference", &profile->reference_fallbacks);
    describe_fallbacks(description, profile, "hypothesis", &profile->hypothesis_fallbacks);
    for (size_t i = 1; i < profile->loader.used.count; i++) {
        const LoadedFile *source = profile->loader.used.items[i];
        buffer_format(&description->line, "file %.*s, SHA-256 %.12s",
                      SPAN_ARGS(path_name(span_of(source->place))), digest_of(source->content).hex);
        end_line(description);
    }
}

static void describe_model(Description *description, const Model *model) {
    KeywordLines lines = lines_start(model->source, NULL);
    Span choice = {0};
    while (lines_next(&lines)) {
        if (span_is(lines.keyword, "choice")) {
            choice = lines.line;
        } else if (!lines_at_heading(&lines) && !lines_at_seen(&lines)) {
            add_words(&description->line,
                      memchr(lines.keyword.data, '_', lines.keyword.size) ? choice : (Span){0});
            add_words(&description->line, lines.line);
            end_line(description);
        }
    }
}

static void describe_conventions(Description *description, const Conventions *conventions) {
    for (size_t i = 0; i < conventions->rules.count; i++) {
        const MarkRule *rule = &conventions->rules.items[i];
        buffer_format(&description->line, "%s %.*s %.*s", MARK_KEYWORDS[rule->kind],
                      SPAN_ARGS(rule->sign), SPAN_ARGS(rule->closer));
        end_line(description);
    }
}

bool opened_describe(const Opened *opened, Strings *lines, Error *error) {
    Description description = {lines, {0}};
    if (opened->profile) {
        describe_profile(&description, opened->profile);
    } else if (opened->table) {
        describe_table(&description, opened->table);
    } else if (opened->conventions) {
        describe_conventions(&description, opened->conventions);
    } else {
        describe_model(&description, opened->model);
    }
    bool ok = buffer_check(&description.line, error);
    buffer_free(&description.line);
    return ok;
}
