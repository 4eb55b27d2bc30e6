/* Ordering a table's rules, building their trie, and refusing those that clash. */
#include "table/parser.h"

#include "text/utf8.h"

enum { CODEPOINT_LIMIT = 0x110000 };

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

static int compare_rules(const void *first, const void *second) {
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

/* The character at a place in the rule's prefix, or 0 where the prefix ends. */
static uint32_t prefix_at(const Rule *rule, size_t at) {
    if (!rule->match.count || at == rule->match.count + rule->right.count) {
        return 0;
    }
    Item item =
        at < rule->match.count ? rule->match.items[at] : rule->right.items[at - rule->match.count];
    if (item.kind == ITEM_SPACE) {
        return ' ';
    }
    return item.kind == ITEM_CHARACTER ? item.value : 0;
}

static uint32_t root_of(const Table *table, const Rule *rule) {
    const Pass *pass = &table->passes[rule->pass];
    return rule->match.count ? pass->root : pass->insertion_root;
}

/* Finds or makes a child. False when memory runs out. */
static bool add_node(Table *table, uint32_t parent, uint32_t character, uint32_t *node) {
    *node = key_add(&table->trie, key_of_two(parent, character));
    return *node != NOT_FOUND &&
           (*node < table->nodes.count || ARRAY_PUSH(table->nodes, (TrieNode){0}));
}

/* Puts the rule before the others of its node. */
static bool add_to_trie(Table *table, Rule *rule) {
    uint32_t node = root_of(table, rule);
    for (size_t at = 0; prefix_at(rule, at); at++) {
        table->nodes.items[node].children |= (uint64_t)1 << prefix_at(rule, at) % 64;
        if (!add_node(table, node, prefix_at(rule, at), &node)) {
            return false;
        }
    }
    rule->next = table->nodes.items[node].rules;
    table->nodes.items[node].rules = rule;
    return true;
}

/* Notes what a match names, which decides whether a composed letter is decomposed. */
static bool note_names(Table *table, Pattern match) {
    uint32_t before = 0;
    for (size_t i = 0; i < match.count; i++) {
        Item item = match.items[i];
        if (item.kind == ITEM_CLASS) {
            table->classes.items[item.value].is_matched = true;
        } else if (item.kind == ITEM_NOT_CLASS) {
            table->classes.items[item.value].is_matched_negated = true;
        } else if (item.kind == ITEM_CHARACTER &&
                   (key_add(&table->named, key_of_two(0, item.value)) == NOT_FOUND ||
                    key_add(&table->named, key_of_two(before, item.value)) == NOT_FOUND)) {
            return false;
        }
        before = item.kind == ITEM_CHARACTER ? item.value : 0;
        if (before < DIRECT_LIMIT) {
            table->names_directly[before] = true;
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

static void summarise_rule(Table *table, const Rule *rule) {
    Reach reach =
        (Reach)size_max(context_reach(rule->left, false), context_reach(rule->right, true));
    table->reach = rule->spans_words ? REACH_SEGMENT : (Reach)size_max(table->reach, reach);
    table->has_candidates |= rule->candidate_count > 1;
    table->has_readings |= rule->reading_count > 1;
    table->has_own_rules |= is_own_rule(rule);
}

/* Enters a rule in `direct`, where it must not displace one that is tried before it. */
static void enter_directly(Table *table, const Rule *rule, uint32_t value) {
    uint32_t *entry = &table->passes[rule->pass].direct[value];
    if (*entry == NO_RULE) {
        bool is_plain = rule->match.count == 1 && !has_context(rule);
        *entry = is_plain ? (uint32_t)rule->number : SEARCH_RULES;
    } else if (*entry != SEARCH_RULES && rule_precedence(rule, &table->rules.items[*entry]) < 0) {
        *entry = SEARCH_RULES;
    }
}

static void fill_direct(Table *table, const Rule *rule) {
    Start start = start_of(rule);
    if (start == STARTS_WITH_CHARACTER && rule->match.items[0].value < DIRECT_LIMIT) {
        enter_directly(table, rule, rule->match.items[0].value);
    }
    for (uint32_t value = 0; start == STARTS_WITH_CLASS && value < DIRECT_LIMIT; value++) {
        if (item_has(table, rule->match.items[0], value)) {
            enter_directly(table, rule, value);
        }
    }
}

/* `nearest` is the item of an insertion's context that is next to the gap, or NULL. */
static void allow_insertion(const Table *table, const Item *nearest, uint32_t bit,
                            uint32_t *filter) {
    bool always = !nearest || nearest->kind > ITEM_CLASS;
    for (uint32_t value = 0; value < DIRECT_LIMIT; value++) {
        filter[value] |= always || item_has(table, *nearest, value) ? bit : 0;
    }
}

/* False when memory runs out. */
static bool add_insertion(Table *table, const Rule *rule) {
    Pass *pass = &table->passes[rule->pass];
    uint32_t bit = (uint32_t)1 << pass->insertion_count % FILTER_BITS;
    if (!pass->insertion_count++) {
        pass->insertions = rule;
        pass->inserts_after = arena_allocate(&table->arena, DIRECT_LIMIT * sizeof(uint32_t));
        pass->inserts_before = arena_allocate(&table->arena, DIRECT_LIMIT * sizeof(uint32_t));
    }
    if (!pass->inserts_after || !pass->inserts_before) {
        return false;
    }
    bool sees_input = rule->left.count && !rule->left_sees_output;
    allow_insertion(table, sees_input ? &rule->left.items[rule->left.count - 1] : NULL, bit,
                    pass->inserts_after);
    allow_insertion(table, rule->right.count ? rule->right.items : NULL, bit, pass->inserts_before);
    return true;
}

/* False when memory runs out. */
static bool start_pass(Table *table, uint32_t number) {
    Pass *pass = &table->passes[number];
    pass->direct = arena_allocate(&table->arena, DIRECT_LIMIT * sizeof *pass->direct);
    for (size_t value = 0; pass->direct && value < DIRECT_LIMIT; value++) {
        pass->direct[value] = NO_RULE;
    }
    return pass->direct && add_node(table, NOT_FOUND, 2 * number, &pass->root) &&
           add_node(table, NOT_FOUND, 2 * number + 1, &pass->insertion_root);
}

/* False when memory runs out. */
static bool index_rules(Table *table) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < table->pass_count; i++) {
        ok = start_pass(table, i);
    }
    array_sort(table->rules.items, table->rules.count, sizeof(Rule), compare_rules);
    for (size_t i = 0; ok && i < table->rules.count; i++) {
        Rule *rule = &table->rules.items[i];
        rule->number = i;
        summarise_rule(table, rule);
        fill_direct(table, rule);
        ok = rule->match.count ? note_names(table, rule->match) : add_insertion(table, rule);
    }
    for (size_t i = table->rules.count; ok && i > 0; i--) {
        ok = add_to_trie(table, &table->rules.items[i - 1]);
    }
    return ok;
}

static bool same_pattern(Pattern a, Pattern b) {
    return a.count == b.count && (!a.count || !memcmp(a.items, b.items, a.count * sizeof(Item)));
}

/* Refuses a later rule of the same file that applies in exactly the same places. */
static bool check_repeats(const Rule *rule, Error *error) {
    for (const Rule *later = rule->next; later; later = later->next) {
        if (later->layer == rule->layer && later->left_sees_output == rule->left_sees_output &&
            same_pattern(later->left, rule->left) && same_pattern(later->right, rule->right) &&
            same_pattern(later->match, rule->match)) {
            return (later->action == rule->action && later->action != ACTION_REWRITE) ||
                   fail_input(error, later->source->place, later->line,
                              "line %zu (%.*s) already covers what this line matches; remove one "
                              "of them, or list readings as in 'a -> b | c'",
                              rule->line, QUOTED(rule->text));
        }
    }
    return true;
}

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
           (a->action != ACTION_REWRITE || same_pattern(a->readings[0], b->readings[0]));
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

/* Refuses a rule that an earlier line of its file always beats, with another result. The prefix of
   such a line is a start of the rule's own. */
static bool check_shadows(const Table *table, const Rule *rule, Error *error) {
    uint32_t node = root_of(table, rule);
    for (size_t at = 0; node != NOT_FOUND; node = table_child(table, node, prefix_at(rule, at++))) {
        for (const Rule *other = table->nodes.items[node].rules; other; other = other->next) {
            if (shadows(table, other, rule)) {
                return fail_input(
                    error, rule->source->place, rule->line,
                    "'%.*s' never applies, because line %zu (%.*s) comes first and "
                    "takes all that it matches; move it above that line, or remove it",
                    QUOTED(rule->text), other->line, QUOTED(other->text));
            }
        }
    }
    return true;
}

bool table_compile(Table *table, Error *error) {
    table->pass_count = size_max(table->pass_count, 1);
    classes_compile(table->classes.items, table->classes.count);
    bool ok = index_rules(table) || fail_memory(error);
    for (size_t i = 0; ok && i < table->rules.count; i++) {
        const Rule *rule = &table->rules.items[i];
        ok = check_repeats(rule, error) &&
             (rule->reading_count < 2 || rule->pass + 1 == table->pass_count ||
              fail_input(error, rule->source->place, rule->line,
                         "only the last pass may give several readings; move this rule, or put "
                         "the later passes in a table of their own"));
    }
    for (size_t i = 0; ok && i < table->rules.count; i++) {
        const Rule *rule = &table->rules.items[i];
        ok = !is_own_rule(rule) || check_shadows(table, rule, error);
    }
    return ok;
}
