/* The list of formats, and choosing from it. */
#pragma once

#include "read/formats/readers.h"

typedef enum {
    BY_LIKENESS,  /* the content counts only where the extension does not tell */
    BY_SIGNATURE, /* the content overrules the extension */
    BY_BYTES      /* likewise, and the file is not text */
} Evidence;

typedef struct {
    const char *name;
    const char *aliases, *extensions; /* with spaces between */
    Evidence evidence;
    Recogniser *recognise; /* NULL when only a name or an extension chooses it */
    Reader *read;
} Format;

/* The format that --format names. NULL, with an error, when there is none. */
const Format *format_named(const char *name, Error *error);
/* The binary format of an undecoded file, or NULL. */
const Format *format_of_bytes(const Source *source);
const Format *format_of_text(const Source *source);

/* The name of the format that picks files with that extension. */
const char *format_of_extension(Span extension);

/* Whether the extension, such as "txt", is a transcript's and says nothing of its format. */
bool is_plain_extension(Span extension);
bool is_transcript_extension(Span extension);
