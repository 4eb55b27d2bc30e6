/* Aligning two networks of words, which are sequences with choices and optional words in them, at
   sclite's costs and with sclite's rule for ties. */
#pragma once

#include "align/edit/align.h"
#include "base/error.h"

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

/* One column of an alignment. Node 0 stands for no word. */
typedef struct {
    Edit edit;
    uint32_t reference, hypothesis;
} Link;

typedef ARRAY(Link) Links;

/* Owns its working memory and reuses it. One thread uses it at a time. */
typedef struct NetworkAligner NetworkAligner;

/* Borrows `aligner`. NULL when memory runs out. */
NetworkAligner *network_aligner_new(Aligner *aligner);
void network_aligner_free(NetworkAligner *aligner);

/* Replaces the content of `links`. Fails for lack of memory and for a pair beyond the limits. */
bool align_networks(NetworkAligner *aligner, const NetworkPair *pair, Links *links, Error *error);
