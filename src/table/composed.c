/* What a table makes of the letters that NFC has composed with a mark. */
#include "table/table.h"

#include "base/file.h"
#include "text/unicode.h"
#include "text/utf8.h"

#include <unicode/unorm2.h>
#include <unicode/ustring.h>

enum { FIRST_COMPOSED = 0xC0, MOST_MARKS = 4, FIRST_ACCENT = 0x300, LAST_ACCENT = 0x36F };

/* The two characters that NFC composes into `value`, if the second is a mark. */
static bool split_composed(uint32_t value, uint32_t *base, uint32_t *mark) {
    if (value < FIRST_COMPOSED) {
        return false;
    }
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *nfc = unorm2_getNFCInstance(&status);
    UChar units[4];
    UChar32 parts[4] = {0};
    int32_t count = unorm2_getRawDecomposition(nfc, (UChar32)value, units, 4, &status);
    if (U_FAILURE(status) || count < 2) {
        return false;
    }
    u_strToUTF32(parts, 4, NULL, units, count, &status);
    *base = (uint32_t)parts[0];
    *mark = (uint32_t)parts[1];
    return is_mark(*mark);
}

/* Whether some match names the character: anywhere if `before` is 0, or else right after that. */
static bool is_named(const Table *table, uint32_t before, uint32_t value) {
    if (!before && value < DIRECT_LIMIT) {
        return table->names_directly[value];
    }
    return key_find(&table->named, key_of_two(before, value)) != NOT_FOUND;
}

/* Whether some match holds the character, by name or in a class. */
static bool is_matched(const Table *table, uint32_t value) {
    bool found = is_named(table, 0, value);
    for (uint32_t i = 0; !found && i < table->classes.count; i++) {
        const Class *class = &table->classes.items[i];
        found = item_has(table, (Item){ITEM_CLASS, i}, value) ? class->is_matched
                                                              : class->is_matched_negated;
    }
    return found;
}

/* Takes marks off `*letter`, the last first, until a letter is left that the table knows. Returns
   their number, or 0 if the character stays whole. */
static size_t take_marks(const Table *table, uint32_t *letter, uint32_t marks[MOST_MARKS]) {
    size_t count = 0;
    uint32_t base = 0;
    while (count < MOST_MARKS && !is_named(table, 0, *letter) &&
           split_composed(*letter, &base, &marks[count]) &&
           (!is_matched(table, *letter) || is_named(table, base, marks[count]))) {
        if (!is_matched(table, marks[count++])) {
            return 0;
        }
        *letter = base;
    }
    return count && is_matched(table, *letter) ? count : 0;
}

bool decompose_letters(const Table *table, CharacterSpan text, Characters *out) {
    out->count = 0;
    for (size_t i = 0; i < text.count; i++) {
        const Character *whole = &text.items[i];
        uint32_t base = whole->value;
        uint32_t marks[MOST_MARKS];
        bool may_split = base >= FIRST_COMPOSED && whole->kind == CHARACTER_LETTER;
        size_t count = may_split ? take_marks(table, &base, marks) : 0;
        if (!ARRAY_RESERVE(*out, out->count + 1 + count)) {
            return false;
        }
        out->items[out->count++] = count ? character_made(whole, base) : *whole;
        while (count) {
            out->items[out->count++] = character_made(whole, marks[--count]);
        }
    }
    return true;
}

/* The best of `best` and of the rules at a node that take the character wherever it stands. */
static const Rule *best_plain_rule(const Table *table, uint32_t node, uint32_t value,
                                   const Rule *best) {
    for (const Rule *rule = node == NOT_FOUND ? NULL : table->nodes.items[node].rules; rule;
         rule = rule->next) {
        if (rule->match.count == 1 && !has_context(rule) &&
            item_has(table, rule->match.items[0], value)) {
            return best && rule_precedence(best, rule) <= 0 ? best : rule;
        }
    }
    return best;
}

/* The first rule that changes the character wherever it stands, or else one that keeps it. */
static const Rule *plain_rule(const Table *table, uint32_t value) {
    const Rule *found = NULL;
    for (size_t i = 0; i < table->pass_count && (!found || found->action == ACTION_KEEP); i++) {
        uint32_t root = table->passes[i].root;
        const Rule *by_name = best_plain_rule(table, table_child(table, root, value), value, NULL);
        const Rule *best = best_plain_rule(table, root, value, by_name);
        found = best ? best : found;
    }
    return found;
}

/* A class such as {M} is taken to mean the accents of letters that are not named. It may well not
   mean the other marks that NFC composes, such as a hamza on its seat. */
static bool is_disputed(const KeptMark *found) {
    const Rule *rule = found->for_mark;
    return rule && is_own_rule(rule) && rule->action != ACTION_KEEP &&
           (rule->match.items[0].kind == ITEM_CHARACTER ||
            (found->keeps->match.items[0].kind != ITEM_CHARACTER &&
             rule_precedence(rule, found->keeps) < 0 && found->mark >= FIRST_ACCENT &&
             found->mark <= LAST_ACCENT));
}

bool find_kept_mark(const Table *table, CharacterSpan text, KeptMark *found) {
    for (size_t i = 0; i < text.count; i++) {
        KeptMark kept = {.letter = text.items[i].value};
        for (uint32_t base = kept.letter; split_composed(base, &base, &kept.mark);) {
            kept.keeps = plain_rule(table, kept.letter);
            kept.for_mark = plain_rule(table, kept.mark);
            if (kept.keeps && kept.keeps->action == ACTION_KEEP && is_disputed(&kept)) {
                *found = kept;
                return true;
            }
        }
    }
    return false;
}

bool refuse_kept_mark(const KeptMark *found, Error *error) {
    const Rule *rule = found->for_mark;
    Label letter = character_text(found->letter);
    return fail_input(error, rule->source->place, rule->line,
                      "'%.*s' is for the mark %s, but line %zu of %.*s (%.*s) keeps %s, which has "
                      "that mark; say what becomes of that letter with a rule, such as '%s -> %s' "
                      "if it stays, or put the step \"nfd\" before this table to part every letter "
                      "from its marks",
                      QUOTED(rule->text), codepoint_label(found->mark).text, found->keeps->line,
                      SPAN_ARGS(path_name(span_of(found->keeps->source->place))),
                      QUOTED(found->keeps->text), letter.text, letter.text, letter.text);
}
