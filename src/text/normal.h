/* Normal forms and lower case, with each character's source kept. */
#pragma once

#include "text/characters.h"

typedef enum {
    FORM_NFC,
    FORM_NFKC,
    FORM_NFD,
    /* NFKC for letters, such as presentation forms, and NFC for the rest. The space that NFKC puts
       before a lone mark is left out, since it would cut a word. */
    FORM_NFKC_LETTERS,
    FORM_COUNT
} NormalForm;

enum { NORMAL_MEMO_SIZE = 0x1000 };

/* Working memory for one thread. Zero is ready. */
typedef struct {
    uint16_t memo[FORM_COUNT][NORMAL_MEMO_SIZE]; /* ICU's answers so far */
    Characters spare;
    ARRAY(uint16_t) before, after;
    ARRAY(int32_t) values;
} Normaliser;

void normaliser_free(Normaliser *normaliser);

/* True only if the text is surely in NFC and is words joined by single spaces. */
bool is_plain_text(Normaliser *normaliser, Span text);

/* Each of the rest is false when memory runs out. */

bool normalise(Normaliser *normaliser, NormalForm form, Characters *text);

/* Appends the input in NFC, whose characters count as the originals. */
bool decode_composed(Normaliser *normaliser, Span input, Characters *text);

/* Appends the input in NFC, with its white space as it is. */
bool compose_text(Normaliser *normaliser, Span input, Buffer *out);

/* Dotted capital I becomes i, followed by U+0307 only if `keep_dot`. */
bool lower_case(Normaliser *normaliser, bool keep_dot, Characters *text);
