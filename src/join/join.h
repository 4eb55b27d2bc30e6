/* Finding the hypothesis of each reference segment. */
#pragma once

#include "join/joined.h"

/* Does not warn of missing and extra segments: the caller lists them. The caller also settles
   what is `unsettled`, with system_settle. */
bool corpus_join(const Corpus *reference, const Corpus *hypothesis, JoinOptions options, Join *join,
                 const Listener *listener, Error *error);

/* Makes blank texts missing, and counts them. A transcript of some words is not blank, so a blank
   row is one that was not filled in. */
void drop_blank_texts(const Corpus *reference, Join *join);

void join_free(Join *join);
