/* Counting the readings in the rules that lead to a hypothesis's matching form. */
#include "profile/steps.h"
#include "text/unicode.h"

#include <math.h>

typedef struct {
    double anywhere; /* the product over the rules that are tied to no one letter */
    double logs;     /* summed over letters */
    size_t alphabet; /* the most letters that one pass rewrites */
} ReadingCount;

/* What the rule's match starts with. All classes count as one, and an insertion as an edge. */
static Item start_of(const Rule *rule) {
    Item start = rule->match.count ? rule->match.items[0] : (Item){ITEM_EDGE, 0};
    return start.kind == ITEM_CLASS || start.kind == ITEM_NOT_CLASS ? (Item){ITEM_CLASS, 0} : start;
}

/* The rules of a pass that start alike stand together. */
static void count_table(const Table *table, ReadingCount *count) {
    const Rule *rules = table->rules.items;
    size_t letters[MOST_PASSES] = {0};
    for (size_t end = 0; end < table->rules.count;) {
        size_t pass = rules[end].pass;
        Item start = start_of(&rules[end]);
        size_t most = 0;
        for (;
             end < table->rules.count && rules[end].pass == pass &&
             start_of(&rules[end]).kind == start.kind && start_of(&rules[end]).value == start.value;
             end++) {
            most = size_max(most, rules[end].reading_count);
        }
        if (most && start.kind == ITEM_CHARACTER && is_letter(start.value)) {
            count->logs += log((double)most);
            count->alphabet = size_max(count->alphabet, ++letters[pass]);
        } else if (most && (start.kind == ITEM_CLASS || start.kind == ITEM_EDGE)) {
            count->anywhere *= (double)most;
        }
    }
}

double profile_looseness(const Profile *profile) {
    ReadingCount count = {.anywhere = 1, .alphabet = 1};
    for (size_t i = 0; i < profile->readings.count; i++) {
        const Table *table = step_table(profile, &profile->readings.items[i]);
        if (table && table->has_readings) {
            count_table(table, &count);
        }
    }
    return count.anywhere * exp(count.logs / (double)count.alphabet);
}
