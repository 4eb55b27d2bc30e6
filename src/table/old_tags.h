/* The rules by which versions 1.0 and 1.1 dropped tags. References that were frozen with
   --drop-tags, and results scored against them, need them to give their figures. Nothing else
   uses them, and they never change. */
#pragma once

#include "base/buffer.h"

typedef enum {
    TAGS_KEPT,
    TAGS_ANYWHERE, /* format 2: also with spaces or glued to a word, and never a Buckwalter word */
    TAGS_WHOLE_WORDS /* format 1: every word in angle or square brackets */
} TagRule;

/* Drops the tags in place, and returns their number. */
size_t drop_old_tags(TagRule rule, Buffer *text);
