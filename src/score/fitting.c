/* Trying shipped profiles on a sample. Languages that share a script differ in their letters, and
   where one alphabet holds another, the wrong profile still gives each letter too often or too
   seldom. A recogniser's errors hardly change that, however many they are. */
#include "score/fitting.h"

#include "profile/convert.h"
#include "text/unicode.h"
#include "text/utf8.h"

#include <math.h>

enum { LETTER_BINS = 1021 };

/* Of the hypothesis's letters. A profile for the language may lack a rare one. */
static const double MOST_UNMAPPED = 0.01;
/* Of the reference's, whose conventions vary more. */
static const double MOST_UNMAPPED_IN_REFERENCE = 0.05;
/* How far apart the sides' letters may be: in a long sample, by chance in a sample of one letter,
   and beyond the best profile's. */
static const double MOST_DISTANCE = 0.1;
static const double CHANCE_DISTANCE = 0.7;
static const double MOST_BEHIND = 0.06;

/* One side of the sample under one profile. */
typedef struct {
    const char *script;
    /* Those of that script, as it was written. A quoted foreign word says nothing of the language.
     */
    size_t letters, unmapped;
    size_t uses[LETTER_BINS], all_uses; /* of each character after conversion */
} TriedSide;

typedef struct {
    TriedSide reference, hypothesis;
} ProfileTrial;

static bool is_own_letter(const TriedSide *side, uint32_t codepoint) {
    return is_letter(codepoint) && strcmp(character_script(codepoint), side->script) == 0;
}

static void note_side(TriedSide *side, Span written, Span converted, LostList lost) {
    for (size_t at = 0; at < written.size;) {
        side->letters += is_own_letter(side, utf8_next(written, &at));
    }
    for (size_t i = 0; i < lost.count; i++) {
        side->unmapped += is_own_letter(side, lost.items[i].codepoint);
    }
    for (size_t at = 0; at < converted.size;) {
        uint32_t value = utf8_next(converted, &at);
        side->uses[value % LETTER_BINS] += value != ' ';
        side->all_uses += value != ' ';
    }
}

static bool try_pair(ProfileTrial *trial, Converter *converter, size_t last_stage, WrittenPair pair,
                     Error *error) {
    ConvertedReference reference;
    ConvertedHypothesis hypothesis;
    if (!convert_reference(converter, pair.reference, false, &reference, error) ||
        !convert_hypothesis(converter, pair.hypothesis, false, &hypothesis, error)) {
        return false;
    }
    note_side(&trial->reference, pair.reference, reference.folded, reference.lost);
    note_side(&trial->hypothesis, pair.hypothesis, hypothesis.stages[last_stage], hypothesis.lost);
    return true;
}

/* The share of one side's letters that would have to change for it to have the other's. */
static double distance_between(const TriedSide *a, const TriedSide *b) {
    double sum = 0;
    for (size_t i = 0; i < LETTER_BINS; i++) {
        sum += fabs((double)a->uses[i] / (double)size_max(a->all_uses, 1) -
                    (double)b->uses[i] / (double)size_max(b->all_uses, 1));
    }
    return sum / 2;
}

static bool maps_letters(const TriedSide *side, double most_unmapped) {
    return (double)side->unmapped <= most_unmapped * (double)side->letters;
}

typedef struct {
    bool possible;
    double distance; /* between the sides, from 0 to 1 */
} ProfileFit;

static bool try_profile(const char *name, const WrittenPairs *sample, ProfileTrial trial,
                        ProfileFit *fit, Error *error) {
    Profile *profile = profile_open(name, NULL, error);
    Converter *converter = profile ? converter_new(profile, error) : NULL;
    bool ok = converter != NULL;
    for (size_t i = 0; ok && i < sample->count; i++) {
        ok = try_pair(&trial, converter, profile_info(profile)->stage_count - 1, sample->items[i],
                      error);
    }
    size_t size = size_max(size_min(trial.reference.all_uses, trial.hypothesis.all_uses), 1);
    fit->distance = distance_between(&trial.reference, &trial.hypothesis);
    fit->possible = maps_letters(&trial.hypothesis, MOST_UNMAPPED) &&
                    maps_letters(&trial.reference, MOST_UNMAPPED_IN_REFERENCE) &&
                    fit->distance <= MOST_DISTANCE + CHANCE_DISTANCE / sqrt((double)size);
    converter_free(converter);
    profile_free(profile);
    return ok;
}

static bool list_for_scripts(const WrittenPairs *sample, ProfileTrial *trial, Strings *names,
                             Error *error) {
    ScriptTally reference = {0};
    ScriptTally hypothesis = {0};
    for (size_t i = 0; i < sample->count; i++) {
        script_tally_add(&reference, sample->items[i].reference);
        script_tally_add(&hypothesis, sample->items[i].hypothesis);
    }
    const char *written = trial->reference.script = script_tally_main(&reference);
    const char *heard = trial->hypothesis.script = script_tally_main(&hypothesis);
    return !written || !heard || profiles_for_scripts(written, heard, names, error);
}

bool find_fitting_profiles(const WrittenPairs *sample, Strings *names, Error *error) {
    Strings candidates = {0};
    ProfileTrial empty = {0};
    bool ok = list_for_scripts(sample, &empty, &candidates, error);
    ProfileFit *fits = ok ? array_new(candidates.count, sizeof *fits) : NULL;
    ok = ok && (fits || fail_memory(error));
    double best = 1;
    for (size_t i = 0; ok && i < candidates.count; i++) {
        ok = try_profile(candidates.items[i], sample, empty, &fits[i], error);
        best = fits[i].distance < best ? fits[i].distance : best;
    }
    for (size_t i = 0; ok && i < candidates.count; i++) {
        if (fits[i].possible && fits[i].distance <= best + MOST_BEHIND) {
            ok = strings_add(names, span_of(candidates.items[i])) || fail_memory(error);
        }
    }
    free(fits);
    strings_free(&candidates);
    return ok;
}
