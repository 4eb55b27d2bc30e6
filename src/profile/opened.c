/* Opening, checking and describing a file of any kind. */
#include "profile/opened.h"

#include "base/embedded.h"
#include "base/file.h"
#include "profile/steps.h"
#include "text/unicode.h"
#include "text/words.h"

static const char LOCK_FILE[] = "tables/released.lock";

static FileKind kind_of(const LoadedFile *source) {
    Span content = span_trim(source->content);
    if (span_starts_with(content, "{") || span_ends_with(span_of(source->place), ".json")) {
        return FILE_PROFILE;
    }
    if (span_ends_with(span_of(source->place), ".markup") || looks_like_conventions(source)) {
        return FILE_MARKUP;
    }
    bool is_model =
        span_ends_with(content, "\nend") || span_ends_with(span_of(source->place), ".model");
    return is_model ? FILE_MODEL : FILE_TABLE;
}

bool opened_open(const char *reference, Opened *opened, Error *error) {
    Shipped shipped;
    bool is_shipped = shipped_find(reference, &shipped);
    if (!is_shipped && !path_exists(reference)) {
        return fail_input(error, NULL, 0,
                          "'%s' is neither a file nor a shipped name; `orthofold tables list` "
                          "gives the names",
                          reference);
    }
    opened->source = loader_fetch(&opened->loader, is_shipped ? shipped.kind : FILE_TABLE,
                                  reference, "opened", error);
    if (!opened->source) {
        return false;
    }
    const Heading *heading = NULL;
    opened->kind = kind_of(opened->source);
    if (opened->kind == FILE_PROFILE) {
        opened->profile = profile_open(reference, NULL, error);
        opened->id = opened->profile ? opened->profile->info.id : NULL;
        opened->label = opened->profile ? opened->profile->info.label : NULL;
        opened->description = span_of(opened->profile ? opened->profile->info.description : NULL);
    } else if (opened->kind == FILE_TABLE) {
        opened->table = table_load(&opened->loader, opened->source, error);
        heading = opened->table ? &opened->table->heading : NULL;
    } else if (opened->kind == FILE_MARKUP) {
        opened->conventions = conventions_open(reference, error);
        heading = opened->conventions ? &opened->conventions->heading : NULL;
    } else {
        opened->model = model_load(&opened->loader, opened->source, error);
        heading = opened->model ? &opened->model->heading : NULL;
    }
    if (heading) {
        opened->id = heading->id;
        opened->label = heading->label;
        opened->description = heading->description;
    }
    return opened->id != NULL;
}

void opened_free(Opened *opened) {
    profile_free(opened->profile);
    table_free(opened->table);
    model_free(opened->model);
    conventions_free(opened->conventions);
    loader_free(&opened->loader);
}

/* The lock file has the lines of sha256sum. */
static bool check_lock(const Opened *opened, Error *error) {
    const LoadedFile *source = opened->source;
    Span path = span_of(source->place);
    Digest digest = digest_of(source->content);
    if (!span_is(path_stem(path), opened->id)) {
        return fail_input(error, source->place, 0, "it calls itself %s; name the file so",
                          opened->id);
    }
    Span rest = embedded_find(LOCK_FILE);
    for (Span line; span_next(&rest, '\n', &line);) {
        if (line.size > sizeof digest.hex &&
            span_equal(span_trim(span_slice(line, sizeof digest.hex, line.size)),
                       path_name(path))) {
            return span_starts_with(line, digest.hex) ||
                   fail_input(error, source->place, 0,
                              "it differs from its hash in %s; a released version never changes, "
                              "so restore it and put the change in a new version",
                              LOCK_FILE);
        }
    }
    return fail_input(error, source->place, 0, "it is not in %s; run `make lock-tables`",
                      LOCK_FILE);
}

bool opened_check(const Opened *opened, size_t *passed, Error *error) {
    return (!opened->profile || profile_check(opened->profile, passed, error)) &&
           (!opened->table || table_check(opened->table, passed, error)) &&
           (!opened->conventions || conventions_check(opened->conventions, passed, error)) &&
           (opened->source->on_disk || check_lock(opened, error));
}

typedef struct {
    Strings *lines;
    Buffer line;
} Description;

static void end_line(Description *description) {
    Buffer *line = &description->line;
    line->failed |= !strings_add(description->lines, span_trim(buffer_span(line)));
    buffer_clear(line);
}

/* Adds a line of `start` and the words of `text`, with single spaces. */
static void add_line(Description *description, const char *start, Span text) {
    buffer_add_text(&description->line, start);
    join_words(text, &description->line);
    end_line(description);
}

static void describe_rule(Description *description, const Table *table, const Rule *rule) {
    Buffer *line = &description->line;
    if (table->pass_count > 1) {
        buffer_format(line, "pass %.*s: ", SPAN_ARGS(table->passes[rule->pass].name));
    }
    if (rule->action == ACTION_REWRITE || rule->match.items[0].kind != ITEM_CHARACTER) {
        join_words(rule->text, line);
    } else {
        uint32_t value = rule->match.items[0].value;
        buffer_format(line, "%s %s %s", ACTION_KEYWORDS[rule->action], codepoint_label(value).text,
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
        add_line(description, "", table->class_lines.items[i]);
    }
    for (size_t i = 0; i < table->number_lines.count; i++) {
        add_line(description, "", table->number_lines.items[i]);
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
        add_line(description,
                 "numbers: ", span_of(profile->tables.items[profile->numbers]->heading.label));
    }
    if (profile->info.literal || profile->info.markup.name) {
        add_line(description, "markup: ",
                 span_of(profile->info.literal ? NO_MARKUP : profile->info.markup.name));
    }
    if (profile->info.angles_are_letters) {
        add_line(description, "angle brackets are letters", (Span){0});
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
            bool is_weight = memchr(lines.keyword.data, '_', lines.keyword.size) != NULL;
            join_words(is_weight ? choice : (Span){0}, &description->line);
            add_line(description, " ", lines.line);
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
