/* Summing a scoring's counts into its summary. */
#include "score/summary.h"

#include "score/merges.h"
#include "score/statistics.h"

#include <math.h>

static const char *const JOIN_NAMES[] = {[JOIN_BY_ID] = "id",
                                         [JOIN_BY_LINE] = "line",
                                         [JOIN_BY_TIME] = "time",
                                         [JOIN_BY_RECORDING] = "recording"};

static void add_headline(const Scoring *scoring, const System *system, size_t segment,
                         Tally *tally) {
    tally_add(tally, &system->counts[scoring_headline(scoring)][segment]);
    for (size_t cause = 0; system->shares && cause < CAUSE_COUNT; cause++) {
        tally->causes[cause] += system->shares[segment].errors[cause];
    }
}

static void put_attribution(JsonBuilder *json, cJSON *parent, const System *system,
                            const Tally *tally) {
    if (!system->shares) {
        json_put_null(json, parent, "attribution");
        return;
    }
    cJSON *object = json_put_object(json, parent, "attribution");
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        json_put_count(json, object, CAUSE_NAMES[cause], tally->causes[cause]);
    }
}

static double rate_change(Totals before, Totals after) {
    uint64_t size = totals_reference_size(after);
    if (size && size == totals_reference_size(before)) {
        return ((double)totals_errors(after) - (double)totals_errors(before)) / (double)size;
    }
    return totals_rate(after) - totals_rate(before);
}

/* `before` is NULL for the first stage. */
static void put_change(JsonBuilder *json, cJSON *stage, const char *key, const Tally *before,
                       const Tally *after) {
    if (!before) {
        json_put_null(json, stage, key);
        return;
    }
    cJSON *change = json_put_object(json, stage, key);
    json_put_number(json, change, "wer", rate_change(before->words, after->words));
    json_put_number(json, change, "cer", rate_change(before->chars, after->chars));
    json_put_null(json, change, "wer_ci95");
    json_put_null(json, change, "cer_ci95");
}

static void put_measures(JsonBuilder *json, cJSON *stage, const Tally *tally) {
    Totals words = tally->words;
    uint64_t errors = totals_errors(words);
    uint64_t written = totals_reference_size(words);
    uint64_t heard = words.hits + words.substitutions + words.insertions;
    double preserved = ratio(words.hits, written) * (heard ? ratio(words.hits, heard) : 0);
    json_put_number(json, stage, "mer", ratio(errors, errors + words.hits));
    json_put_number(json, stage, "wil", 1 - preserved);
    json_put_number(json, stage, "wip", preserved);
    json_put_number(json, stage, "segment_error_rate",
                    ratio(tally->segments - tally->exact, tally->segments));
    json_put_count(json, stage, "correct_segments", tally->exact);
    json_put_number(json, stage, "exact_match_rate", ratio(words.hits, written));
    json_put_number(json, stage, "length_ratio", ratio(heard, written));
    cJSON *shares = json_put_object(json, stage, "edit_shares");
    json_put_number(json, shares, "sub", ratio(words.substitutions, errors));
    json_put_number(json, shares, "del", ratio(words.deletions, errors));
    json_put_number(json, shares, "ins", ratio(words.insertions, errors));
}

/* Returns the headline's tally. */
static Tally put_stages(JsonBuilder *json, cJSON *object, const Scoring *scoring,
                        const System *system) {
    Tally tallies[MAX_STAGES] = {0};
    size_t last = scoring_headline(scoring);
    cJSON *stages = json_put_array(json, object, "stages");
    for (size_t stage = 0; stage <= last; stage++) {
        Tally tally = {0};
        for (size_t segment = 0; segment < scoring->reference.count; segment++) {
            if (stage == last && system->shares) {
                add_headline(scoring, system, segment, &tally);
            } else {
                tally_add(&tally, &system->counts[stage][segment]);
            }
        }
        tallies[stage] = tally;
        cJSON *item = json_put_object(json, stages, NULL);
        json_put_text(json, item, "name", profile_info(scoring->profile)->stage_names[stage]);
        put_totals(json, item, "words", tally.words);
        put_totals(json, item, "chars", tally.chars);
        put_measures(json, item, &tally);
        put_change(json, item, "change", stage ? &tallies[stage - 1] : NULL, &tally);
        put_change(json, item, "total_change", stage ? &tallies[0] : NULL, &tally);
    }
    return tallies[last];
}

static void put_groups(JsonBuilder *json, cJSON *groups, const Scoring *scoring,
                       const System *system, const Grouping *grouping) {
    size_t count = grouping->names.keys.count;
    Tally *tallies = array_new(count, sizeof *tallies);
    if (!tallies) {
        json->failed = true;
        return;
    }
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        add_headline(scoring, system, segment, &tallies[grouping->of_segment[segment]]);
    }
    cJSON *list = json_put_array(json, groups, grouping->column);
    for (size_t i = 0; i < count; i++) {
        uint32_t number = grouping->sorted[i];
        cJSON *item = json_put_object(json, list, NULL);
        json_put_text(json, item, "name", grouping->names.keys.items[number].data);
        put_tally(json, item, &tallies[number]);
        put_attribution(json, item, system, &tallies[number]);
    }
    free(tallies);
}

/* Returns the word errors of the missing segments. */
static uint64_t put_coverage(JsonBuilder *json, cJSON *object, const Scoring *scoring,
                             const System *system) {
    uint64_t errors = 0;
    put_reading(json, object, &system->corpus);
    json_put_text(json, object, "joined_by", JOIN_NAMES[system->join.method]);
    cJSON *missing = json_put_array(json, object, "missing");
    for (size_t segment = 0; system->missing && segment < scoring->reference.count; segment++) {
        if (!system_text(scoring, system, segment).data) {
            json_put_span(json, missing, NULL, reference_id(&scoring->reference, segment));
            errors += edits_errors(system->counts[scoring_headline(scoring)][segment].words);
        }
    }
    cJSON *extra = json_put_array(json, object, "extra");
    for (size_t i = 0; i < system->join.extra.count; i++) {
        json_put_span(json, extra, NULL, segment_id(&system->join.extra.items[i]));
    }
    json_put_count(json, object, "missing_segments", system->missing);
    json_put_count(json, object, "extra_segments", system->join.extra.count);
    json_put_count(json, object, "excluded", system->join.excluded);
    json_put_count(json, object, "tags", system->tags);
    return errors;
}

static void put_system(JsonBuilder *json, cJSON *systems, const Scoring *scoring,
                       const System *system) {
    cJSON *object = json_put_object(json, systems, NULL);
    json_put_text(json, object, "name", system->name);
    uint64_t missing_errors = put_coverage(json, object, scoring, system);
    Tally headline = put_stages(json, object, scoring, system);
    unmapped_to_json(&system->unmapped, profile_info(scoring->profile)->stage_names, json, object);
    put_attribution(json, object, system, &headline);
    cJSON *detail = json_put_object(json, object, "attribution_detail");
    json_put_text(json, detail, "reason", system->unattributed);
    json_put_number(json, detail, "missing", system->shares ? (double)missing_errors : (double)NAN);
    json_put_count(json, detail, "cut_segments", system->cut_segments);
    bool merged = system->shares && scoring->merges;
    json_put_number(json, object, "folded_hits",
                    merged ? (double)system->folded_hits : (double)NAN);
    json_put_number(json, object, "merged_hits",
                    merged ? (double)system->merged_hits : (double)NAN);
    cJSON *groups = json_put_object(json, object, "groups");
    for (size_t i = 0; i < scoring->groupings.count; i++) {
        put_groups(json, groups, scoring, system, &scoring->groupings.items[i]);
    }
    json_put_null(json, object, "correlation");
}

static void put_on_control(JsonBuilder *json, cJSON *object, const Scoring *scoring,
                           const System *system) {
    Tally tally = {0};
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        if (system_text(scoring, scoring->control, segment).data) {
            add_headline(scoring, system, segment, &tally);
        }
    }
    json_put_text(json, object, "name", system->name);
    put_tally(json, object, &tally);
    put_attribution(json, object, system, &tally);
}

static void put_control(JsonBuilder *json, cJSON *summary, const Scoring *scoring) {
    if (!scoring->control) {
        json_put_null(json, summary, "control");
        return;
    }
    cJSON *object = json_put_object(json, summary, "control");
    put_on_control(json, object, scoring, scoring->control);
    unmapped_to_json(&scoring->control->unmapped, profile_info(scoring->profile)->stage_names, json,
                     object);
    cJSON *systems = json_put_array(json, object, "systems");
    for (size_t i = 0; i < scoring->systems.count; i++) {
        put_on_control(json, json_put_object(json, systems, NULL), scoring,
                       &scoring->systems.items[i]);
    }
}

/* Whether the denominator depends on the system: through choices, or through an optional word of a
   hypothesis, which counts as a hit when it is skipped. */
static bool size_varies(const Scoring *scoring, const cJSON *systems) {
    Counting counting = scoring->settings.counting;
    uint64_t words = 0;
    bool varies = false;
    if (!counting.nist && !counting.optional_words) {
        return false;
    }
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        varies |= has_choices(counting, scoring->reference.folded[segment]);
        words += count_words(scoring->reference.folded[segment]);
    }
    JSON_EACH(system, counting.optional_words ? systems : NULL) {
        JSON_EACH(stage, json_get(system, "stages")) {
            varies |= json_count(json_get(stage, "words"), "n") != words;
        }
    }
    return varies;
}

/* The reference's size is what the counts divide by, which the counting options can change. With
   choices it is that of the first system's headline. */
static void put_size(JsonBuilder *json, cJSON *reference, const cJSON *systems, bool varies) {
    const cJSON *stage = json_last(json_get(json_first(systems), "stages"));
    json_put_count(json, reference, "words", json_count(json_get(stage, "words"), "n"));
    json_put_count(json, reference, "chars", json_count(json_get(stage, "chars"), "n"));
    json_put_bool(json, reference, "size_varies", varies);
}

bool summary_fill(const Scoring *scoring, const char *version, cJSON *summary, Error *error) {
    JsonBuilder json = {0};
    put_signature(&json, summary, scoring, version);
    json_put_text(&json, summary, "version", version);
    put_profile(&json, summary, scoring->profile);
    cJSON *reference = put_reference(&json, summary, &scoring->reference);
    cJSON *systems = json_put_array(&json, summary, "systems");
    for (size_t i = 0; i < scoring->systems.count; i++) {
        put_system(&json, systems, scoring, &scoring->systems.items[i]);
    }
    put_size(&json, reference, systems, size_varies(scoring, systems));
    merges_to_json(scoring->merges, &json, reference);
    put_control(&json, summary, scoring);
    json_put_array(&json, summary, "comparisons");
    return json_check(&json, error) && statistics_add(scoring, summary, error) &&
           summary_add_others(scoring, &json, summary, error) &&
           summary_add_denominator(scoring, &json, summary, error) && json_check(&json, error);
}
