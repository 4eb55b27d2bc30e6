/* The steps from a path to a corpus, around the reader of a format. */
#ifndef ORTHOFOLD_READ_READING_H
#define ORTHOFOLD_READ_READING_H

#include "read/source.h"

/* Reads the file at `source->path` into `source->corpus`, which is empty. `stem` is optional. */
bool read_file(Source *source);

/* Reads all transcripts below `source->path`, or a Kaldi data folder. */
bool read_folder(Source *source);

bool is_kaldi_folder(const Strings *names);
bool read_kaldi_folder(Source *source, const Strings *names);

/* Makes up the ids that one file does not give, and refuses those that it gives badly. */
bool complete_ids(Source *source);

/* Makes every id of the whole corpus unique, as --duplicates says. */
bool settle_duplicates(Source *source);

/* Replaces gzip data by what it expands to. Other content stays as it is. */
bool expand_gzip(Buffer *content, const char *file, Error *error);

/* Refuses compressed data that has grown past the limit. */
bool check_expansion(size_t compressed, size_t expanded, const char *file, Error *error);

#endif
