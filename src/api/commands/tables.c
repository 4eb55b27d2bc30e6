/* The command `tables`: listing, showing, checking and comparing tables, profiles and models. */
#include "api/call.h"
#include "base/dictionary.h"
#include "profile/opened.h"

typedef bool Visit(Call *call, const Opened *opened, cJSON *entry, Document *document);

static const char *argument_at(const Call *call, size_t index) {
    return call->arguments[index].name;
}

static void describe(Call *call, const Opened *opened, cJSON *entry) {
    json_put_text(&call->json, entry, "id", opened->id);
    json_put_text(&call->json, entry, "kind", file_kind_name(opened->kind));
    json_put_span(&call->json, entry, "description", opened->description);
    json_put_text(&call->json, entry, "sha256", digest_of(opened->source->content).hex);
}

static bool visit_one(Call *call, const char *reference, Visit *visit, cJSON *files,
                      Document *document) {
    Opened opened = {0};
    bool ok = opened_open(reference, &opened, call->error);
    if (ok) {
        cJSON *entry = json_put_object(&call->json, files, NULL);
        describe(call, &opened, entry);
        ok = visit(call, &opened, entry, document);
    }
    opened_free(&opened);
    return ok;
}

/* Visits the files that the arguments name, or else all that are shipped, and shows a table. */
static bool visit_all(Call *call, const char *columns, Visit *visit) {
    size_t count = call->argument_count;
    cJSON *files = json_put_array(&call->json, call->result, "files");
    Document document = {0};
    document_table(&document, columns);
    bool ok = true;
    for (size_t i = 1; ok && i < count; i++) {
        ok = visit_one(call, argument_at(call, i), visit, files, &document);
    }
    for (size_t kind = 0; count == 1 && kind < FILE_KIND_COUNT; kind++) {
        Shipped file;
        for (size_t cursor = 0; ok && shipped_next(&cursor, &file);) {
            char *id = span_copy(file.id);
            ok = (id || fail_memory(call->error)) &&
                 (file.kind != kind || visit_one(call, id, visit, files, &document));
            free(id);
        }
    }
    if (ok) {
        call_show(call, &document);
    }
    document_free(&document);
    return ok;
}

static bool list_one(Call *call, const Opened *opened, cJSON *entry, Document *document) {
    if (opened->profile) {
        const ProfileInfo *info = profile_info(opened->profile);
        cJSON *stages = json_put_array(&call->json, entry, "stages");
        for (size_t i = 0; i < info->stage_count; i++) {
            json_put_text(&call->json, stages, NULL, info->stage_names[i]);
        }
    }
    document_text_cell(document, opened->label);
    document_text_cell(document, file_kind_name(opened->kind));
    document_cell(document, "%.*s", SPAN_ARGS(opened->description));
    return true;
}

static bool check_one(Call *call, const Opened *opened, cJSON *entry, Document *document) {
    size_t passed = 0;
    if (!opened_check(opened, &passed, call->error)) {
        return false;
    }
    json_put_count(&call->json, entry, "examples", passed);
    document_text_cell(document, opened->label);
    document_text_cell(document, file_kind_name(opened->kind));
    document_count_cell(document, passed);
    document_text_cell(document, "ok");
    return true;
}

/* Prints the file as it is, so that it can be saved and edited. */
static bool show(Call *call) {
    Opened opened = {0};
    bool ok = opened_open(argument_at(call, 1), &opened, call->error);
    if (ok) {
        describe(call, &opened, call->result);
        json_put_span(&call->json, call->result, "content", opened.source->content);
        buffer_add(&call->output.buffer, call->text_wanted ? opened.source->content : (Span){0});
    }
    opened_free(&opened);
    return ok;
}

typedef struct {
    Opened opened;
    Strings lines;
    Dictionary distinct;
} Compared;

static bool open_compared(const char *reference, Compared *side, Error *error) {
    bool ok = opened_open(reference, &side->opened, error) &&
              opened_describe(&side->opened, &side->lines, error);
    for (size_t i = 0; ok && i < side->lines.count; i++) {
        ok = dictionary_add(&side->distinct, span_of(side->lines.items[i])) != NOT_FOUND ||
             fail_memory(error);
    }
    return ok;
}

/* Reports the lines that only `side` has, and returns their number. */
static size_t report_only(Call *call, const Compared *side, const Compared *other, bool added,
                          Document *document) {
    cJSON *list = json_put_array(&call->json, call->result, added ? "added" : "removed");
    size_t count = 0;
    for (size_t i = 0; i < side->distinct.keys.count; i++) {
        Span line = side->distinct.keys.items[i];
        if (dictionary_find(&other->distinct, line) == NOT_FOUND) {
            json_put_span(&call->json, list, NULL, line);
            document_verbatim(document, "%c %.*s", added ? '+' : '-', SPAN_ARGS(line));
            count++;
        }
    }
    return count;
}

/* Whether the lines that both have stand in another order, which can change what fires first. */
static bool is_reordered(const Compared *a, const Compared *b) {
    uint32_t previous = 0;
    for (size_t i = 0; i < a->distinct.keys.count; i++) {
        uint32_t place = dictionary_find(&b->distinct, a->distinct.keys.items[i]);
        if (place < previous) {
            return true;
        }
        previous = place == NOT_FOUND ? previous : place;
    }
    return false;
}

static void report_difference(Call *call, const Compared *a, const Compared *b) {
    Document document = {0};
    json_put_text(&call->json, call->result, "a", a->opened.id);
    json_put_text(&call->json, call->result, "b", b->opened.id);
    size_t removed = report_only(call, a, b, false, &document);
    size_t added = report_only(call, b, a, true, &document);
    bool reordered = a->opened.kind == FILE_TABLE && is_reordered(a, b);
    json_put_bool(&call->json, call->result, "reordered", reordered);
    document_paragraph(&document, "From %s to %s: %zu removed, %zu added%s.", a->opened.label,
                       b->opened.label, removed, added,
                       reordered ? ", and the rest in another order" : "");
    call_show(call, &document);
}

static bool diff(Call *call) {
    Compared sides[2] = {0};
    bool ok = open_compared(argument_at(call, 1), &sides[0], call->error) &&
              open_compared(argument_at(call, 2), &sides[1], call->error) &&
              (sides[0].opened.kind == sides[1].opened.kind ||
               fail_usage(call->error, "%s is a %s and %s a %s; compare two of one kind",
                          sides[0].opened.id, file_kind_name(sides[0].opened.kind),
                          sides[1].opened.id, file_kind_name(sides[1].opened.kind)));
    if (ok) {
        report_difference(call, &sides[0], &sides[1]);
    }
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        opened_free(&sides[i].opened);
        strings_free(&sides[i].lines);
        dictionary_free(&sides[i].distinct);
    }
    return ok;
}

static bool run_tables(Call *call) {
    size_t count = call->argument_count;
    for (size_t i = 0; i < count; i++) {
        if (call->arguments[i].kind != ARGUMENT_TEXT) {
            return fail_usage(call->error, "tables takes names and paths, not bytes or segments");
        }
    }
    Span action = span_of(count ? argument_at(call, 0) : NULL);
    if (span_is(action, "list")) {
        return call_expect_arguments(call, 1, 1, "tables list") &&
               visit_all(call, "Name|Kind|Description", list_one);
    }
    if (span_is(action, "check")) {
        return visit_all(call, "Name|Kind|>Examples|Result", check_one);
    }
    if (span_is(action, "show")) {
        return call_expect_arguments(call, 2, 2, "tables show NAME") && show(call);
    }
    if (span_is(action, "diff")) {
        return call_expect_arguments(call, 3, 3, "tables diff NAME NAME") && diff(call);
    }
    return fail_usage(call->error,
                      "use: orthofold tables list | show NAME | check [NAME...] | diff NAME NAME");
}

of_status of_tables(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_TABLES, run_tables, options, json, error);
}
