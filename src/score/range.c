/* A lenient and a strict match of each segment, and the allowances for what neither can see. */
#include "score/range.h"

#include "profile/looseness.h"
#include "text/unicode.h"
#include "text/utf8.h"

#include <math.h>

enum { SAMPLED_SEGMENTS = 64, SAMPLED_CHARACTERS = 200 };

/* Right words that are nothing like their transliteration, such as names and loans. */
static const double USUAL_FLOOR = 0.03;
/* A spelling that does not fit has so many more of those for each word that is only alike. */
static const double UNLIKE_PER_ALIKE = 0.25;
/* Errors that the reference cannot show, for each one that the strict match finds. */
static const double HOMOPHONES_PER_ERROR = 0.05;

static bool scripts_differ(const Scoring *scoring, const System *system) {
    const Reference *reference = &scoring->reference;
    ScriptTally written = {0};
    ScriptTally heard = {0};
    size_t step = reference->count / SAMPLED_SEGMENTS + 1;
    for (size_t segment = 0; segment < reference->count; segment++) {
        Span text = utf8_head(system_text(scoring, system, segment), SAMPLED_CHARACTERS);
        if (text.size) {
            script_tally_add(&written, utf8_head(reference->folded[segment], SAMPLED_CHARACTERS));
            script_tally_add(&heard, text);
            segment += step - 1;
        }
    }
    const char *script = script_tally_main(&heard);
    return script && script_tally_main(&written) && script_tally_share(&written, script) < 0.2;
}

bool range_plan(const Scoring *scoring, const System *system, RangePlan *plan) {
    const Profile *profile = scoring->scorer->profile;
    const ProfileInfo *info = profile_info(profile);
    const HeldOut *held = &info->held_out;
    if (!info->folds || !scripts_differ(scoring, system)) {
        return false;
    }
    if (held->words && held->recognition >= 0 && !profile_is_shipped(profile)) {
        /* Three standard errors, since wrong words come in clusters. */
        double words = (double)held->words;
        *plan = (RangePlan){MATCH_LENIENT,
                            held->recognition + 3 * sqrt((held->recognition + 1 / words) / words)};
    } else if (info->weighs_readings || profile_looseness(profile) > 1) {
        *plan = (RangePlan){MATCH_ALIKE, USUAL_FLOOR};
    } else {
        *plan = (RangePlan){MATCH_USUAL, 0};
    }
    return true;
}

bool range_count(const RangePlan *plan, Workspace *workspace, RangeCounts *counts, Error *error) {
    const SegmentResult *result = &workspace->result;
    const uint32_t *shares = result->shares.errors;
    const ProfileInfo *info = profile_info(workspace->profile);
    Attributor *attributor = &workspace->attributor;
    uint32_t lenient = shares[CAUSE_RECOGNITION];
    uint32_t strict = lenient + shares[CAUSE_SPACING] + shares[CAUSE_UNMAPPED];
    bool relaxes = lenient && plan->lenient != MATCH_USUAL;
    AttributionInput input;
    if (result->untagged.size && (relaxes || info->weighs_readings)) {
        if (!workspace_attribution_input(workspace, true, &input, error)) {
            return false;
        }
        if (!attributor_start(attributor, &input) ||
            (relaxes && !attributor_count(attributor, plan->lenient, &lenient)) ||
            (info->weighs_readings && !attributor_count(attributor, MATCH_STRICT, &strict))) {
            return fail_memory(error);
        }
    }
    counts->lenient += lenient;
    counts->strict += size_max(strict, shares[CAUSE_RECOGNITION]);
    return true;
}

void range_settle(const RangePlan *plan, RangeCounts counts, const Scoring *scoring,
                  System *system) {
    Tally tally = system_tally(scoring, system, scoring_headline(scoring));
    double words = (double)totals_reference_size(tally.words);
    double lenient = (double)counts.lenient;
    double alike =
        plan->lenient == MATCH_ALIKE ? (double)tally.causes[CAUSE_RECOGNITION] - lenient : 0;
    /* Of the words that are truly right, the floor's share is among the lenient match's errors. */
    double floor = fmin(plan->floor, 0.9);
    double low =
        lenient - fmax(words - lenient, 0) * floor / (1 - floor) - UNLIKE_PER_ALIKE * alike;
    /* The strict match has tested the hits; under tables alone, those that the fold made may be
     * wrong. */
    double high = (double)(counts.strict +
                           (scoring_profile(scoring)->weighs_readings ? 0 : system->folded_hits));
    if (plan->lenient != MATCH_USUAL) {
        high += fmin(HOMOPHONES_PER_ERROR * high, fmax(words - high, 0));
    }
    system->has_range = words > 0;
    system->own_script_low = words > 0 ? fmax(low, 0) / words : 0;
    system->own_script_high = words > 0 ? high / words : 0;
}
