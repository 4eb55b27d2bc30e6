/* Cutting a reference's symbols into tokens. */
#include "attribute/lost_reference.h"

#include "text/spellout.h"
#include "text/unicode.h"

/* Fills what is common to the tokens of the word that starts at `at`, and returns its end. */
static uint32_t read_word(Symbols written, uint32_t at, WrittenToken *token) {
    token->all_lost = token->all_gone = true;
    token->has_letter = false;
    for (; at < written.count && written.items[at].kind <= SYMBOL_UNMAPPED_SPACE; at++) {
        const Symbol *symbol = &written.items[at];
        token->all_lost &= symbol->kind != SYMBOL_LETTER;
        token->all_gone &= symbol->kind == SYMBOL_UNMAPPED_SPACE;
        token->has_letter = token->has_letter || !token->all_lost || is_letter(symbol->lost) ||
                            is_decimal_digit(symbol->lost);
    }
    return at;
}

bool read_written_tokens(Symbols written, WrittenTokens *tokens) {
    WrittenToken token = {0};
    tokens->count = 0;
    for (uint32_t at = 0; at < written.count; at++) {
        for (uint32_t end = read_word(written, at, &token); at < end; token.place += !token.gone) {
            token.first = at;
            token.gone = symbol_is_gap(written.items[at].kind);
            while (at < end && symbol_is_gap(written.items[at].kind) == token.gone) {
                at++;
            }
            token.end = at;
            token.joins_next = at < end;
            if ((token.has_letter || !token.all_gone) && !ARRAY_PUSH(*tokens, token)) {
                return false;
            }
        }
        token.word += at < written.count && written.items[at].kind == SYMBOL_SPACE;
    }
    return true;
}
