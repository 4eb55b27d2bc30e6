/* Naming the differences between stored summaries and tables and fresh ones. */
#include "results/stored.h"

#include "text/utf8.h"

enum { LISTED = 20, QUOTED_LENGTH = 200 };

void note_difference(Differences *differences, const char *format, ...) {
    if (differences->count++ < LISTED) {
        va_list arguments;
        va_start(arguments, format);
        buffer_add_text(&differences->lines, "\n  ");
        buffer_format_list(&differences->lines, format, arguments);
        va_end(arguments);
    } else if (differences->count == LISTED + 1) {
        buffer_add_text(&differences->lines, "\n  ...");
    }
}

bool same_number(double a, double b) {
    return (isnan(a) && isnan(b)) || fabs(a - b) <= 1e-12 * fmax(fabs(a), fabs(b));
}

static void note_values(Buffer *place, const cJSON *stored, const cJSON *fresh,
                        Differences *differences) {
    Buffer printed[2] = {{0}};
    Span shown[2];
    for (size_t side = 0; side < 2; side++) {
        const cJSON *value = side ? fresh : stored;
        json_print_compact(value, &printed[side]);
        differences->lines.failed |= printed[side].failed;
        shown[side] =
            value ? utf8_head(buffer_span(&printed[side]), QUOTED_LENGTH) : span_of("absent");
    }
    note_difference(differences, SUMMARY_FILE ": %s is %.*s, but should be %.*s",
                    buffer_text(place), SPAN_ARGS(shown[0]), SPAN_ARGS(shown[1]));
    buffer_free(&printed[0]);
    buffer_free(&printed[1]);
}

static void compare_values(Buffer *place, cJSON *stored, const cJSON *fresh,
                           Differences *differences);

static void compare_member(Buffer *place, const char *key, cJSON *stored, const cJSON *fresh,
                           Differences *differences) {
    size_t size = place->size;
    buffer_format(place, "%s%s", size ? "." : "", key);
    compare_values(place, stored, fresh, differences);
    place->size = size;
}

/* Whether the statistics of 1.x could have given this member of `parent`, where today's give
   `fresh`. */
static bool fits_earlier_statistics(const cJSON *parent, const cJSON *item, const cJSON *fresh,
                                    double resamples) {
    Span key = span_of(item->string);
    double then = cJSON_GetNumberValue(item);
    double now = cJSON_GetNumberValue(fresh);
    if (span_ends_with(key, "ci95")) {
        return resamples > 0 &&
               cJSON_GetNumberValue(json_first(item)) <= cJSON_GetNumberValue(json_last(item));
    }
    if (span_is(key, "p") && strcmp(json_text(parent, "test"), "resampled") == 0) {
        /* Six standard errors of the difference between two binomial estimates. */
        return fabs(then - now) <= 6 * sqrt((then + now) / resamples);
    }
    if (span_is(key, "p") || span_is(key, "rho") || span_is(key, "z")) {
        /* Too few values now give none, and a correlation's p has a floor. */
        return cJSON_IsNull(fresh) || (span_is(key, "p") && json_get(parent, "rho") && then <= now);
    }
    return span_is(key, "p_holm")     ? then >= json_number(parent, "p") && then <= 1
           : span_is(key, "clusters") ? then >= now
                                      : span_is(key, "method");
}

static bool fits_earlier_rule(EarlierRules rules, const cJSON *parent, const cJSON *item,
                              const cJSON *fresh) {
    Span key = span_of(item->string);
    return (rules.causes && (span_is(key, "attribution") || span_is(key, "attribution_chars"))) ||
           (rules.statistics && ((span_is(key, "held_out") && cJSON_IsNull(fresh)) ||
                                 fits_earlier_statistics(parent, item, fresh, rules.resamples)));
}

static void compare_values(Buffer *place, cJSON *stored, const cJSON *fresh,
                           Differences *differences) {
    if (cJSON_IsObject(stored) && cJSON_IsObject(fresh)) {
        JSON_EACH(item, stored) {
            const cJSON *now = json_get(fresh, item->string);
            if (!fits_earlier_rule(differences->earlier, stored, item, now)) {
                compare_member(place, item->string, item, now, differences);
            }
        }
        JsonBuilder json = {0};
        JSON_EACH(item, fresh) {
            if (!json_get(stored, item->string) && differences->other_version) {
                json_put(&json, stored, item->string, cJSON_Duplicate(item, true));
            } else if (!json_get(stored, item->string)) {
                compare_member(place, item->string, NULL, item, differences);
            }
        }
        differences->lines.failed |= json.failed;
    } else if (cJSON_IsArray(stored) && cJSON_IsArray(fresh)) {
        cJSON *a = json_first(stored);
        const cJSON *b = json_first(fresh);
        for (size_t size = place->size, index = 0; a || b; place->size = size, index++) {
            buffer_format(place, "[%zu]", index);
            compare_values(place, a, b, differences);
            a = a ? a->next : NULL;
            b = b ? b->next : NULL;
        }
    } else if (cJSON_IsNumber(stored) && cJSON_IsNumber(fresh)
                   ? !same_number(cJSON_GetNumberValue(stored), cJSON_GetNumberValue(fresh))
                   : !cJSON_Compare(stored, fresh, true)) {
        note_values(place, stored, fresh, differences);
    }
}

void compare_summaries(cJSON *stored, const cJSON *fresh, Differences *differences) {
    Buffer place = {0};
    compare_values(&place, stored, fresh, differences);
    differences->lines.failed |= place.failed;
    buffer_free(&place);
}

static void compare_rows(const StoredRows *stored, const StoredRows *fresh,
                         Differences *differences) {
    for (size_t i = 0; i < stored->header.count; i++) {
        Span has = stored->row.items[i];
        Span wanted = stored_cell(fresh, stored->header.items[i]);
        bool is_cause = span_starts_with(stored->header.items[i], "errors_") ||
                        span_starts_with(stored->header.items[i], "char_errors_");
        if (!span_equal(has, wanted) && !(is_cause && differences->earlier.causes)) {
            Span id = stored_text(fresh, FIELD_ID);
            note_difference(differences, "%s:%zu: %.*s%s%.*s is '%.*s', but should be '%.*s'",
                            stored->name, stored->line, SPAN_ARGS(stored->header.items[i]),
                            id.size ? " of " : "", SPAN_ARGS(id),
                            SPAN_ARGS(utf8_head(has, QUOTED_LENGTH)),
                            SPAN_ARGS(utf8_head(wanted, QUOTED_LENGTH)));
        }
    }
}

static bool compare_files(StoredRows *stored, StoredRows *fresh, Differences *differences,
                          Error *error) {
    if (!stored_rows_start(stored, error) || !stored_rows_start(fresh, error)) {
        return false;
    }
    if (!differences->other_version && stored->header.count != fresh->header.count) {
        note_difference(differences, "%s has %zu columns, but should have %zu", stored->name,
                        stored->header.count, fresh->header.count);
    }
    while (stored_rows_has_row(stored) && stored_rows_has_row(fresh)) {
        if (!stored_rows_next(stored, error) || !stored_rows_next(fresh, error)) {
            return false;
        }
        compare_rows(stored, fresh, differences);
    }
    if (stored_rows_has_row(stored) || stored_rows_has_row(fresh)) {
        note_difference(differences, "%s has too %s rows", stored->name,
                        stored_rows_has_row(stored) ? "many" : "few");
    }
    return true;
}

static bool compare_table(const StoredResults *stored, const Report *report, Results *fresh,
                          Differences *differences, Error *error) {
    StoredRows rows[2] = {{.name = report->name, .exact = true},
                          {.name = report->name, .exact = true}};
    Stream stream = {0};
    bool ok = stored_results_read(stored, report->name, &rows[0].content, error) &&
              report->write(fresh, &stream, error) && stream_flush(&stream, error);
    rows[1].content = stream.buffer;
    ok = ok && (span_equal(buffer_span(&rows[0].content), buffer_span(&rows[1].content)) ||
                compare_files(&rows[0], &rows[1], differences, error));
    stored_rows_free(&rows[0]);
    stored_rows_free(&rows[1]);
    return ok;
}

bool compare_tables(const StoredResults *stored, ReportKind kind, Results *fresh,
                    Differences *differences, Error *error) {
    bool ok = true;
    for (const Report *report = REPORTS; ok && report->name; report++) {
        ok = report->kind != kind || (report->has_text && !stored->with_text) ||
             compare_table(stored, report, fresh, differences, error);
    }
    return ok;
}
