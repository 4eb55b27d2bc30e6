/* Noticing that a system's last stage is not in the reference's script. */
#include "score/fitting.h"
#include "score/system.h"
#include "text/unicode.h"
#include "text/utf8.h"

enum { SAMPLE_SEGMENTS = 128, SAMPLE_CHARACTERS = 200 };

/* Text that mixes scripts, as Japanese does, may have another main script on each side. */
static const double SHARED_SCRIPT_SHARE = 0.2;

typedef struct {
    ScriptTally reference, hypothesis;
    WrittenPair written[SAMPLE_SEGMENTS];
    size_t count;
    Arena arena;
} ScriptSample;

/* Takes the first segment that has a hypothesis from each of equal stretches. Tallies their scripts
   as they are scored, and lists them as they were written. */
static bool take_sample(const Scoring *scoring, const System *system, ScriptSample *sample,
                        Error *error) {
    const Reference *reference = &scoring->reference;
    size_t stretch = reference->count / SAMPLE_SEGMENTS + 1;
    Workspace *workspace = scorer_workspace(scoring->scorer, 0, error);
    unsigned parts = settings_attribute(&scoring->settings) ? WITH_SPELLING : 0;
    bool ok = workspace != NULL;
    for (size_t segment = 0; ok && segment < reference->count; segment++) {
        Span text = utf8_head(system_text(scoring, system, segment), SAMPLE_CHARACTERS);
        SegmentPair pair = {.hypothesis = text, .drop_tags = reference->drop_tags};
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
            segment += stretch - 1 - segment % stretch;
        }
    }
    return ok;
}

static bool give_hint(const Scoring *scoring, const System *system, const ScriptSample *sample,
                      Error *error) {
    Strings names = {0};
    Buffer hint = {0};
    bool ok = find_fitting_profiles(&(WrittenPairs){sample->written, sample->count}, &names, error);
    for (size_t i = 0; i < names.count; i++) {
        buffer_format(&hint, "%s%s",
                      !i                    ? "try --profile "
                      : i + 1 < names.count ? ", "
                                            : " or ",
                      names.items[i]);
    }
    if (!names.count) {
        buffer_add_text(&hint, "no shipped profile fits these letters, so check the order of the "
                               "files, or make a profile from some text in both writings with "
                               "`orthofold learn REF --pairs FILE --out DIR`");
    }
    ok = ok && buffer_check(&hint, error);
    if (ok) {
        warn_about(scoring->listener, NULL, NULL,
                   "under the profile %s the reference is in %s script and %s in %s script, so the "
                   "difference in writing counts as error; %s",
                   scoring_profile(scoring)->id, script_tally_main(&sample->reference),
                   system->name, script_tally_main(&sample->hypothesis), buffer_text(&hint));
    }
    strings_free(&names);
    buffer_free(&hint);
    return ok;
}

static bool scripts_differ(const ScriptSample *sample) {
    const char *heard = script_tally_main(&sample->hypothesis);
    return heard && script_tally_main(&sample->reference) &&
           script_tally_share(&sample->reference, heard) < SHARED_SCRIPT_SHARE;
}

bool system_check_scripts(const Scoring *scoring, System *system, Error *error) {
    ScriptSample sample = {0};
    bool ok = take_sample(scoring, system, &sample, error);
    if (ok && scripts_differ(&sample)) {
        if (!system->unattributed) {
            system->unattributed = "the last stage is in another script than the reference";
        }
        ok = give_hint(scoring, system, &sample, error);
    }
    arena_free(&sample.arena);
    return ok;
}
