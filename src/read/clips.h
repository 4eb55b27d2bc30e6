/* Which audio file each segment is in, and where in it. */
#pragma once

#include "base/dictionary.h"
#include "corpus/corpus.h"

typedef struct {
    const char *path;    /* NULL when there is no file; lasts until the finder is used again */
    double start, end;   /* seconds in the file; `end` is NaN when it is not known */
    double file_seconds; /* NaN unless the finder measures */
} Clip;

typedef struct {
    /* One of these may be set after the start. The first gives a file's length, or NaN for one to
       be passed over. A file that the second refuses is taken only if no copy of it does better. */
    double (*measure)(const char *path);
    bool (*suits)(const char *path);

    const Corpus *corpus;
    const Column *audio, *recordings;
    const char *folder;
    /* The folder's audio files, under their NFC names with and without the extension. */
    Dictionary names;
    ARRAY(const char *) paths; /* numbered as `names`; NULL where two files share the name */
    Strings found;
    /* The last file that was found, and its copy that was taken, since a recording's segments
       follow one another. */
    char *last_path, *last_copy;
    double last_seconds;
    Arena arena;
    Error *error;
} ClipFinder;

/* `folder` is --audio, or NULL. The caller frees the finder, also after a failure. */
bool clip_finder_start(ClipFinder *finder, const Corpus *corpus, const char *folder, Error *error);
void clip_finder_free(ClipFinder *finder);

/* Where a row's relative audio path starts: beside its transcript, or beside the folder of a frozen
   reference. The caller frees it. NULL when memory runs out. */
char *audio_base_folder(const Corpus *corpus, size_t row);

/* Finding no file is no failure. */
bool clip_find(ClipFinder *finder, size_t row, Clip *clip);

enum { CLIP_NAMES = 3 };

/* The names that a row's file is sought by: its audio path, id and recording. Any may be empty. */
void clip_names(const ClipFinder *finder, size_t row, Span names[CLIP_NAMES]);

/* For `suits`. ELAN draws a waveform only from WAV. */
bool suits_elan(const char *path);
bool suits_browsers(const char *path);
