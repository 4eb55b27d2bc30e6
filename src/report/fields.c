/* The table of fields, and filling them from a score or a segment's result. */
#include "report/fields.h"

const FieldInfo SEGMENT_FIELDS[] = {
    {"system", .type = VALUE_TEXT},
    {"stage", .type = VALUE_TEXT},
    {"id", .type = VALUE_TEXT},
    {"status", .type = VALUE_TEXT},
    {"speaker", .type = VALUE_TEXT},
    {"duration", .type = VALUE_REAL},
    {"words", VALUE_INTEGER, .object = "words", .key = "n"},
    {"word_hits", VALUE_INTEGER, .object = "words", .key = "hits"},
    {"word_sub", VALUE_INTEGER, .object = "words", .key = "sub"},
    {"word_del", VALUE_INTEGER, .object = "words", .key = "del"},
    {"word_ins", VALUE_INTEGER, .object = "words", .key = "ins"},
    {"wer", VALUE_REAL, .object = "words", .key = "rate"},
    {"chars", VALUE_INTEGER, .object = "chars", .key = "n"},
    {"char_hits", VALUE_INTEGER, .object = "chars", .key = "hits"},
    {"char_sub", VALUE_INTEGER, .object = "chars", .key = "sub"},
    {"char_del", VALUE_INTEGER, .object = "chars", .key = "del"},
    {"char_ins", VALUE_INTEGER, .object = "chars", .key = "ins"},
    {"cer", VALUE_REAL, .object = "chars", .key = "rate"},
    {"unmapped_chars", .type = VALUE_INTEGER},
    {"errors_unmapped", VALUE_INTEGER, .object = "attribution", .key = "unmapped",
     .is_cause = true},
    {"errors_reading", VALUE_INTEGER, .object = "attribution", .key = "reading", .is_cause = true},
    {"errors_spacing", VALUE_INTEGER, .object = "attribution", .key = "spacing", .is_cause = true},
    {"errors_recognition", VALUE_INTEGER, .object = "attribution", .key = "recognition",
     .is_cause = true},
    {"ref", VALUE_TEXT, .quotes_corpus = true},
    {"hyp", VALUE_TEXT, .quotes_corpus = true},
    {"flag", .type = VALUE_TEXT},
    {"char_errors_unmapped", VALUE_INTEGER, .object = "attribution_chars", .key = "unmapped",
     .is_cause = true},
    {"char_errors_reading", VALUE_INTEGER, .object = "attribution_chars", .key = "reading",
     .is_cause = true},
    {"char_errors_spacing", VALUE_INTEGER, .object = "attribution_chars", .key = "spacing",
     .is_cause = true},
    {"char_errors_recognition", VALUE_INTEGER, .object = "attribution_chars", .key = "recognition",
     .is_cause = true},
    {"recording", VALUE_TEXT, .quotes_corpus = true},
    {"start", .type = VALUE_REAL},
    {"end", .type = VALUE_REAL},
    {"ref_as_given", VALUE_TEXT, .quotes_corpus = true},
    {"hyp_as_given", VALUE_TEXT, .quotes_corpus = true}};

const cJSON *field_object(JsonScore score, size_t field) {
    const FieldInfo *info = &SEGMENT_FIELDS[field];
    return info->object ? json_get(info->is_cause ? score.causes : score.counts, info->object)
                        : NULL;
}

const cJSON *field_value(JsonScore score, size_t field) {
    return json_get(field_object(score, field), SEGMENT_FIELDS[field].key);
}

static void fill_totals(SegmentRow *row, size_t field, Totals totals) {
    row->cells[field++].number = (double)totals_reference_size(totals);
    row->cells[field++].number = (double)totals.hits;
    row->cells[field++].number = (double)totals.substitutions;
    row->cells[field++].number = (double)totals.deletions;
    row->cells[field++].number = (double)totals.insertions;
    row->cells[field].number = totals_rate(totals);
}

void fill_score_fields(const Score *score, SegmentRow *row) {
    const Tally *tally = &score->tally;
    fill_totals(row, FIELD_WORDS, tally->words);
    fill_totals(row, FIELD_CHARS, tally->chars);
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        row->cells[FIELD_CAUSES + cause].number =
            score->attributed ? (double)tally->causes[cause] : (double)NAN;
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
    bool is_headline = place.stage + 1 == profile->stage_count;
    Score score = {.attributed = result->attributed && is_headline};
    tally_add(&score.tally, &result->counts[place.stage]);
    tally_add_shares(&score.tally, &result->shares);
    if (result->chars_attributed && is_headline) {
        tally_add_char_shares(&score.tally, &result->char_shares);
    }
    fill_score_fields(&score, row);
    uint64_t lost = 0;
    for (size_t i = 0; i < result->converted.lost.count; i++) {
        lost += result->converted.lost.items[i].stage <= place.stage;
    }
    row->cells[FIELD_UNMAPPED].number = (double)lost;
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
    Score score = score_of(NULL, system_tally(scoring, system, stage), system->shares != NULL);
    *row = (SegmentRow){0};
    fill_score_fields(&score, row);
    row->cells[FIELD_UNMAPPED].number = (double)system->unmapped.total;
    row->cells[FIELD_SYSTEM].text = span_of(system->name);
    row->cells[FIELD_STAGE].text = span_of(scoring_profile(scoring)->stage_names[stage]);
    row->cells[FIELD_DURATION].number = row->cells[FIELD_START].number =
        row->cells[FIELD_END].number = NAN;
}
