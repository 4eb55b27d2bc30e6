/* Noticing that a system's last stage is not in the reference's script. */
#include "score/system.h"
#include "text/unicode.h"
#include "text/utf8.h"

enum { SAMPLE_SEGMENTS = 128, SAMPLE_CHARACTERS = 200 };

/* Text that mixes scripts, as Japanese does, may have another main script on each side. */
static const double SHARED_SCRIPT_SHARE = 0.2;

typedef struct {
    ScriptTally reference, hypothesis;
} ScriptSample;

/* Takes the first segment that has a hypothesis from each of equal stretches, as the texts were
   written or else as they are scored. */
static bool take_sample(const Scoring *scoring, const System *system, bool as_written,
                        ScriptSample *sample, Error *error) {
    const Reference *reference = &scoring->reference;
    size_t stretch = reference->count / SAMPLE_SEGMENTS + 1;
    Workspace *workspace = scorer_workspace(scoring->scorer, 0, error);
    unsigned parts = settings_attribute(&scoring->settings) ? WITH_SPELLING : 0;
    bool ok = workspace != NULL;
    for (size_t segment = 0; ok && segment < reference->count; segment++) {
        Span text = utf8_head(system_text(scoring, system, segment), SAMPLE_CHARACTERS);
        SegmentPair pair = {.hypothesis = text, .drop_tags = reference->drop_tags};
        if (text.size && (ok = workspace_score(workspace, pair, parts, error))) {
            const SegmentResult *result = &workspace->result;
            Span written =
                as_written ? reference_source(reference, segment) : reference->folded[segment];
            script_tally_add(&sample->reference, utf8_head(written, SAMPLE_CHARACTERS));
            script_tally_add(&sample->hypothesis,
                             as_written ? result->untagged
                                        : result->converted.stages[scoring_headline(scoring)]);
            segment += stretch - 1 - segment % stretch;
        }
    }
    return ok;
}

static bool give_hint(const Scoring *scoring, const System *system, const ScriptSample *sample,
                      Error *error) {
    ScriptSample source = {0};
    if (!take_sample(scoring, system, true, &source, error)) {
        return false;
    }
    const char *written = script_tally_main(&source.reference);
    const char *heard = script_tally_main(&source.hypothesis);
    Strings names = {0};
    Buffer hint = {0};
    bool ok = !written || !heard || profiles_for_scripts(written, heard, &names, error);
    for (size_t i = 0; i < names.count; i++) {
        buffer_format(&hint, "%s%s",
                      !i                    ? "try --profile "
                      : i + 1 < names.count ? ", "
                                            : " or ",
                      names.items[i]);
    }
    if (!names.count) {
        buffer_add_text(&hint,
                        "no shipped profile fits, so check the order of the files or write one");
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

bool system_check_scripts(const Scoring *scoring, System *system, Error *error) {
    ScriptSample sample = {0};
    if (!take_sample(scoring, system, false, &sample, error)) {
        return false;
    }
    const char *heard = script_tally_main(&sample.hypothesis);
    if (!heard || !script_tally_main(&sample.reference) ||
        script_tally_share(&sample.reference, heard) >= SHARED_SCRIPT_SHARE) {
        return true;
    }
    if (!system->unattributed) {
        system->unattributed = "the last stage is in another script than the reference";
    }
    return give_hint(scoring, system, &sample, error);
}
