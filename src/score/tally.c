/* The names of counts, and adding tallies. */
#include "score/tally.h"

const char *const UNIT_NAMES[] = {"words", "chars"};
const char *const RATE_NAMES[] = {"wer", "cer"};
const char *const EDIT_NAMES[] = {[EDIT_HIT] = "hit",
                                  [EDIT_SUBSTITUTION] = "substitution",
                                  [EDIT_DELETION] = "deletion",
                                  [EDIT_INSERTION] = "insertion"};
const char *const FLAG_NAMES[] = {[FLAG_LOOP] = "loop", [FLAG_SCRIPT] = "script"};

void tally_merge(Tally *tally, const Tally *more) {
    totals_add(&tally->words, more->words);
    totals_add(&tally->chars, more->chars);
    tally->segments += more->segments;
    tally->exact += more->exact;
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        tally->causes[cause] += more->causes[cause];
        tally->char_causes[cause] += more->char_causes[cause];
    }
    tally->has_char_causes |= more->has_char_causes;
}
