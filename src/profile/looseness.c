/* Counting the readings in the rules that lead to a hypothesis's matching form. */
#include "profile/looseness.h"

#include "profile/steps.h"
#include "text/unicode.h"

#include <math.h>

typedef struct {
    double anywhere; /* the product over the rules that are tied to no one letter */
    double logs;     /* summed over letters */
    size_t alphabet; /* the most letters that one pass rewrites */
} ReadingCount;

static size_t most_readings(Rules rules) {
    size_t most = 1;
    for (size_t i = 0; i < rules.count; i++) {
        most = size_max(most, rules.items[i].reading_count);
    }
    return most;
}

static void count_pass(const Pass *pass, ReadingCount *count) {
    const Rule *rules = pass->by_character.items;
    size_t letters = 0;
    for (size_t first = 0, end = 0; first < pass->by_character.count; first = end) {
        uint32_t character = rules[first].match.items[0].value;
        bool rewritten = false;
        while (end < pass->by_character.count && rules[end].match.items[0].value == character) {
            rewritten |= rules[end++].action == ACTION_REWRITE;
        }
        if (rewritten && is_letter(character)) {
            count->logs += log((double)most_readings((Rules){rules + first, end - first}));
            letters++;
        }
    }
    count->alphabet = size_max(count->alphabet, letters);
    count->anywhere *= (double)(most_readings(pass->insertions) * most_readings(pass->by_class));
}

double profile_looseness(const Profile *profile) {
    ReadingCount count = {.anywhere = 1, .alphabet = 1};
    for (size_t i = 0; i < profile->readings.count; i++) {
        const Step *step = &profile->readings.items[i];
        const Table *table = step->kind == STEP_TABLE ? profile->tables.items[step->index] : NULL;
        for (size_t pass = 0; table && table->has_readings && pass < table->pass_count; pass++) {
            count_pass(&table->passes[pass], &count);
        }
    }
    return count.anywhere * exp(count.logs / (double)count.alphabet);
}
