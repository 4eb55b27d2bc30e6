/* Reading a transcript in any format. */
#pragma once

#include "corpus/corpus.h"
#include "read/options.h"

/* `path` is a file, a folder, or "-" for standard input. The caller frees the corpus, also after
   a failure. */
bool read_corpus(const char *path, const ReadOptions *options, Corpus *corpus,
                 const Listener *listener, Error *error);

/* As read_corpus, for a file's bytes, which it copies. `name` stands for the path. */
bool read_corpus_bytes(const char *name, Span bytes, const ReadOptions *options, Corpus *corpus,
                       const Listener *listener, Error *error);

/* Segments that a program holds, as valid UTF-8. `ids` and `speakers` may be NULL. */
typedef struct {
    size_t count;
    const char *const *ids, *const *texts, *const *speakers;
} SegmentLists;

/* As read_corpus, for segments in memory, whose strings must outlive the corpus. A segment's
   position, from 1, stands for its line, and for its id when there are none. */
bool read_corpus_segments(const char *name, SegmentLists lists, const ReadOptions *options,
                          Corpus *corpus, const Listener *listener, Error *error);

/* Fills the durations that times and columns left unknown, for kept segments, from audio.
   Missing audio is a warning, or an error when `required`. */
bool read_durations(Corpus *corpus, const ReadOptions *options, bool required,
                    const Listener *listener, Error *error);
