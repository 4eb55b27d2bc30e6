/* Aligning two networks of words at sclite's costs, with sclite's rule for ties. */
#pragma once

#include "align/edit/align.h"
#include "align/network/nodes.h"
#include "base/error.h"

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
