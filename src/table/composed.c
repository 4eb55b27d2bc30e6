/* Deciding which composed letters a table sees as a letter and its marks. */
#include "table/composed.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

enum { FIRST_COMPOSED = 0xC0, MOST_MARKS = 4 };

bool predates_opening(const char *id) {
    static const char *const ids[] = {
        "arabic-digits@1", "arabic-fold@1",       "buckwalter-fold@1",   "buckwalter@1",
        "ckb-letters@1",   "garrusi-2026-fold@1", "klpt-sorani@1",       "kmr-letters@1",
        "kurdish-fold@1",  "kurdish-long-i@1",    "kurdish-to-arabic@1", "punctuation@1",
        "sdh-letters@1",   "serbian-latin@1"};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        if (strcmp(ids[i], id) == 0) {
            return true;
        }
    }
    return false;
}

bool split_composed(uint32_t value, uint32_t *base, uint32_t *mark) {
    if (value < FIRST_COMPOSED) {
        return false;
    }
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *nfc = unorm2_getNFCInstance(&status);
    UChar units[4];
    int32_t count = unorm2_getRawDecomposition(nfc, (UChar32)value, units, 4, &status);
    if (U_FAILURE(status) || count < 2) {
        return false;
    }
    UChar32 parts[4] = {0};
    u_strToUTF32(parts, 4, NULL, units, count, &status);
    *base = (uint32_t)parts[0];
    *mark = (uint32_t)parts[1];
    return (U_GET_GC_MASK(parts[1]) & U_GC_M_MASK) != 0;
}

/* How a table's matches hold a character, from the weakest. */
typedef enum { MENTION_NONE, MENTION_IN_CLASS, MENTION_BY_NAME } Mention;

static Mention mention_of(const Table *table, uint32_t value) {
    Mention found = MENTION_NONE;
    for (size_t i = 0; i < table->rules.count; i++) {
        Pattern match = table->rules.items[i].match;
        for (size_t at = 0; at < match.count; at++) {
            if (match.items[at].kind < ITEM_EDGE && item_has(table, match.items[at], value)) {
                if (match.items[at].kind == ITEM_CHARACTER) {
                    return MENTION_BY_NAME;
                }
                found = MENTION_IN_CLASS;
            }
        }
    }
    return found;
}

/* Whether some match has the two side by side, as in `e U+0301 -> x`. */
static bool names_pair(const Table *table, uint32_t base, uint32_t mark) {
    for (size_t i = 0; i < table->rules.count; i++) {
        Pattern match = table->rules.items[i].match;
        for (size_t at = 1; at < match.count; at++) {
            const Item *pair = &match.items[at - 1];
            if (pair[1].kind == ITEM_CHARACTER && pair[1].value == mark &&
                pair[0].kind == ITEM_CHARACTER && pair[0].value == base) {
                return true;
            }
        }
    }
    return false;
}

typedef struct {
    uint32_t base;
    uint32_t marks[MOST_MARKS]; /* the last first */
    size_t mark_count;          /* 0 for a character that stays whole */
} OpenedLetter;

/* The quick answer for most letters: a rule is for this one alone. */
static bool has_own_rule(const Table *table, uint32_t value) {
    for (size_t pass = 0; value < DIRECT_LIMIT && pass < table->pass_count; pass++) {
        uint32_t number = table->passes[pass].direct[value];
        if (number < SEARCH_RULES &&
            table->rules.items[number].match.items[0].kind == ITEM_CHARACTER) {
            return true;
        }
    }
    return false;
}

/* Takes marks off until a letter is left that the table knows. */
static OpenedLetter open_letter(const Table *table, const Character *character) {
    const OpenedLetter whole = {.base = character->value};
    OpenedLetter letter = whole;
    uint32_t base = 0;
    uint32_t mark = 0;
    if (letter.base < FIRST_COMPOSED || character->kind != CHARACTER_LETTER ||
        has_own_rule(table, letter.base)) {
        return whole;
    }
    while (letter.mark_count < MOST_MARKS && split_composed(letter.base, &base, &mark)) {
        Mention mention = mention_of(table, letter.base);
        if (mention == MENTION_BY_NAME || (mention && !names_pair(table, base, mark))) {
            return letter;
        }
        if (!mention_of(table, mark)) {
            return whole;
        }
        letter.base = base;
        letter.marks[letter.mark_count++] = mark;
    }
    return letter.mark_count && mention_of(table, letter.base) ? letter : whole;
}

bool has_letter_to_open(const Table *table, CharacterSpan text) {
    for (size_t i = 0; i < text.count; i++) {
        if (text.items[i].value >= FIRST_COMPOSED &&
            open_letter(table, &text.items[i]).mark_count) {
            return true;
        }
    }
    return false;
}

bool open_letters(const Table *table, CharacterSpan text, Characters *out) {
    out->count = 0;
    for (size_t i = 0; i < text.count; i++) {
        Character part = text.items[i];
        OpenedLetter letter = open_letter(table, &part);
        if (!ARRAY_RESERVE(*out, out->count + 1 + MOST_MARKS)) {
            return false;
        }
        part.value = letter.base;
        out->items[out->count++] = part;
        while (letter.mark_count) {
            part.value = letter.marks[--letter.mark_count];
            out->items[out->count++] = part;
        }
    }
    return true;
}
