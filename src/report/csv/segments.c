/* From a result to the cells of a row, and from those to CSV. */
#include "report/csv/segments.h"

#include "score/flags.h"

/* Before the name of a column that segments are grouped by, if a field has that name. */
#define GROUP_PREFIX "by_"

const FieldInfo SEGMENT_FIELDS[] = {{"system", VALUE_TEXT, false},
                                    {"stage", VALUE_TEXT, false},
                                    {"id", VALUE_TEXT, false},
                                    {"status", VALUE_TEXT, false},
                                    {"speaker", VALUE_TEXT, false},
                                    {"duration", VALUE_REAL, false},
                                    {"words", VALUE_INTEGER, false},
                                    {"word_hits", VALUE_INTEGER, false},
                                    {"word_sub", VALUE_INTEGER, false},
                                    {"word_del", VALUE_INTEGER, false},
                                    {"word_ins", VALUE_INTEGER, false},
                                    {"wer", VALUE_REAL, false},
                                    {"chars", VALUE_INTEGER, false},
                                    {"char_hits", VALUE_INTEGER, false},
                                    {"char_sub", VALUE_INTEGER, false},
                                    {"char_del", VALUE_INTEGER, false},
                                    {"char_ins", VALUE_INTEGER, false},
                                    {"cer", VALUE_REAL, false},
                                    {"unmapped_chars", VALUE_INTEGER, false},
                                    {"errors_unmapped", VALUE_INTEGER, false},
                                    {"errors_reading", VALUE_INTEGER, false},
                                    {"errors_spacing", VALUE_INTEGER, false},
                                    {"errors_recognition", VALUE_INTEGER, false},
                                    {"ref", VALUE_TEXT, true},
                                    {"hyp", VALUE_TEXT, true},
                                    {"flag", VALUE_TEXT, false},
                                    {"char_errors_unmapped", VALUE_INTEGER, false},
                                    {"char_errors_reading", VALUE_INTEGER, false},
                                    {"char_errors_spacing", VALUE_INTEGER, false},
                                    {"char_errors_recognition", VALUE_INTEGER, false},
                                    {"recording", VALUE_TEXT, true},
                                    {"start", VALUE_REAL, false},
                                    {"end", VALUE_REAL, false},
                                    {"ref_as_given", VALUE_TEXT, true},
                                    {"hyp_as_given", VALUE_TEXT, true}};

static void fill_totals(SegmentRow *row, size_t field, Totals totals) {
    row->cells[field++].number = (double)totals_reference_size(totals);
    row->cells[field++].number = (double)totals.hits;
    row->cells[field++].number = (double)totals.substitutions;
    row->cells[field++].number = (double)totals.deletions;
    row->cells[field++].number = (double)totals.insertions;
    row->cells[field].number = totals_rate(totals);
}

static void fill_counts(SegmentRow *row, const Tally *tally, bool attributed, uint64_t unmapped) {
    fill_totals(row, FIELD_WORDS, tally->words);
    fill_totals(row, FIELD_CHARS, tally->chars);
    row->cells[FIELD_UNMAPPED].number = (double)unmapped;
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        row->cells[FIELD_CAUSES + cause].number =
            attributed ? (double)tally->causes[cause] : (double)NAN;
        row->cells[FIELD_CHAR_CAUSES + cause].number = tally_char_cause(tally, cause);
    }
}

RowPlace row_place(const Scoring *scoring, const System *system, size_t segment) {
    const Corpus *corpus = &scoring->reference.corpus;
    return (RowPlace){scoring,
                      system,
                      corpus_column(corpus, span_of(COLUMN_SPEAKER)),
                      corpus_column(corpus, span_of(COLUMN_RECORDING)),
                      segment,
                      scoring_headline(scoring)};
}

static double seconds_at(const double *seconds, RowPlace place) {
    return seconds
               ? round(seconds[reference_row(&place.scoring->reference, place.segment)] * 1e6) / 1e6
               : (double)NAN;
}

void fill_segment_row(RowPlace place, const SegmentResult *result, SegmentRow *row) {
    const Reference *reference = &place.scoring->reference;
    const ProfileInfo *profile = scoring_profile(place.scoring);
    Tally tally = {0};
    tally_add(&tally, &result->counts[place.stage]);
    tally_add_shares(&tally, &result->shares);
    if (result->chars_attributed && place.stage + 1 == profile->stage_count) {
        tally_add_char_shares(&tally, &result->char_shares);
    }
    uint64_t lost = 0;
    for (size_t i = 0; i < result->converted.lost.count; i++) {
        lost += result->converted.lost.items[i].stage <= place.stage;
    }
    fill_counts(row, &tally, result->attributed && place.stage + 1 == profile->stage_count, lost);
    row->cells[FIELD_SYSTEM].text = span_of(place.system->name);
    row->cells[FIELD_STAGE].text = span_of(profile->stage_names[place.stage]);
    row->cells[FIELD_ID].text = reference_id(reference, place.segment);
    row->cells[FIELD_STATUS].text = span_of(result->pair.hypothesis.data ? "scored" : "missing");
    row->cells[FIELD_SPEAKER].text = reference_value(reference, place.speakers, place.segment);
    row->cells[FIELD_DURATION].number = seconds_at(reference->corpus.durations, place);
    row->cells[FIELD_START].number = seconds_at(reference->corpus.starts, place);
    row->cells[FIELD_END].number = seconds_at(reference->corpus.ends, place);
    row->cells[FIELD_RECORDING].text = reference_value(reference, place.recordings, place.segment);
    Span written = reference_written(reference, place.segment);
    row->cells[FIELD_REFERENCE_GIVEN].text = written.size ? written : span_of("");
    row->cells[FIELD_HYPOTHESIS_GIVEN].text = result->pair.hypothesis;
    Span heard = result->converted.stages[place.stage];
    row->cells[FIELD_REFERENCE].text = result->pair.folded.size ? result->pair.folded : span_of("");
    row->cells[FIELD_HYPOTHESIS].text = heard.size ? heard : span_of("");
    row->cells[FIELD_FLAG].text = span_of(FLAG_NAMES[result->flag]);
}

void fill_total_row(const Scoring *scoring, const System *system, SegmentRow *row) {
    size_t stage = scoring_headline(scoring);
    Tally tally = system_tally(scoring, system, stage);
    *row = (SegmentRow){0};
    fill_counts(row, &tally, system->shares != NULL, system->unmapped.total);
    row->cells[FIELD_SYSTEM].text = span_of(system->name);
    row->cells[FIELD_STAGE].text = span_of(scoring_profile(scoring)->stage_names[stage]);
    row->cells[FIELD_DURATION].number = row->cells[FIELD_START].number =
        row->cells[FIELD_END].number = NAN;
}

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
            csv_count(csv, (uint64_t)row->cells[field].number);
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
