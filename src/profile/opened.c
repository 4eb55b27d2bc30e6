/* Opening and checking a file of any kind. */
#include "profile/opened.h"

#include "base/embedded.h"
#include "base/file.h"
#include "profile/check.h"
#include "profile/steps.h"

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
