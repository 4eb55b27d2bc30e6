/* Converting one character at a time, on both sides. */
#include "report/html/letters.h"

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
} LetterFate;

typedef struct {
    Converter *converter;
    uint8_t *wanted;    /* for each code point */
    uint32_t probes[2]; /* by Side, a letter that survives its steps, or 0 */
    LetterFate fates[2];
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
static bool convert_character(LetterSurvey *survey, Side side, uint32_t codepoint, uint32_t around,
                              size_t headline) {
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
    LetterFate *fate = &survey->fates[side];
    Span text = side == SIDE_REFERENCE ? reference.folded : hypothesis.stages[headline];
    if (around) {
        fate->role = text.size && memchr(text.data, ' ', text.size) ? ROLE_BREAK : ROLE_SILENT;
        return true;
    }
    buffer_clear(&fate->text);
    buffer_add(&fate->text, text);
    fate->lost = reference.lost.count || hypothesis.lost.count;
    fate->role = text.size ? ROLE_IN_WORD : ROLE_BREAK;
    return buffer_check(&fate->text, survey->error);
}

static bool find_probe(LetterSurvey *survey, Side side, size_t headline) {
    for (uint32_t codepoint = 0; codepoint < CODEPOINTS && !survey->probes[side]; codepoint++) {
        if (survey->wanted[codepoint] && is_letter(codepoint)) {
            if (!convert_character(survey, side, codepoint, 0, headline)) {
                return false;
            }
            const LetterFate *fate = &survey->fates[side];
            survey->probes[side] = fate->text.size && !fate->lost ? codepoint : 0;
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
static bool find_fate(LetterSurvey *survey, Side side, uint32_t codepoint, size_t headline) {
    return convert_character(survey, side, codepoint, 0, headline) &&
           (survey->fates[side].text.size || !survey->probes[side] ||
            convert_character(survey, side, codepoint, survey->probes[side], headline));
}

/* What a search takes the character for. Where letters have several readings, a letter alone says
   little about the word that it will be in, so those that become the same stand for one another and
   stay in their script. False when memory runs out. */
static bool find_key(LetterSurvey *survey, uint32_t codepoint, Label *own, Span *key) {
    const LetterFate *reference = &survey->fates[SIDE_REFERENCE];
    const LetterFate *hypothesis = &survey->fates[SIDE_HYPOTHESIS];
    *key = span_of(own->text);
    bool folded = !reference->lost && !span_equal(buffer_span(&reference->text), *key);
    bool converted = !hypothesis->lost && !span_equal(buffer_span(&hypothesis->text), *key) &&
                     (reference->lost || hypothesis->text.size);
    if (!folded && !converted) {
        return true;
    }
    const LetterFate *fate = folded ? reference : hypothesis;
    if (!folded && survey->weighs && fate->text.size) {
        return true;
    }
    *key = fate->role == ROLE_BREAK ? span_of(" ") : buffer_span(&fate->text);
    if (folded || !survey->ambiguous || !is_letter(codepoint) || !fate->text.size) {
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

static bool put_letter(JsonBuilder *json, cJSON *list, LetterSurvey *survey, uint32_t codepoint,
                       const ProfileInfo *profile) {
    if (!find_fate(survey, SIDE_REFERENCE, codepoint, profile->stage_count - 1) ||
        !find_fate(survey, SIDE_HYPOTHESIS, codepoint, profile->stage_count - 1)) {
        return false;
    }
    Label character = character_text(codepoint);
    Label stand_in = character;
    Span key;
    if (!find_key(survey, codepoint, &stand_in, &key)) {
        return fail_memory(survey->error);
    }
    if (!span_is(key, character.text) || survey->fates[SIDE_REFERENCE].role ||
        survey->fates[SIDE_HYPOTHESIS].role) {
        cJSON *row = json_put_array(json, list, NULL);
        json_put_text(json, row, NULL, character.text);
        json_put_span(json, row, NULL, key);
        json_put_count(json, row, NULL, survey->fates[SIDE_REFERENCE].role);
        json_put_count(json, row, NULL, survey->fates[SIDE_HYPOTHESIS].role);
    }
    return true;
}

bool put_letters(JsonBuilder *json, cJSON *list, const Scoring *scoring, Error *error) {
    const ProfileInfo *profile = scoring_profile(scoring);
    if (!profile->folds) {
        return true;
    }
    LetterSurvey survey = {.converter = converter_new(scoring->scorer->profile, error),
                           .wanted = array_new(CODEPOINTS, 1),
                           .error = error};
    bool ok = survey.converter && (survey.wanted || fail_memory(error));
    if (ok) {
        want_all(survey.wanted, scoring);
    }
    ok = ok && find_ambiguity(&survey, profile) &&
         find_probe(&survey, SIDE_REFERENCE, profile->stage_count - 1) &&
         find_probe(&survey, SIDE_HYPOTHESIS, profile->stage_count - 1);
    for (uint32_t codepoint = 0; ok && codepoint < CODEPOINTS; codepoint++) {
        ok = !survey.wanted[codepoint] || is_white_space(codepoint) ||
             put_letter(json, list, &survey, codepoint, profile);
    }
    converter_free(survey.converter);
    free(survey.wanted);
    buffer_free(&survey.fates[SIDE_REFERENCE].text);
    buffer_free(&survey.fates[SIDE_HYPOTHESIS].text);
    dictionary_free(&survey.outcomes);
    free(survey.firsts.items);
    buffer_free(&survey.input);
    return ok;
}
