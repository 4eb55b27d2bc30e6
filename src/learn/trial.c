/* Measuring a profile on correct and on damaged text, with the scorer that `score` uses. */
#include "learn/trial.h"

#include "learn/damage.h"
#include "score/scorer.h"

#include <math.h>

/* Beyond the widest margin, mismatches in the pairs would be paid for with hidden errors. */
enum {
    MARGIN_STEP = COST_UNIT / 4,
    NARROWEST_MARGIN = 4 * COST_UNIT,
    WIDEST_MARGIN = 12 * COST_UNIT,
    TYPICAL_MARGIN = 6 * COST_UNIT, /* serves real output of several writers and recognisers */
    DAMAGED_COPIES = 2
};

typedef struct {
    const ParallelText *text;
    Scorer scorer;
    Workspace *workspace;
    Damager damager;
    int32_t margin;
    Buffer reference, clean, heard;
    Error *error;
} PairTrial;

typedef struct {
    double words, errors, recognition; /* against the reference */
    double clean_words, planted;       /* against the hypothesis as it was */
} TrialCounts;

static bool trial_start(PairTrial *trial, const ParallelText *text, Profile *profile,
                        Error *error) {
    *trial = (PairTrial){.text = text, .error = error};
    bool ok = profile && scorer_start(&trial->scorer, (Counting){0}, 1, error);
    trial->scorer.profile = profile;
    return ok && (trial->workspace = scorer_workspace(&trial->scorer, 0, error)) != NULL;
}

static void trial_free(PairTrial *trial) {
    scorer_free(&trial->scorer);
    damager_free(&trial->damager);
    buffer_free(&trial->reference);
    buffer_free(&trial->clean);
    buffer_free(&trial->heard);
}

static bool add_score(PairTrial *trial, Span reference, Span hypothesis, TrialCounts *counts) {
    Workspace *workspace = trial->workspace;
    ConvertedReference converted;
    AttributionInput input;
    Shares shares;
    if (!convert_reference(workspace->converter, reference, true, &converted, trial->error)) {
        return false;
    }
    SegmentPair pair = {.source = reference,
                        .folded = converted.folded,
                        .matching = converted.matching,
                        .hypothesis = hypothesis};
    if (!workspace_score(workspace, pair, WITH_PATH, trial->error) ||
        !workspace_attribution_input(workspace, true, &input, trial->error)) {
        return false;
    }
    input.weighing.margin = trial->margin;
    if (!attribute(&workspace->attributor, &input, &shares, NULL)) {
        return fail_memory(trial->error);
    }
    Edits edits = workspace->result.counts[profile_info(workspace->profile)->stage_count - 1].words;
    counts->words += edits_reference_size(edits);
    counts->errors += edits_errors(edits);
    counts->recognition += shares.errors[CAUSE_RECOGNITION];
    return true;
}

static bool score_segment(PairTrial *trial, const ParallelSegment *segment, bool damaged,
                          TrialCounts *counts) {
    if (!damaged) {
        return add_score(trial, segment->reference, segment->hypothesis, counts);
    }
    SegmentCounts planted;
    buffer_clear(&trial->clean);
    buffer_clear(&trial->heard);
    write_stretch(trial->text, (ItemRange){segment->source.first, segment->source.count - 1},
                  &trial->clean);
    damage_segment(&trial->damager, segment->source, &trial->heard);
    TextPair texts = {buffer_span(&trial->clean), buffer_span(&trial->heard)};
    if (!buffer_check(&trial->clean, trial->error) || !buffer_check(&trial->heard, trial->error) ||
        !measure_pair(trial->workspace->measurer, texts, &planted, NULL, trial->error)) {
        return false;
    }
    counts->clean_words += edits_reference_size(planted.words);
    counts->planted += edits_errors(planted.words);
    return add_score(trial, segment->reference, buffer_span(&trial->heard), counts);
}

static bool is_held_out(const ParallelSegment *segment) {
    return segment->fate == PAIR_USED && segment->round == ROUND_ALL;
}

/* The same errors are planted each time. */
static bool score_held_out(PairTrial *trial, bool damaged, TrialCounts *counts) {
    *counts = (TrialCounts){0};
    trial->damager.random = random_start(1, 1);
    bool ok = true;
    for (size_t copy = 0; copy < (damaged ? DAMAGED_COPIES : 1); copy++) {
        for (size_t i = 0; ok && i < trial->text->segments.count; i++) {
            const ParallelSegment *segment = &trial->text->segments.items[i];
            ok = !is_held_out(segment) || score_segment(trial, segment, damaged, counts);
        }
    }
    return ok;
}

/* Whether `recognition` overstates the true rate of correct text by more than it understates that
   of damaged text. The gap of any rate between theirs lies between those two. */
static bool is_too_strict(PairTrial *trial, bool *strict) {
    TrialCounts correct;
    TrialCounts damaged;
    if (!score_held_out(trial, false, &correct) || !score_held_out(trial, true, &damaged)) {
        return false;
    }
    *strict = correct.recognition / correct.words >
              damaged.planted / damaged.clean_words - damaged.recognition / damaged.words;
    return true;
}

static bool choose_margin(PairTrial *trial) {
    int32_t low = NARROWEST_MARGIN / MARGIN_STEP;
    for (int32_t high = WIDEST_MARGIN / MARGIN_STEP; low < high;) {
        int32_t middle = (low + high) / 2;
        bool strict = false;
        trial->margin = middle * MARGIN_STEP;
        if (!is_too_strict(trial, &strict)) {
            return false;
        }
        low = strict ? middle + 1 : low;
        high = strict ? high : middle;
    }
    /* A few thousand words place it only roughly, so it is drawn halfway to the typical one. */
    trial->margin = (low + TYPICAL_MARGIN / MARGIN_STEP) / 2 * MARGIN_STEP;
    return true;
}

/* Plants an error in a word, if it is charged none as it is. */
static bool plant_in_word(PairTrial *trial, const AlignedWord *word, double *planted,
                          double *forgiven) {
    const ParallelText *text = trial->text;
    ItemRange target = {word->target, 0};
    for (size_t i = 0; i < word->source.count; i++) {
        target.count += text->lengths[word->source.first + i];
    }
    buffer_clear(&trial->reference);
    buffer_clear(&trial->clean);
    buffer_clear(&trial->heard);
    write_stretch(text, target, &trial->reference);
    write_stretch(text, word->source, &trial->clean);
    damage_word(&trial->damager, word->source, &trial->heard);
    TrialCounts before = {0};
    TrialCounts after = {0};
    if (trial->reference.failed || trial->clean.failed || trial->heard.failed) {
        return fail_memory(trial->error);
    }
    if (!add_score(trial, buffer_span(&trial->reference), buffer_span(&trial->clean), &before) ||
        !add_score(trial, buffer_span(&trial->reference), buffer_span(&trial->heard), &after)) {
        return false;
    }
    *planted += before.recognition == 0;
    *forgiven += before.recognition == 0 && after.recognition == 0;
    return true;
}

/* To four places, so that the profile is easy to read. */
static double rate_of(double count, double total) {
    return total > 0 ? floor(count / total * 10000 + 0.5) / 10000 : NAN;
}

static bool find_forgiven(PairTrial *trial, double *rate) {
    const ParallelText *text = trial->text;
    double planted = 0;
    double forgiven = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < text->segments.count; i++) {
        const ParallelSegment *segment = &text->segments.items[i];
        for (size_t at = 0; ok && is_held_out(segment) && at < segment->words.count; at++) {
            const AlignedWord *word = &text->words.items[segment->words.first + at];
            ok = word->joins_last || word->joins_next ||
                 plant_in_word(trial, word, &planted, &forgiven);
        }
    }
    *rate = rate_of(forgiven, planted);
    return ok;
}

static bool measure_correct(PairTrial *trial, HeldOut *figures) {
    TrialCounts counts;
    bool ok = score_held_out(trial, false, &counts);
    *figures = (HeldOut){(uint64_t)counts.words, rate_of(counts.errors, counts.words),
                         rate_of(counts.recognition, counts.words), NAN};
    return ok;
}

bool trial_measure(const ParallelText *text, Profile *profile, HeldOut *figures, Error *error) {
    PairTrial trial;
    bool ok = trial_start(&trial, text, profile, error) && measure_correct(&trial, figures);
    trial_free(&trial);
    return ok;
}

bool trial_calibrate(const ParallelText *text, Profile *profile, int32_t *margin, HeldOut *figures,
                     Error *error) {
    PairTrial trial;
    bool ok = trial_start(&trial, text, profile, error) &&
              (damager_start(&trial.damager, text) || fail_memory(error)) &&
              choose_margin(&trial) && measure_correct(&trial, figures) &&
              find_forgiven(&trial, &figures->forgiven);
    *margin = trial.margin;
    trial_free(&trial);
    return ok;
}
