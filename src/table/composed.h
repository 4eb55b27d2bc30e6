/* Letters that NFC has composed with a mark. A table that has rules for the letter and for the mark
   means them for the two together, so such a character is opened before the first pass. */
#pragma once

#include "table/table.h"

/* Whether the id is that of a table of release 1.0.0, whose results never change. */
bool predates_opening(const char *id);

/* The two characters that NFC composes into `value`, if the second is a mark. */
bool split_composed(uint32_t value, uint32_t *base, uint32_t *mark);

bool has_letter_to_open(const Table *table, CharacterSpan text);
/* Replaces `out`. False when memory runs out. */
bool open_letters(const Table *table, CharacterSpan text, Characters *out);
