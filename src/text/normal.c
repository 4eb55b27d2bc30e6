/* Normal forms and lower case through ICU, behind Unicode's quick check (UAX #15). */
#include "text/characters.h"

#include "text/bytes.h"
#include "text/words.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>
#include <unicode/utf16.h>

enum {
    /* The memo has a character's combining class in its low byte. These two bits, shifted left by
       the form, say that its quick check is known, and that it passes. */
    MEMO_CLASS = 0xFF,
    MEMO_KNOWN = 0x100,
    MEMO_PASSES = 0x1000,
    /* ICU sorts marks in quadratic time, so a longer run of them is normalised in parts. */
    LONGEST_CLUSTER = 1024,
    /* The most UTF-16 units that one character becomes, in any form. */
    LARGEST_EXPANSION = 18,
    DOTTED_CAPITAL_I = 0x130,
    DOT_ABOVE = 0x307,
    CAPITAL_SIGMA = 0x3A3,
    FINAL_SIGMA = 0x3C2
};

void normaliser_free(Normaliser *normaliser) {
    free(normaliser->spare.items);
    free(normaliser->before.items);
    free(normaliser->after.items);
    free(normaliser->values.items);
}

static unsigned quick_check(NormalForm form, uint32_t value) {
    static const UProperty checks[] = {UCHAR_NFC_QUICK_CHECK, UCHAR_NFKC_QUICK_CHECK,
                                       UCHAR_NFD_QUICK_CHECK, UCHAR_NFKC_QUICK_CHECK};
    bool passes = value < 0x80 || u_getIntPropertyValue((UChar32)value, checks[form]) == UNORM_YES;
    return (MEMO_KNOWN | (passes ? MEMO_PASSES : 0U)) << form | u_getCombiningClass((UChar32)value);
}

/* Whether `value` leaves a normal text normal after a character of class `*last`. */
static inline bool stays_normal(Normaliser *normaliser, NormalForm form, uint32_t value,
                                unsigned *last) {
    unsigned memo = value < NORMAL_MEMO_SIZE ? normaliser->memo[value] : 0;
    if (!(memo >> form & MEMO_KNOWN)) {
        memo |= quick_check(form, value);
        if (value < NORMAL_MEMO_SIZE) {
            normaliser->memo[value] = (uint16_t)memo;
        }
    }
    unsigned before = *last;
    *last = memo & MEMO_CLASS;
    return (memo >> form & MEMO_PASSES) && (!*last || *last >= before);
}

bool is_plain_text(Normaliser *normaliser, Span text) {
    if (is_plain_ascii(text)) {
        return true;
    }
    uint32_t previous = ' ';
    unsigned last = 0;
    for (size_t at = 0; at < text.size;) {
        uint32_t value = utf8_next(text, &at);
        if ((value == ' ' ? previous == ' ' : is_white_space(value)) ||
            !stays_normal(normaliser, FORM_NFC, value, &last)) {
            return false;
        }
        previous = value;
    }
    return previous != ' ' || !text.size;
}

static const UNormalizer2 *normal_form(NormalForm form, UErrorCode *status) {
    return form == FORM_NFC   ? unorm2_getNFCInstance(status)
           : form == FORM_NFD ? unorm2_getNFDInstance(status)
                              : unorm2_getNFKCInstance(status);
}

/* Appends a cluster's normal form to `spare`. The first character keeps the first source, and the
   others line up from the end, where the marks that did not compose are. */
static bool normalise_cluster(Normaliser *normaliser, NormalForm form, CharacterSpan cluster) {
    size_t room = cluster.count * LARGEST_EXPANSION;
    if (!ARRAY_RESERVE(normaliser->before, cluster.count * 2) ||
        !ARRAY_RESERVE(normaliser->after, room) || !ARRAY_RESERVE(normaliser->values, room) ||
        !ARRAY_RESERVE(normaliser->spare, normaliser->spare.count + room)) {
        return false;
    }
    int32_t size = 0;
    for (size_t i = 0; i < cluster.count; i++) {
        U16_APPEND_UNSAFE(normaliser->before.items, size, cluster.items[i].value);
    }
    UErrorCode status = U_ZERO_ERROR;
    bool composes_only = form == FORM_NFKC_LETTERS && !u_isalpha((UChar32)cluster.items->value);
    const UNormalizer2 *icu = normal_form(composes_only ? FORM_NFC : form, &status);
    size = unorm2_normalize(icu, normaliser->before.items, size, normaliser->after.items,
                            (int32_t)room, &status);
    u_strToUTF32(normaliser->values.items, (int32_t)room, &size, normaliser->after.items, size,
                 &status);
    if (U_FAILURE(status)) {
        return false;
    }
    size_t first = form == FORM_NFKC_LETTERS && normaliser->values.items[0] == ' ';
    for (size_t at = first, left = (size_t)size - first; left; at++, left--) {
        size_t from = at && left < cluster.count ? cluster.count - left : 0;
        normaliser->spare.items[normaliser->spare.count++] =
            character_made(&cluster.items[from], (uint32_t)normaliser->values.items[at]);
    }
    return true;
}

static bool normalise_slowly(Normaliser *normaliser, NormalForm form, Characters *text) {
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *icu = normal_form(form, &status);
    bool ok = U_SUCCESS(status);
    normaliser->spare.count = 0;
    for (size_t at = 0; ok && at < text->count;) {
        CharacterSpan cluster = {text->items + at, 1};
        bool in_word = character_in_word(cluster.items);
        while (in_word && at + cluster.count < text->count && cluster.count < LONGEST_CLUSTER &&
               character_in_word(&cluster.items[cluster.count]) &&
               !unorm2_hasBoundaryBefore(icu, (UChar32)cluster.items[cluster.count].value)) {
            cluster.count++;
        }
        ok = in_word ? normalise_cluster(normaliser, form, cluster)
                     : characters_add(&normaliser->spare, cluster);
        at += cluster.count;
    }
    characters_swap(text, &normaliser->spare);
    return ok;
}

bool normalise(Normaliser *normaliser, NormalForm form, Characters *text) {
    unsigned last = 0;
    for (size_t i = 0; i < text->count; i++) {
        if (!stays_normal(normaliser, form, text->items[i].value, &last)) {
            return normalise_slowly(normaliser, form, text);
        }
    }
    return true;
}

bool decode_composed(Normaliser *normaliser, Span input, Characters *text) {
    if (!characters_decode(text, input) || !normalise(normaliser, FORM_NFC, text)) {
        return false;
    }
    for (size_t i = 0; i < text->count; i++) {
        text->items[i].origin = text->items[i].value;
    }
    return true;
}

bool compose_text(Normaliser *normaliser, Span input, Buffer *out) {
    Characters text = {0};
    bool ok = ARRAY_RESERVE(text, input.size);
    for (size_t at = 0; ok && at < input.size;) {
        text.items[text.count++] = (Character){.value = utf8_next(input, &at)};
    }
    ok = ok && normalise(normaliser, FORM_NFC, &text);
    for (size_t i = 0; ok && i < text.count; i++) {
        utf8_add(out, text.items[i].value);
    }
    free(text.items);
    return ok && !out->failed;
}

/* Whether a cased letter is next to `at` in one direction, as Unicode's Final_Sigma asks. */
static bool beside_cased(const Characters *text, size_t at, bool forward) {
    while (forward ? ++at < text->count : at-- > 0) {
        UChar32 value = (UChar32)text->items[at].value;
        if (!u_hasBinaryProperty(value, UCHAR_CASE_IGNORABLE)) {
            return u_hasBinaryProperty(value, UCHAR_CASED);
        }
    }
    return false;
}

static bool add_dots(Normaliser *normaliser, Characters *text) {
    normaliser->spare.count = 0;
    for (size_t i = 0; i < text->count; i++) {
        const Character *character = &text->items[i];
        if (!ARRAY_PUSH(normaliser->spare, *character) ||
            (character->value == DOTTED_CAPITAL_I &&
             !ARRAY_PUSH(normaliser->spare, character_made(character, DOT_ABOVE)))) {
            return false;
        }
    }
    characters_swap(text, &normaliser->spare);
    return true;
}

bool lower_case(Normaliser *normaliser, bool keep_dot, Characters *text) {
    if (keep_dot && !add_dots(normaliser, text)) {
        return false;
    }
    for (size_t i = 0; i < text->count; i++) {
        uint32_t *value = &text->items[i].value;
        if (*value < 0x80) {
            *value += *value >= 'A' && *value <= 'Z' ? 'a' - 'A' : 0;
        } else if (*value == CAPITAL_SIGMA && beside_cased(text, i, false) &&
                   !beside_cased(text, i, true)) {
            *value = FINAL_SIGMA;
        } else {
            *value = (uint32_t)u_tolower((UChar32)*value);
        }
    }
    return true;
}
