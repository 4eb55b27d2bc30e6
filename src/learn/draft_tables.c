/* The lines of the letter table and of the fold. */
#include "learn/draft_tables.h"

#include "text/unicode.h"
#include "text/utf8.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>

enum { CODEPOINT_LIMIT = 0x110000, KEPT_ON_A_LINE = 30 };

static const char LETTERS_GUIDE[] =
    "\n# Each letter's readings, the commonest first, each with the number of its uses.\n"
    "# The model chooses among them, and you may correct them:\n"
    "#   remove a reading, and it is neither written nor forgiven;\n"
    "#   add one, with no count, and it is forgiven;\n"
    "#   move one forward, and it gains weight; put it first, and it is always written.\n"
    "# A letter that has no rule is unmapped.\n";

/* Whether a character can stand in a rule as itself, whatever is beside it. */
static bool is_legible(uint32_t value) {
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *composing = unorm2_getNFCInstance(&status);
    return u_isalnum((UChar32)value) && U_SUCCESS(status) &&
           unorm2_hasBoundaryBefore(composing, (UChar32)value);
}

/* Each of these starts with a space. */
static void write_letters(const uint32_t *letters, size_t count, Buffer *out) {
    bool apart = true;
    for (size_t i = 0; i < count; i++) {
        bool legible = is_legible(letters[i]);
        buffer_add_repeated(out, ' ', apart || !legible);
        if (legible) {
            utf8_add(out, letters[i]);
        } else {
            buffer_add_text(out, letters[i] == ' ' ? "{space}" : codepoint_label(letters[i]).text);
        }
        apart = !legible;
    }
    buffer_add_text(out, count ? "" : " {nothing}");
}

static void start_rule(uint32_t letter, uint64_t uses, Buffer *out) {
    Label label = codepoint_label(letter);
    buffer_format(out, "\n# %s %s, %llu use%s\n%s ->", label.text, character_name(letter).text,
                  (unsigned long long)uses, plural(uses),
                  is_legible(letter) ? character_text(letter).text : label.text);
}

/* Where a digit was read as the same digit of another row, so are the rest of its row. */
static void complete_digits(const Inventory *inventory, Buffer *out) {
    const LetterPair *pairs = inventory->pairs.items;
    uint32_t done = '0';
    for (size_t i = FIRST_LETTER_PAIR; i < inventory->pairs.count; i++) {
        int32_t value = u_charDigitValue((UChar32)pairs[i].letter);
        uint32_t zero = pairs[i].letter - (uint32_t)value;
        if (value < 0 || zero == done || pairs[i].length != 1 ||
            u_charDigitValue((UChar32)pairs[i].reading[0]) != value) {
            continue;
        }
        done = zero;
        for (uint32_t digit = 0; digit < 10; digit++) {
            bool seen = false;
            for (size_t other = 1; other < inventory->pairs.count; other++) {
                seen |= pairs[other].letter == zero + digit;
            }
            if (!seen) {
                start_rule(zero + digit, 0, out);
                write_letters(&(uint32_t){pairs[i].reading[0] - (uint32_t)value + digit}, 1, out);
                buffer_add_byte(out, '\n');
            }
        }
    }
}

void write_letter_rules(const Inventory *inventory, Buffer *out) {
    const LetterPair *pairs = inventory->pairs.items;
    buffer_add_text(out, LETTERS_GUIDE);
    for (size_t first = FIRST_LETTER_PAIR, end = first; first < inventory->pairs.count;
         first = end) {
        uint64_t uses = 0;
        for (; end < inventory->pairs.count && pairs[end].letter == pairs[first].letter; end++) {
            uses += pairs[end].count;
        }
        start_rule(pairs[first].letter, uses, out);
        for (size_t i = first; i < end; i++) {
            buffer_add_text(out, i > first ? " |" : "");
            write_letters(pairs[i].reading, pairs[i].length, out);
            buffer_format(out, " {%u}", (unsigned)pairs[i].count);
        }
        buffer_add_byte(out, '\n');
    }
    complete_digits(inventory, out);
}

void write_fold_rules(const ParallelText *text, Buffer *out) {
    bool *seen = array_new(CODEPOINT_LIMIT, sizeof *seen);
    out->failed |= !seen;
    for (size_t i = 0; seen && i < text->segments.count; i++) {
        Span folded = text->segments.items[i].folded;
        for (size_t at = 0; at < folded.size;) {
            seen[utf8_next(folded, &at)] = true;
        }
    }
    buffer_add_text(out,
                    "\n# The letters of the reference. Any other is unmapped.\n"
                    "# To make two of them one, put a rule such as `x -> y` in the place of x.");
    size_t kept = 0;
    for (uint32_t value = 1; seen && value < CODEPOINT_LIMIT; value++) {
        if (seen[value] && value != ' ' && (value < '0' || value > '9')) {
            buffer_add_text(out, kept++ % KEPT_ON_A_LINE ? "" : "\nkeep");
            write_letters(&value, 1, out);
        }
    }
    buffer_add_byte(out, '\n');
    free(seen);
}
