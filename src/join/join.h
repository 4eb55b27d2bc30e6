/* Finding the hypothesis of each reference segment. */
#ifndef ORTHOFOLD_JOIN_JOIN_H
#define ORTHOFOLD_JOIN_JOIN_H

#include "join/joined.h"

/* Does not warn of missing and extra segments: the caller lists them. */
bool corpus_join(const Corpus *reference, const Corpus *hypothesis, JoinOptions options, Join *join,
                 const Listener *listener, Error *error);

void join_free(Join *join);

#endif
