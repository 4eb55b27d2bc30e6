/* Noticing what looks like a transcriber's markup, and not like prose. This only decides whether to
   warn; what markup means is said by a file of conventions. */
#ifndef ORTHOFOLD_TEXT_MARKUP_SIGNS_H
#define ORTHOFOLD_TEXT_MARKUP_SIGNS_H

#include "base/span.h"

/* Prose has the later kinds too, now and then. */
typedef enum {
    SIGN_SURE,     /* ((comment)), (.), a zero morpheme, <fa>..</fa>, word@fa and xxx */
    SIGN_LIKELY,   /* [comment], (0.5), ???, and : or = inside a word */
    SIGN_POSSIBLE, /* such as letters in parentheses inside a word */
    SIGN_CERTAINTIES
} SignCertainty;

/* Zero is empty. */
typedef struct {
    size_t counts[SIGN_CERTAINTIES];
    size_t bytes;
} MarkupSigns;

/* Counts the signs of one text. Returns the first, with the rest of its word, or an empty span. */
Span markup_signs_add(MarkupSigns *signs, Span text);

static inline size_t markup_signs_total(const MarkupSigns *signs) {
    return signs->counts[SIGN_SURE] + signs->counts[SIGN_LIKELY] + signs->counts[SIGN_POSSIBLE];
}

/* Whether there are more than prose would have. */
bool markup_signs_tell(const MarkupSigns *signs);

#endif
