/* Ordering a table's rules, refusing those that clash, and building each pass's lookup. */
#include "table/table.h"

#include "text/utf8.h"

#define ORDER_BY(a, b)                                                                             \
    if ((a) != (b)) {                                                                              \
        return (a) < (b) ? -1 : 1;                                                                 \
    }

typedef enum { STARTS_EMPTY, STARTS_WITH_CHARACTER, STARTS_WITH_CLASS, STARTS_WITH_SPACE } Start;

static Start start_of(const Rule *rule) {
    if (!rule->match.count) {
        return STARTS_EMPTY;
    }
    ItemKind kind = rule->match.items[0].kind;
    return kind == ITEM_CHARACTER ? STARTS_WITH_CHARACTER
           : kind == ITEM_SPACE   ? STARTS_WITH_SPACE
                                  : STARTS_WITH_CLASS;
}

static bool has_context(const Rule *rule) {
    return rule->left.count || rule->right.count;
}

static bool is_catch_all(const Rule *rule) {
    return start_of(rule) == STARTS_WITH_CLASS && !has_context(rule);
}

int rule_precedence(const Rule *a, const Rule *b) {
    ORDER_BY(b->match.count, a->match.count)
    ORDER_BY(is_catch_all(a), is_catch_all(b))
    ORDER_BY(b->layer, a->layer)
    ORDER_BY(has_context(b), has_context(a))
    ORDER_BY(a->line, b->line)
    return 0;
}

static int compare_for_lookup(const void *first, const void *second) {
    const Rule *a = first;
    const Rule *b = second;
    ORDER_BY(a->pass, b->pass)
    ORDER_BY(start_of(a), start_of(b))
    if (start_of(a) == STARTS_WITH_CHARACTER) {
        ORDER_BY(a->match.items[0].value, b->match.items[0].value)
    }
    ORDER_BY(rule_precedence(a, b), 0)
    ORDER_BY(a->number, b->number)
    return 0;
}

static int compare_patterns(Pattern a, Pattern b) {
    ORDER_BY(a.count, b.count)
    for (size_t i = 0; i < a.count; i++) {
        ORDER_BY(a.items[i].kind, b.items[i].kind)
        ORDER_BY(a.items[i].value, b.items[i].value)
    }
    return 0;
}

/* Zero for two rules of one file that apply in exactly the same places. */
static int compare_places(const Rule *a, const Rule *b) {
    ORDER_BY(a->layer, b->layer)
    ORDER_BY(a->pass, b->pass)
    ORDER_BY(compare_patterns(a->match, b->match), 0)
    ORDER_BY(compare_patterns(a->left, b->left), 0)
    ORDER_BY(compare_patterns(a->right, b->right), 0)
    ORDER_BY(a->left_sees_output, b->left_sees_output)
    return 0;
}

static int compare_for_clashes(const void *first, const void *second) {
    const Rule *a = first;
    const Rule *b = second;
    ORDER_BY(compare_places(a, b), 0)
    ORDER_BY(a->number, b->number)
    return 0;
}

static bool check_rules(Table *table, Error *error) {
    array_sort(table->rules.items, table->rules.count, sizeof(Rule), compare_for_clashes);
    for (size_t i = 0; i < table->rules.count; i++) {
        const Rule *rule = &table->rules.items[i];
        if (i && compare_places(rule - 1, rule) == 0 &&
            (rule->action == ACTION_REWRITE || rule->action != rule[-1].action)) {
            return fail_input(error, rule->source->place, rule->line,
                              "line %zu (%.*s) already covers what this line matches; remove one "
                              "of them, or list readings as in 'a -> b | c'",
                              rule[-1].line, QUOTED(rule[-1].text));
        }
        if (rule->reading_count > 1 && rule->pass + 1 < table->pass_count) {
            return fail_input(error, rule->source->place, rule->line,
                              "only the last pass may give several readings; move this rule, or "
                              "put the later passes in a table of their own");
        }
    }
    return true;
}

static Reach context_reach(Pattern pattern, bool forward) {
    Reach reach = REACH_WORD;
    for (size_t i = 0; i < pattern.count; i++) {
        if (pattern.items[i].kind == ITEM_SPACE) {
            if (i != (forward ? pattern.count - 1 : 0)) {
                return REACH_SEGMENT;
            }
            reach = REACH_SPACES;
        }
    }
    return reach;
}

/* Enters a rule in `direct`, where it must not displace one that is tried before it. */
static void enter(Table *table, const Rule *rule, uint32_t value) {
    uint32_t *entry = &table->passes[rule->pass].direct[value];
    if (*entry == NO_RULE) {
        *entry =
            rule->match.count == 1 && !has_context(rule) ? (uint32_t)rule->number : SEARCH_RULES;
    } else if (*entry != SEARCH_RULES && rule_precedence(rule, &table->rules.items[*entry]) < 0) {
        *entry = SEARCH_RULES;
    }
}

static void index_rule(Table *table, const Rule *rule) {
    Pass *pass = &table->passes[rule->pass];
    Start start = start_of(rule);
    Rules *list = start == STARTS_EMPTY            ? &pass->insertions
                  : start == STARTS_WITH_CHARACTER ? &pass->by_character
                  : start == STARTS_WITH_SPACE     ? &pass->by_space
                                                   : &pass->by_class;
    list->items = list->count++ ? list->items : rule;
    if (start == STARTS_WITH_CHARACTER && rule->match.items[0].value < DIRECT_LIMIT) {
        enter(table, rule, rule->match.items[0].value);
    }
    for (uint32_t value = 0; start == STARTS_WITH_CLASS && value < DIRECT_LIMIT; value++) {
        if (item_has(table, rule->match.items[0], value)) {
            enter(table, rule, value);
        }
    }
    table->has_candidates |= rule->candidate_count > 1;
    table->has_readings |= rule->reading_count > 1;
    table->reach = rule->spans_words ? REACH_SEGMENT : table->reach;
    table->reach = (Reach)size_max(
        table->reach, size_max(context_reach(rule->left, false), context_reach(rule->right, true)));
}

/* `nearest` is the context's item next to the gap, or NULL if it tells nothing. */
static void filter_rule(const Table *table, const Item *nearest, uint32_t bit,
                        InsertionFilter *filter) {
    if (!nearest || nearest->kind > ITEM_CLASS) {
        filter->always |= bit;
        return;
    }
    for (uint32_t value = 0; value < DIRECT_LIMIT; value++) {
        filter->by_character[value] |= item_has(table, *nearest, value) ? bit : 0;
    }
}

static bool filter_insertions(Table *table, Pass *pass) {
    pass->before_gap = arena_allocate(&table->arena, sizeof(InsertionFilter));
    pass->after_gap = arena_allocate(&table->arena, sizeof(InsertionFilter));
    if (!pass->before_gap || !pass->after_gap) {
        return false;
    }
    for (size_t i = 0; i < size_min(pass->insertions.count, FILTERED_INSERTIONS); i++) {
        const Rule *rule = &pass->insertions.items[i];
        bool sees_input = rule->left.count && !rule->left_sees_output;
        filter_rule(table, sees_input ? &rule->left.items[rule->left.count - 1] : NULL, 1U << i,
                    pass->before_gap);
        filter_rule(table, rule->right.count ? rule->right.items : NULL, 1U << i, pass->after_gap);
    }
    return true;
}

bool table_compile(Table *table, Error *error) {
    table->pass_count = size_max(table->pass_count, 1);
    if (!check_rules(table, error)) {
        return false;
    }
    if (!classes_compile(table->classes.items, table->classes.count)) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < table->pass_count; i++) {
        uint32_t *direct = arena_allocate(&table->arena, DIRECT_LIMIT * sizeof *direct);
        if (!direct) {
            return fail_memory(error);
        }
        table->passes[i].direct = memset(direct, 0xFF, DIRECT_LIMIT * sizeof *direct);
    }
    array_sort(table->rules.items, table->rules.count, sizeof(Rule), compare_for_lookup);
    for (size_t i = 0; i < table->rules.count; i++) {
        table->rules.items[i].number = i;
        index_rule(table, &table->rules.items[i]);
    }
    for (size_t i = 0; i < table->pass_count; i++) {
        if (table->passes[i].insertions.count && !filter_insertions(table, &table->passes[i])) {
            return fail_memory(error);
        }
    }
    return true;
}
