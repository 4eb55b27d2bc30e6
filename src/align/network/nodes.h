/* Networks of words: sequences with choices and optional words in them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    NODE_START,
    NODE_WORD,
    NODE_OPTIONAL, /* a word that is cheaper to skip, and then counts as a hit */
    NODE_NOTHING,  /* an alternative with no word */
    NODE_JOIN      /* where two alternatives meet */
} NodeKind;

/* Node 0 of a network is its start and the last node its end. Links lead to earlier nodes. */
typedef struct {
    uint32_t previous;
    uint32_t other; /* a join's second alternative, which loses a tie */
    uint8_t kind;
    bool partial; /* it may match words with another symbol */
} Node;

typedef struct {
    const Node *nodes;
    const uint32_t *symbols; /* one for each node, all below the pair's `alphabet` */
    size_t count;
} Network;

typedef struct {
    Network reference, hypothesis;
    size_t alphabet;
    /* Whether two words match. Asked only when one is partial. */
    bool (*match)(const void *context, size_t reference_node, size_t hypothesis_node);
    const void *context;
} NetworkPair;
