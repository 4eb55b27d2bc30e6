/* Trying shipped profiles on a sample. Languages that share a script differ in their letters, and
   where one alphabet holds another, the wrong profile still leaves the two sides further apart. */
#include "score/fitting.h"

#include "align/align.h"
#include "profile/convert.h"
#include "text/unicode.h"
#include "text/utf8.h"

/* Of the hypothesis's letters. A profile for the language may lack a rare one. */
static const double MOST_UNMAPPED = 0.01;
/* Of the reference's, whose conventions vary more. */
static const double MOST_UNMAPPED_IN_REFERENCE = 0.05;
/* The character error rate by which a profile may be behind the best. */
static const double MOST_BEHIND = 0.1;

/* One side of the sample under one profile. */
typedef struct {
    size_t letters, unmapped;
    ARRAY(uint32_t) converted; /* the latest segment */
} TriedSide;

typedef struct {
    Aligner *aligner;
    TriedSide reference, hypothesis;
    size_t errors, length;
} ProfileTrial;

static bool note_side(TriedSide *side, Span written, Span converted, LostList lost) {
    for (size_t at = 0; at < written.size;) {
        side->letters += is_letter(utf8_next(written, &at));
    }
    for (size_t i = 0; i < lost.count; i++) {
        side->unmapped += is_letter(lost.items[i].codepoint);
    }
    side->converted.count = 0;
    for (size_t at = 0; at < converted.size;) {
        if (!ARRAY_PUSH(side->converted, utf8_next(converted, &at))) {
            return false;
        }
    }
    return true;
}

static bool try_pair(ProfileTrial *trial, Converter *converter, size_t last_stage, WrittenPair pair,
                     Error *error) {
    ConvertedReference reference;
    ConvertedHypothesis hypothesis;
    if (!convert_reference(converter, pair.reference, false, &reference, error) ||
        !convert_hypothesis(converter, pair.hypothesis, false, &hypothesis, error)) {
        return false;
    }
    TriedSide *written = &trial->reference;
    TriedSide *heard = &trial->hypothesis;
    Edits edits = {0};
    if (!note_side(written, pair.reference, reference.folded, reference.lost) ||
        !note_side(heard, pair.hypothesis, hypothesis.stages[last_stage], hypothesis.lost) ||
        !align_sequences(
            trial->aligner, (Sequence){written->converted.items, written->converted.count},
            (Sequence){heard->converted.items, heard->converted.count}, &edits, NULL)) {
        return fail_memory(error);
    }
    trial->errors += edits_errors(edits);
    trial->length += size_max(written->converted.count, heard->converted.count);
    return true;
}

static bool maps_letters(const TriedSide *side, double most_unmapped) {
    return (double)side->unmapped <= most_unmapped * (double)side->letters;
}

typedef struct {
    bool maps_letters;
    double distance; /* between the sides, from 0 to 1 */
} ProfileFit;

static bool try_profile(const char *name, const WrittenPairs *sample, ProfileFit *fit,
                        Error *error) {
    Profile *profile = profile_open(name, NULL, error);
    Converter *converter = profile ? converter_new(profile, error) : NULL;
    ProfileTrial trial = {.aligner = aligner_new()};
    bool ok = converter && (trial.aligner || fail_memory(error));
    for (size_t i = 0; ok && i < sample->count; i++) {
        ok = try_pair(&trial, converter, profile_info(profile)->stage_count - 1, sample->items[i],
                      error);
    }
    *fit = (ProfileFit){maps_letters(&trial.hypothesis, MOST_UNMAPPED) &&
                            maps_letters(&trial.reference, MOST_UNMAPPED_IN_REFERENCE),
                        (double)trial.errors / (double)size_max(trial.length, 1)};
    free(trial.reference.converted.items);
    free(trial.hypothesis.converted.items);
    aligner_free(trial.aligner);
    converter_free(converter);
    profile_free(profile);
    return ok;
}

static bool list_for_scripts(const WrittenPairs *sample, Strings *names, Error *error) {
    ScriptTally reference = {0};
    ScriptTally hypothesis = {0};
    for (size_t i = 0; i < sample->count; i++) {
        script_tally_add(&reference, sample->items[i].reference);
        script_tally_add(&hypothesis, sample->items[i].hypothesis);
    }
    const char *written = script_tally_main(&reference);
    const char *heard = script_tally_main(&hypothesis);
    return !written || !heard || profiles_for_scripts(written, heard, names, error);
}

bool find_fitting_profiles(const WrittenPairs *sample, Strings *names, Error *error) {
    Strings candidates = {0};
    bool ok = list_for_scripts(sample, &candidates, error);
    ProfileFit *fits = ok ? array_new(candidates.count, sizeof *fits) : NULL;
    ok = ok && (fits || fail_memory(error));
    double best = 1;
    for (size_t i = 0; ok && i < candidates.count; i++) {
        ok = try_profile(candidates.items[i], sample, &fits[i], error);
        best = fits[i].distance < best ? fits[i].distance : best;
    }
    for (size_t i = 0; ok && i < candidates.count; i++) {
        if (fits[i].maps_letters && fits[i].distance <= best + MOST_BEHIND) {
            ok = strings_add(names, span_of(candidates.items[i])) || fail_memory(error);
        }
    }
    free(fits);
    strings_free(&candidates);
    return ok;
}
