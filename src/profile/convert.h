/* Running a profile's steps over text. All input is valid UTF-8, and every text that comes out is
   words joined by single spaces. */
#pragma once

#include "profile/profile.h"
#include "profile/symbols.h"

/* Owns its working memory and reuses it. One thread uses it at a time. A result points into the
   input or into the converter, and lasts until the same function is called again. */
typedef struct Converter Converter;

/* NULL on failure. The profile must outlive the converter. */
Converter *converter_new(const Profile *profile, Error *error);
void converter_free(Converter *converter);

typedef struct {
    Span folded;
    /* The next two have the same number of tokens as `folded`, and are filled only on request. */
    /* The matching form. Two tokens that came from one word of the input have a tab between them
       instead of a space. It has the same data as `folded` when the two are equal. */
    Span matching;
    /* What each token was in the input: in NFC, without the separators around it, and in lower
       case if the steps lower case. */
    Span spelling;
    LostList lost;
} ConvertedReference;

bool convert_reference(Converter *converter, Span text, bool with_forms, ConvertedReference *result,
                       Error *error);

typedef struct {
    Span stages[MAX_STAGES];
    /* Only on request: what each token of the last stage was before that stage, in the manner of
       ConvertedReference's spelling. */
    Span spelling;
    LostList lost;
} ConvertedHypothesis;

bool convert_hypothesis(Converter *converter, Span text, bool with_spelling,
                        ConvertedHypothesis *result, Error *error);

/* The last stage, with no readings. Its runs of SYMBOL_LETTER and SYMBOL_UNMAPPED are exactly that
   stage's tokens. */
bool converter_headline_symbols(Converter *converter, Span text, Symbols *symbols, Error *error);

/* Every legal reading, folded as far as the matching form. A profile that weighs readings gives
   each letter as the code of its rule instead; see RULE_CODE. */
bool converter_reading_symbols(Converter *converter, Span text, Symbols *symbols, Error *error);

/* A reference after its steps, with each lost character in its place. There are no symbols if it
   lost none, or if they do not spell `folded`, which may have been frozen under another Unicode. */
bool converter_lost_symbols(Converter *converter, Span text, Span folded, Symbols *symbols,
                            Error *error);
