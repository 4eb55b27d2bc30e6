/* Putting names in NFC, so that one name typed in two ways is one name. */
#ifndef ORTHOFOLD_CORPUS_COMPOSE_H
#define ORTHOFOLD_CORPUS_COMPOSE_H

#include "corpus/corpus.h"

/* Both are false when memory runs out. */

/* Points `*name` at its NFC form in `arena`, unless it is in NFC or is not valid UTF-8. */
bool compose_name(Arena *arena, Span *name);

/* The ids, and every column but the audio's paths, which must stay as they are on disk. */
bool corpus_compose(Corpus *corpus);

#endif
