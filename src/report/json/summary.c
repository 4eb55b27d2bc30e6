/* A summary as JSON: the profile, the reference, the systems, the control and other transcribers.
 */
#include "report/json/put.h"

#include "reference/frozen.h"
#include "text/utf8.h"

/* For a path and what quotes one, which need not be UTF-8. NULL becomes null. */
static void put_mended(JsonBuilder *json, cJSON *parent, const char *key, const char *text) {
    if (text) {
        utf8_put_json(json, parent, key, span_of(text));
    } else {
        json_put_null(json, parent, key);
    }
}

static void put_ids(JsonBuilder *json, cJSON *parent, const char *key, IdList ids) {
    cJSON *list = put_array_if(json, parent, key, ids.items != NULL);
    for (size_t i = 0; ids.items && i < ids.count; i++) {
        json_put_span(json, list, NULL, ids.items[i]);
    }
}

void put_held_out(JsonBuilder *json, cJSON *parent, const HeldOut *figures) {
    if (!figures->words) {
        json_put_null(json, parent, "held_out");
        return;
    }
    cJSON *object = json_put_object(json, parent, "held_out");
    json_put_count(json, object, "words", figures->words);
    json_put_number(json, object, "wer", figures->wer);
    json_put_number(json, object, "recognition", figures->recognition);
    json_put_number(json, object, "forgiven", figures->forgiven);
}

void put_profile(JsonBuilder *json, cJSON *parent, const ProfileInfo *profile) {
    cJSON *object = json_put_object(json, parent, "profile");
    json_put_text(json, object, "id", profile->id);
    json_put_text(json, object, "sha256", profile->hash.hex);
    json_put_text(json, object, "model", profile->model);
    put_held_out(json, object, &profile->held_out);
    cJSON *stages = json_put_array(json, object, "stages");
    for (size_t stage = 0; stage < profile->stage_count; stage++) {
        json_put_text(json, stages, NULL, profile->stage_names[stage]);
    }
    cJSON *files = json_put_array(json, object, "files");
    for (size_t i = 0; i < profile->file_count; i++) {
        cJSON *file = json_put_object(json, files, NULL);
        json_put_text(json, file, "name", profile->files[i].name);
        json_put_text(json, file, "sha256", digest_of(profile->files[i].content).hex);
    }
}

static void put_reading(JsonBuilder *json, cJSON *parent, const TranscriptSummary *transcript) {
    put_mended(json, parent, "reading", transcript->reading);
    cJSON *list = json_put_array(json, parent, "duplicates");
    for (size_t i = 0; i < transcript->duplicate_count; i++) {
        const DroppedRow *row = &transcript->duplicates[i];
        cJSON *item = json_put_object(json, list, NULL);
        json_put_span(json, item, "id", row->id);
        put_mended(json, item, "file", row->file);
        json_put_count(json, item, "line", row->line);
        json_put_text(json, item, "kind", row->identical ? "identical" : "conflicting");
    }
}

cJSON *put_reference(JsonBuilder *json, cJSON *parent, const ReferenceSummary *reference) {
    cJSON *object = json_put_object(json, parent, "reference");
    put_mended(json, object, "name", reference->name);
    put_reading(json, object, &reference->transcript);
    json_put_bool(json, object, "frozen", reference->frozen);
    json_put_text(json, object, "sha256", reference->hash.hex);
    json_put_count(json, object, "segments", reference->segments);
    json_put_count(json, object, "words", reference->words);
    json_put_count(json, object, "chars", reference->chars);
    json_put_number(json, object, "duration", reference->duration);
    json_put_count(json, object, "segments_with_duration", reference->timed);
    json_put_count(json, object, "excluded", reference->excluded);
    json_put_count(json, object, "dropped_rows", reference->transcript.dropped_rows);
    cJSON *reasons = json_put_object(json, object, "excluded_by");
    for (size_t reason = KEPT + 1; reason < COUNT_OF(reference->excluded_by); reason++) {
        json_put_count(json, reasons, LEFT_OUT_NAMES[reason], reference->excluded_by[reason]);
    }
    put_ids(json, object, "too_short", reference->too_short);
    put_ids(json, object, "unintelligible", reference->unintelligible);
    json_put_text(json, object, "markup", reference->markup);
    json_put_count(json, object, "tags", reference->transcript.tags);
    unmapped_to_json(&reference->transcript.unmapped, NULL, json, object);
    return object;
}

static void put_merges(JsonBuilder *json, cJSON *parent, const ReferenceSummary *reference) {
    const MergeList *merges = &reference->merges;
    cJSON *object = put_object_if(json, parent, "merges", reference->has_merges);
    if (!object) {
        return;
    }
    json_put_count(json, object, "groups", merges->groups);
    json_put_count(json, object, "words", merges->words);
    cJSON *list = put_array_if(json, object, "list", merges->items != NULL);
    cJSON *words = NULL;
    for (size_t i = 0; merges->items && i < merges->words; i++) {
        if (merge_starts_group(merges, i)) {
            cJSON *group = json_put_object(json, list, NULL);
            json_put_span(json, group, "folded", merges->items[i].folded);
            words = json_put_array(json, group, "words");
        }
        cJSON *word = json_put_object(json, words, NULL);
        json_put_span(json, word, "text", merges->items[i].spelling);
        json_put_count(json, word, "count", merges->items[i].count);
    }
}

static void put_change(JsonBuilder *json, cJSON *object, const RateChange *change) {
    if (object) {
        json_put_number(json, object, "wer", change->rates[RATE_WORDS]);
        json_put_number(json, object, "cer", change->rates[RATE_CHARS]);
        put_interval(json, object, "wer_ci95", change->intervals[RATE_WORDS]);
        put_interval(json, object, "cer_ci95", change->intervals[RATE_CHARS]);
    }
}

static void put_stage(JsonBuilder *json, cJSON *item, const StageSummary *stage, bool first) {
    const Tally *tally = &stage->score.tally;
    json_put_text(json, item, "name", stage->score.name);
    put_rates(json, item, &stage->score);
    for (size_t measure = 0; measure < MEASURE_COUNT; measure++) {
        json_put_number(json, item, MEASURE_NAMES[measure], stage->measures[measure]);
        if (measure == MEASURE_SEGMENT_ERROR_RATE) {
            json_put_count(json, item, "correct_segments", tally->exact);
        }
    }
    cJSON *shares = json_put_object(json, item, "edit_shares");
    for (TotalFigure edit = TOTAL_SUBSTITUTIONS; edit <= TOTAL_INSERTIONS; edit++) {
        json_put_number(json, shares, SEGMENT_FIELDS[FIELD_WORDS + edit].key,
                        totals_share(tally->words, edit));
    }
    put_change(json, put_object_if(json, item, "change", !first), &stage->change);
    put_change(json, put_object_if(json, item, "total_change", !first), &stage->total_change);
}

static void put_attributed(JsonBuilder *json, cJSON *object, const Score *score) {
    put_causes(json, put_score(json, object, score), score);
}

static void put_attribution(JsonBuilder *json, cJSON *object, const SystemSummary *system) {
    const Score *headline = &headline_of(system)->score;
    put_causes(json, object, headline);
    cJSON *detail = json_put_object(json, object, "attribution_detail");
    json_put_text(json, detail, "reason", system->unattributed);
    put_count_if(json, detail, "missing", headline->attributed, system->missing_errors);
    json_put_count(json, detail, "cut_segments", system->cut_segments);
    json_put_text(json, detail, "reason_chars", system->chars_unattributed);
    put_count_if(json, detail, "missing_chars", headline->tally.has_char_causes,
                 system->missing_char_errors);
    put_count_if(json, object, "folded_hits", system->counted_merges, system->folded_hits);
    put_count_if(json, object, "merged_hits", system->counted_merges, system->merged_hits);
}

static void put_own_script(JsonBuilder *json, cJSON *parent, const OwnScript *own) {
    cJSON *object = put_object_if(json, parent, "own_script", own->applies);
    if (object) {
        json_put_number(json, object, "low", own->low);
        json_put_number(json, object, "high", own->high);
        json_put_number(json, object, "rate", own->measured.rate);
        put_interval(json, object, "ci95", own->measured.interval);
        json_put_count(json, object, "segments", own->segments);
        json_put_text(json, object, "caveat", own->caveat);
    }
}

static void put_flags(JsonBuilder *json, cJSON *object, const SystemSummary *system) {
    cJSON *flags = json_put_object(json, object, "flags");
    for (size_t flag = FLAG_NONE + 1; flag < FLAG_COUNT; flag++) {
        cJSON *item = json_put_object(json, flags, FLAG_NAMES[flag]);
        json_put_count(json, item, "segments", system->by_flag[flag].segments);
        json_put_count(json, item, "errors", totals_errors(system->by_flag[flag].words));
    }
    Score rest = score_of(NULL, system->by_flag[FLAG_NONE], false);
    cJSON *unflagged = json_put_object(json, object, "unflagged");
    json_put_count(json, unflagged, "segments", rest.tally.segments);
    put_rates(json, unflagged, &rest);
}

static void put_other_scores(JsonBuilder *json, cJSON *object, const Summary *summary,
                             const SystemSummary *system) {
    cJSON *list = put_array_if(json, object, "references", summary->transcriber_count > 0);
    for (size_t i = 0; i < summary->transcriber_count; i++) {
        put_score(json, json_put_object(json, list, NULL), &system->by_transcriber[i]);
    }
    if (system->has_mr_wer) {
        put_totals(json, object, "mr_wer", &system->mr_wer, RATE_WORDS);
    } else {
        json_put_null(json, object, "mr_wer");
    }
    list = put_array_if(json, object, "denominator", system->denominator_count > 0);
    for (size_t i = 0; i < system->denominator_count; i++) {
        const DenominatorRow *row = &system->denominator[i];
        cJSON *item = put_score(json, json_put_object(json, list, NULL), &row->score);
        json_put_number(json, item, "change", row->change);
        json_put_number(json, item, "agreement", row->from_agreement);
        json_put_number(json, item, "size", row->from_size);
    }
}

static void put_macro_averages(JsonBuilder *json, cJSON *object, const Summary *summary,
                               const SystemSummary *system) {
    for (size_t column = 0; column < summary->column_count; column++) {
        cJSON *rates = json_put_object(json, object, summary->columns[column].name);
        for (size_t rate = 0; rate < TALLY_RATES; rate++) {
            json_put_number(json, rates, RATE_NAMES[rate],
                            macro_average(summary, system, column, rate));
        }
    }
}

static void put_time_join(JsonBuilder *json, cJSON *object, const SystemSummary *system) {
    if (system->time_join) {
        json_put_text(json, object, "time_join", system->time_join);
    }
    if (system->gaps.counted) {
        cJSON *gaps = json_put_object(json, object, "gaps");
        json_put_count(json, gaps, "words", system->gaps.words);
        json_put_number(json, gaps, "seconds", round(system->gaps.seconds * 1000) / 1000);
        json_put_bool(json, gaps, "ignored", system->gaps.ignored);
    }
}

static void put_system(JsonBuilder *json, cJSON *object, const Summary *summary,
                       const SystemSummary *system) {
    json_put_text(json, object, "name", system->name);
    put_reading(json, object, &system->transcript);
    json_put_text(json, object, "joined_by", system->joined_by);
    put_time_join(json, object, system);
    put_ids(json, object, "missing", system->missing);
    put_ids(json, object, "extra", system->extra);
    json_put_count(json, object, "missing_segments", system->missing.count);
    json_put_count(json, object, "extra_segments", system->extra.count);
    json_put_count(json, object, "excluded", system->excluded);
    json_put_count(json, object, "tags", system->transcript.tags);
    cJSON *stages = json_put_array(json, object, "stages");
    for (size_t i = 0; i < system->stage_count; i++) {
        put_stage(json, json_put_object(json, stages, NULL), &system->stages[i], i == 0);
    }
    unmapped_to_json(&system->transcript.unmapped, summary->profile.stage_names, json, object);
    put_attribution(json, object, system);
    put_own_script(json, object, &system->own_script);
    put_flags(json, object, system);
    cJSON *groups = json_put_object(json, object, "groups");
    for (size_t column = 0; column < summary->column_count; column++) {
        cJSON *list = json_put_array(json, groups, summary->columns[column].name);
        for (size_t i = 0; i < summary->columns[column].group_count; i++) {
            put_attributed(json, json_put_object(json, list, NULL), &system->groups[column][i]);
        }
    }
    put_system_statistics(json, object, system);
    put_other_scores(json, object, summary, system);
    cJSON *as_written = put_object_if(json, object, "as_written", system->has_as_written);
    if (as_written) {
        put_rates(json, as_written, &system->as_written);
    }
    put_macro_averages(json, json_put_object(json, object, "macro_average"), summary, system);
}

static void put_control(JsonBuilder *json, cJSON *parent, const Summary *summary) {
    cJSON *object = put_object_if(json, parent, "control", summary->has_control);
    if (!object) {
        return;
    }
    put_attributed(json, object, &summary->control);
    json_put_text(json, object, "fold", summary->control_fold);
    unmapped_to_json(&summary->control_unmapped, summary->profile.stage_names, json, object);
    cJSON *systems = json_put_array(json, object, "systems");
    for (size_t i = 0; i < summary->system_count; i++) {
        put_attributed(json, json_put_object(json, systems, NULL), &summary->systems[i].on_control);
    }
}

static void put_transcribers(JsonBuilder *json, cJSON *parent, const Summary *summary) {
    cJSON *object = put_object_if(json, parent, "references", summary->transcriber_count > 0);
    if (!object) {
        return;
    }
    cJSON *list = json_put_array(json, object, "transcribers");
    for (size_t i = 0; i < summary->transcriber_count; i++) {
        cJSON *item = json_put_object(json, list, NULL);
        json_put_text(json, item, "name", summary->transcribers[i].name);
        json_put_text(json, item, "sha256", summary->transcribers[i].hash.hex);
        unmapped_to_json(&summary->transcribers[i].unmapped, NULL, json, item);
    }
    list = json_put_array(json, object, "disagreements");
    for (size_t i = 0; i < summary->disagreement_count; i++) {
        const Disagreement *pair = &summary->disagreements[i];
        cJSON *item = json_put_object(json, list, NULL);
        json_put_text(json, item, "a", pair->reference);
        json_put_text(json, item, "b", pair->score.name);
        json_put_count(json, item, "segments", pair->score.tally.segments);
        put_rates(json, item, &pair->score);
    }
}

void put_summary(JsonBuilder *json, cJSON *object, const Summary *summary) {
    json_put_count(json, object, "format", RESULT_FORMAT);
    json_put_text(json, object, "signature", summary->signature);
    json_put_text(json, object, "version", summary->version);
    put_profile(json, object, &summary->profile);
    cJSON *reference = put_reference(json, object, &summary->reference);
    json_put_bool(json, reference, "size_varies", summary->reference.size_varies);
    json_put_bool(json, reference, "words_are_phrases", summary->reference.words_are_phrases);
    put_merges(json, reference, &summary->reference);
    cJSON *systems = json_put_array(json, object, "systems");
    for (size_t i = 0; i < summary->system_count; i++) {
        put_system(json, json_put_object(json, systems, NULL), summary, &summary->systems[i]);
    }
    put_control(json, object, summary);
    put_statistics(json, object, summary);
    put_transcribers(json, object, summary);
    cJSON *warnings = json_put_array(json, object, "warnings");
    for (size_t i = 0; i < summary->warning_count; i++) {
        json_put_text(json, warnings, NULL, summary->warnings[i]);
    }
}

cJSON *summary_to_json(const Summary *summary, Error *error) {
    JsonBuilder json = {0};
    cJSON *object = cJSON_CreateObject();
    put_summary(&json, object, summary);
    if (!json_check(&json, error)) {
        cJSON_Delete(object);
        return NULL;
    }
    return object;
}
