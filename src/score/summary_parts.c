/* The parts of a summary that say what was scored, and how. */
#include "reference/frozen.h"
#include "score/summary.h"
#include "text/utf8.h"

#include <math.h>

enum { SIGNATURE_DIGITS = 16 };

static void totals_merge(Totals *totals, Totals more) {
    totals->hits += more.hits;
    totals->substitutions += more.substitutions;
    totals->deletions += more.deletions;
    totals->insertions += more.insertions;
}

void tally_merge(Tally *tally, const Tally *more) {
    totals_merge(&tally->words, more->words);
    totals_merge(&tally->chars, more->chars);
    tally->segments += more->segments;
    tally->exact += more->exact;
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        tally->causes[cause] += more->causes[cause];
    }
}

void put_totals(JsonBuilder *json, cJSON *parent, const char *key, Totals totals) {
    cJSON *object = json_put_object(json, parent, key);
    json_put_count(json, object, "n", totals_reference_size(totals));
    json_put_count(json, object, "hits", totals.hits);
    json_put_count(json, object, "sub", totals.substitutions);
    json_put_count(json, object, "del", totals.deletions);
    json_put_count(json, object, "ins", totals.insertions);
    json_put_count(json, object, "errors", totals_errors(totals));
    json_put_number(json, object, "rate", totals_rate(totals));
    json_put_null(json, object, "ci95");
}

void put_tally(JsonBuilder *json, cJSON *parent, const Tally *tally) {
    json_put_count(json, parent, "segments", tally->segments);
    put_totals(json, parent, "words", tally->words);
    put_totals(json, parent, "chars", tally->chars);
}

void put_profile(JsonBuilder *json, cJSON *parent, const Profile *profile) {
    const ProfileInfo *info = profile_info(profile);
    cJSON *object = json_put_object(json, parent, "profile");
    json_put_text(json, object, "id", info->id);
    json_put_text(json, object, "sha256", info->hash.hex);
    json_put_text(json, object, "model", info->model);
    cJSON *stages = json_put_array(json, object, "stages");
    for (size_t stage = 0; stage < info->stage_count; stage++) {
        json_put_text(json, stages, NULL, info->stage_names[stage]);
    }
    cJSON *files = json_put_array(json, object, "files");
    for (size_t i = 0; i < info->file_count; i++) {
        cJSON *file = json_put_object(json, files, NULL);
        json_put_text(json, file, "name", info->files[i].name);
        json_put_text(json, file, "sha256", digest_of(info->files[i].content).hex);
    }
}

void put_reading(JsonBuilder *json, cJSON *parent, const Corpus *corpus) {
    utf8_put_json(json, parent, "reading", span_of(corpus->reading));
    cJSON *list = json_put_array(json, parent, "duplicates");
    for (size_t i = 0; i < corpus->duplicates.count; i++) {
        const Duplicate *duplicate = &corpus->duplicates.items[i];
        cJSON *item = json_put_object(json, list, NULL);
        json_put_span(json, item, "id", duplicate->id);
        utf8_put_json(json, item, "file", span_of(corpus->files.items[duplicate->file]));
        json_put_count(json, item, "line", duplicate->line);
        json_put_text(json, item, "kind", duplicate->identical ? "identical" : "conflicting");
    }
}

static void put_duration(JsonBuilder *json, cJSON *object, const Reference *reference) {
    double total = 0;
    size_t known = 0;
    for (size_t segment = 0; reference->corpus.durations && segment < reference->count; segment++) {
        double seconds = reference_duration(reference, segment);
        total += isnan(seconds) ? 0 : seconds;
        known += isnan(seconds) ? 0 : 1;
    }
    json_put_number(json, object, "duration", known ? round(total * 1e6) / 1e6 : (double)NAN);
    json_put_count(json, object, "segments_with_duration", known);
}

static void put_exclusions(JsonBuilder *json, cJSON *object, const Reference *reference) {
    const Corpus *corpus = &reference->corpus;
    size_t counts[COUNT_OF(LEFT_OUT_NAMES)] = {0};
    json_put_count(json, object, "excluded", corpus->segments.count - reference->count);
    cJSON *reasons = json_put_object(json, object, "excluded_by");
    cJSON *short_ids = json_put_array(json, object, "too_short");
    for (size_t row = 0; corpus->left_out && row < corpus->segments.count; row++) {
        counts[corpus->left_out[row]]++;
        if (corpus->left_out[row] == LEFT_OUT_DURATION) {
            json_put_span(json, short_ids, NULL, segment_id(&corpus->segments.items[row]));
        }
    }
    for (size_t reason = KEPT + 1; reason < COUNT_OF(counts); reason++) {
        json_put_count(json, reasons, LEFT_OUT_NAMES[reason], counts[reason]);
    }
}

cJSON *put_reference(JsonBuilder *json, cJSON *parent, const Reference *reference) {
    cJSON *object = json_put_object(json, parent, "reference");
    utf8_put_json(json, object, "name", span_of(reference->corpus.name));
    put_reading(json, object, &reference->corpus);
    json_put_bool(json, object, "frozen", reference->frozen != NULL);
    json_put_text(json, object, "sha256", reference->hash.hex);
    json_put_count(json, object, "segments", reference->count);
    json_put_null(json, object, "words");
    json_put_null(json, object, "chars");
    put_duration(json, object, reference);
    put_exclusions(json, object, reference);
    json_put_count(json, object, "tags", reference->tags);
    unmapped_to_json(&reference->unmapped, NULL, json, object);
    return object;
}

void put_reference_size(JsonBuilder *json, cJSON *object, const Reference *reference) {
    uint64_t words = 0;
    uint64_t chars = 0;
    for (size_t segment = 0; segment < reference->count; segment++) {
        words += count_words(reference->folded[segment]);
        chars += utf8_length(reference->folded[segment]);
    }
    json_put_count(json, object, "words", words);
    json_put_count(json, object, "chars", chars);
}

static void add_counting(const Scoring *scoring, Buffer *out) {
    const ScoreSettings *settings = &scoring->settings;
    Counting counting = settings->counting;
    buffer_format(out, "|costs:%s%s%s%s|cer:%s%s%s%s",
                  counting.sclite_costs || counting.nist ? "sclite" : "unit",
                  counting.nist ? "|nist" : "", counting.optional_words ? "|optional-words" : "",
                  counting.fragments ? "|fragments" : "",
                  counting.graphemes ? "graphemes" : "codepoints",
                  counting.without_spaces ? ",no-spaces" : "",
                  scoring->reference.drop_tags ? "|drop-tags" : "",
                  settings->by_recording ? "|by-recording" : "");
    if (settings->duplicates) {
        buffer_format(out, "|duplicates:%s", settings->duplicates);
    }
    if (settings->resamples) {
        buffer_format(out, "|resamples:%zu|seed:%llu|unit:%s", settings->resamples,
                      (unsigned long long)settings->seed,
                      scoring->unit ? scoring->unit->column : "segment");
    }
}

void put_signature(JsonBuilder *json, cJSON *parent, const Scoring *scoring, const char *version) {
    const ProfileInfo *info = profile_info(scoring->profile);
    Buffer line = {0};
    buffer_format(&line, "ref:%.*s|profile:%s|tables:%.*s", SIGNATURE_DIGITS,
                  scoring->reference.hash.hex, info->id, SIGNATURE_DIGITS, info->hash.hex);
    if (info->model) {
        buffer_format(&line, "|model:%s,%.*s", info->model, SIGNATURE_DIGITS / 2,
                      info->model_hash.hex);
    }
    add_counting(scoring, &line);
    buffer_format(&line, SIGNATURE_VERSION "%s", version);
    if (info->icu_version) {
        buffer_format(&line, "|icu:%s", info->icu_version);
    }
    json->failed |= line.failed;
    json_put_span(json, parent, "signature", buffer_span(&line));
    buffer_free(&line);
}
