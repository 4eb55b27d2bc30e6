/* Finding each rule's classifier in a context model, and choosing readings with it. */
#include "spelling/context/context_model.h"

#include "spelling/readings.h"
#include "text/unicode.h"
#include "text/utf8.h"

/* Most lookups of a feature fail, and those are quick only in a table with this much room. */
enum { SPARSENESS = 4 };

FeatureWeights *classifier_weights(Classifier *classifier, uint64_t feature) {
    size_t count = classifier->weights.count;
    uint32_t number = hash_table_reserve(&classifier->features.table, SPARSENESS * count)
                          ? key_add(&classifier->features, feature)
                          : NOT_FOUND;
    if (number == NOT_FOUND ||
        (number == count && !ARRAY_PUSH(classifier->weights, (FeatureWeights){{0}}))) {
        return NULL;
    }
    return &classifier->weights.items[number];
}

static uint8_t symbol_of(const ContextModel *model, uint32_t letter) {
    uint32_t symbol = key_find(&model->symbols, letter);
    if (symbol != NOT_FOUND && symbol >= FIRST_FREE_SYMBOL &&
        model->symbol_levels[symbol] == LEVEL_LETTER) {
        return (uint8_t)symbol;
    }
    return is_letter(letter) ? SYMBOL_OTHER : SYMBOL_EDGE;
}

static void put_symbol(const ContextModel *model, Window *window, size_t place, uint8_t symbol) {
    for (size_t level = 0; level < LEVEL_COUNT; level++) {
        window->levels[level] |= (uint64_t)symbol << (8 * place);
        symbol = model->parents[symbol];
    }
}

Window context_window(const ContextModel *model, const Characters *chosen, const TableRun *run,
                      const Choice *choice) {
    size_t end = choice->start + choice->rule->readings[0].count;
    Window window = {{0}};
    uint8_t before = SYMBOL_OTHER;
    uint8_t after = SYMBOL_OTHER;
    for (size_t i = 0; i < WINDOW_SIDE; i++) {
        before = i < chosen->count && before != SYMBOL_EDGE
                     ? symbol_of(model, chosen->items[chosen->count - 1 - i].value)
                     : SYMBOL_EDGE;
        after = end + i < run->text.count && after != SYMBOL_EDGE
                    ? symbol_of(model, run->text.items[end + i].value)
                    : SYMBOL_EDGE;
        put_symbol(model, &window, WINDOW_SIDE - 1 - i, before);
        put_symbol(model, &window, WINDOW_SIDE + i, after);
    }
    return window;
}

void context_score(const ContextModel *model, const Binding *binding, const Window *window,
                   int32_t scores[MOST_CANDIDATES]) {
    const Classifier *classifier = &model->classifiers.items[binding->classifier];
    memset(scores, 0, MOST_CANDIDATES * sizeof *scores);
    scores[binding->places[0]] = model->trust;
    for (size_t i = 0; i < model->context_count; i++) {
        uint32_t number =
            key_find(&classifier->features, window_feature(window, &model->contexts[i]));
        for (size_t reading = 0; number != NOT_FOUND && reading < MOST_CANDIDATES; reading++) {
            scores[reading] += classifier->weights.items[number].of[reading];
        }
    }
}

bool context_choose(const ContextModel *model, const Binding *bindings, const TableRun *run,
                    Characters *out) {
    const Character *text = run->text.items;
    size_t at = 0;
    out->count = 0;
    for (size_t i = 0; i < run->choices.count; i++) {
        const Choice *choice = &run->choices.items[i];
        const Binding *binding = &bindings[choice->rule->number];
        if (binding->classifier == NOT_FOUND) {
            continue;
        }
        if (!characters_add(out, (CharacterSpan){text + at, choice->start - at})) {
            return false;
        }
        at = choice->start + choice->rule->readings[0].count;
        Window window = context_window(model, out, run, choice);
        int32_t scores[MOST_CANDIDATES];
        context_score(model, binding, &window, scores);
        size_t best = 0; /* ties go to the rule's earlier reading */
        for (size_t other = 1; other < choice->rule->candidate_count; other++) {
            best = scores[binding->places[other]] > scores[binding->places[best]] ? other : best;
        }
        if (!reading_add(choice, best, out)) {
            return false;
        }
    }
    return characters_add(out, (CharacterSpan){text + at, run->text.count - at});
}

/* Gives `sorted` the rule's candidates in the order of their bytes, and notes each one's place. */
static bool sort_candidates(Arena *arena, const Rule *rule, Classifier *sorted, uint8_t *places) {
    Span readings[MOST_CANDIDATES];
    Buffer text = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < rule->candidate_count; i++) {
        buffer_clear(&text);
        for (size_t at = 0; at < rule->readings[i].count; at++) {
            utf8_add(&text, rule->readings[i].items[at].value);
        }
        readings[i] = buffer_span(&text);
        ok = !text.failed && arena_keep(arena, &readings[i]);
        for (size_t earlier = 0; earlier < i; earlier++) {
            places[span_compare(readings[earlier], readings[i]) <= 0 ? i : earlier]++;
        }
    }
    for (size_t i = 0; ok && i < rule->candidate_count; i++) {
        sorted->readings[places[i]] = readings[i];
    }
    buffer_free(&text);
    return ok;
}

static bool bind_rule(ContextModel *model, const Rule *rule, bool add_missing, Binding *binding) {
    Classifier wanted = {.reading_count = rule->candidate_count};
    if (!sort_candidates(&model->arena, rule, &wanted, binding->places)) {
        return false;
    }
    for (uint32_t number = 0; number < model->classifiers.count; number++) {
        const Classifier *classifier = &model->classifiers.items[number];
        bool same = classifier->reading_count == wanted.reading_count;
        for (size_t i = 0; same && i < wanted.reading_count; i++) {
            same = span_equal(classifier->readings[i], wanted.readings[i]);
        }
        if (same) {
            binding->classifier = number;
            return true;
        }
    }
    binding->classifier = add_missing ? (uint32_t)model->classifiers.count : NOT_FOUND;
    return !add_missing || ARRAY_PUSH(model->classifiers, wanted);
}

Binding *context_bind(ContextModel *model, const Table *table, bool add_missing) {
    Binding *bindings = array_new(table->rules.count, sizeof *bindings);
    for (size_t i = 0; bindings && i < table->rules.count; i++) {
        const Rule *rule = &table->rules.items[i];
        bindings[i].classifier = NOT_FOUND;
        if (rule->candidate_count > 1 && rule->candidate_count <= MOST_CANDIDATES &&
            !bind_rule(model, rule, add_missing, &bindings[i])) {
            free(bindings);
            return NULL;
        }
    }
    return bindings;
}
