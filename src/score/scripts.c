/* Sampling the scripts of both sides. */
#include "score/scripts.h"

#include "score/fitting.h"
#include "score/flags.h"
#include "text/unicode.h"
#include "text/utf8.h"

enum { SAMPLE_SEGMENTS = 128, SAMPLE_CHARACTERS = 200, SHOWN_CHARACTERS = 30 };

/* Text that mixes scripts, as Japanese does, may have another main script on each side. */
static const double SHARED_SCRIPT_SHARE = 0.2;

typedef struct {
    ScriptTally reference, hypothesis;
    WrittenPair written[SAMPLE_SEGMENTS];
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
            WrittenPair *written = &sample->written[sample->count++];
            *written =
                (WrittenPair){utf8_head(reference_source(reference, segment), SAMPLE_CHARACTERS),
                              workspace->result.untagged};
            ok = written->hypothesis.data == text.data ||
                 arena_keep(&sample->arena, &written->hypothesis) || fail_memory(error);
            segment += step - 1 - segment % step;
        }
    }
    return ok;
}

static bool scripts_differ(const ScriptSample *sample) {
    const char *heard = script_tally_main(&sample->hypothesis);
    return heard && script_tally_main(&sample->reference) &&
           script_tally_share(&sample->reference, heard) < SHARED_SCRIPT_SHARE;
}

bool system_check_scripts(const Scoring *scoring, System *system, Error *error) {
    ScriptSample sample = {0};
    bool ok = take_sample(scoring, system, false, &sample, error);
    system->in_other_script = ok && scripts_differ(&sample);
    if (system->in_other_script && !system->unattributed) {
        system->unattributed = "the last stage is in another script than the reference";
    }
    arena_free(&sample.arena);
    return ok;
}

/* Offers a profile with what it makes of the sample's first hypothesis. */
static bool offer_profile(const char *name, WrittenPair pair, Error *question, Error *error) {
    Profile *profile = profile_open(name, NULL, error);
    Converter *converter = profile ? converter_new(profile, error) : NULL;
    ConvertedHypothesis result;
    bool ok = converter && convert_hypothesis(converter, pair.hypothesis, false, &result, error);
    if (ok) {
        const ProfileInfo *info = profile_info(profile);
        error_offer(question, "profile", span_of(name), "%s; it gives '%.*s'", info->description,
                    SPAN_ARGS(utf8_head(result.stages[info->stage_count - 1], SHOWN_CHARACTERS)));
    }
    converter_free(converter);
    profile_free(profile);
    return ok;
}

/* Always false. */
static bool refuse_scripts(const Scoring *scoring, const System *system, const ScriptSample *sample,
                           const Strings *fitting, Error *error) {
    ScriptTally written = {0};
    ScriptTally heard = {0};
    for (size_t i = 0; i < sample->count; i++) {
        script_tally_add(&written, sample->written[i].reference);
        script_tally_add(&heard, sample->written[i].hypothesis);
    }
    Error question;
    error_set(&question, STATUS_BAD_INPUT, NULL, 0,
              "the reference is in %s script and %s%s in %s script, which the profile %s would "
              "count as errors%s%s",
              script_tally_main(&written), system->in_other_script ? "" : "part of ", system->name,
              script_tally_main(&heard), scoring_profile(scoring)->id,
              fitting->count ? ""
                             : ". No shipped profile fits these letters: check the order of the "
                               "files, or make a profile. `orthofold sample REF HYP --words 3000 "
                               "--out pairs.csv` draws a sheet to correct, and `orthofold learn "
                               "REF --pairs pairs.csv --out DIR` learns from it",
              scoring->reference.frozen
                  ? ". To change the profile of a frozen reference, freeze it again"
                  : "");
    for (size_t i = 0; i < fitting->count; i++) {
        if (!offer_profile(fitting->items[i], sample->written[0], &question, error)) {
            return false;
        }
    }
    error_offer(&question, "profile", span_of("plain"), "the texts as they stand");
    *error = question;
    return false;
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

static bool is_made_for(const ProfileInfo *profile, const ScriptSample *sample) {
    ScriptTally written = {0};
    for (size_t i = 0; i < sample->count; i++) {
        script_tally_add(&written, sample->written[i].reference);
    }
    return !profile->reference_script ||
           script_tally_share(&written, profile->reference_script) >= SHARED_SCRIPT_SHARE;
}

/* Naming a profile settles it, unless the profile is for another reference. A recogniser that
   strays into a script which no profile relates to the reference has simply made errors. */
static bool ask_about_system(const Scoring *scoring, const System *system, Error *error) {
    const ProfileInfo *profile = scoring_profile(scoring);
    bool named = scoring->settings.profile || profile->folds;
    bool whole = system->in_other_script;
    if (!whole && (named || !has_flagged_script(scoring, system))) {
        return true;
    }
    ScriptSample sample = {0};
    Strings fitting = {0};
    bool ok = take_sample(scoring, system, !whole, &sample, error);
    if (ok && named && is_made_for(profile, &sample)) {
        warn_about(scoring->listener, NULL, NULL,
                   "under the profile %s the reference is in %s script and %s in %s script, so the "
                   "difference in writing counts as error",
                   profile->id, script_tally_main(&sample.reference), system->name,
                   script_tally_main(&sample.hypothesis));
    } else if (ok) {
        ok =
            find_fitting_profiles(&(WrittenPairs){sample.written, sample.count}, &fitting, error) &&
            ((!whole && !fitting.count) ||
             refuse_scripts(scoring, system, &sample, &fitting, error));
    }
    strings_free(&fitting);
    arena_free(&sample.arena);
    return ok;
}

bool ask_about_scripts(const Scoring *scoring, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < scoring->systems.count; i++) {
        ok = ask_about_system(scoring, &scoring->systems.items[i], error);
    }
    return ok && (!scoring->control || ask_about_system(scoring, scoring->control, error));
}

/* Text that someone has cut into words has under 2 Han or kana to a word, and about 5 letters and
   marks of Thai, Khmer or Burmese. So one of the former weighs as 3 of the latter. */
enum { WORD_CHARACTER_WEIGHT = 3, SHORTEST_PHRASE = 8, PHRASE_SAMPLES = 128, PHRASE_HEAD = 400 };

bool words_are_phrases(const Reference *reference) {
    size_t unspaced = 0;
    size_t others = 0;
    size_t words = 0;
    for (size_t i = 0; i < reference->count; i += reference->count / PHRASE_SAMPLES + 1) {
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
