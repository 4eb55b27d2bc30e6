/* Flagging segments that loop or are in another script, and systems that lack their language's
   letters. A segment's counts rule out most flags before its text is looked at. */
#include "score/checks.h"

#include "text/repeats.h"
#include "text/utf8.h"

/* More than a stammer, the speaker's or the decoder's: anything said ten times too often, or a
   phrase said three times or more, to the length of ten words or of a hundred characters. */
static const RunRule LOOPS[] = {{.copies = 11, .surplus = 16},
                                {.copies = 3, .surplus = 16, .spaces = 10},
                                {.copies = 3, .surplus = 100}};
static const RunRule ANY_LOOP = {.copies = 3, .surplus = 16}; /* which each of them meets */
static const RunRule ANY_REPEAT = {.copies = 2, .surplus = 8};
enum { FEWEST_LOOP_ERRORS = 12, FEWEST_SCRIPT_LETTERS = 2 };

/* Speakers repeat themselves too, so the run must be wrong, and far longer than any in the
   reference. */
static bool loops(Span heard, const SegmentPair *pair, size_t wrong) {
    if (!largest_surplus(heard, ANY_LOOP)) {
        return false;
    }
    size_t surplus = 0;
    for (size_t i = 0; i < COUNT_OF(LOOPS); i++) {
        surplus = size_max(surplus, largest_surplus(heard, LOOPS[i]));
    }
    return surplus && surplus <= 2 * wrong &&
           surplus > 2 * largest_surplus(pair->folded, ANY_REPEAT) &&
           surplus > 2 * largest_surplus(pair->source, ANY_REPEAT);
}

static bool is_named(const char *script, const char *name) {
    return script && name && strcmp(script, name) == 0;
}

static Flag judge_script(const ProfileInfo *profile, const SegmentResult *result) {
    ScriptTally heard = {0};
    script_tally_add(&heard, result->untagged);
    const char *script = script_tally_main(&heard);
    size_t letters = script_tally_total(&heard);
    if (letters < FEWEST_SCRIPT_LETTERS || is_named(script, profile->hypothesis_script)) {
        return FLAG_NONE;
    }
    ScriptTally written = {0};
    script_tally_add(&written, result->pair.source);
    /* A reference that is itself converted shows that the profile takes either script. */
    bool converts = profile->hypothesis_script &&
                    !is_named(script_tally_main(&written), profile->hypothesis_script);
    if (!span_equal(result->pair.folded, result->pair.source)) {
        script_tally_add(&written, result->pair.folded);
    }
    Span headline = result->converted.stages[profile->stage_count - 1];
    bool foreign =
        script_tally_total(&written) && 2 * script_tally_shared(&heard, &written) < letters;
    if (foreign && !span_equal(headline, result->untagged)) {
        ScriptTally converted = {0};
        script_tally_add(&converted, headline);
        foreign = 2 * script_tally_shared(&converted, &written) < letters;
    }
    if (foreign) {
        return FLAG_SCRIPT;
    }
    return converts ? FLAG_UNCONVERTED : FLAG_NONE;
}

Flag find_flag(const ProfileInfo *profile, const SegmentResult *result) {
    Edits chars = result->counts[profile->stage_count - 1].chars;
    size_t wrong = (size_t)chars.substitutions + chars.insertions;
    Span headline = result->converted.stages[profile->stage_count - 1];
    /* Folding can reveal a loop, by evening out capitals, or hide one, by choosing readings. */
    if (wrong >= FEWEST_LOOP_ERRORS && (loops(headline, &result->pair, wrong) ||
                                        (!span_equal(headline, result->untagged) &&
                                         loops(result->untagged, &result->pair, wrong)))) {
        return FLAG_LOOP;
    }
    return edits_errors(chars) > chars.hits ? judge_script(profile, result) : FLAG_NONE;
}

/* The characters that are looked at to judge a whole system. */
enum { SYSTEM_SAMPLE = 20000 };

void system_settle_flags(const Scoring *scoring, System *system) {
    size_t count = scoring->reference.count;
    if (!memchr(system->flags, FLAG_UNCONVERTED, count)) {
        return;
    }
    ScriptTally tally = {0};
    size_t step = count / SAMPLE_SEGMENTS + 1;
    for (size_t segment = 0; segment < count; segment++) {
        Span text = system_text(scoring, system, segment);
        script_tally_add(&tally, utf8_head(text, SYSTEM_SAMPLE / size_min(count, SAMPLE_SEGMENTS)));
        segment += text.size ? step - 1 - segment % step : 0;
    }
    bool usual = script_tally_share(&tally, scoring_profile(scoring)->hypothesis_script) >= 1.0 / 3;
    for (size_t segment = 0; segment < count; segment++) {
        if (system->flags[segment] == FLAG_UNCONVERTED) {
            system->flags[segment] = usual ? FLAG_SCRIPT : FLAG_NONE;
        }
    }
}

/* In letters: any text of SHORT_TEXT has some expected letter, and a long segment is judged in
   chunks of CHUNK. */
enum { SHORT_TEXT = 200, CHUNK = 60, SPELLING_SAMPLES = 512 };

/* The least share of a system's letters that is in another spelling, for it to count. */
static const double MANY = 0.12;
/* The expected letters are taken to be at least this common, where a text is spelled with them. */
static const double LEAST_RATE = 0.04;

typedef struct {
    size_t found, letters;    /* all expected ones, and all of their script */
    size_t chunks[CHUNK + 1]; /* by their letters */
    size_t lacking;           /* the letters of chunks that have no expected one */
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
        if (length == CHUNK || at == text.size) {
            tally->chunks[length]++;
            tally->letters += length;
            tally->lacking += tally->found == found ? length : 0;
            length = 0;
            found = tally->found;
        }
    }
}

/* A short chunk may lack the letters by chance, so only the excess counts, and it must be over
   three standard deviations. */
static bool many_chunks_lack(const LetterTally *tally) {
    double rate = fmax((double)tally->found / (double)tally->letters, LEAST_RATE);
    double excess = (double)tally->lacking;
    double variance = 0;
    for (size_t length = 1; length <= CHUNK; length++) {
        double chance = pow(1 - rate, (double)length);
        double letters = (double)(tally->chunks[length] * length);
        excess -= letters * chance;
        variance += letters * (double)length * chance * (1 - chance);
    }
    return excess > MANY * (double)tally->letters && excess > 3 * sqrt(variance);
}

/* Any one of the letters will do: a variety may do without the others. */
static bool lacks_letters(const LetterTally *tally) {
    return tally->letters >= SHORT_TEXT &&
           (tally->found * SHORT_TEXT < tally->letters || many_chunks_lack(tally));
}

bool system_lacks_letters(const Scoring *scoring, const System *system) {
    const ProfileInfo *profile = scoring_profile(scoring);
    size_t count = profile->expected_letter_count ? scoring->reference.count : 0;
    size_t step = count / SPELLING_SAMPLES + 1;
    size_t head = SYSTEM_SAMPLE / size_min(count + 1, SAMPLE_SEGMENTS);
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
