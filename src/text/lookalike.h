/* What Unicode hints that a character might stand for. */
#pragma once

#include "text/unicode.h"

/* Each gives an empty label when Unicode has nothing but the character itself. */

/* Its compatibility decomposition without marks: "e" for ë. */
Label without_marks(uint32_t codepoint);
/* The letter whose name its own starts with: "l" for ł, which is L WITH STROKE. */
Label base_by_name(uint32_t codepoint);

/* The skeleton that confusable characters share (Unicode's UTS 39), or an empty label. */
Label confusable_skeleton(uint32_t codepoint);

/* Whether ICU writes both with the same plain Latin letters. Lookalikes that it does are one letter
   on two keyboards; others only share a shape. */
bool sound_alike(const char *first, const char *second);

/* A combining mark or an invisible formatting character. */
bool is_mark_or_format(uint32_t codepoint);
bool is_punctuation_or_symbol(uint32_t codepoint);
