/* A letter table's readings, each tied to a pair of the model. The table decides what a letter may
   be, so that a linguist's corrections take effect, and the model how likely each is. */
#pragma once

#include "spelling/pairs/pair_model.h"
#include "table/table.h"

enum {
    USUAL_MARGIN = 8,             /* in whole units, for a profile that names none */
    UNKNOWN_COST = 3 * COST_UNIT, /* of a letter that the model lacks */
    RULE_CODE = 0x110000          /* plus a rule's number, it stands for what that rule matched */
};

typedef struct {
    uint32_t rule;
    uint32_t pair; /* NOT_FOUND if the model lacks the letter */
    int32_t bias;  /* what the table's order adds to its cost */
} WeighedReading;

typedef struct {
    uint32_t first_reading;
    uint32_t choosable;              /* how many of its readings may be written */
    uint32_t first_pair, pair_count; /* the model's, for its letter */
} WeighedRule;

/* A node of the trie of what the readings spell in the reference, without spaces. */
typedef struct {
    ARRAY(uint32_t) readings;           /* those that end here, the commonest first */
    size_t common;                      /* how many of them a search for the likeliest tries */
    uint64_t rules;                     /* the rule_bit of each of them */
    uint32_t first_child, next_sibling; /* 0 for none */
} SpellingNode;

static inline uint64_t rule_bit(uint32_t rule) {
    return 1ULL << (rule % 64);
}

/* Zero is empty. It does not change once it is made, so threads may share it. */
typedef struct Weights {
    const PairModel *model;
    const Table *table;
    const struct SeenText *spellings; /* NULL if the model remembers none */
    bool joins_words;                 /* decoding may leave out a space */
    WeighedRule *rules;
    ARRAY(WeighedReading) readings;
    ARRAY(SpellingNode) trie; /* the root is first */
    KeyIndex edges;           /* by node and letter; the edge numbered n leads to node n + 1 */
} Weights;

/* Both are false when memory runs out. The model and the table must outlive the weights. */
bool weights_bind(Weights *weights, const PairModel *model, const Table *table);
/* Lets a reading match these letters of a reference. */
bool weights_add_spelling(Weights *weights, uint32_t reading, CharacterSpan letters);

void weights_free(Weights *weights);

/* The node that a letter leads to, or 0 if no reading goes on so. */
static inline uint32_t trie_child(const Weights *weights, uint32_t node, uint32_t letter) {
    return key_find(&weights->edges, key_of_two(node, letter)) + 1;
}

static inline int32_t biased(int32_t cost, const WeighedReading *reading) {
    return cost + reading->bias > 0 ? cost + reading->bias : 0;
}

/* The cost of a reading after `*context`, which moves on. */
static inline int32_t reading_step(const Weights *weights, uint32_t *context,
                                   const WeighedReading *reading) {
    if (reading->pair == NOT_FOUND) {
        *context = EMPTY_CONTEXT;
        return UNKNOWN_COST;
    }
    return biased(pair_model_step(weights->model, context, reading->pair), reading);
}
