/* Sampling a system's text as it was written, and summing its flagged segments. */
#include "score/system_flags.h"

#include "text/unicode.h"
#include "text/utf8.h"

enum { SAMPLE_SEGMENTS = 128, SAMPLE_CHARACTERS = 20000 };

/* In letters. A short text has some expected letter, and a long one has most of them. */
enum { SHORT_TEXT = 200, LONG_TEXT = 1000 };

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

/* How many of the expected letters a text of `letters` letters lacks, or 0 if that may be chance.
   One alone may be typed in another way, which the tables know. */
static size_t count_lacking(const size_t *counts, size_t expected, size_t letters) {
    size_t total = 0;
    size_t lacking = 0;
    for (size_t i = 0; i < expected; i++) {
        total += counts[i];
        lacking += counts[i] * LONG_TEXT < letters;
    }
    if (total * SHORT_TEXT < letters && letters >= SHORT_TEXT) {
        return expected;
    }
    return 2 * lacking > expected && letters >= LONG_TEXT ? lacking : 0;
}

/* Returns the number of characters that it looked at. */
static size_t count_expected(const Scoring *scoring, const System *system, size_t *counts) {
    const ProfileInfo *profile = scoring_profile(scoring);
    size_t characters = 0;
    for (size_t first = 0; first < scoring->reference.count; first += sample_step(scoring)) {
        Span text = sample_part(scoring, system, first);
        for (size_t at = 0; at < text.size; characters++) {
            uint32_t character = utf8_next(text, &at);
            for (size_t i = 0; i < profile->expected_letter_count; i++) {
                counts[i] += character == profile->expected_letters[i];
            }
        }
    }
    return characters;
}

bool system_check_letters(const Scoring *scoring, const System *system, Error *error) {
    const ProfileInfo *profile = scoring_profile(scoring);
    size_t expected = profile->expected_letter_count;
    size_t counts[MAX_EXPECTED_LETTERS] = {0};
    if (!expected || !count_lacking(counts, expected, count_expected(scoring, system, counts))) {
        return true;
    }
    ScriptTally tally = {0};
    tally_sample(scoring, system, &tally);
    double share = script_tally_share(&tally, character_script(profile->expected_letters[0]));
    size_t letters = (size_t)lround(share * (double)script_tally_total(&tally));
    size_t lacking = share > 0.5 ? count_lacking(counts, expected, letters) : 0;
    Buffer list = {0};
    for (size_t i = 0; lacking && i < expected; i++) {
        if (lacking == expected || counts[i] * LONG_TEXT < letters) {
            buffer_format(&list, "%s%s %s", list.size ? ", " : "",
                          codepoint_label(profile->expected_letters[i]).text,
                          character_text(profile->expected_letters[i]).text);
        }
    }
    bool ok = buffer_check(&list, error);
    if (ok && lacking) {
        warn_about(
            scoring->listener, NULL, NULL,
            "%s has next to none of some letters that the language of %s always has (%s); if "
            "it is spelt as another language, that spelling counts as recognition error",
            system->name, profile->id, buffer_text(&list));
    }
    buffer_free(&list);
    return ok;
}

void summarise_flags(const Scoring *scoring, const System *system, SystemSummary *about) {
    const SegmentCounts *counts = system->counts[scoring_headline(scoring)];
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        tally_add(&about->by_flag[system->flags[segment]], &counts[segment]);
    }
}
