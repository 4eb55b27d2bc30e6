/* A reference in which the fold lost characters, as tokens. Those of the folded text are among
   them, and so is each run of lost characters that became spaces. */
#pragma once

#include "base/array.h"
#include "profile/symbols.h"

typedef struct {
    uint32_t first, end; /* among the symbols */
    uint32_t place;      /* the folded text's tokens before it */
    uint32_t word;       /* the input's words before it */
    bool gone;           /* the folded text has a space here, or nothing */
    bool joins_next;     /* without the loss, the two would be one token */
    /* Of all the tokens that are joined so: */
    bool all_lost, all_gone;
    bool has_letter; /* mapped or lost. A sign that stands alone is only itself */
} WrittenToken;

typedef ARRAY(WrittenToken) WrittenTokens;

/* `written` is from converter_lost_symbols. False when memory runs out. */
bool read_written_tokens(Symbols written, WrittenTokens *tokens);

/* Whether the token's symbol may be any one letter, or none. */
static inline bool is_forgiven(const WrittenToken *token, const Symbol *symbol) {
    return symbol->kind != SYMBOL_LETTER && token->has_letter;
}
