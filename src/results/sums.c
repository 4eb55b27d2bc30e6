/* Adding up the rows of segments.csv, and the figures of summary.json. */
#include "results/sums.h"

#include <math.h>

/* The first of TotalFigure. */
enum { SIZE, HITS, SUB, DEL, INS, FIELD_COUNT };

static const char *const COLUMNS[][FIELD_COUNT + 1] = {
    {"words", "word_hits", "word_sub", "word_del", "word_ins", "wer"},
    {"chars", "char_hits", "char_sub", "char_del", "char_ins", "cer"}};
static const char *const CAUSE_COLUMN_NAMES[][CAUSE_COUNT] = {
    {"errors_unmapped", "errors_reading", "errors_spacing", "errors_recognition"},
    {"char_errors_unmapped", "char_errors_reading", "char_errors_spacing",
     "char_errors_recognition"}};
static const char *const CAUSE_KEYS[] = {"attribution", "attribution_chars"};

typedef struct {
    double segments;
    double counts[TALLY_RATES][FIELD_COUNT];
    double causes[TALLY_RATES][CAUSE_COUNT]; /* NaN where there is no attribution, or no column */
} Sums;

/* Sums are kept by "system, tab, stage", and by that with a tab and the speaker. */
typedef struct {
    Dictionary keys;
    ARRAY(Sums) sums;
    Buffer key;
    Differences *differences;
    bool last_stage; /* the only one with rows */
} Ledger;

static void sums_add(Sums *sums, const Sums *more) {
    sums->segments += more->segments;
    for (size_t unit = 0; unit < TALLY_RATES; unit++) {
        for (size_t field = 0; field < FIELD_COUNT; field++) {
            sums->counts[unit][field] += more->counts[unit][field];
        }
        for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
            sums->causes[unit][cause] += more->causes[unit][cause];
        }
    }
}

static double errors_of(const double *counts) {
    return counts[SUB] + counts[DEL] + counts[INS];
}

static bool adds_up(const double *counts, double rate) {
    return counts[SIZE] == counts[HITS] + counts[SUB] + counts[DEL] &&
           same_number(rate, counts[SIZE] > 0 ? errors_of(counts) / counts[SIZE] : (double)NAN);
}

static Sums sums_of_row(const StoredRows *rows, Differences *differences) {
    Sums sums = {.segments = 1};
    bool sound = true;
    for (size_t unit = 0; unit < TALLY_RATES; unit++) {
        for (size_t field = 0; field < FIELD_COUNT; field++) {
            sums.counts[unit][field] = stored_number(rows, COLUMNS[unit][field]);
        }
        sound &= adds_up(sums.counts[unit], stored_number(rows, COLUMNS[unit][FIELD_COUNT]));
        double attributed = 0;
        for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
            attributed += sums.causes[unit][cause] =
                stored_number(rows, CAUSE_COLUMN_NAMES[unit][cause]);
        }
        sound &= isnan(attributed) || attributed == errors_of(sums.counts[unit]);
    }
    if (!sound) {
        note_difference(differences, "%s:%zu: the counts and rates of %.*s do not add up",
                        rows->name, rows->line, SPAN_ARGS(stored_text(rows, "id")));
    }
    return sums;
}

static bool enter(Ledger *ledger, const Sums *row) {
    uint32_t number =
        ledger->key.failed ? NOT_FOUND : dictionary_add(&ledger->keys, buffer_span(&ledger->key));
    if (number == NOT_FOUND ||
        (number == ledger->sums.count && !ARRAY_PUSH(ledger->sums, (Sums){0}))) {
        return false;
    }
    sums_add(&ledger->sums.items[number], row);
    return true;
}

static bool read_segments(const StoredResults *stored, Ledger *ledger, Error *error) {
    StoredRows rows = {0};
    bool ok = stored_results_rows(stored, SEGMENTS_FILE, &rows, error);
    while (ok && stored_rows_has_row(&rows) && (ok = stored_rows_next(&rows, error))) {
        Sums row = sums_of_row(&rows, ledger->differences);
        buffer_clear(&ledger->key);
        buffer_format(&ledger->key, "%.*s\t%.*s", SPAN_ARGS(stored_text(&rows, "system")),
                      SPAN_ARGS(stored_text(&rows, "stage")));
        ok = enter(ledger, &row);
        buffer_format(&ledger->key, "\t%.*s", SPAN_ARGS(stored_text(&rows, "speaker")));
        ok = (ok && enter(ledger, &row)) || fail_memory(error);
    }
    stored_rows_free(&rows);
    return ok;
}

/* `holder` is a stage or a group, and `place` names it. `attributed` has its causes, or is NULL. */
static Sums sums_of_json(const cJSON *holder, const cJSON *attributed, double segments,
                         const char *place, Differences *differences) {
    Sums sums = {.segments = segments};
    for (size_t unit = 0; unit < TALLY_RATES; unit++) {
        const cJSON *counts = json_get(holder, UNIT_NAMES[unit]);
        for (size_t field = 0; field < FIELD_COUNT; field++) {
            sums.counts[unit][field] = json_number(counts, TOTAL_NAMES[field]);
        }
        if (!adds_up(sums.counts[unit], json_number(counts, "rate")) ||
            json_number(counts, "errors") != errors_of(sums.counts[unit])) {
            note_difference(differences, SUMMARY_FILE ": the %s of %s do not add up",
                            UNIT_NAMES[unit], place);
        }
        for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
            sums.causes[unit][cause] =
                json_number(json_get(attributed, CAUSE_KEYS[unit]), CAUSE_NAMES[cause]);
        }
    }
    return sums;
}

static void compare_figure(double stated, double summed, const char *column, const char *place,
                           Differences *differences) {
    if (!same_number(stated, summed)) {
        note_difference(differences, SUMMARY_FILE ": %s of %s is %.0f, but its parts sum to %.0f",
                        column, place, stated, summed);
    }
}

static void compare_sums(const Sums *stated, const Sums *summed, const char *place,
                         Differences *differences) {
    compare_figure(stated->segments, summed->segments, "segments", place, differences);
    for (size_t unit = 0; unit < TALLY_RATES; unit++) {
        for (size_t field = 0; field < FIELD_COUNT; field++) {
            compare_figure(stated->counts[unit][field], summed->counts[unit][field],
                           COLUMNS[unit][field], place, differences);
        }
        for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
            compare_figure(stated->causes[unit][cause], summed->causes[unit][cause],
                           CAUSE_COLUMN_NAMES[unit][cause], place, differences);
        }
    }
}

static void compare_with_rows(Ledger *ledger, const Sums *stated) {
    uint32_t number = dictionary_find(&ledger->keys, buffer_span(&ledger->key));
    compare_sums(stated, number < ledger->sums.count ? &ledger->sums.items[number] : &(Sums){0},
                 buffer_text(&ledger->key), ledger->differences);
}

/* The ledger's key names the system and its last stage. */
static void check_groups(Ledger *ledger, const cJSON *column, const Sums *whole) {
    size_t size = ledger->key.size;
    Sums total = {0};
    JSON_EACH(group, column) {
        buffer_format(&ledger->key, "\t%s", json_text(group, "name"));
        Sums stated = sums_of_json(group, group, json_number(group, "segments"),
                                   buffer_text(&ledger->key), ledger->differences);
        if (span_is_ignoring_ascii_case(span_of(column->string), COLUMN_SPEAKER)) {
            compare_with_rows(ledger, &stated);
        }
        sums_add(&total, &stated);
        ledger->key.size = size;
    }
    compare_sums(whole, &total, buffer_text(&ledger->key), ledger->differences);
}

static void check_system(Ledger *ledger, const cJSON *reference, const cJSON *system) {
    Sums stated = {0};
    JSON_EACH(stage, json_get(system, "stages")) {
        buffer_clear(&ledger->key);
        buffer_format(&ledger->key, "%s\t%s", json_text(system, "name"), json_text(stage, "name"));
        stated =
            sums_of_json(stage, stage->next ? NULL : system, json_number(reference, "segments"),
                         buffer_text(&ledger->key), ledger->differences);
        if (!stage->next || !ledger->last_stage) {
            compare_with_rows(ledger, &stated);
        }
        for (size_t unit = 0;
             !cJSON_IsTrue(json_get(reference, "size_varies")) && unit < TALLY_RATES; unit++) {
            compare_figure(json_number(reference, UNIT_NAMES[unit]), stated.counts[unit][SIZE],
                           UNIT_NAMES[unit], "the reference", ledger->differences);
        }
    }
    JSON_EACH(column, json_get(system, "groups")) {
        check_groups(ledger, column, &stated);
    }
}

bool check_sums(const StoredResults *stored, Differences *differences, Error *error) {
    Ledger ledger = {.differences = differences, .last_stage = stored->last_stage};
    bool ok = read_segments(stored, &ledger, error);
    JSON_EACH(system, ok ? json_get(stored->summary, "systems") : NULL) {
        check_system(&ledger, json_get(stored->summary, "reference"), system);
    }
    ok = ok && buffer_check(&ledger.key, error);
    dictionary_free(&ledger.keys);
    free(ledger.sums.items);
    buffer_free(&ledger.key);
    return ok;
}
