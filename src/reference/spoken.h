/* From what a transcriber wrote to what was spoken: applying conventions to a corpus. */
#ifndef ORTHOFOLD_REFERENCE_SPOKEN_H
#define ORTHOFOLD_REFERENCE_SPOKEN_H

#include "reference/reference.h"

/* Takes the markup out of the texts of the kept segments, and leaves out those that have a mark of
   unintelligible speech. Refuses a corpus of which that leaves nothing. */
bool corpus_remove_markup(Corpus *corpus, const Conventions *conventions, Error *error);

/* For another transcriber's corpus before it is joined by time, which could cut a comment in two.
   Segments with a mark of unintelligible speech, or with times for their words, stay as they are.
 */
bool corpus_remove_markup_early(Corpus *corpus, const Conventions *conventions, Error *error);

/* Does the first to the reference's corpus with its `conventions`, if it has any, in the place of
   any that it had before. The texts that the transcriber wrote stay in `written`. */
bool reference_remove_markup(Reference *reference, Error *error);

#endif
