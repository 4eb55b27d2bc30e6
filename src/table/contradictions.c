/* Comparing a table's rules with one another. */
#include "table/contradictions.h"

#include "base/file.h"
#include "table/composed.h"
#include "text/unicode.h"
#include "text/utf8.h"

enum { CODEPOINT_LIMIT = 0x110000, FIRST_ACCENT = 0x300, LAST_ACCENT = 0x36F };

/* Whether `outer` holds wherever `inner` does. */
static bool item_covers(const Table *table, Item outer, Item inner) {
    if (outer.kind == inner.kind && outer.value == inner.value) {
        return true;
    }
    if (outer.kind == ITEM_CHARACTER || outer.kind >= ITEM_EDGE || inner.kind >= ITEM_NOT_CLASS) {
        return false;
    }
    if (inner.kind == ITEM_CHARACTER) {
        return item_has(table, outer, inner.value);
    }
    uint32_t value = 0;
    while (value < CODEPOINT_LIMIT &&
           (!item_has(table, inner, value) || item_has(table, outer, value))) {
        value++;
    }
    return value == CODEPOINT_LIMIT;
}

/* A left context is compared from its end. */
static bool pattern_covers(const Table *table, Pattern outer, Pattern inner, bool is_left) {
    bool covers = outer.count <= inner.count;
    for (size_t i = 0; covers && i < outer.count; i++) {
        covers = item_covers(table, outer.items[i],
                             inner.items[i + (is_left ? inner.count - outer.count : 0)]);
    }
    return covers;
}

static bool have_one_result(const Rule *a, const Rule *b) {
    return a->action == b->action &&
           (a->action != ACTION_REWRITE || (a->readings[0].count == b->readings[0].count &&
                                            !memcmp(a->readings[0].items, b->readings[0].items,
                                                    a->readings[0].count * sizeof(Item))));
}

/* A named character and a context outrank a class on purpose, so only the order of lines counts. */
static bool shadows(const Table *table, const Rule *earlier, const Rule *rule) {
    Rule moved = *rule;
    moved.line = 0;
    return earlier->source == rule->source && rule_precedence(earlier, rule) < 0 &&
           rule_precedence(earlier, &moved) > 0 && !have_one_result(earlier, rule) &&
           earlier->left_sees_output == rule->left_sees_output &&
           pattern_covers(table, earlier->match, rule->match, false) &&
           pattern_covers(table, earlier->left, rule->left, true) &&
           pattern_covers(table, earlier->right, rule->right, false);
}

/* Those that may beat a rule lie just before it, or start with a class. */
static const Rule *find_shadow(const Table *table, const Rule *rule) {
    Rules classes = table->passes[rule->pass].by_class;
    for (size_t i = 0; i < classes.count; i++) {
        if (shadows(table, &classes.items[i], rule)) {
            return &classes.items[i];
        }
    }
    for (const Rule *other = rule; other > table->rules.items;) {
        other--;
        if (other->pass != rule->pass || other->match.count != rule->match.count ||
            (rule->match.count && other->match.items[0].value != rule->match.items[0].value)) {
            break;
        }
        if (shadows(table, other, rule)) {
            return other;
        }
    }
    return NULL;
}

bool check_shadows(const Table *table, Error *error) {
    for (size_t i = 0; i < table->rules.count; i++) {
        const Rule *rule = &table->rules.items[i];
        const Rule *earlier = is_own_rule(rule) ? find_shadow(table, rule) : NULL;
        if (earlier) {
            return fail_input(error, rule->source->place, rule->line,
                              "'%.*s' never applies, because line %zu (%.*s) comes first and takes "
                              "all that it matches; move it above that line, or remove it",
                              QUOTED(rule->text), earlier->line, QUOTED(earlier->text));
        }
    }
    return true;
}

/* The first pass's rule that changes the character wherever it stands, or else one that keeps it.
 */
static const Rule *plain_rule(const Table *table, uint32_t value) {
    const Rule *best = NULL;
    for (size_t i = 0; i < table->rules.count; i++) {
        const Rule *rule = &table->rules.items[i];
        if (rule->match.count == 1 && !rule->spans_words && !rule->left.count &&
            !rule->right.count && item_has(table, rule->match.items[0], value) &&
            (!best || (rule->pass == best->pass ? rule_precedence(rule, best) < 0
                                                : best->action == ACTION_KEEP))) {
            best = rule;
        }
    }
    return best;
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
