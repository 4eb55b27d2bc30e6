/* Numbers in words, through ICU's spell-out. */
#pragma once

#include "text/characters.h"

enum { MOST_WORDINGS = 64 };

/* The ways in which a language says a number: a wording for each public rule set. Zero is empty.
   Once it is filled, threads may share it. */
typedef struct {
    void *wordings[MOST_WORDINGS]; /* ICU's formats */
    size_t count;
    bool uses_icu_data; /* and not only ICU's code */
} Spellout;

/* Both put the default rule set before the others. An error names no file. */
bool spellout_add_rules(Spellout *spellout, Span rules, Error *error);
bool spellout_add_locale(Spellout *spellout, Span locale, Error *error);
void spellout_free(Spellout *spellout);

/* A decimal digit of any script. */
bool is_decimal_digit(uint32_t value);
/* Where the number that starts with the digit at `at` ends. It takes in groups of thousands. */
size_t number_end(CharacterSpan text, size_t at);

/* Replaces `out` with the text in which each whole number is in words. One that the rules cannot
   say stays in digits. False when memory runs out. */
bool spell_numbers(const Spellout *spellout, size_t wording, CharacterSpan text, Characters *out);
