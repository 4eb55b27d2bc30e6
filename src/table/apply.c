/* Running a table's passes over text, from left to right. */
#include "table/table.h"
#include "text/unicode.h"

typedef struct {
    const Table *table;
    const Pass *pass;
    CharacterSpan input;
    Characters *output;
    TableRun *run;
} Scan;

static inline bool item_matches(const Table *table, Item item, const Character *character) {
    return character_in_word(character) && item_has(table, item, character->value);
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
            holds = at_space || is_punctuation_or_symbol(next->value);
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

static inline size_t skip_spaces(CharacterSpan text, size_t at) {
    while (at < text.count && character_is_space(&text.items[at])) {
        at++;
    }
    return at;
}

/* Where a match that starts at `at` ends, or SIZE_MAX if it does not hold. */
static inline size_t match_end(const Scan *scan, Pattern match, size_t at) {
    CharacterSpan input = scan->input;
    for (size_t i = 0; i < match.count; i++) {
        size_t start = at;
        if (match.items[i].kind == ITEM_SPACE) {
            at = skip_spaces(input, at);
        } else {
            at += at < input.count && item_matches(scan->table, match.items[i], &input.items[at]);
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

/* The best of `best` and of a node's rules that match at `at`. */
static inline const Rule *best_at_node(const Scan *scan, uint32_t node, size_t at,
                                       const Rule *best) {
    for (const Rule *rule = scan->table->nodes.items[node].rules;
         rule && (!best || rule_precedence(rule, best) < 0); rule = rule->next) {
        if (rule_matches(scan, rule, at)) {
            return rule;
        }
    }
    return best;
}

/* Follows the text from `at` through the trie. The root's rules, which mostly lose, come last. */
static const Rule *search_trie(const Scan *scan, size_t at) {
    const Rule *best = NULL;
    uint32_t node = scan->pass->root;
    for (size_t ahead = at; ahead < scan->input.count;
         ahead = size_max(skip_spaces(scan->input, ahead), ahead + 1)) {
        node = table_child(scan->table, node, scan->input.items[ahead].value);
        if (node == NOT_FOUND) {
            break;
        }
        best = best_at_node(scan, node, at, best);
    }
    return best_at_node(scan, scan->pass->root, at, best);
}

static inline const Rule *find_rule(const Scan *scan, size_t at) {
    const Character *character = &scan->input.items[at];
    uint32_t number = character_in_word(character) && character->value < DIRECT_LIMIT
                          ? scan->pass->direct[character->value]
                          : SEARCH_RULES;
    if (number == SEARCH_RULES) {
        return search_trie(scan, at);
    }
    return number == NO_RULE ? NULL : &scan->table->rules.items[number];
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

/* `value` is 0 at an end of the text. */
static inline uint32_t possible_insertions(const uint32_t *filter, uint32_t value) {
    return value < DIRECT_LIMIT ? filter[value] : UINT32_MAX;
}

static const Rule *find_insertion(const Scan *scan, size_t at) {
    const Pass *pass = scan->pass;
    const Character *items = scan->input.items;
    uint32_t possible =
        possible_insertions(pass->inserts_after, at ? items[at - 1].value : 0) &
        possible_insertions(pass->inserts_before, at < scan->input.count ? items[at].value : 0);
    for (size_t first = 0; first < pass->insertion_count; first += FILTER_BITS) {
        for (uint32_t bits = possible; bits; bits &= bits - 1) {
            size_t i = first + (size_t)__builtin_ctz(bits);
            if (i < pass->insertion_count && rule_matches(scan, &pass->insertions[i], at)) {
                return &pass->insertions[i];
            }
        }
    }
    return NULL;
}

/* Tries the insertions in the gap before `at`, which must touch a word. */
static bool insert(const Scan *scan, size_t at) {
    const Character *items = scan->input.items;
    bool after = at > 0 && character_in_word(&items[at - 1]);
    if (!after && !(at < scan->input.count && character_in_word(&items[at]))) {
        return true;
    }
    const Rule *rule = find_insertion(scan, at);
    if (!rule) {
        return true;
    }
    Character from = items[at - after];
    from.kind = CHARACTER_LETTER;
    from.rescued = false;
    return fire(scan, rule, &from);
}

/* Applies the best rule at `*at`, or copies the character, and moves past what it took. */
static bool advance(const Scan *scan, bool is_last_pass, size_t *at) {
    Character first = scan->input.items[*at];
    const Rule *rule = find_rule(scan, *at);
    if (!rule) {
        if (is_last_pass && character_in_word(&first)) {
            first.missed = scan->run->any_missed = true;
        }
        scan->output->items[scan->output->count++] = first;
        ++*at;
        return true;
    }
    if (rule->spans_words) {
        first.kind = character_in_word(&first) ? first.kind : CHARACTER_LETTER;
        *at = match_end(scan, rule->match, *at);
        return fire(scan, rule, &first);
    }
    const Character *matched = &scan->input.items[*at];
    *at += rule->match.count;
    return fire(scan, rule, matched);
}

static bool run_pass(const Scan *scan, bool is_last) {
    Characters *output = scan->output;
    TableRun *run = scan->run;
    bool inserts = scan->pass->insertion_count && !run->skips_insertions;
    output->count = 0;
    for (size_t at = 0;;) {
        run->overgrown = run->limit && output->count > run->limit;
        /* The room is for an insertion and a rule. */
        if (run->overgrown ||
            !ARRAY_RESERVE(*output, output->count + (size_t)2 * LONGEST_PATTERN) ||
            (inserts && !insert(scan, at))) {
            return false;
        }
        if (at == scan->input.count) {
            return true;
        }
        if (!advance(scan, is_last, &at)) {
            return false;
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
    run->any_missed = run->overgrown = run->any_decomposed = false;
    if (table->opens_composed) {
        if (!decompose_letters(table, text, &run->spare)) {
            return false;
        }
        run->any_decomposed = run->spare.count > text.count;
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
