/* Writing a learned profile's letter table and fold, for a linguist to read and correct. */
#include "learn/pairs/training.h"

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

static const char HYPHEN_RULES[] =
    "\n# The pairs write as one word what a hyphen joins, so it counts as one.\n"
    "class hyphen = - U+2010 U+2011\n"
    "class in-word = {L} {M} ' U+2018 U+2019\n"
    "{hyphen} -> {nothing} / {in-word} _ {in-word}\n";

static const char FOLD_GUIDE[] =
    "\n# The letters of the reference. Any other is unmapped.\n"
    "# To make two of them one, take x out of the lines below and add a line `x -> y`.\n"
    "# To ignore stress or tone, take out the letters that have its mark, and add a line such as\n"
    "# `delete U+0301`. Then learn again, with this folder as the --profile.";

/* Whether a character can stand in a rule as itself, whatever is beside it. */
static bool is_legible(uint32_t value) {
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *composing = unorm2_getNFCInstance(&status);
    return u_isalnum((UChar32)value) && U_SUCCESS(status) &&
           unorm2_hasBoundaryBefore(composing, (UChar32)value);
}

/* What it appends starts with a space. */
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

static void start_rule(uint32_t letter, Buffer *out) {
    buffer_format(out, "%s ->",
                  (is_legible(letter) ? character_text : codepoint_label)(letter).text);
}

/* `pairs` are those of one letter. */
static void write_rule(const LetterPair *pairs, size_t count, Buffer *out) {
    start_rule(pairs->letter, out);
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(out, i ? " |" : "");
        write_letters(pairs[i].reading, pairs[i].length, out);
        buffer_format(out, " {%u}", (unsigned)pairs[i].count);
    }
}

/* A mark that belongs to no one script: the letters that pass through may have it, and keep it. */
static bool is_shared_mark(uint32_t value) {
    return u_getCombiningClass((UChar32)value) && strcmp(character_script(value), "Inherited") == 0;
}

static void write_letter(const ParallelText *text, const LetterPair *pairs, size_t count,
                         uint64_t uses, Buffer *out) {
    uint32_t letter = pairs->letter;
    buffer_format(out, "\n# %s %s, %llu use%s\n", codepoint_label(letter).text,
                  character_name(letter).text, (unsigned long long)uses, plural(uses));
    write_rule(pairs, count, out);
    if (is_borrowed(text, letter)) {
        buffer_format(out, " / {%s} _\n", text->hypothesis_script);
        write_rule(pairs, count, out);
        buffer_format(out, " / _ {%s}", text->hypothesis_script);
    } else if (is_shared_mark(letter)) {
        buffer_add_text(out, " / {!passing} _");
    }
    buffer_add_byte(out, '\n');
}

void write_letter_table(const Inventory *inventory, const ParallelText *text, Buffer *out) {
    buffer_add_text(out, "\ninclude pass-through@1\n");
    if (passing_script(text)) {
        buffer_format(out,
                      "\n# Words in the reference's script pass through, as digits do.\n"
                      "class passing += {%s}\n",
                      passing_script(text));
    }
    if (text->forms.count) {
        buffer_add_text(out, "\n# Other keyboards' forms of the letters below.\npass keyboards\n");
        for (size_t i = 0; i < text->forms.count; i++) {
            KeyboardForm form = text->forms.items[i];
            start_rule(form.other, out);
            write_letters(&form.usual, 1, out);
            buffer_format(out, "   # %s\n", character_name(form.other).text);
        }
        buffer_add_text(out, "\npass letters\n");
    }
    buffer_add_text(out, LETTERS_GUIDE);
    for (size_t first = FIRST_LETTER_PAIR; first < inventory->pairs.count;) {
        const LetterPair *pairs = inventory->pairs.items + first;
        LetterEntry entry = find_letter(&inventory->pairs, pairs->letter);
        if (!is_passing(text, pairs->letter) || is_borrowed(text, pairs->letter)) {
            write_letter(text, pairs, entry.end - first, entry.uses, out);
        }
        first = entry.end;
    }
}

void write_hyphen_rules(const ParallelText *text, Buffer *out) {
    buffer_add_text(out, text->joins_hyphenated ? HYPHEN_RULES : "");
}

void write_fold_table(const ParallelText *text, const Table *corrected, Buffer *out) {
    bool *seen = array_new(CODEPOINT_LIMIT, sizeof *seen);
    out->failed |= !seen;
    for (size_t i = 0; seen && i < text->segments.count; i++) {
        Span folded = text->segments.items[i].folded;
        for (size_t at = 0; at < folded.size;) {
            seen[utf8_next(folded, &at)] = true;
        }
    }
    if (!corrected) {
        buffer_add_text(out, "\ninclude light-fold@1\n");
        write_hyphen_rules(text, out);
        buffer_add_text(out, FOLD_GUIDE);
    }
    TableRun run = {0};
    size_t kept = 0;
    for (uint32_t value = 1; seen && value < CODEPOINT_LIMIT; value++) {
        if (!seen[value] || value == ' ' || (!corrected && value >= '0' && value <= '9')) {
            continue;
        }
        Character letter = {.value = value, .origin = value};
        out->failed |= corrected && !table_apply(corrected, (CharacterSpan){&letter, 1}, &run);
        if (!corrected || run.any_missed) {
            buffer_add_text(out, kept++ % KEPT_ON_A_LINE ? "" : "\nkeep");
            write_letters(&value, 1, out);
        }
    }
    buffer_add_repeated(out, '\n', kept > 0);
    table_run_free(&run);
    free(seen);
}
