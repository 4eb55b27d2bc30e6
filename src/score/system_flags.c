/* Sampling a system's text as it was written, and summing its flagged segments. */
#include "score/system_flags.h"

#include "text/unicode.h"
#include "text/utf8.h"

#include <math.h>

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

/* In letters: any text of SHORT_TEXT has some expected letter, and a long segment is judged in
   stretches of STRETCH. */
enum { SHORT_TEXT = 200, STRETCH = 60, SPELLING_SAMPLES = 512 };

/* The least share of a system's letters that is in another spelling, for it to count. */
static const double MANY = 0.12;
/* The expected letters are taken to be at least this common, where a text is spelt with them. */
static const double LEAST_RATE = 0.04;

typedef struct {
    size_t found, letters;         /* all expected ones, and all of their script */
    size_t stretches[STRETCH + 1]; /* by their letters */
    size_t lacking;                /* the letters of stretches that have no expected one */
} LetterTally;

static void tally_letters(const ProfileInfo *profile, Span text, LetterTally *tally) {
    const char *script = character_script(profile->expected_letters[0]);
    size_t length = 0;
    size_t found = tally->found;
    for (size_t at = 0; at < text.size;) {
        uint32_t character = utf8_next(text, &at);
        length += is_letter(character) && strcmp(character_script(character), script) == 0;
        for (size_t i = 0; i < profile->expected_letter_count; i++) {
            tally->found += character == profile->expected_letters[i];
        }
        if (length == STRETCH || at == text.size) {
            tally->stretches[length]++;
            tally->letters += length;
            tally->lacking += tally->found == found ? length : 0;
            length = 0;
            found = tally->found;
        }
    }
}

/* A short stretch may lack the letters by chance, so only the excess counts, and it must be over
   three standard deviations. */
static bool many_stretches_lack(const LetterTally *tally) {
    double rate = fmax((double)tally->found / (double)tally->letters, LEAST_RATE);
    double excess = (double)tally->lacking;
    double variance = 0;
    for (size_t length = 1; length <= STRETCH; length++) {
        double chance = pow(1 - rate, (double)length);
        double letters = (double)(tally->stretches[length] * length);
        excess -= letters * chance;
        variance += letters * (double)length * chance * (1 - chance);
    }
    return excess > MANY * (double)tally->letters && excess > 3 * sqrt(variance);
}

/* Any one of the letters will do: a variety may do without the others. */
static bool lacks_letters(const LetterTally *tally) {
    return tally->letters >= SHORT_TEXT &&
           (tally->found * SHORT_TEXT < tally->letters || many_stretches_lack(tally));
}

bool system_lacks_letters(const Scoring *scoring, const System *system) {
    const ProfileInfo *profile = scoring_profile(scoring);
    size_t count = profile->expected_letter_count ? scoring->reference.count : 0;
    size_t step = count / SPELLING_SAMPLES + 1;
    size_t head = SAMPLE_CHARACTERS / size_min(count + 1, SAMPLE_SEGMENTS);
    LetterTally heard = {0};
    LetterTally written = {0};
    for (size_t first = 0; first < count; first += step) {
        /* A varying place in each step, since the spelling may change at regular intervals. */
        size_t segment = size_min(first + (size_t)(hash_mix(1, first) >> 32) % step, count - 1);
        tally_letters(profile, utf8_head(system_text(scoring, system, segment), head), &heard);
        tally_letters(profile, utf8_head(reference_source(&scoring->reference, segment), head),
                      &written);
    }
    return lacks_letters(&heard) && !lacks_letters(&written);
}

void summarise_flags(const Scoring *scoring, const System *system, SystemSummary *about) {
    const SegmentCounts *counts = system->counts[scoring_headline(scoring)];
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        tally_add(&about->by_flag[system->flags[segment]], &counts[segment]);
    }
}
