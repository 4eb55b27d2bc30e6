/* Tags: what recognisers and corpora write among the words, such as <unk> and [door closes]. */
#ifndef ORTHOFOLD_TEXT_TAGS_H
#define ORTHOFOLD_TEXT_TAGS_H

#include "base/buffer.h"

/* What is dropped. A frozen reference keeps the rule that it was made with, so none changes. */
typedef enum {
    TAGS_KEPT,
    TAGS_ANYWHERE,   /* also with spaces or glued to a word, and never a Buckwalter word */
    TAGS_WHOLE_WORDS /* every word for which is_tag holds: the rule of format 1 */
} TagRule;

/* What --drop-tags means now. */
static inline TagRule tag_rule(bool drop) {
    return drop ? TAGS_ANYWHERE : TAGS_KEPT;
}

/* Whether a word is in angle or square brackets, perhaps with a comma, stop or direction mark. */
bool is_tag(Span word);

/* Replaces the content of `out` with the text, in which every byte of a tag has become a space, so
   that the words keep their places. Returns the number of tags. */
size_t blank_tags(Span text, TagRule rule, Buffer *out);

/* As next_word, but a tag with spaces in it stays in one piece. Returns the number of words that
   it took. */
size_t next_word_or_tag(Span *rest, TagRule rule, Span *piece);

/* Points `*text` at its words without their tags, which are kept in `scratch`, and adds the number
   of tags to `*tags` unless that is NULL. Under TAGS_KEPT it changes nothing. */
bool take_untagged(Span *text, TagRule rule, Buffer *scratch, uint64_t *tags, Error *error);
size_t drop_old_tags(TagRule rule, Buffer *text);

#endif
