/* Sampling a system's text as it was written, and summing its flagged segments. */
#include "score/system_flags.h"

#include "text/unicode.h"
#include "text/utf8.h"

enum { SAMPLE_SEGMENTS = 128, SAMPLE_CHARACTERS = 20000 };

/* Each part of the sample is the start of a segment. They are spread evenly over the system. */
static size_t sample_step(const Scoring *scoring) {
    return scoring->reference.count / SAMPLE_SEGMENTS + 1;
}

static Span sample_part(const Scoring *scoring, const System *system, size_t first) {
    size_t end = size_min(first + sample_step(scoring), scoring->reference.count);
    Span text = {NULL, 0};
    for (size_t segment = first; !text.size && segment < end; segment++) {
        text = system_text(scoring, system, segment);
    }
    return utf8_head(text, SAMPLE_CHARACTERS / size_min(scoring->reference.count, SAMPLE_SEGMENTS));
}

static void tally_sample(const Scoring *scoring, const System *system, ScriptTally *tally) {
    for (size_t first = 0; first < scoring->reference.count; first += sample_step(scoring)) {
        script_tally_add(tally, sample_part(scoring, system, first));
    }
}

void system_settle_flags(const Scoring *scoring, System *system) {
    size_t count = scoring->reference.count;
    if (!memchr(system->flags, FLAG_UNCONVERTED, count)) {
        return;
    }
    ScriptTally tally = {0};
    tally_sample(scoring, system, &tally);
    bool usual = script_tally_share(&tally, scoring_profile(scoring)->hypothesis_script) >= 1.0 / 3;
    for (size_t segment = 0; segment < count; segment++) {
        if (system->flags[segment] == FLAG_UNCONVERTED) {
            system->flags[segment] = usual ? FLAG_SCRIPT : FLAG_NONE;
        }
    }
}

void summarise_flags(const Scoring *scoring, const System *system, SystemSummary *about) {
    const SegmentCounts *counts = system->counts[scoring_headline(scoring)];
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        tally_add(&about->by_flag[system->flags[segment]], &counts[segment]);
    }
}
