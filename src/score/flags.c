/* Judging one segment. Its counts rule out most segments before their text is looked at. */
#include "score/flags.h"

#include "text/repeats.h"
#include "text/unicode.h"

const char *const FLAG_NAMES[] = {[FLAG_LOOP] = "loop", [FLAG_SCRIPT] = "script"};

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
    ScriptTally converted = {0};
    script_tally_add(&written, result->pair.source);
    /* A reference that is itself converted shows that the profile takes either script. */
    bool converts = profile->hypothesis_script &&
                    !is_named(script_tally_main(&written), profile->hypothesis_script);
    script_tally_add(&written, result->pair.folded);
    script_tally_add(&converted, result->converted.stages[profile->stage_count - 1]);
    if (!script_tally_total(&written)) {
        return converts ? FLAG_UNCONVERTED : FLAG_NONE;
    }
    if (2 * script_tally_shared(&heard, &written) < letters &&
        2 * script_tally_shared(&converted, &written) < letters) {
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
