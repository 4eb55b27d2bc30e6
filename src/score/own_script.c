/* A system's WER in its own script, as a control measures it. The true errors of a segment are
   those between the control and the hypothesis. They correct what the profile charges to the
   recogniser. */
#include "score/checks.h"

#include "score/figures.h"
#include "score/sampling.h"
#include "table/loader.h"
#include "text/utf8.h"

/* Rows that repeat an output were left uncorrected if they have this many words, and fit the
   reference worse than correct text does by this rate and by this many standard errors. */
enum { FEWEST_WORDS = 50, LEAST_DEVIATIONS = 4 };
static const double LEAST_EXCESS_RATE = 0.1;
/* A control with no correction at all is doubted if the profile charges it this rate. */
static const double UNCHANGED_RATE = 0.15;

/* A language's profile needs this share of its letters, since a loan or a slip may bring a few. */
static const double LEAST_LETTER_SHARE = 0.005;
#define GENERAL_FOLD "own-script"

static const char OTHER_SCRIPT[] = "the control is not in the recogniser's script";
static const char UNCORRECTED[] = "much of the control seems to be a recogniser's output left "
                                  "uncorrected, as it does not read as the reference does";
static const char UNCHANGED[] = "the control repeats a recogniser's output throughout, so the "
                                "figure holds only if that output was checked word by word";
static const char FEW_SPEAKERS[] =
    "the control lacks speakers that a random sample would have, so there is no interval";
static const char CONSECUTIVE[] = "the control is one stretch and no random sample, so the figure "
                                  "and its interval hold only if that stretch is typical";
static const char TOO_FEW[] = "the control has too few segments for an interval";

/* One system against the control. */
typedef struct {
    CheckedSample sample;
    /* The control's own words and charged errors, where this system has its text and elsewhere. */
    CheckedUnit repeated, corrected;
} SystemCheck;

typedef struct {
    const Scoring *scoring;
    Summary *summary;
    SystemCheck *checks; /* for each system */
    Drawn covered;
    Converter *converter;
    Measurer *measurer;
    Buffer correct, untagged;
    bool is_filled_in; /* the control, for the segment whose text is in `correct` */
    Removed removed;   /* from the text that was folded last */
    Error *error;
} Checker;

/* A system that wrote nothing is taken to have the control's script. */
static OwnScript start_own_script(const Scoring *scoring, const System *system) {
    ScriptTally heard = {0};
    ScriptTally written = {0};
    ScriptTally correct = {0};
    system_tally_scripts(scoring, system, &heard, &written);
    if (scoring->control) {
        system_tally_scripts(scoring, scoring->control, &correct, &written);
    }
    const ScriptTally *own = script_tally_main(&heard) ? &heard : &correct;
    return (OwnScript){.applies = system->has_range || tally_lacks_script(&written, own),
                       .low = system->has_range ? system->own_script_low : (double)NAN,
                       .high = system->has_range ? system->own_script_high : (double)NAN,
                       .measured = NO_ESTIMATE,
                       .caveat = tally_lacks_script(&correct, own) ? OTHER_SCRIPT : NULL};
}

static bool is_measured(const SystemSummary *system) {
    return system->own_script.applies && system->own_script.caveat != OTHER_SCRIPT;
}

/* Without attribution, every error is charged to the recogniser. */
static CheckedUnit charged(const Scoring *scoring, const System *system, size_t segment) {
    Totals words = totals_of(system->counts[scoring_headline(scoring)][segment].words);
    uint64_t errors =
        system->shares ? system->shares[segment].errors[CAUSE_RECOGNITION] : totals_errors(words);
    return (CheckedUnit){.words = (double)totals_reference_size(words),
                         .predicted = (double)errors};
}

/* The result lasts until the next call. */
static bool fold_text(Checker *checker, const System *system, size_t segment, Span *folded) {
    const Scoring *scoring = checker->scoring;
    Span text = system_text(scoring, system, segment);
    checker->removed = (Removed){0};
    ConvertedReference result = {.folded = span_of("")};
    bool ok =
        !text.size || (remove_markup(hypothesis_conventions(&scoring->reference), &text,
                                     &checker->untagged, &checker->removed, checker->error) &&
                       convert_reference(checker->converter, text, false, &result, checker->error));
    *folded = result.folded;
    return ok;
}

/* Where the reference has no words, nothing was said, so the errors are known without a control. */
static bool check_segment(Checker *checker, size_t number, size_t segment) {
    const Scoring *scoring = checker->scoring;
    const System *system = &scoring->systems.items[number];
    SystemCheck *check = &checker->checks[number];
    CheckedUnit unit = charged(scoring, system, segment);
    bool spoken = scoring->reference.folded[segment].size > 0;
    if (spoken && !checker->is_filled_in) {
        check->sample.unchecked++;
        check->sample.unchecked_words += unit.words;
        check->sample.unchecked_predicted += unit.predicted;
        return true;
    }
    TextPair pair = {.reference = {buffer_text(&checker->correct), checker->correct.size}};
    SegmentCounts counts;
    if (!fold_text(checker, system, segment, &pair.hypothesis) ||
        !measure_pair(checker->measurer, pair, &counts, NULL, checker->error)) {
        return fail_in_segment(scoring, system, segment, checker->error);
    }
    unit.errors = edits_errors(counts.words);
    if (!spoken) {
        check->sample.other_errors += unit.errors;
        return true;
    }
    CheckedUnit *part = unit.errors > 0 ? &check->corrected : &check->repeated;
    part->words += unit.words;
    part->predicted += charged(scoring, scoring->control, segment).predicted;
    return ARRAY_PUSH(check->sample.checked, unit) || fail_memory(checker->error);
}

static bool check_segments(Checker *checker) {
    const Scoring *scoring = checker->scoring;
    bool ok = true;
    for (uint32_t segment = 0; ok && segment < scoring->reference.count; segment++) {
        Span correct;
        ok = fold_text(checker, scoring->control, segment, &correct);
        buffer_clear(&checker->correct);
        buffer_add(&checker->correct, correct);
        /* A tag alone says that nothing was said, while a dash or a question mark skips the row. */
        checker->is_filled_in =
            (correct.size || checker->removed.tags) && !checker->removed.unintelligible;
        bool covered = checker->is_filled_in && scoring->reference.folded[segment].size;
        ok = ok && buffer_check(&checker->correct, checker->error) &&
             (!covered || ARRAY_PUSH(checker->covered, segment) || fail_memory(checker->error));
        for (size_t i = 0; ok && i < scoring->systems.count; i++) {
            ok = !is_measured(&checker->summary->systems[i]) || check_segment(checker, i, segment);
        }
    }
    return ok;
}

/* The rows that were corrected show what the profile charges to correct text. With too few of them,
   the most that it could charge is what lies above the range's low end. */
static bool looks_uncorrected(const SystemCheck *check, const SystemSummary *system) {
    CheckedUnit repeated = check->repeated;
    CheckedUnit corrected = check->corrected;
    bool compared = corrected.words >= FEWEST_WORDS;
    double usual = compared ? corrected.predicted / corrected.words
                            : score_cause_rate(&headline_of(system)->score, CAUSE_RECOGNITION) -
                                  system->own_script.low;
    double expected = usual * repeated.words;
    double variance = 1 + fmax(expected, 0) * (compared ? 1 + repeated.words / corrected.words : 1);
    return repeated.words >= FEWEST_WORDS &&
           repeated.predicted - expected >
               fmax(LEAST_EXCESS_RATE * repeated.words, LEAST_DEVIATIONS * sqrt(variance));
}

/* A perfect system under a profile that fits badly looks the same. */
static bool looks_unchanged(const SystemCheck *check) {
    return check->corrected.words == 0 && check->repeated.words >= FEWEST_WORDS &&
           check->repeated.predicted > UNCHANGED_RATE * check->repeated.words;
}

/* Sets `*caveat`, which is NULL, if something is wrong with the control. */
static bool find_caveat(const Checker *checker, const char **caveat) {
    const Reference *reference = &checker->scoring->reference;
    size_t unchecked = 0;
    bool uncorrected = false;
    bool unchanged = false;
    bool lacks_speakers = false;
    for (size_t i = 0; i < checker->summary->system_count; i++) {
        unchecked = size_max(unchecked, checker->checks[i].sample.unchecked);
        unchanged |= looks_unchanged(&checker->checks[i]);
        uncorrected |= looks_uncorrected(&checker->checks[i], &checker->summary->systems[i]);
    }
    size_t count = checker->covered.count;
    bool ok = sample_lacks_speakers(reference, &checker->covered, &lacks_speakers);
    const struct {
        bool holds;
        const char *text;
    } gravest_first[] = {
        {uncorrected, UNCORRECTED},
        {unchecked && count < FEWEST_INTERVAL_UNITS, TOO_FEW},
        {lacks_speakers, FEW_SPEAKERS},
        {unchanged, UNCHANGED},
        {sample_is_consecutive(reference, &checker->covered, count + unchecked), CONSECUTIVE}};
    for (size_t i = 0; !*caveat && i < COUNT_OF(gravest_first); i++) {
        *caveat = gravest_first[i].holds ? gravest_first[i].text : NULL;
    }
    return ok || fail_memory(checker->error);
}

/* The part of an estimate that a faulty control supports. One that covers everything gives a count,
 * not an estimate. */
static Estimate qualified(Estimate estimate, const CheckedSample *sample, const char *caveat) {
    if (caveat == UNCORRECTED && sample->unchecked) {
        return NO_ESTIMATE;
    }
    return caveat == FEW_SPEAKERS ? (Estimate){estimate.rate, NO_INTERVAL} : estimate;
}

static const CheckedSample *sample_of(const Checker *checker, const char *name) {
    size_t number = 0;
    while (checker->summary->systems[number].name != name) {
        number++;
    }
    return &checker->checks[number].sample;
}

static void add_estimates(const Checker *checker, const char *caveat) {
    Summary *summary = checker->summary;
    for (size_t i = 0; i < summary->system_count; i++) {
        OwnScript *own = &summary->systems[i].own_script;
        if (is_measured(&summary->systems[i])) {
            const CheckedSample *sample = &checker->checks[i].sample;
            own->measured = qualified(estimate_rate(sample), sample, caveat);
            own->segments = checker->covered.count;
            own->caveat = caveat;
        }
    }
    for (size_t i = 0; i < summary->comparison_count; i++) {
        Comparison *pair = &summary->comparisons[i];
        const CheckedSample *a = sample_of(checker, pair->a);
        const CheckedSample *b = sample_of(checker, pair->b);
        if (a->checked.count && b->checked.count) {
            pair->own_script = qualified(estimate_difference(a, b), a, caveat);
        }
    }
}

/* The share of the control's letters that are among `letters`. */
static double share_among(const Scoring *scoring, const char *letters) {
    uint64_t found = 0;
    uint64_t all = 0;
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        Span text = system_text(scoring, scoring->control, segment);
        for (size_t at = 0; at < text.size;) {
            uint32_t character = utf8_next(text, &at);
            if (is_letter(character)) {
                all++;
                found += strstr(letters, character_text(character).text) != NULL;
            }
        }
    }
    return ratio(found, all);
}

/* Opens the shipped profile that puts the control and a hypothesis in one spelling. What is another
   keyboard's form of a letter in one language is a letter of its own in the next, so a language may
   have its own profile, which is known by its expected letters. NULL on failure. */
static Profile *control_fold_open(const Scoring *scoring, Error *error) {
    const char *named = scoring->settings.control_fold;
    Shipped file;
    if (named && !shipped_find(named, &file)) {
        fail_input(error, NULL, 0, "the control was folded by %s, which this version lacks", named);
        return NULL;
    }
    Span best = span_of(named ? named : GENERAL_FOLD);
    double best_share = LEAST_LETTER_SHARE;
    for (size_t cursor = 0; !named && shipped_next(&cursor, &file);) {
        if (file.kind != FILE_PROFILE || !span_starts_with(file.name, GENERAL_FOLD "-")) {
            continue;
        }
        cJSON *value = json_parse(file.content, file.path, 1, error);
        if (!value) {
            return NULL;
        }
        double share = share_among(scoring, json_text(value, "expected_letters"));
        cJSON_Delete(value);
        if (share > best_share) {
            best = file.name;
            best_share = share;
        }
    }
    char *name = span_copy(best);
    Profile *profile = name || fail_memory(error) ? profile_open(name, NULL, error) : NULL;
    free(name);
    return profile;
}

static bool measure_on_control(const Scoring *scoring, Summary *summary, Error *error) {
    Profile *fold = control_fold_open(scoring, error);
    Checker checker = {.scoring = scoring,
                       .summary = summary,
                       .checks = array_new(summary->system_count, sizeof(SystemCheck)),
                       .converter = fold ? converter_new(fold, error) : NULL,
                       .measurer = measurer_new((Counting){.graphemes = false}, 1),
                       .error = error};
    const char *caveat = NULL;
    bool ok =
        checker.converter &&
        ((checker.checks && checker.measurer &&
          (summary->control_fold = arena_copy(&summary->arena, span_of(profile_info(fold)->id)))) ||
         fail_memory(error)) &&
        check_segments(&checker) && find_caveat(&checker, &caveat);
    if (ok) {
        add_estimates(&checker, caveat);
    }
    if (ok && caveat && caveat != TOO_FEW) {
        warn_about(scoring->listener, scoring->control->corpus.name, NULL, "%s", caveat);
    }
    for (size_t i = 0; checker.checks && i < summary->system_count; i++) {
        free(checker.checks[i].sample.checked.items);
    }
    free(checker.checks);
    free(checker.covered.items);
    buffer_free(&checker.correct);
    buffer_free(&checker.untagged);
    measurer_free(checker.measurer);
    converter_free(checker.converter);
    profile_free(fold);
    return ok;
}

bool summary_add_own_script(const Scoring *scoring, Summary *summary, Error *error) {
    bool measures = false;
    for (size_t i = 0; i < summary->system_count; i++) {
        summary->systems[i].own_script = start_own_script(scoring, &scoring->systems.items[i]);
        measures |= scoring->control && is_measured(&summary->systems[i]);
    }
    for (size_t i = 0; i < summary->comparison_count; i++) {
        summary->comparisons[i].own_script = NO_ESTIMATE;
    }
    return !measures || measure_on_control(scoring, summary, error);
}
