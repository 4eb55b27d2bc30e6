/* Noticing that a system is not in the reference's script, and finding the shipped profiles that
 * fit. */
#include "score/checks.h"

#include "score/figures.h"
#include "text/utf8.h"

enum { RANGE_SEGMENTS = 64, SHOWN_CHARACTERS = 30, LETTER_BINS = 1021 };

/* Text that mixes scripts, as Japanese does, may have another main script on each side. */
static const double SHARED_SCRIPT_SHARE = 0.2;

void system_tally_scripts(const Scoring *scoring, const System *system, ScriptTally *own,
                          ScriptTally *written) {
    const Reference *reference = &scoring->reference;
    size_t step = reference->count / RANGE_SEGMENTS + 1;
    for (size_t segment = 0; segment < reference->count; segment++) {
        Span text = system_text(scoring, system, segment);
        if (text.size) {
            script_tally_add(own, utf8_head(text, SAMPLE_CHARACTERS));
            script_tally_add(written,
                             utf8_head(reference_source(reference, segment), SAMPLE_CHARACTERS));
            segment += step - 1;
        }
    }
}

bool tally_lacks_script(const ScriptTally *tally, const ScriptTally *other) {
    return script_tally_main(tally) && script_tally_main(other) &&
           script_tally_share(tally, script_tally_main(other)) < SHARED_SCRIPT_SHARE;
}

typedef struct {
    ScriptTally reference, hypothesis; /* as they are scored */
    TextPair written[SAMPLE_SEGMENTS];
    size_t count;
    Arena arena;
} ScriptSample;

/* Takes the first segment that has a hypothesis from each of equal parts, or with `flagged` the
   first ones that are flagged for their script. Tallies their scripts as they are scored, and lists
   them as they were written. */
static bool take_sample(const Scoring *scoring, const System *system, bool flagged,
                        ScriptSample *sample, Error *error) {
    const Reference *reference = &scoring->reference;
    size_t step = flagged ? 1 : reference->count / SAMPLE_SEGMENTS + 1;
    Workspace *workspace = scorer_workspace(scoring->scorer, 0, error);
    unsigned parts = settings_attribute(&scoring->settings) ? WITH_SPELLING : 0;
    bool ok = workspace != NULL;
    for (size_t segment = 0; ok && segment < reference->count && sample->count < SAMPLE_SEGMENTS;
         segment++) {
        if (flagged && system->flags[segment] != FLAG_SCRIPT) {
            continue;
        }
        Span text = utf8_head(system_text(scoring, system, segment), SAMPLE_CHARACTERS);
        SegmentPair pair = {.hypothesis = text, .conventions = hypothesis_conventions(reference)};
        if (text.size && (ok = workspace_score(workspace, pair, parts, error))) {
            script_tally_add(&sample->reference,
                             utf8_head(reference->folded[segment], SAMPLE_CHARACTERS));
            script_tally_add(&sample->hypothesis,
                             workspace->result.converted.stages[scoring_headline(scoring)]);
            TextPair *written = &sample->written[sample->count++];
            *written =
                (TextPair){utf8_head(reference_source(reference, segment), SAMPLE_CHARACTERS),
                           workspace->result.untagged};
            ok = arena_keep(&sample->arena, &written->hypothesis) || fail_memory(error);
            segment += step - 1 - segment % step;
        }
    }
    return ok;
}

bool system_check_scripts(const Scoring *scoring, System *system, Error *error) {
    ScriptSample sample = {0};
    bool ok = take_sample(scoring, system, false, &sample, error);
    system->in_other_script = ok && tally_lacks_script(&sample.reference, &sample.hypothesis);
    if (system->in_other_script && !system->unattributed) {
        system->unattributed = "the last stage is in another script than the reference";
    }
    arena_free(&sample.arena);
    return ok;
}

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
    /* Only those of that script, since a quoted foreign word says nothing of the language. */
    size_t letters, unmapped;
    size_t uses[LETTER_BINS], all_uses; /* of each character after conversion */
} LetterUses;

typedef struct {
    bool possible;
    double distance; /* between the sides' letters, from 0 to 1 */
    char *example;   /* what the profile is for, and what it makes of the first hypothesis */
} ProfileFit;

static bool is_own_letter(const LetterUses *side, uint32_t codepoint) {
    return is_letter(codepoint) && strcmp(character_script(codepoint), side->script) == 0;
}

static void count_letters(LetterUses *side, Span written, Span converted, LostList lost) {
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

/* The share of one side's letters that would have to change for it to have the other's. */
static double distance_between(const LetterUses *a, const LetterUses *b) {
    double sum = 0;
    for (size_t i = 0; i < LETTER_BINS; i++) {
        sum += fabs((double)a->uses[i] / (double)size_max(a->all_uses, 1) -
                    (double)b->uses[i] / (double)size_max(b->all_uses, 1));
    }
    return sum / 2;
}

static bool maps_letters(const LetterUses *side, double most_unmapped) {
    return (double)side->unmapped <= most_unmapped * (double)side->letters;
}

/* Languages that share a script differ in their letters, and where one alphabet holds another, the
   wrong profile still gives each letter too often or too seldom. A recogniser's errors hardly
   change that, however many they are. `scripts` are those of the reference and the hypothesis. */
static bool try_profile(const char *name, const ScriptSample *sample, const char *const scripts[2],
                        ProfileFit *fit, Error *error) {
    Profile *profile = profile_open(name, NULL, error);
    Converter *converter = profile ? converter_new(profile, error) : NULL;
    LetterUses written = {.script = scripts[0]};
    LetterUses heard = {.script = scripts[1]};
    bool ok = converter != NULL;
    for (size_t i = 0; ok && i < sample->count; i++) {
        const ProfileInfo *info = profile_info(profile);
        TextPair pair = sample->written[i];
        ConvertedReference reference;
        ConvertedHypothesis hypothesis;
        ok = convert_reference(converter, pair.reference, false, &reference, error) &&
             convert_hypothesis(converter, pair.hypothesis, false, &hypothesis, error);
        if (ok) {
            Span headline = hypothesis.stages[info->stage_count - 1];
            count_letters(&written, pair.reference, reference.folded, reference.lost);
            count_letters(&heard, pair.hypothesis, headline, hypothesis.lost);
            ok = fit->example ||
                 (fit->example = format_text("%s; it gives '%.*s'", info->description,
                                             SPAN_ARGS(utf8_head(headline, SHOWN_CHARACTERS)))) ||
                 fail_memory(error);
        }
    }
    size_t size = size_max(size_min(written.all_uses, heard.all_uses), 1);
    fit->distance = distance_between(&written, &heard);
    fit->possible = maps_letters(&heard, MOST_UNMAPPED) &&
                    maps_letters(&written, MOST_UNMAPPED_IN_REFERENCE) &&
                    fit->distance <= MOST_DISTANCE + CHANCE_DISTANCE / sqrt((double)size);
    converter_free(converter);
    profile_free(profile);
    return ok;
}

static void set_question(const Scoring *scoring, const System *system, const char *const scripts[2],
                         bool some_fit, Error *error) {
    error_set(error, STATUS_BAD_INPUT, NULL, 0,
              "the reference is in %s script and %s%s in %s script, which the profile %s would "
              "count as errors%s%s",
              scripts[0], system->in_other_script ? "" : "part of ", system->name, scripts[1],
              scoring_profile(scoring)->id,
              some_fit ? ""
                       : ". No shipped profile fits these letters: check the order of the "
                         "files, or make a profile. `orthofold sample REF HYP --words 3000 "
                         "--out pairs.csv` draws a sheet to correct, and `orthofold learn "
                         "REF --pairs pairs.csv --out DIR` learns from it",
              scoring->reference.frozen
                  ? ". To change the profile of a frozen reference, freeze it again"
                  : "");
}

/* Refuses, and offers the shipped profiles that fit. A recogniser that only strays into a script
   which no profile relates to the reference has simply made errors, and passes. */
static bool offer_profiles(const Scoring *scoring, const System *system, const ScriptSample *sample,
                           const char *const scripts[2], Error *error) {
    Strings names = {0};
    ProfileFit *fits = NULL;
    bool ok = (!scripts[0] || !scripts[1] ||
               profiles_for_scripts(scripts[0], scripts[1], &names, error)) &&
              ((fits = array_new(names.count, sizeof *fits)) || fail_memory(error));
    double best = 1;
    for (size_t i = 0; ok && i < names.count; i++) {
        ok = try_profile(names.items[i], sample, scripts, &fits[i], error);
        best = fmin(best, fits[i].distance);
    }
    bool some_fit = false;
    for (size_t i = 0; ok && i < names.count; i++) {
        fits[i].possible &= fits[i].distance <= best + MOST_BEHIND;
        some_fit |= fits[i].possible;
    }
    if (ok && (some_fit || system->in_other_script)) {
        ok = false;
        set_question(scoring, system, scripts, some_fit, error);
        for (size_t i = 0; i < names.count; i++) {
            if (fits[i].possible) {
                error_offer(error, "profile", span_of(names.items[i]), "%s", fits[i].example);
            }
        }
        error_offer(error, "profile", span_of("plain"), "the texts as they stand");
    }
    for (size_t i = 0; fits && i < names.count; i++) {
        free(fits[i].example);
    }
    free(fits);
    strings_free(&names);
    return ok;
}

static bool has_flagged_script(const Scoring *scoring, const System *system) {
    const SegmentCounts *counts = system->counts[scoring_headline(scoring)];
    size_t count = scoring->reference.count;
    Totals all = {0};
    uint64_t errors = 0;
    for (size_t segment = memchr(system->flags, FLAG_SCRIPT, count) ? 0 : count; segment < count;
         segment++) {
        totals_add(&all, totals_of(counts[segment].words));
        errors += system->flags[segment] == FLAG_SCRIPT ? edits_errors(counts[segment].words) : 0;
    }
    return (double)errors > HALF_A_POINT * (double)totals_reference_size(all);
}

/* Naming a profile settles it, unless the profile is for another reference. */
static bool ask_about_system(const Scoring *scoring, const System *system, Error *error) {
    const ProfileInfo *profile = scoring_profile(scoring);
    bool named = scoring->settings.profile || profile->folds;
    if (!system->in_other_script && (named || !has_flagged_script(scoring, system))) {
        return true;
    }
    ScriptSample sample = {0};
    ScriptTally written = {0};
    ScriptTally heard = {0};
    bool ok = take_sample(scoring, system, !system->in_other_script, &sample, error);
    for (size_t i = 0; ok && i < sample.count; i++) {
        script_tally_add(&written, sample.written[i].reference);
        script_tally_add(&heard, sample.written[i].hypothesis);
    }
    if (ok && named &&
        (!profile->reference_script ||
         script_tally_share(&written, profile->reference_script) >= SHARED_SCRIPT_SHARE)) {
        warn_about(scoring->listener, NULL, NULL,
                   "under the profile %s the reference is in %s script and %s in %s script, so the "
                   "difference in writing counts as error",
                   profile->id, script_tally_main(&sample.reference), system->name,
                   script_tally_main(&sample.hypothesis));
    } else if (ok) {
        const char *scripts[] = {script_tally_main(&written), script_tally_main(&heard)};
        ok = offer_profiles(scoring, system, &sample, scripts, error);
    }
    arena_free(&sample.arena);
    return ok;
}

bool ask_about_scripts(const Scoring *scoring, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < scoring_scored_count(scoring); i++) {
        ok = ask_about_system(scoring, &scoring->systems.items[i], error);
    }
    return ok;
}

/* Text that someone has cut into words has under 2 Han or kana to a word, and about 5 letters and
   marks of Thai, Khmer or Burmese. So one of the former weighs as 3 of the latter. */
enum { WORD_CHARACTER_WEIGHT = 3, SHORTEST_PHRASE = 8, PHRASE_HEAD = 400 };

bool words_are_phrases(const Reference *reference) {
    size_t unspaced = 0;
    size_t others = 0;
    size_t words = 0;
    for (size_t i = 0; i < reference->count; i += reference->count / SAMPLE_SEGMENTS + 1) {
        Span text = utf8_head(reference->folded[i], PHRASE_HEAD);
        bool counted = false;
        for (size_t at = 0; at < text.size;) {
            uint32_t character = utf8_next(text, &at);
            if (character >= 0x80 && is_unspaced(character)) {
                unspaced += is_word_character(character) ? WORD_CHARACTER_WEIGHT : 1;
                words += !counted;
                counted = true;
            } else {
                others += is_letter(character);
                counted &= character != ' ';
            }
        }
    }
    return unspaced > others && unspaced >= SHORTEST_PHRASE * words;
}
