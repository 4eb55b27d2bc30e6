/* From a result to the cells of a row, and from those to CSV. */
#include "report/csv/segments.h"

#include "score/flags.h"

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
                                    {"char_errors_recognition", VALUE_INTEGER, false}};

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
    row->cells[FIELD_DURATION].number =
        round(reference_duration(reference, place.segment) * 1e6) / 1e6;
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
    row->cells[FIELD_DURATION].number = NAN;
}

void write_segments_header(Csv *csv, bool with_text) {
    Buffer names = {0};
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        if (with_text || !SEGMENT_FIELDS[field].quotes_corpus) {
            buffer_format(&names, "%s%s", field ? "," : "", SEGMENT_FIELDS[field].name);
        }
    }
    csv_start(csv, buffer_text(&names));
    csv->stream->buffer.failed |= names.failed;
    buffer_free(&names);
}

bool write_segment_row(Csv *csv, const SegmentRow *row, bool with_text, Error *error) {
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        if (SEGMENT_FIELDS[field].type == VALUE_INTEGER && !isnan(row->cells[field].number)) {
            csv_count(csv, (uint64_t)row->cells[field].number);
        } else if (SEGMENT_FIELDS[field].type != VALUE_TEXT) {
            csv_number(csv, row->cells[field].number);
        } else if (with_text || !SEGMENT_FIELDS[field].quotes_corpus) {
            csv_text(csv, row->cells[field].text);
        }
    }
    return csv_end_row(csv, error);
}
