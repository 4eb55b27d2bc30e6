/* What converting a text gives besides text: its lost characters, and its symbols. */
#pragma once

#include "base/span.h"

/* One character of the input that a table did not map. Each is listed once, however many steps
   fail on it or on what was made of it. */
typedef struct {
    uint32_t codepoint; /* as the input had it, up to canonical composition */
    uint8_t stage;      /* where it was first lost; 0 on the reference's side */
    bool splits;        /* it became a space between two parts of its word */
    Span word;          /* the input's word around it */
} Lost;

typedef struct {
    const Lost *items;
    size_t count;
} LostList;

/* Symbols are a lattice, written as a flat list like the pattern `k(|i)rd(u|w)`. */
typedef enum {
    SYMBOL_LETTER,         /* any character that a step mapped or kept */
    SYMBOL_UNMAPPED,       /* an unmapped character that stays in its word */
    SYMBOL_UNMAPPED_SPACE, /* an unmapped character that became a space */
    SYMBOL_SEPARATOR,      /* a space that a step made on purpose */
    SYMBOL_SPACE,          /* white space of the input */
    /* Readings, each of letters and SYMBOL_UNMAPPED only, perhaps of nothing. They do not nest. */
    SYMBOL_OPEN,
    SYMBOL_OR,
    SYMBOL_CLOSE
} SymbolKind;

/* A space of any kind. */
static inline bool symbol_is_gap(uint8_t kind) {
    return kind >= SYMBOL_UNMAPPED_SPACE && kind <= SYMBOL_SPACE;
}

static inline bool symbol_is_lost(uint8_t kind) {
    return kind == SYMBOL_UNMAPPED || kind == SYMBOL_UNMAPPED_SPACE;
}

typedef struct {
    uint8_t kind;
    uint32_t value;  /* a letter's or SYMBOL_UNMAPPED's code point in the converted text */
    uint32_t lost;   /* for both unmapped kinds, the code point that the log has */
    uint32_t source; /* byte offset in the input; never less than that of the symbol before */
} Symbol;

typedef struct {
    const Symbol *items;
    size_t count;
} Symbols;

static inline bool symbols_have_lost(Symbols symbols) {
    bool found = false;
    for (size_t i = 0; i < symbols.count; i++) {
        found |= symbol_is_lost(symbols.items[i].kind);
    }
    return found;
}
