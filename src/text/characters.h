/* Text on its way through a profile's steps, in which every character knows its source; and what
   ICU does to such text: normal forms, lower case, transforms and numbers in words. */
#pragma once

#include "base/array.h"
#include "base/buffer.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

typedef enum {
    CHARACTER_LETTER,
    CHARACTER_UNMAPPED,
    CHARACTER_UNMAPPED_SPACE,
    CHARACTER_SEPARATOR,
    CHARACTER_SPACE,
    /* These three bracket and divide readings. No step changes them. */
    CHARACTER_OPEN,
    CHARACTER_OR,
    CHARACTER_CLOSE
} CharacterKind;

typedef struct {
    uint32_t value;  /* a space for the three kinds of space, and 0 for a bracket */
    uint32_t origin; /* the input's character that it was made from */
    uint32_t source; /* that character's byte offset; never less than the one before */
    uint8_t kind;
    bool missed;  /* the step that just ran did not map it */
    bool rescued; /* a fallback table gave it */
} Character;

typedef ARRAY(Character) Characters;

typedef struct {
    const Character *items;
    size_t count;
} CharacterSpan;

static inline CharacterSpan characters_span(const Characters *text) {
    return (CharacterSpan){text->items, text->count};
}

static inline bool character_in_word(const Character *character) {
    return character->kind <= CHARACTER_UNMAPPED;
}

static inline bool character_is_space(const Character *character) {
    return character->kind > CHARACTER_UNMAPPED && character->kind <= CHARACTER_SPACE;
}

/* What a step makes of `from`: it keeps the source, and stays unmapped if it was. */
static inline Character character_made(const Character *from, uint32_t value) {
    Character made = *from;
    made.value = value;
    if (value == ' ') {
        made.kind =
            from->kind == CHARACTER_UNMAPPED ? CHARACTER_UNMAPPED_SPACE : CHARACTER_SEPARATOR;
    }
    return made;
}

static inline void characters_swap(Characters *a, Characters *b) {
    Characters held = *a;
    *a = *b;
    *b = held;
}

/* Both append, and are false when memory runs out. */
bool characters_add(Characters *text, CharacterSpan more);
/* A run of white space between words becomes one CHARACTER_SPACE. */
bool characters_decode(Characters *text, Span input);

/* Appends the words, joined by single spaces, and returns their number. `inside` joins two that
   came from one word of the input. */
size_t characters_encode(CharacterSpan text, char inside, Buffer *out);

typedef enum {
    FORM_NFC,
    FORM_NFKC,
    FORM_NFD,
    /* NFKC for letters, such as presentation forms, and NFC for the rest. The space that NFKC puts
       before a lone mark is left out, since it would cut a word. */
    FORM_NFKC_LETTERS
} NormalForm;

enum { NORMAL_MEMO_SIZE = 0x1000 };

/* Working memory for one thread. Zero is ready. */
typedef struct {
    uint16_t memo[NORMAL_MEMO_SIZE]; /* ICU's answers so far */
    Characters spare;
    ARRAY(uint16_t) before, after;
    ARRAY(int32_t) values;
} Normaliser;

void normaliser_free(Normaliser *normaliser);

/* True only if the text is surely in NFC and is words joined by single spaces. */
bool is_plain_text(Normaliser *normaliser, Span text);

/* The next four are false when memory runs out. */

bool normalise(Normaliser *normaliser, NormalForm form, Characters *text);

/* Appends the input in NFC, whose characters count as the originals. */
bool decode_composed(Normaliser *normaliser, Span input, Characters *text);

/* Appends the input in NFC, with its white space as it is. */
bool compose_text(Normaliser *normaliser, Span input, Buffer *out);

/* Dotted capital I becomes i, followed by U+0307 only if `keep_dot`. */
bool lower_case(Normaliser *normaliser, bool keep_dot, Characters *text);

/* An ICU transform, which takes each word on its own. One thread uses it at a time, but any may
 * copy it. */
typedef struct Transform Transform;

/* `script` names the script that the transform reads. If it is NULL, the id says: "Greek-Latin"
   reads Greek. NULL on failure, with an error that names no file. */
Transform *transform_open(const char *id, const char *script, Error *error);
/* NULL when memory runs out. */
Transform *transform_copy(const Transform *transform);
void transform_free(Transform *transform);

/* Letters left in the source script come out as missed. False when memory runs out. */
bool transform_apply(Transform *transform, CharacterSpan text, Characters *out);

/* The version of the ICU library that is loaded, as "72.1". */
typedef struct {
    char text[24];
} IcuVersion;

IcuVersion icu_version(void);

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
