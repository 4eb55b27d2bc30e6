/* Running a table's passes over text, from left to right. */
#include "table/composed.h"
#include "table/table.h"

typedef struct {
    const Table *table;
    const Pass *pass;
    CharacterSpan input;
    Characters *output;
    TableRun *run;
} Scan;

static inline bool item_matches(const Table *table, Item item, const Character *character) {
    if (!character_in_word(character)) {
        return false;
    }
    return item_has(table, item, character->value);
}

/* Matches outwards from the gap before `text.items[at]`. */
__attribute__((always_inline)) static inline bool
context_matches(const Table *table, Pattern pattern, CharacterSpan text, size_t at, bool forward) {
    size_t available = forward ? text.count - at : at;
    size_t used = 0;
    for (size_t i = 0; i < pattern.count; i++) {
        Item item = pattern.items[forward ? i : pattern.count - 1 - i];
        const Character *next =
            used < available ? &text.items[forward ? at + used : at - 1 - used] : NULL;
        bool at_space = !next || character_is_space(next);
        bool holds = true;
        if (item.kind <= ITEM_CLASS) {
            holds = next && item_matches(table, item, next);
            used++;
        } else if (item.kind == ITEM_NOT_CLASS) {
            holds = at_space || item_matches(table, item, next);
            used += !at_space;
        } else if (item.kind == ITEM_EDGE) {
            holds = at_space || is_word_edge(next->value);
        } else {
            holds = next && at_space;
            while (holds && used < available &&
                   character_is_space(&text.items[forward ? at + used : at - 1 - used])) {
                used++;
            }
        }
        if (!holds) {
            return false;
        }
    }
    return true;
}

/* Where a match that starts at `at` ends, or SIZE_MAX if it does not hold. */
static inline size_t match_end(const Scan *scan, Pattern match, size_t at) {
    CharacterSpan input = scan->input;
    for (size_t i = 0; i < match.count; i++) {
        size_t start = at;
        if (match.items[i].kind != ITEM_SPACE) {
            at += at < input.count && item_matches(scan->table, match.items[i], &input.items[at]);
        } else {
            while (at < input.count && character_is_space(&input.items[at])) {
                at++;
            }
        }
        if (at == start) {
            return SIZE_MAX;
        }
    }
    return at;
}

static bool rule_matches(const Scan *scan, const Rule *rule, size_t at) {
    size_t end = match_end(scan, rule->match, at);
    if (end == SIZE_MAX) {
        return false;
    }
    CharacterSpan left = rule->left_sees_output ? characters_span(scan->output)
                                                : (CharacterSpan){scan->input.items, at};
    return context_matches(scan->table, rule->left, left, left.count, false) &&
           context_matches(scan->table, rule->right, scan->input, end, true);
}

/* `value` is 0 at an end of the text. */
static inline uint32_t possible_insertions(const InsertionFilter *filter, uint32_t value) {
    return value < DIRECT_LIMIT ? filter->always | filter->by_character[value] : UINT32_MAX;
}

static const Rule *find_insertion(const Scan *scan, size_t at) {
    const Pass *pass = scan->pass;
    const Character *items = scan->input.items;
    uint32_t possible =
        possible_insertions(pass->before_gap, at ? items[at - 1].value : 0) &
        possible_insertions(pass->after_gap, at < scan->input.count ? items[at].value : 0);
    for (; possible; possible &= possible - 1) {
        size_t i = (size_t)__builtin_ctz(possible);
        if (i < pass->insertions.count && rule_matches(scan, &pass->insertions.items[i], at)) {
            return &pass->insertions.items[i];
        }
    }
    for (size_t i = FILTERED_INSERTIONS; i < pass->insertions.count; i++) {
        if (rule_matches(scan, &pass->insertions.items[i], at)) {
            return &pass->insertions.items[i];
        }
    }
    return NULL;
}

static const Rule *search_rules(const Scan *scan, size_t at) {
    Rules rules = scan->pass->by_character;
    uint32_t value = scan->input.items[at].value;
    size_t low = 0;
    for (size_t high = rules.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (rules.items[middle].match.items[0].value < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const Rule *found = NULL;
    for (; !found && low < rules.count && rules.items[low].match.items[0].value == value; low++) {
        found = rule_matches(scan, &rules.items[low], at) ? &rules.items[low] : NULL;
    }
    rules = scan->pass->by_class;
    for (size_t i = 0; i < rules.count && (!found || rule_precedence(&rules.items[i], found) < 0);
         i++) {
        if (rule_matches(scan, &rules.items[i], at)) {
            return &rules.items[i];
        }
    }
    return found;
}

static inline const Rule *find_rule(const Scan *scan, size_t at) {
    uint32_t value = scan->input.items[at].value;
    uint32_t number = value < DIRECT_LIMIT ? scan->pass->direct[value] : SEARCH_RULES;
    if (number == SEARCH_RULES) {
        return search_rules(scan, at);
    }
    return number == NO_RULE ? NULL : &scan->table->rules.items[number];
}

static const Rule *find_space_rule(const Scan *scan, size_t at) {
    Rules rules = scan->pass->by_space;
    for (size_t i = 0; i < rules.count; i++) {
        if (rule_matches(scan, &rules.items[i], at)) {
            return &rules.items[i];
        }
    }
    return NULL;
}

/* `from` is the matched characters, or the neighbour of an insertion. The output has room. */
static inline bool fire(const Scan *scan, const Rule *rule, const Character *from) {
    Characters *output = scan->output;
    TableRun *run = scan->run;
    if (run->tracing && !ARRAY_PUSH(run->firings, rule)) {
        return false;
    }
    if (rule->action == ACTION_KEEP) {
        output->items[output->count++] = *from;
    } else if (rule->action == ACTION_SEPARATE) {
        output->items[output->count++] = character_made(from, ' ');
    } else if (rule->action == ACTION_REWRITE) {
        if ((rule->reading_count > 1 ||
             (run->all_choices && rule->pass + 1 == scan->table->pass_count)) &&
            !ARRAY_PUSH(run->choices, (Choice){rule, output->count, *from})) {
            return false;
        }
        Pattern reading = rule->readings[0];
        size_t stride = reading.count == rule->match.count && !rule->spans_words;
        for (size_t i = 0; i < reading.count; i++) {
            output->items[output->count++] =
                character_made(from + i * stride, reading.items[i].value);
        }
    }
    return true;
}

/* Fires a rule whose match holds a space, and moves `*at` past the match. */
static bool fire_across_words(const Scan *scan, const Rule *rule, size_t *at) {
    Character from = scan->input.items[*at];
    from.kind = character_in_word(&from) ? from.kind : CHARACTER_LETTER;
    *at = match_end(scan, rule->match, *at);
    return fire(scan, rule, &from);
}

/* Tries the insertions in the gap before `at`, which must touch a word. */
static bool insert(const Scan *scan, size_t at) {
    const Character *items = scan->input.items;
    bool after = at > 0 && character_in_word(&items[at - 1]);
    if (!after && !(at < scan->input.count && character_in_word(&items[at]))) {
        return true;
    }
    const Rule *rule = scan->run->skips_insertions ? NULL : find_insertion(scan, at);
    if (!rule) {
        return true;
    }
    Character from = items[at - after];
    from.kind = CHARACTER_LETTER;
    from.rescued = false;
    return fire(scan, rule, &from);
}

/* For an insertion and a rule. */
static inline bool make_room(const Scan *scan) {
    Characters *output = scan->output;
    if (scan->run->limit && output->count > scan->run->limit) {
        scan->run->overgrown = true;
        return false;
    }
    return ARRAY_RESERVE(*output, output->count + (size_t)2 * LONGEST_PATTERN);
}

static bool run_pass(const Scan *scan, bool last) {
    Characters *output = scan->output;
    output->count = 0;
    for (size_t at = 0;;) {
        if (!make_room(scan) || (scan->pass->insertions.count && !insert(scan, at))) {
            return false;
        }
        if (at == scan->input.count) {
            return true;
        }
        const Character *character = &scan->input.items[at];
        const Rule *rule =
            character_in_word(character) ? find_rule(scan, at) : find_space_rule(scan, at);
        if (rule && rule->spans_words) {
            if (!fire_across_words(scan, rule, &at)) {
                return false;
            }
        } else if (rule) {
            if (!fire(scan, rule, character)) {
                return false;
            }
            at += rule->match.count;
        } else {
            output->items[output->count++] = *character;
            if (last && character_in_word(character)) {
                output->items[output->count - 1].missed = scan->run->any_missed = true;
            }
            at++;
        }
    }
}

static CharacterSpan take_spare(TableRun *run) {
    characters_swap(&run->text, &run->spare);
    return characters_span(&run->text);
}

bool table_apply(const Table *table, CharacterSpan text, TableRun *run) {
    run->choices.count = 0;
    run->firings.count = 0;
    run->any_missed = run->overgrown = false;
    run->any_opened = table->opens_composed && has_letter_to_open(table, text);
    if (run->any_opened) {
        if (!open_letters(table, text, &run->spare)) {
            return false;
        }
        text = take_spare(run);
    }
    for (size_t pass = 0; pass < table->pass_count; pass++) {
        if (table->spellout.count && pass == table->numbers_pass) {
            if (!spell_numbers(&table->spellout, run->wording, text, &run->spare)) {
                return false;
            }
            text = take_spare(run);
        }
        Scan scan = {table, &table->passes[pass], text, &run->spare, run};
        if (!run_pass(&scan, pass + 1 == table->pass_count)) {
            return false;
        }
        text = take_spare(run);
    }
    return true;
}

void table_run_free(TableRun *run) {
    free(run->text.items);
    free(run->spare.items);
    free(run->choices.items);
    free(run->firings.items);
}
