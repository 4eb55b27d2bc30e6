/* Using a spelling model. */
#include "spelling/model.h"

#include "spelling/readings.h"
#include "text/unicode.h"
#include "text/utf8.h"

uint8_t model_symbol(const Model *model, uint32_t value) {
    for (size_t symbol = FIRST_FREE_SYMBOL; symbol < model->symbol_count; symbol++) {
        if (model->spellings[symbol] == value && model->symbol_levels[symbol] == 0) {
            return (uint8_t)symbol;
        }
    }
    return is_letter(value) ? SYMBOL_OTHER : SYMBOL_EDGE;
}

static inline uint8_t symbol_at(const Model *model, const Character *character) {
    return character->value < DIRECT_LIMIT ? model->direct[character->value]
                                           : model_symbol(model, character->value);
}

static inline void put_symbol(const Model *model, Window *window, size_t place, uint8_t symbol) {
    for (size_t level = 0; level < LEVEL_COUNT; level++) {
        window->levels[level] |= (uint64_t)symbol << (8 * place);
        symbol = model->parents[symbol];
    }
}

Window model_window(const Model *model, CharacterSpan left, CharacterSpan right) {
    Window window = {{0}};
    uint8_t before = SYMBOL_OTHER;
    uint8_t after = SYMBOL_OTHER;
    for (size_t i = 0; i < WINDOW_SIDE; i++) {
        before = i < left.count && before != SYMBOL_EDGE
                     ? symbol_at(model, &left.items[left.count - 1 - i])
                     : SYMBOL_EDGE;
        after = i < right.count && after != SYMBOL_EDGE ? symbol_at(model, &right.items[i])
                                                        : SYMBOL_EDGE;
        put_symbol(model, &window, WINDOW_SIDE - 1 - i, before);
        put_symbol(model, &window, WINDOW_SIDE + i, after);
    }
    return window;
}

void model_score(const Model *model, const Site *site, const Window *window, size_t first,
                 int32_t scores[MOST_CANDIDATES]) {
    int32_t sums[MOST_CANDIDATES] = {0};
    for (size_t i = 0; site->rows && i < model->context_count; i++) {
        const WeightRow *row = site_row(site, window_key(window, &model->contexts[i]));
        for (size_t reading = 1; reading < MOST_CANDIDATES; reading++) {
            sums[reading] += row->weights[reading - 1];
        }
    }
    memcpy(scores, sums, sizeof sums);
    scores[first] += model->trust;
}

/* Ties go to the rule's earlier reading. */
static size_t best_candidate(const Model *model, const Binding *binding, const Window *window) {
    const Site *site = &model->sites.items[binding->site];
    int32_t scores[MOST_CANDIDATES];
    model_score(model, site, window, binding->places[0], scores);
    size_t best = 0;
    for (size_t candidate = 1; candidate < site->reading_count; candidate++) {
        if (scores[binding->places[candidate]] > scores[binding->places[best]]) {
            best = candidate;
        }
    }
    return best;
}

bool model_choose(const Model *model, const Binding *bindings, const TableRun *run,
                  Characters *out) {
    const Character *text = run->text.items;
    size_t at = 0;
    out->count = 0;
    for (size_t i = 0; i < run->choices.count; i++) {
        const Choice *choice = &run->choices.items[i];
        const Binding *binding = &bindings[choice->rule->number];
        if (binding->site == NO_SITE) {
            continue;
        }
        if (!characters_add(out, (CharacterSpan){text + at, choice->start - at})) {
            return false;
        }
        at = choice->start + choice->rule->readings[0].count;
        Window window = model_window(model, characters_span(out),
                                     (CharacterSpan){text + at, run->text.count - at});
        if (!reading_add(choice, best_candidate(model, binding, &window), out)) {
            return false;
        }
    }
    return characters_add(out, (CharacterSpan){text + at, run->text.count - at});
}

/* The site of a rule's candidates, whose readings point into `text`. */
static Site site_of(const Rule *rule, Buffer *text, Binding *binding) {
    size_t ends[MOST_CANDIDATES + 1] = {0};
    buffer_clear(text);
    for (size_t i = 0; i < rule->candidate_count; i++) {
        for (size_t at = 0; at < rule->readings[i].count; at++) {
            utf8_add(text, rule->readings[i].items[at].value);
        }
        ends[i + 1] = text->size;
    }
    Site site = {.reading_count = rule->candidate_count};
    for (size_t i = 0; i < rule->candidate_count; i++) {
        Span reading = span_slice(buffer_span(text), ends[i], ends[i + 1]);
        for (size_t other = 0; other < rule->candidate_count; other++) {
            int order =
                span_compare(span_slice(buffer_span(text), ends[other], ends[other + 1]), reading);
            if (order < 0 || (order == 0 && other < i)) {
                binding->places[i]++;
            }
        }
        site.readings[binding->places[i]] = reading;
    }
    return site;
}

static bool same_readings(const Site *a, const Site *b) {
    bool same = a->reading_count == b->reading_count;
    for (size_t i = 0; same && i < a->reading_count; i++) {
        same = span_equal(a->readings[i], b->readings[i]);
    }
    return same;
}

static bool bind_rule(Model *model, const Rule *rule, bool add_site, Buffer *text,
                      Binding *binding) {
    Site site = site_of(rule, text, binding);
    for (size_t i = 0; i < model->sites.count; i++) {
        if (same_readings(&model->sites.items[i], &site)) {
            binding->site = i;
            return !text->failed;
        }
    }
    if (!add_site || text->failed) {
        return !text->failed;
    }
    for (size_t i = 0; i < site.reading_count; i++) {
        if (!arena_keep(&model->arena, &site.readings[i])) {
            return false;
        }
    }
    binding->site = model->sites.count;
    return ARRAY_PUSH(model->sites, site);
}

Binding *model_bind(Model *model, const Table *table, bool add_sites) {
    Binding *bindings = array_new(table->rules.count, sizeof *bindings);
    Buffer text = {0};
    for (size_t i = 0; bindings && i < table->rules.count; i++) {
        const Rule *rule = &table->rules.items[i];
        bindings[i].site = NO_SITE;
        if (rule->candidate_count > 1 && rule->candidate_count <= MOST_CANDIDATES &&
            !bind_rule(model, rule, add_sites, &text, &bindings[i])) {
            free(bindings);
            bindings = NULL;
        }
    }
    buffer_free(&text);
    return bindings;
}
