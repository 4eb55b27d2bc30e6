/* Listing missing and extra segments, and unmapped characters. */
#include "api/input.h"

#include "text/utf8.h"

enum { LISTED_IDS = 10, ID_LENGTH = 80 };

typedef struct {
    Buffer text;
    size_t count;
} ListedIds;

static void list_id(ListedIds *list, Span id) {
    if (list->count++ < LISTED_IDS) {
        buffer_format(&list->text, "%s%.*s", list->count > 1 ? ", " : "",
                      SPAN_ARGS(utf8_head(id, ID_LENGTH)));
    }
}

/* Reports and frees the list. `what` follows "N segments". */
static bool report(Call *call, const System *system, ListedIds *list, const char *what,
                   const char *consequence) {
    if (list->count > LISTED_IDS) {
        buffer_format(&list->text, " and %zu more", list->count - LISTED_IDS);
    }
    bool ok = buffer_check(&list->text, call->error);
    if (ok && list->count && call->settings.strict) {
        ok = fail_input(call->error, system->corpus.name, 0,
                        "%zu segment%s %s, which --strict refuses: %s", list->count,
                        plural(list->count), what, buffer_text(&list->text));
    } else if (ok && list->count) {
        warn_about(&call->listener, system->corpus.name, buffer_text(&list->text),
                   "%zu segment%s %s, %s", list->count, plural(list->count), what, consequence);
    }
    buffer_free(&list->text);
    return ok;
}

static bool has_learned_text(const Corpus *reference, const System *system) {
    bool found = false;
    for (size_t row = 0; reference->left_out && row < reference->segments.count; row++) {
        found |= reference->left_out[row] == LEFT_OUT_LEARNED && system->join.texts[row].size;
    }
    return found;
}

/* `if_missing` is NULL when the transcript need not cover every segment. */
static bool check_system(Call *call, const Scoring *scoring, const System *system,
                         const char *if_missing) {
    ListedIds missing = {0};
    ListedIds extra = {0};
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        if (!system_text(scoring, system, segment).data) {
            list_id(&missing, reference_id(&scoring->reference, segment));
        }
    }
    if (!if_missing) {
        buffer_free(&missing.text);
        if (missing.count == scoring->reference.count) {
            return fail_input(call->error, system->corpus.name, 0,
                              "the control has none of the segments that are scored%s",
                              has_learned_text(&scoring->reference.corpus, system)
                                  ? "; the profile was learned from them, so draw another sheet "
                                    "with `orthofold sample` and this --profile"
                                  : "");
        }
    } else if (!report(call, system, &missing, "of the reference missing", if_missing)) {
        return false;
    }
    for (size_t i = 0; i < system->join.extra.count; i++) {
        list_id(&extra, segment_id(&system->join.extra.items[i]));
    }
    return report(call, system, &extra, "not in the reference", "left out as extra");
}

bool check_coverage(Call *call, const Scoring *scoring) {
    bool ok = !scoring->control || check_system(call, scoring, scoring->control, NULL);
    for (size_t i = 0; ok && i < scoring->systems.count; i++) {
        ok = check_system(call, scoring, &scoring->systems.items[i], "scored as empty");
    }
    for (size_t i = 0; ok && i < scoring->others.count; i++) {
        ok = check_system(call, scoring, &scoring->others.items[i],
                          "left out of this transcriber's scores");
    }
    return ok;
}

bool warn_of_losses(Call *call, const Scoring *scoring) {
    const Reference *reference = &scoring->reference;
    Buffer losses = {0};
    if (reference->unmapped.total && !reference->frozen) {
        describe_reference_losses(call, reference, &losses);
        warn(&call->listener, "%s: %s", reference->corpus.name, buffer_text(&losses));
    }
    for (size_t i = 0; i < scoring->systems.count; i++) {
        const System *system = &scoring->systems.items[i];
        if (system->unmapped.total) {
            warn_about(&call->listener, system->corpus.name, NULL,
                       "%s unmapped character%s; `orthofold audit` shows them and their cost",
                       as_count(system->unmapped.total).text, plural(system->unmapped.total));
        }
    }
    bool ok = buffer_check(&losses, call->error);
    buffer_free(&losses);
    return ok;
}

bool check_max_unmapped(Call *call, const UnmappedLog *log, const char *name) {
    uint64_t limit = call->settings.max_unmapped;
    return log->total <= limit ||
           fail_with(call->error, STATUS_THRESHOLD, NULL, 0,
                     "%s has %s unmapped character%s, which exceeds --max-unmapped %llu", name,
                     as_count(log->total).text, plural(log->total), (unsigned long long)limit);
}
