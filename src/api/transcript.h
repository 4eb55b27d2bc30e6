/* Reading the transcript that an argument stands for, and choosing its segments. */
#pragma once

#include "api/call.h"

/* Reads an argument of any kind and notes its files as inputs. The caller frees the corpus, also
   after a failure. */
bool call_read_corpus(Call *call, const Argument *argument, const ReadOptions *options,
                      Corpus *corpus);

/* For a command that scores nothing: refuses with a doubt that bears on over half a point of the
   corpus's words. Reading a transcript does so already, but a join may raise more. */
bool call_settle_doubts(Call *call, const Corpus *corpus);

/* Marks the segments that --where, --ids, --min-duration and --nist leave out. `with_audio` reads
   the durations that are still unknown first. */
bool call_select(Call *call, Corpus *corpus, bool with_audio);

/* Applies --markup, if it was given, to a corpus that is not a Reference's. */
bool call_remove_markup(Call *call, Corpus *corpus);
