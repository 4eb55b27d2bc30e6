/* What the profile makes of single characters, so that the page's search can follow it. */
#include "report/html/html.h"

#include "text/unicode.h"
#include "text/utf8.h"
#include "text/words.h"

enum {
    CODEPOINTS = 0x110000,
    /* A reader may type a letter that no transcript has, so an alphabet is taken a block at a time.
       Beyond the alphabets, only what occurs is taken. */
    BLOCK = 0x80,
    END_OF_ALPHABETS = 0x2000,
    END_OF_LATIN = 0x250
};

typedef enum { ROLE_IN_WORD, ROLE_SILENT, ROLE_BREAK } LetterRole;

/* What one side's steps make of a character. */
typedef struct {
    Buffer text;
    bool lost;
    LetterRole role;
} ConvertedLetter;

typedef struct {
    Converter *converter;
    size_t headline;    /* the last stage */
    uint8_t *wanted;    /* for each code point */
    uint32_t probes[2]; /* by Side, a letter that survives its steps, or 0 */
    ConvertedLetter letters[2];
    /* What hypothesis letters become, and the first letter that becomes each. */
    Dictionary outcomes;
    ARRAY(uint32_t) firsts;
    bool ambiguous; /* some letter of the hypothesis has several readings */
    bool weighs;    /* a model chooses among them, whose choice for a lone letter means nothing */
    Buffer input;
    Error *error;
} LetterSurvey;

static void want_characters(uint8_t *wanted, Span text) {
    for (size_t at = utf8_is_ascii(text) ? text.size : 0; at < text.size;) {
        wanted[utf8_next(text, &at)] = true;
    }
}

static void want_all(uint8_t *wanted, const Scoring *scoring) {
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        want_characters(wanted, reference_source(&scoring->reference, segment));
        for (size_t i = 0; i < scoring->systems.count; i++) {
            want_characters(wanted, system_text(scoring, &scoring->systems.items[i], segment));
        }
    }
    for (size_t block = 0; block < END_OF_ALPHABETS; block += BLOCK) {
        if (block < END_OF_LATIN || memchr(wanted + block, true, BLOCK)) {
            memset(wanted + block, true, BLOCK);
        }
    }
    memset(wanted, false, ' ');
}

/* Converts the character, between two of `around` unless that is 0. */
static bool convert_character(LetterSurvey *survey, Side side, uint32_t codepoint,
                              uint32_t around) {
    buffer_clear(&survey->input);
    const uint32_t characters[] = {around, codepoint, around};
    for (size_t i = 0; i < COUNT_OF(characters); i++) {
        if (characters[i]) {
            utf8_add(&survey->input, characters[i]);
        }
    }
    Span input = buffer_span(&survey->input);
    ConvertedReference reference = {0};
    ConvertedHypothesis hypothesis = {0};
    if (!buffer_check(&survey->input, survey->error) ||
        !(side == SIDE_REFERENCE
              ? convert_reference(survey->converter, input, false, &reference, survey->error)
              : convert_hypothesis(survey->converter, input, false, &hypothesis, survey->error))) {
        return false;
    }
    ConvertedLetter *letter = &survey->letters[side];
    Span text = side == SIDE_REFERENCE ? reference.folded : hypothesis.stages[survey->headline];
    if (around) {
        letter->role = text.size && memchr(text.data, ' ', text.size) ? ROLE_BREAK : ROLE_SILENT;
        return true;
    }
    buffer_clear(&letter->text);
    buffer_add(&letter->text, text);
    letter->lost = reference.lost.count || hypothesis.lost.count;
    letter->role = text.size ? ROLE_IN_WORD : ROLE_BREAK;
    return buffer_check(&letter->text, survey->error);
}

static bool find_probe(LetterSurvey *survey, Side side) {
    for (uint32_t codepoint = 0; codepoint < CODEPOINTS && !survey->probes[side]; codepoint++) {
        if (survey->wanted[codepoint] && is_letter(codepoint)) {
            if (!convert_character(survey, side, codepoint, 0)) {
                return false;
            }
            const ConvertedLetter *letter = &survey->letters[side];
            survey->probes[side] = letter->text.size && !letter->lost ? codepoint : 0;
        }
    }
    return true;
}

static bool find_ambiguity(LetterSurvey *survey, const ProfileInfo *profile) {
    survey->ambiguous = survey->weighs = profile->weighs_readings;
    for (uint32_t codepoint = 0;
         profile->has_readings && !survey->ambiguous && codepoint < END_OF_ALPHABETS; codepoint++) {
        Label letter = character_text(codepoint);
        Symbols symbols = {0};
        if (survey->wanted[codepoint] && is_letter(codepoint) &&
            !converter_reading_symbols(survey->converter, span_of(letter.text), &symbols,
                                       survey->error)) {
            return false;
        }
        for (size_t i = 0; i < symbols.count; i++) {
            survey->ambiguous |= symbols.items[i].kind == SYMBOL_OR;
        }
    }
    return true;
}

/* A character that comes to nothing by itself may be deleted, or may part a word. */
static bool convert_letter(LetterSurvey *survey, Side side, uint32_t codepoint) {
    return convert_character(survey, side, codepoint, 0) &&
           (survey->letters[side].text.size || !survey->probes[side] ||
            convert_character(survey, side, codepoint, survey->probes[side]));
}

/* What a search takes the character for. Where letters have several readings, a letter alone says
   little about the word that it will be in, so those that become the same stand for one another and
   stay in their script. False when memory runs out. */
static bool find_key(LetterSurvey *survey, uint32_t codepoint, Label *own, Span *key) {
    const ConvertedLetter *reference = &survey->letters[SIDE_REFERENCE];
    const ConvertedLetter *hypothesis = &survey->letters[SIDE_HYPOTHESIS];
    *key = span_of(own->text);
    bool folded = !reference->lost && !span_equal(buffer_span(&reference->text), *key);
    bool converted = !hypothesis->lost && !span_equal(buffer_span(&hypothesis->text), *key) &&
                     (reference->lost || hypothesis->text.size);
    if (!folded && !converted) {
        return true;
    }
    const ConvertedLetter *letter = folded ? reference : hypothesis;
    if (!folded && survey->weighs && letter->text.size) {
        return true;
    }
    *key = letter->role == ROLE_BREAK ? span_of(" ") : buffer_span(&letter->text);
    if (folded || !survey->ambiguous || !is_letter(codepoint) || !letter->text.size) {
        return true;
    }
    uint32_t number = dictionary_add(&survey->outcomes, *key);
    if (number == NOT_FOUND ||
        (number == survey->firsts.count && !ARRAY_PUSH(survey->firsts, codepoint))) {
        return false;
    }
    *own = character_text(survey->firsts.items[number]);
    *key = span_of(own->text);
    return true;
}

static bool put_letter(JsonBuilder *json, cJSON *list, LetterSurvey *survey, uint32_t codepoint) {
    if (!convert_letter(survey, SIDE_REFERENCE, codepoint) ||
        !convert_letter(survey, SIDE_HYPOTHESIS, codepoint)) {
        return false;
    }
    Label character = character_text(codepoint);
    Label stand_in = character;
    Span key;
    if (!find_key(survey, codepoint, &stand_in, &key)) {
        return fail_memory(survey->error);
    }
    if (!span_is(key, character.text) || survey->letters[SIDE_REFERENCE].role ||
        survey->letters[SIDE_HYPOTHESIS].role) {
        cJSON *row = json_put_array(json, list, NULL);
        json_put_text(json, row, NULL, character.text);
        json_put_span(json, row, NULL, key);
        json_put_count(json, row, NULL, survey->letters[SIDE_REFERENCE].role);
        json_put_count(json, row, NULL, survey->letters[SIDE_HYPOTHESIS].role);
    }
    return true;
}

bool put_letters(JsonBuilder *json, cJSON *list, const Scoring *scoring, Error *error) {
    const ProfileInfo *profile = scoring_profile(scoring);
    if (!profile->folds) {
        return true;
    }
    LetterSurvey survey = {.converter = converter_new(scoring->scorer->profile, error),
                           .headline = scoring_headline(scoring),
                           .wanted = array_new(CODEPOINTS, 1),
                           .error = error};
    bool ok = survey.converter && (survey.wanted || fail_memory(error));
    if (ok) {
        want_all(survey.wanted, scoring);
    }
    ok = ok && find_ambiguity(&survey, profile) && find_probe(&survey, SIDE_REFERENCE) &&
         find_probe(&survey, SIDE_HYPOTHESIS);
    for (uint32_t codepoint = 0; ok && codepoint < CODEPOINTS; codepoint++) {
        ok = !survey.wanted[codepoint] || is_white_space(codepoint) ||
             put_letter(json, list, &survey, codepoint);
    }
    converter_free(survey.converter);
    free(survey.wanted);
    buffer_free(&survey.letters[SIDE_REFERENCE].text);
    buffer_free(&survey.letters[SIDE_HYPOTHESIS].text);
    dictionary_free(&survey.outcomes);
    free(survey.firsts.items);
    buffer_free(&survey.input);
    return ok;
}
