/* The tables that come from the segments: segments.csv and confusions.csv. */
#include "report/csv/csv.h"

#include "text/utf8.h"

/* Before the name of a column that segments are grouped by, if a field has that name. */
#define GROUP_PREFIX "by_"

static bool is_field_name(Span name) {
    bool found = false;
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        found |= span_is_ignoring_ascii_case(name, SEGMENT_FIELDS[field].name);
    }
    return found;
}

/* The speaker and the recording are fields already. Any other may be a prompt or a translation. */
static bool has_own_column(const Scoring *scoring, const Grouping *grouping) {
    Span name = span_of(grouping->column);
    return !scoring->settings.no_text && !span_is_ignoring_ascii_case(name, COLUMN_SPEAKER) &&
           !span_is_ignoring_ascii_case(name, COLUMN_RECORDING);
}

bool write_segments_header(Csv *csv, const Scoring *scoring, Error *error) {
    csv_mark(csv);
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        if (!scoring->settings.no_text || !SEGMENT_FIELDS[field].quotes_corpus) {
            csv_text(csv, span_of(SEGMENT_FIELDS[field].name));
        }
    }
    Buffer name = {0};
    for (size_t i = 0; i < scoring->groupings.count; i++) {
        const char *column = scoring->groupings.items[i].column;
        buffer_clear(&name);
        buffer_format(&name, "%s%s", is_field_name(span_of(column)) ? GROUP_PREFIX : "", column);
        if (has_own_column(scoring, &scoring->groupings.items[i])) {
            csv_text(csv, buffer_span(&name));
        }
    }
    bool ok = buffer_check(&name, error);
    buffer_free(&name);
    return ok && csv_end_row(csv, error);
}

bool write_segment_row(Csv *csv, RowPlace place, const SegmentRow *row, Error *error) {
    bool with_text = !place.scoring->settings.no_text;
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        if (SEGMENT_FIELDS[field].type == VALUE_INTEGER && !isnan(row->cells[field].number)) {
            buffer_add_unsigned(csv_cell(csv), (uint64_t)row->cells[field].number);
        } else if (SEGMENT_FIELDS[field].type != VALUE_TEXT) {
            csv_number(csv, row->cells[field].number);
        } else if (with_text || !SEGMENT_FIELDS[field].quotes_corpus) {
            csv_text(csv, row->cells[field].text);
        }
    }
    for (size_t i = 0; i < place.scoring->groupings.count; i++) {
        const Grouping *grouping = &place.scoring->groupings.items[i];
        if (has_own_column(place.scoring, grouping)) {
            csv_text(csv, grouping->names.keys.items[grouping->of_segment[place.segment]]);
        }
    }
    return csv_end_row(csv, error);
}

/* Spaces and marks cannot be seen in a spreadsheet, so characters are also named by number. */
static void add_codepoints_cell(Csv *csv, Span text) {
    Buffer *out = csv_cell(csv);
    for (size_t at = 0; at < text.size;) {
        buffer_add_text(out, at ? " " : "");
        buffer_add_text(out, codepoint_label(utf8_next(text, &at)).text);
    }
}

static bool write_confusions(const Results *results, size_t system, bool of_chars, Csv *csv,
                             Error *error) {
    ConfusionList list = confusions_of(results->confusions, system, of_chars);
    bool ok = true;
    for (size_t i = 0; ok && i < list.count; i++) {
        const Confusion *confusion = &list.items[i];
        csv_text(csv, span_of(results->scoring->systems.items[system].name));
        csv_text(csv, span_of(of_chars ? "char" : "word"));
        csv_text(csv, span_of(EDIT_NAMES[confusion->edit]));
        csv_text(csv, confusion->reference);
        csv_text(csv, confusion->hypothesis);
        buffer_add_unsigned(csv_cell(csv), confusion->count);
        add_codepoints_cell(csv, of_chars ? confusion->reference : span_of(""));
        add_codepoints_cell(csv, of_chars ? confusion->hypothesis : span_of(""));
        csv_text(csv, reference_id(&results->scoring->reference, confusion->first_segment));
        ok = csv_end_row(csv, error);
    }
    return ok;
}

bool write_confusions_csv(Results *results, Stream *stream, Error *error) {
    Csv csv = {stream, results->exact_csv, false};
    csv_start(&csv, "system,unit,edit,ref,hyp,count,ref_codepoints,hyp_codepoints,example_id");
    bool ok = true;
    for (size_t system = 0; ok && system < results->scoring->systems.count; system++) {
        ok = write_confusions(results, system, false, &csv, error) &&
             write_confusions(results, system, true, &csv, error);
    }
    return ok;
}
