/* Finding the letters that keyboards give different code points. The shipped table `keyboards`
   lists those that may be one letter, and their readings in the pairs show which of them are. */
#include "learn/pairs/training.h"

#include "text/unicode.h"

#include <math.h>

/* The share of their readings that two forms of one letter have in common, given many uses. */
static const double ALIKE = 0.75;
/* A form with under this share of the other's uses is a stray one, whatever its readings. */
static const double STRAY = 0.02;

static bool is_rarer_form(const LetterPairs *pairs, LetterEntry other, LetterEntry usual) {
    double rarer = (double)other.uses;
    double commoner = (double)usual.uses;
    double shared = 0;
    for (size_t i = other.first; rarer < commoner && i < other.end; i++) {
        const LetterPair *a = &pairs->items[i];
        for (const LetterPair *b = pairs->items + usual.first; b < pairs->items + usual.end; b++) {
            if (memcmp(a->reading, b->reading, sizeof a->reading) == 0) {
                shared += fmin(a->count / rarer, b->count / commoner);
            }
        }
    }
    return rarer < STRAY * commoner || shared > ALIKE * (1 - 1 / sqrt(rarer));
}

/* The first of the rule's readings that its letter is to be taken for, or 0. */
static uint32_t choose_form(const LetterPairs *pairs, const Rule *rule) {
    LetterEntry other = find_letter(pairs, rule->match.items[0].value);
    for (size_t i = 0; i < (other.uses ? rule->candidate_count : rule->reading_count); i++) {
        uint32_t letter = rule->readings[i].items[0].value;
        LetterEntry usual = find_letter(pairs, letter);
        if (other.uses ? is_rarer_form(pairs, other, usual) : usual.uses > 0) {
            return letter;
        }
    }
    return 0;
}

/* A letter that the earlier steps change needs no rule. */
static bool add_form(ParallelText *text, KeyboardForm form, Converter *converter, Error *error) {
    Label letter = character_text(form.other);
    ConvertedHypothesis prepared;
    return convert_hypothesis(converter, span_of(letter.text), false, &prepared, error) &&
           (!span_is(prepared.stages[TRANSLIT_STAGE], letter.text) ||
            ARRAY_PUSH(text->forms, form) || fail_memory(error));
}

/* Each form leads to a commoner one, so this ends. */
static uint32_t usual_form(const ParallelText *text, uint32_t letter) {
    for (size_t i = 0; i < text->forms.count;) {
        bool found = text->forms.items[i].other == letter;
        letter = found ? text->forms.items[i].usual : letter;
        i = found ? 0 : i + 1;
    }
    return letter;
}

bool unify_keyboards(ParallelText *text, const PairModel *origin, Converter *converter,
                     Error *error) {
    Loader loader = {0};
    Inventory inventory = {0};
    const LoadedFile *source = loader_fetch(&loader, FILE_TABLE, "keyboards@1", "keyboards", error);
    Table *table = source ? table_load(&loader, source, error) : NULL;
    bool ok =
        table && (inventory_take(&inventory, text, SPLIT_HELD_OUT, origin) || fail_memory(error));
    for (size_t i = 0; ok && i < table->rules.count; i++) {
        const Rule *rule = &table->rules.items[i];
        KeyboardForm form = {rule->match.items[0].value, choose_form(&inventory.pairs, rule)};
        ok = !form.usual || add_form(text, form, converter, error);
    }
    for (size_t i = 0; i < text->forms.count; i++) {
        text->forms.items[i].usual = usual_form(text, text->forms.items[i].usual);
    }
    for (size_t i = 0; i < text->segments.count; i++) {
        ItemRange letters = text->segments.items[i].source;
        for (size_t at = letters.first; at < letters.first + letters.count; at++) {
            text->letters.items[at] = usual_form(text, text->letters.items[at]);
        }
    }
    inventory_free(&inventory);
    table_free(table);
    loader_free(&loader);
    return ok;
}
