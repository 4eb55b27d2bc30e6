/* Finding a user's rules that text never reaches. Each is tried on the text that it names: with its
   table alone, and after the steps before that. */
#include "profile/runner.h"
#include "text/utf8.h"

#include <unicode/uchar.h>

typedef struct {
    Runner runner;
    TableRun alone;
    Characters sample, expected;
    Buffer text;
} RuleProbe;

static bool holds_any(Pattern pattern, Pattern characters) {
    for (size_t i = 0; i < pattern.count; i++) {
        for (size_t at = 0; pattern.items[i].kind == ITEM_CHARACTER && at < characters.count;
             at++) {
            if (pattern.items[i].value == characters.items[at].value) {
                return true;
            }
        }
    }
    return false;
}

/* Whether the first `passes` may write one of the rule's characters, or treat it by its context, or
   are another file of the user's, who then overrules the rule on purpose. */
static bool may_supply(const Table *table, size_t passes, const Rule *rule) {
    bool may = table->spellout.count > 0;
    for (size_t i = 0; !may && i < table->rules.count && table->rules.items[i].pass < passes; i++) {
        const Rule *other = &table->rules.items[i];
        may = is_own_rule(other) && other->source != rule->source;
        for (size_t at = 0; other->match.count && at < rule->match.count; at++) {
            may |= has_context(other) && !other->spans_words &&
                   item_has(table, other->match.items[0], rule->match.items[at].value);
        }
        for (size_t at = 0; at < other->reading_count; at++) {
            may |= holds_any(other->readings[at], rule->match) ||
                   holds_any(other->readings[at], rule->left) ||
                   holds_any(other->readings[at], rule->right);
        }
    }
    return may;
}

/* The first of the steps before `end` from which on nothing may supply the rule's text. */
static size_t first_barrier(const Profile *profile, const Steps *steps, size_t end,
                            const Rule *rule) {
    for (; end; end--) {
        const Step *step = &steps->items[end - 1];
        if (step->kind == STEP_ICU ||
            (step->kind == STEP_TABLE &&
             may_supply(profile->tables.items[step->index], MOST_PASSES, rule))) {
            break;
        }
    }
    return end;
}

/* A class is stood for by a member that is no capital. */
static void add_sample(const Table *table, Pattern pattern, Buffer *out) {
    for (size_t i = 0; i < pattern.count; i++) {
        Item item = pattern.items[i];
        uint32_t value = item.kind == ITEM_CHARACTER ? item.value : ' ';
        while (item.kind == ITEM_CLASS && ++value < DIRECT_LIMIT &&
               (!item_has(table, item, value) || u_isupper((UChar32)value))) {
        }
        utf8_add(out, value);
    }
}

static bool make_sample(RuleProbe *probe, const Table *table, const Rule *rule, bool in_context) {
    buffer_clear(&probe->text);
    add_sample(table, in_context ? rule->left : (Pattern){0}, &probe->text);
    add_sample(table, rule->match, &probe->text);
    add_sample(table, in_context ? rule->right : (Pattern){0}, &probe->text);
    probe->sample.count = 0;
    return !probe->text.failed && characters_decode(&probe->sample, buffer_span(&probe->text));
}

static bool run_sample(RuleProbe *probe, const Steps *steps, size_t from, size_t to) {
    return runner_start(&probe->runner, buffer_span(&probe->text), 0) &&
           runner_run(&probe->runner, steps, from, to, (RunMode){.letters_only = true});
}

static bool same_values(const Characters *a, const Characters *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        same = a->items[i].value == b->items[i].value;
    }
    return same;
}

/* Runs the table alone, and leaves in `expected` what the rule promises. */
static bool find_expected(RuleProbe *probe, const Table *table, const Rule *rule, bool *fired,
                          bool *taken_earlier) {
    TableRun *run = &probe->alone;
    if (!table_apply(table, characters_span(&probe->sample), run)) {
        return false;
    }
    for (size_t i = 0; i < run->firings.count; i++) {
        const Rule *other = run->firings.items[i];
        *fired |= other == rule;
        *taken_earlier |= other->pass < rule->pass && other->action != ACTION_KEEP;
    }
    *taken_earlier = *taken_earlier && !*fired && !has_context(rule) &&
                     rule->pass + 1 == table->pass_count && !may_supply(table, rule->pass, rule);
    buffer_clear(&probe->text);
    add_sample(table, rule->reading_count ? rule->readings[0] : (Pattern){0}, &probe->text);
    probe->expected.count = 0;
    if (*fired) {
        return characters_add(&probe->expected, characters_span(&run->text));
    }
    return !probe->text.failed && characters_decode(&probe->expected, buffer_span(&probe->text)) &&
           (rule->action != ACTION_SEPARATE ||
            ARRAY_PUSH(probe->expected, (Character){.value = ' ', .kind = CHARACTER_SEPARATOR}));
}

static bool fold_case_and_form(RuleProbe *probe, Characters *text) {
    return lower_case(&probe->runner.normaliser, false, text) &&
           normalise(&probe->runner.normaliser, FORM_NFKC, text);
}

static bool is_literal(Pattern pattern) {
    bool literal = true;
    for (size_t i = 0; i < pattern.count; i++) {
        literal &= pattern.items[i].kind == ITEM_CHARACTER ||
                   (pattern.items[i].kind == ITEM_SPACE && i && i + 1 < pattern.count);
    }
    return literal;
}

/* Whether the rule does what it says where its table is step `place`. */
static bool probe_rule(RuleProbe *probe, const Steps *steps, size_t place, const Rule *rule,
                       bool *holds) {
    const Profile *profile = probe->runner.profile;
    const Table *table = profile->tables.items[steps->items[place].index];
    size_t from = first_barrier(profile, steps, place, rule);
    bool fired = false;
    bool taken_earlier = false;
    if (!make_sample(probe, table, rule, is_literal(rule->left) && is_literal(rule->right)) ||
        !run_sample(probe, steps, from, place)) {
        return false;
    }
    bool changed = !same_values(&probe->runner.text, &probe->sample);
    if (!changed && rule->pass == 0) {
        *holds = true;
        return true;
    }
    if (!make_sample(probe, table, rule, true) || !run_sample(probe, steps, from, place + 1) ||
        !find_expected(probe, table, rule, &fired, &taken_earlier) ||
        !fold_case_and_form(probe, &probe->runner.text) ||
        !fold_case_and_form(probe, &probe->expected)) {
        return false;
    }
    *holds = !(taken_earlier || (changed && fired && !may_supply(table, rule->pass, rule))) ||
             same_values(&probe->runner.text, &probe->expected);
    return true;
}

static bool check_rule(RuleProbe *probe, size_t table, const Rule *rule, Error *error) {
    bool holds = true;
    const Profile *profile = probe->runner.profile;
    for (size_t side = 0; side < 2; side++) {
        const Steps *steps = side ? &profile->hypothesis : &profile->reference;
        for (size_t i = 0; i < steps->count; i++) {
            if (steps->items[i].kind != STEP_TABLE || steps->items[i].index != table) {
                continue;
            }
            /* Rules that multiply text or fight over a mark are refused when text meets them. */
            if (!probe_rule(probe, steps, i, rule, &holds)) {
                return probe->alone.overgrown || !runner_lacked_memory(&probe->runner) ||
                       fail_memory(error);
            }
            if (holds) {
                return true;
            }
        }
    }
    return holds ||
           fail_input(error, rule->source->place, rule->line,
                      "'%.*s' never applies in the profile %s, because an earlier step or pass has "
                      "changed that text, as \"lower\", a normal form or another rule does; write "
                      "the rule for the text as it arrives, put it earlier, or remove it",
                      QUOTED(rule->text), profile->info.id);
}

bool check_rules_reached(const Profile *profile, Error *error) {
    RuleProbe probe = {.runner.profile = profile,
                       .alone = {.tracing = true,
                                 .skips_insertions = true,
                                 .limit = growth_limit(LONGEST_PATTERN)}};
    bool ok = true;
    for (size_t table = 0; table < profile->tables.count; table++) {
        for (size_t i = 0; ok && i < profile->tables.items[table]->rules.count; i++) {
            const Rule *rule = &profile->tables.items[table]->rules.items[i];
            ok = !is_own_rule(rule) || rule->action == ACTION_KEEP || !rule->match.count ||
                 !is_literal(rule->match) || check_rule(&probe, table, rule, error);
        }
    }
    runner_free(&probe.runner);
    table_run_free(&probe.alone);
    free(probe.sample.items);
    free(probe.expected.items);
    buffer_free(&probe.text);
    return ok;
}
