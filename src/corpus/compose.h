/* Putting names in NFC, so that one name typed in two ways is one name. */
#pragma once

#include "corpus/corpus.h"

/* Both are false when memory runs out. */

/* Trims `*name` and points it at its NFC form in `arena`, unless it is in NFC or is not valid
   UTF-8. Names for which same_name holds then have the same bytes, as a dictionary needs. */
bool compose_name(Arena *arena, Span *name);

/* The ids, and every column but the audio's paths, which must stay as they are on disk. Ids
   are not trimmed, since they are part of a reference's hash; the index of ids trims them. */
bool corpus_compose(Corpus *corpus);
