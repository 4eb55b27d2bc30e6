/* Noticing that a system is not in the reference's script. */
#pragma once

#include "score/scoring.h"

/* Sets `in_other_script`, which rules out attribution. */
bool system_check_scripts(const Scoring *scoring, System *system, Error *error);

/* After scoring: refuses a difference of scripts that no named profile accounts for, and offers the
   shipped profiles that fit. */
bool ask_about_scripts(const Scoring *scoring, Error *error);

/* Whether the reference is mostly in a script without spaces between words, and its folded words
   are whole phrases, so that WER says little. */
bool words_are_phrases(const Reference *reference);
