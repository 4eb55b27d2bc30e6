/* A transcriber's conventions: which signs in a reference are markup, and what becomes of them. */
#ifndef ORTHOFOLD_TABLE_CONVENTIONS_H
#define ORTHOFOLD_TABLE_CONVENTIONS_H

#include "base/buffer.h"
#include "base/hash.h"
#include "table/lines.h"

/* In the order in which they are tried at each place in a text. */
typedef enum {
    MARK_UNINTELLIGIBLE,
    MARK_UNINTELLIGIBLE_NOTE,
    MARK_DROP,
    MARK_COMMENT,
    MARK_PAUSE,
    MARK_LANGUAGE_TAG,
    MARK_LANGUAGE_SUFFIX,
    MARK_ZERO,
    MARK_JOIN,
    MARK_LENGTH,
    MARK_UNWRAP,
    MARK_KIND_COUNT
} MarkKind;

/* The keyword of each in a file. */
extern const char *const MARK_KEYWORDS[MARK_KIND_COUNT];

typedef struct {
    MarkKind kind;
    Span sign;
    Span closer; /* empty unless the kind has a pair of signs */
} MarkRule;

typedef struct {
    Span written, spoken;
    size_t line;
} MarkExample;

/* How far, in bytes, the sign that closes a comment or a language tag is looked for. */
enum { LONGEST_MARKED_STRETCH = 4096 };

typedef struct {
    Heading heading;
    const ShelfFile *source;
    Digest hash;
    ARRAY(MarkRule) rules; /* by kind, and the longest sign first */
    ARRAY(MarkExample) examples;
    bool starts_sign[256]; /* by byte */
    Shelf shelf;
} Conventions;

/* `name` is a shipped name or a path. NULL on failure, here and in the next. */
Conventions *conventions_open(const char *name, Error *error);
/* Copies the content of a file that was kept as `name` in `folder`. */
Conventions *conventions_open_stored(const char *folder, const char *name, Span content,
                                     Error *error);
void conventions_free(Conventions *conventions);

/* Whether the file has a line that only conventions have. */
bool looks_like_conventions(const ShelfFile *source);

/* Runs the examples, and adds their number to `*passed`. */
bool conventions_check(const Conventions *conventions, size_t *passed, Error *error);

/* Replaces the content of `spoken` with the text less its markup, as words joined by single spaces.
   Returns whether the text has a mark of unintelligible speech. */
bool conventions_apply(const Conventions *conventions, Span text, Buffer *spoken);

#endif
