/* Setting two results folders side by side, as JSON. A figure is {"before", "after", "change"}. */
#include "results/changes.h"

#include "report/text/summary.h"

#include <math.h>

static const char *const SIDES[] = {"before", "after"};

/* What is one thing in both folders; either may be NULL. */
typedef struct {
    const cJSON *side[2];
} Pair;

static Pair pair_get(Pair pair, const char *key) {
    return (Pair){{json_get(pair.side[0], key), json_get(pair.side[1], key)}};
}

static void put_figures(JsonBuilder *json, cJSON *parent, const char *key, double before,
                        double after) {
    cJSON *object = json_put_object(json, parent, key);
    json_put_number(json, object, "before", before);
    json_put_number(json, object, "after", after);
    json_put_number(json, object, "change", after - before);
}

static void put_figure(JsonBuilder *json, cJSON *parent, Pair pair, const char *key) {
    put_figures(json, parent, key, json_number(pair.side[0], key), json_number(pair.side[1], key));
}

static void put_texts(JsonBuilder *json, cJSON *parent, Pair pair, const char *key) {
    cJSON *object = json_put_object(json, parent, key);
    for (size_t i = 0; i < 2; i++) {
        json_put_text(json, object, SIDES[i], cJSON_GetStringValue(json_get(pair.side[i], key)));
    }
}

typedef void PairVisitor(JsonBuilder *json, cJSON *list, Pair pair, const char *name);

/* Pairs the items of two arrays by `key`, and visits those on one side only too. */
static void for_each_pair(JsonBuilder *json, cJSON *list, Pair arrays, const char *key,
                          PairVisitor *visit) {
    JSON_EACH(item, arrays.side[0]) {
        const char *name = json_text(item, key);
        visit(json, list, (Pair){{item, find_item(arrays.side[1], key, span_of(name))}}, name);
    }
    JSON_EACH(item, arrays.side[1]) {
        if (!find_item(arrays.side[0], key, span_of(json_text(item, key)))) {
            visit(json, list, (Pair){{NULL, item}}, json_text(item, key));
        }
    }
}

static void put_table(JsonBuilder *json, cJSON *list, Pair pair, const char *name) {
    if (strcmp(json_text(pair.side[0], "sha256"), json_text(pair.side[1], "sha256")) != 0) {
        cJSON *item = json_put_object(json, list, NULL);
        json_put_text(json, item, "name", name);
        json_put_text(json, item, "status",
                      !pair.side[0]   ? "added"
                      : !pair.side[1] ? "removed"
                                      : "changed");
        put_texts(json, item, pair, "sha256");
    }
}

static void put_character(JsonBuilder *json, cJSON *list, Pair pair, const char *codepoint) {
    double before = (double)json_count(pair.side[0], "count");
    double after = (double)json_count(pair.side[1], "count");
    if (before != after) {
        cJSON *item = json_put_object(json, list, NULL);
        json_put_text(json, item, "codepoint", codepoint);
        json_put_text(json, item, "name", json_text(pair.side[!pair.side[0]], "name"));
        put_figures(json, item, "count", before, after);
    }
}

static void put_unmapped(JsonBuilder *json, cJSON *parent, Pair owners) {
    Pair logs = pair_get(owners, "unmapped");
    cJSON *object = json_put_object(json, parent, "unmapped");
    put_figure(json, object, logs, "total");
    for_each_pair(json, json_put_array(json, object, "chars"), pair_get(logs, "chars"), "codepoint",
                  put_character);
}

static void put_counts(JsonBuilder *json, cJSON *parent, Pair stages) {
    static const char *const UNITS[] = {"words", "chars"};
    static const char *const FIELDS[] = {"n", "hits", "sub", "del", "ins", "errors", "rate"};
    for (size_t unit = 0; unit < COUNT_OF(UNITS); unit++) {
        cJSON *object = json_put_object(json, parent, UNITS[unit]);
        for (size_t field = 0; field < COUNT_OF(FIELDS); field++) {
            put_figure(json, object, pair_get(stages, UNITS[unit]), FIELDS[field]);
        }
    }
}

static void put_stage(JsonBuilder *json, cJSON *list, Pair stages, const char *name) {
    cJSON *item = json_put_object(json, list, NULL);
    json_put_text(json, item, "name", name);
    put_counts(json, item, stages);
}

/* A segment's headline row in each folder; the counts are NaN where it has none. */
typedef struct {
    Span id, ref[2], hyp[2];
    double words[2], errors[2], char_errors[2];
    size_t order;
} Move;

typedef struct {
    Dictionary ids;
    ARRAY(Move) moves;
    StoredTable tables[2];
} Moves;

static bool read_moves(const StoredResults *stored, const cJSON *system, size_t side, Moves *moves,
                       Error *error) {
    StoredTable *table = &moves->tables[side];
    bool ok = stored_results_table(stored, SEGMENTS_FILE, table, error);
    while (ok && stored_table_has_row(table) && (ok = stored_table_next(table, error))) {
        if (!span_is(stored_text(table, "system"), json_text(system, "name")) ||
            !span_is(stored_text(table, "stage"), json_text(headline_of(system), "name"))) {
            continue;
        }
        Move fresh = {.id = stored_text(table, "id"),
                      .words = {NAN, NAN},
                      .errors = {NAN, NAN},
                      .char_errors = {NAN, NAN},
                      .order = moves->moves.count};
        uint32_t number = dictionary_add(&moves->ids, fresh.id);
        if (number == NOT_FOUND ||
            (number >= moves->moves.count && !ARRAY_PUSH(moves->moves, fresh))) {
            return fail_memory(error);
        }
        Move *move = &moves->moves.items[number];
        move->ref[side] = stored_text(table, "ref");
        move->hyp[side] = stored_text(table, "hyp");
        move->words[side] = stored_number(table, "words");
        move->errors[side] = stored_number(table, "word_sub") + stored_number(table, "word_del") +
                             stored_number(table, "word_ins");
        move->char_errors[side] = stored_number(table, "char_sub") +
                                  stored_number(table, "char_del") +
                                  stored_number(table, "char_ins");
    }
    return ok;
}

static double distance(const Move *move) {
    return fabs(fmax(move->errors[1], 0) - fmax(move->errors[0], 0));
}

static int furthest_first(const void *first, const void *second) {
    const Move *a = first;
    const Move *b = second;
    if (distance(a) != distance(b)) {
        return distance(a) > distance(b) ? -1 : 1;
    }
    return a->order < b->order ? -1 : 1;
}

static void put_spans(JsonBuilder *json, cJSON *parent, const char *key, const Span spans[2]) {
    cJSON *object = json_put_object(json, parent, key);
    for (size_t i = 0; i < 2; i++) {
        if (spans[i].data) {
            json_put_span(json, object, SIDES[i], spans[i]);
        } else {
            json_put_null(json, object, SIDES[i]);
        }
    }
}

static void put_moves(JsonBuilder *json, cJSON *parent, Moves *moves) {
    size_t better = 0;
    size_t worse = 0;
    array_sort(moves->moves.items, moves->moves.count, sizeof(Move), furthest_first);
    cJSON *list = json_put_array(json, parent, "moved");
    for (size_t i = 0; i < moves->moves.count; i++) {
        const Move *move = &moves->moves.items[i];
        better += move->errors[1] < move->errors[0];
        worse += move->errors[1] > move->errors[0];
        if (move->words[0] != move->words[1] || move->errors[0] != move->errors[1] ||
            move->char_errors[0] != move->char_errors[1]) {
            cJSON *item = json_put_object(json, list, NULL);
            json_put_span(json, item, "id", move->id);
            put_figures(json, item, "words", move->words[0], move->words[1]);
            put_figures(json, item, "errors", move->errors[0], move->errors[1]);
            put_figures(json, item, "char_errors", move->char_errors[0], move->char_errors[1]);
            put_spans(json, item, "ref", move->ref);
            put_spans(json, item, "hyp", move->hyp);
        }
    }
    json_put_count(json, parent, "better", better);
    json_put_count(json, parent, "worse", worse);
}

static bool put_system(const StoredResults folders[2], Pair systems, JsonBuilder *json, cJSON *list,
                       Error *error) {
    cJSON *item = json_put_object(json, list, NULL);
    put_texts(json, item, systems, "name");
    put_counts(json, item, (Pair){{headline_of(systems.side[0]), headline_of(systems.side[1])}});
    for_each_pair(json, json_put_array(json, item, "stages"), pair_get(systems, "stages"), "name",
                  put_stage);
    cJSON *causes = json_put_object(json, item, "attribution");
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        put_figure(json, causes, pair_get(systems, "attribution"), CAUSE_NAMES[cause]);
    }
    put_unmapped(json, item, systems);
    Moves moves = {0};
    bool ok = read_moves(&folders[0], systems.side[0], 0, &moves, error) &&
              read_moves(&folders[1], systems.side[1], 1, &moves, error);
    if (ok) {
        put_moves(json, item, &moves);
    }
    dictionary_free(&moves.ids);
    free(moves.moves.items);
    stored_table_free(&moves.tables[0]);
    stored_table_free(&moves.tables[1]);
    return ok;
}

static void put_unpaired(JsonBuilder *json, cJSON *list, Pair systems, const char *name) {
    if (!systems.side[0] || !systems.side[1]) {
        cJSON *item = json_put_object(json, list, NULL);
        json_put_text(json, item, "name", name);
        json_put_text(json, item, "status", systems.side[0] ? "removed" : "added");
    }
}

/* Systems pair by name; a lone one in each folder pairs whatever its name. */
static bool put_systems(const StoredResults folders[2], Pair arrays, JsonBuilder *json,
                        cJSON *result, Error *error) {
    cJSON *list = json_put_array(json, result, "systems");
    cJSON *unpaired = json_put_array(json, result, "unpaired");
    if (cJSON_GetArraySize(arrays.side[0]) == 1 && cJSON_GetArraySize(arrays.side[1]) == 1) {
        return put_system(folders, (Pair){{json_first(arrays.side[0]), json_first(arrays.side[1])}},
                          json, list, error);
    }
    for_each_pair(json, unpaired, arrays, "name", put_unpaired);
    JSON_EACH(system, arrays.side[0]) {
        Pair systems = {
            {system, find_item(arrays.side[1], "name", span_of(json_text(system, "name")))}};
        if (systems.side[1] && !put_system(folders, systems, json, list, error)) {
            return false;
        }
    }
    return true;
}

bool find_changes(const StoredResults folders[2], JsonBuilder *json, cJSON *result, Error *error) {
    Pair summaries = {{folders[0].summary, folders[1].summary}};
    Pair profiles = pair_get(summaries, "profile");
    Pair references = pair_get(summaries, "reference");
    put_texts(json, result, summaries, "signature");
    put_texts(json, json_put_object(json, result, "profile"), profiles, "id");
    for_each_pair(json, json_put_array(json, result, "tables"), pair_get(profiles, "files"), "name",
                  put_table);
    cJSON *reference = json_put_object(json, result, "reference");
    put_texts(json, reference, references, "sha256");
    put_figure(json, reference, references, "segments");
    put_figure(json, reference, references, "words");
    put_figure(json, reference, references, "chars");
    put_unmapped(json, reference, references);
    return put_systems(folders, pair_get(summaries, "systems"), json, result, error);
}
