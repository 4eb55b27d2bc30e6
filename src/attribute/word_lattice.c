/* Building the lattice of words. Its nodes are the gaps between tokens. A gap is known by its place
   in the input, so the two layers meet wherever both have one, and a path may change layers there.
 */
#include "attribute/word_lattice.h"

#include "text/characters.h"
#include "text/unicode.h"
#include "text/utf8.h"
#include "text/words.h"

static const uint64_t START_KEY = 0;
static const uint64_t END_KEY = UINT64_MAX;

Span take_tokens(Span *rest, size_t count) {
    size_t end = 0;
    for (; count && rest->data && end < rest->size; end++) {
        count -= rest->data[end] == ' ' || rest->data[end] == '\t';
    }
    Span taken = span_slice(*rest, 0, end - (end && !count));
    *rest = span_slice(*rest, end, rest->size);
    return taken;
}

/* Fills what is common to the tokens of the word that starts at `at`, and returns its end. */
static uint32_t read_word(Symbols symbols, uint32_t at, LossyToken *token) {
    token->all_lost = token->all_gone = true;
    token->has_letter = false;
    for (; at < symbols.count && symbols.items[at].kind <= SYMBOL_UNMAPPED_SPACE; at++) {
        const Symbol *symbol = &symbols.items[at];
        token->all_lost &= symbol->kind != SYMBOL_LETTER;
        token->all_gone &= symbol->kind == SYMBOL_UNMAPPED_SPACE;
        token->has_letter = token->has_letter || !token->all_lost || is_letter(symbol->lost) ||
                            is_decimal_digit(symbol->lost);
    }
    return at;
}

bool read_lossy_tokens(Symbols symbols, LossyTokens *tokens) {
    LossyToken token = {0};
    tokens->count = 0;
    for (uint32_t at = 0; at < symbols.count; at++) {
        for (uint32_t end = read_word(symbols, at, &token); at < end; token.place += !token.gone) {
            token.first = at;
            token.gone = symbol_is_gap(symbols.items[at].kind);
            while (at < end && symbol_is_gap(symbols.items[at].kind) == token.gone) {
                at++;
            }
            token.end = at;
            token.joins_next = at < end;
            if ((token.has_letter || !token.all_gone) && !ARRAY_PUSH(*tokens, token)) {
                return false;
            }
        }
        token.word += at < symbols.count && symbols.items[at].kind == SYMBOL_SPACE;
    }
    return true;
}

static bool read_letters(Span text, TokenLetters *reference) {
    if (!ARRAY_RESERVE(reference->letters, text.size) ||
        !ARRAY_RESERVE(reference->starts, text.size / 2 + 2)) {
        return false;
    }
    uint32_t *letters = reference->letters.items;
    uint32_t *starts = reference->starts.items;
    uint32_t count = 0;
    size_t tokens = 0;
    starts[0] = 0;
    for (size_t at = 0; at < text.size;) {
        uint32_t letter = utf8_next(text, &at);
        if (letter == ' ' || letter == '\t') {
            starts[++tokens] = count;
        } else {
            letters[count++] = letter;
        }
    }
    tokens += text.size > 0;
    starts[tokens] = count;
    reference->starts.count = tokens + 1;
    return true;
}

/* A token with a lost character keeps its folded letters if `text` has it at another length. */
static bool read_lossy_letters(const WordLattice *lattice, Span text, Symbols lost,
                               TokenLetters *reference) {
    if (!ARRAY_RESERVE(reference->letters, text.size + lost.count) ||
        !ARRAY_RESERVE(reference->starts, lattice->lossy.count + 1)) {
        return false;
    }
    uint32_t *letters = reference->letters.items;
    uint32_t count = 0;
    reference->starts.count = 0;
    for (size_t i = 0; i < lattice->lossy.count; i++) {
        const LossyToken *token = &lattice->lossy.items[i];
        Symbols own = {lost.items + token->first, token->end - token->first};
        Span word = {0};
        uint32_t start = reference->starts.items[reference->starts.count++] = count;
        for (size_t at = 0, ok = !token->gone && next_word(&text, &word); ok && at < word.size;) {
            letters[count++] = utf8_next(word, &at);
        }
        if (symbols_have_lost(own) || count == start) {
            bool same_length = count - start == own.count;
            count = start;
            for (const Symbol *symbol = own.items; symbol < own.items + own.count;
                 symbol++, count++) {
                letters[count] = is_forgiven(token, symbol) ? LOST_LETTER
                                 : same_length              ? letters[count]
                                                            : symbol->value;
            }
        }
    }
    reference->starts.items[reference->starts.count++] = count;
    return true;
}

/* A word that was lost whole is numbered too far from its neighbours for a run to hold both. */
static bool number_lossy_words(WordLattice *lattice) {
    const LossyToken *tokens = lattice->lossy.items;
    uint32_t count = lattice->token_count;
    if (!ARRAY_RESERVE(lattice->word_ends, count) || !ARRAY_RESERVE(lattice->unfolded, count + 1)) {
        return false;
    }
    lattice->unfolded.count = 0;
    for (uint32_t i = 0, apart = 0; i < count; i++) {
        bool parted =
            i && !tokens[i - 1].joins_next && (tokens[i - 1].all_lost || tokens[i].all_lost);
        apart += parted ? MAX_RUN_WORDS : 0;
        lattice->word_numbers.items[i] = tokens[i].word + apart;
        if (!tokens[i].gone) {
            lattice->unfolded.items[lattice->unfolded.count++] = i;
        }
    }
    lattice->unfolded.items[lattice->unfolded.count++] = count;
    for (uint32_t i = count; i-- > 0;) {
        lattice->word_ends.items[i] =
            tokens[i].joins_next ? lattice->word_ends.items[i + 1] : i + 1;
    }
    return true;
}

static void number_words(Span matching, uint32_t *numbers) {
    uint32_t word = numbers[0] = 0;
    for (size_t at = 0, token = 0; at < matching.size; at++) {
        char byte = matching.data[at];
        word += byte == ' ';
        token += byte == ' ' || byte == '\t';
        numbers[token] = word;
    }
}

static bool read_form(const WordLattice *lattice, Span text, Symbols lost, Layer *layer) {
    return is_lossy(lattice) ? read_lossy_letters(lattice, text, lost, &layer->reference)
                             : read_letters(text, &layer->reference);
}

static bool read_reference(WordLattice *lattice, ReferenceForms reference) {
    if (!read_lossy_tokens(reference.lost, &lattice->lossy) ||
        !read_form(lattice, reference.folded, reference.lost, &lattice->headline) ||
        (lattice->has_readings &&
         !read_form(lattice, reference.matching, reference.lost, &lattice->readings))) {
        return false;
    }
    uint32_t count = lattice->token_count = (uint32_t)lattice->headline.reference.starts.count - 1;
    if (!ARRAY_RESERVE(lattice->word_numbers, reference.matching.size + count + 1) ||
        !ARRAY_RESERVE(lattice->run_ends, count) ||
        (is_lossy(lattice) && !number_lossy_words(lattice))) {
        return false;
    }
    uint32_t *words = lattice->word_numbers.items;
    if (!is_lossy(lattice)) {
        number_words(reference.matching, words);
    }
    for (uint32_t start = 0, end = 0; start < count; start++) {
        while (end < count && end - start < MAX_RUN_TOKENS &&
               words[end] - words[start] < MAX_RUN_WORDS) {
            end++;
        }
        lattice->run_ends.items[start] = end;
    }
    return true;
}

/* A key orders the gaps of both layers by their place in the input. Its low half tells apart the
   gaps that one character gave. */
static uint64_t key_of(const Symbol *symbol) {
    return ((uint64_t)symbol->source + 1) << 32;
}

typedef struct {
    uint32_t end;
    uint32_t first_hard, after_last_hard; /* the spaces that are no unmapped characters */
    uint64_t first_key, last_key;         /* of the input's white space, or else of the gap */
    bool hard, white;
} Gap;

static Gap read_gap(Symbols symbols, uint32_t at) {
    Gap gap = {.first_hard = at, .after_last_hard = at};
    for (gap.end = at; gap.end < symbols.count && symbol_is_gap(symbols.items[gap.end].kind);
         gap.end++) {
        const Symbol *symbol = &symbols.items[gap.end];
        bool white = symbol->kind == SYMBOL_SPACE;
        if (white || gap.end == at) {
            gap.last_key = key_of(symbol);
            gap.first_key = gap.white ? gap.first_key : gap.last_key;
            gap.white |= white;
        }
        if (symbol->kind != SYMBOL_UNMAPPED_SPACE) {
            gap.first_hard = gap.hard ? gap.first_hard : gap.end;
            gap.after_last_hard = gap.end + 1;
            gap.hard = true;
        }
    }
    return gap;
}

/* A group of readings counts as a letter only when each of them has one. */
static void read_token(Symbols symbols, LatticeToken *token) {
    bool in_group = false;
    bool this_has = false;
    bool all_have = false;
    uint32_t at = token->first;
    for (; at < symbols.count && !symbol_is_gap(symbols.items[at].kind); at++) {
        uint8_t kind = symbols.items[at].kind;
        if (kind == SYMBOL_LETTER) {
            token->has_letter |= !in_group;
            this_has = true;
        } else if (kind != SYMBOL_UNMAPPED) {
            all_have = kind == SYMBOL_OPEN || (all_have && this_has);
            token->has_letter |= kind == SYMBOL_CLOSE && all_have;
            in_group = kind != SYMBOL_CLOSE;
            this_has = false;
        }
    }
    token->end = at;
}

static uint64_t at_least(uint64_t key, uint64_t least) {
    return key > least ? key : least;
}

/* The parts of a word that unmapped characters cut all count as having a letter if one does. */
static void share_letters(LatticeToken *tokens, size_t count) {
    for (size_t i = 1; i < count; i++) {
        tokens[i].has_letter |= tokens[i - 1].joins_next && tokens[i - 1].has_letter;
    }
    for (size_t i = count; i-- > 1;) {
        tokens[i - 1].has_letter |= tokens[i - 1].joins_next && tokens[i].has_letter;
    }
}

static bool read_tokens(Layer *layer) {
    Symbols symbols = layer->symbols;
    Gap gap = read_gap(symbols, 0);
    uint64_t from_key = gap.white ? gap.last_key : START_KEY;
    uint32_t wide_first = gap.after_last_hard;
    layer->tokens.count = layer->masks.bits.count = layer->first_edge.count = 0;
    while (gap.end < symbols.count) {
        LatticeToken token = {.first = gap.end, .wide_first = wide_first, .from_key = from_key};
        read_token(symbols, &token);
        gap = read_gap(symbols, token.end);
        bool last = gap.end == symbols.count;
        token.joins_next = !gap.hard && !last;
        token.ends_word = gap.white;
        token.wide_end = gap.hard ? gap.first_hard : last ? gap.end : token.end;
        token.to_key = last && !gap.white ? END_KEY : at_least(gap.first_key, from_key + 1);
        from_key = at_least(gap.last_key, token.to_key);
        wide_first = gap.hard ? gap.after_last_hard : gap.end;
        if (!ARRAY_PUSH(layer->tokens, token)) {
            return false;
        }
    }
    share_letters(layer->tokens.items, layer->tokens.count);
    return true;
}

/* A layer's keys in rising order: each token's two, and then END_KEY for ever. */
static uint64_t key_at(const Layer *layer, size_t index) {
    if (index / 2 >= layer->tokens.count) {
        return END_KEY;
    }
    const LatticeToken *token = &layer->tokens.items[index / 2];
    return index % 2 ? token->to_key : token->from_key;
}

/* The letter_bit of each letter that the token may start with, and perhaps more. */
static uint32_t first_letters(Symbols symbols, const LatticeToken *token) {
    uint32_t letters = 0;
    bool in_group = false;
    for (size_t at = token->wide_first; at < token->end; at++) {
        const Symbol *symbol = &symbols.items[at];
        if (symbol->kind == SYMBOL_LETTER) {
            letters |= letter_bit(symbol->value);
            if (!in_group) {
                return letters;
            }
        } else if (symbol->kind < SYMBOL_OPEN) {
            break;
        }
        in_group = symbol->kind != SYMBOL_CLOSE;
    }
    return UINT32_MAX;
}

static void take_keys(Layer *layer, size_t *index, uint64_t key, uint32_t node) {
    layer->starts.items[node] = (LayerStart){0};
    for (; *index / 2 < layer->tokens.count && key_at(layer, *index) == key; ++*index) {
        LatticeToken *token = &layer->tokens.items[*index / 2];
        if (*index % 2) {
            token->to = node;
        } else {
            token->from = node;
            layer->starts.items[node] =
                (LayerStart){(uint32_t)(*index / 2), first_letters(layer->symbols, token)};
        }
    }
}

static bool number_nodes(WordLattice *lattice) {
    Layer *headline = &lattice->headline;
    Layer *readings = &lattice->readings;
    size_t most = 2 * (headline->tokens.count + readings->tokens.count) + 2;
    if (!ARRAY_RESERVE(headline->starts, most) || !ARRAY_RESERVE(readings->starts, most)) {
        return false;
    }
    size_t next[2] = {0, 0};
    lattice->node_count = 0;
    for (uint64_t key = START_KEY;;) {
        take_keys(headline, &next[0], key, lattice->node_count);
        take_keys(readings, &next[1], key, lattice->node_count++);
        if (key == END_KEY) {
            return true;
        }
        uint64_t other = key_at(readings, next[1]);
        key = key_at(headline, next[0]);
        key = other < key ? other : key;
    }
}

bool word_lattice_build(WordLattice *lattice, ReferenceForms reference, Symbols headline,
                        const Symbols *readings) {
    lattice->has_readings = readings != NULL;
    lattice->headline.symbols = headline;
    lattice->readings.symbols = readings ? *readings : (Symbols){0};
    return read_reference(lattice, reference) && read_tokens(&lattice->headline) &&
           read_tokens(&lattice->readings) && number_nodes(lattice);
}

/* Adds the layer's edges that leave `node`. `*next` is the first token that starts there or later.
 */
static bool add_edges(const WordLattice *lattice, const Layer *layer, uint32_t node, size_t *next,
                      Layer *owner) {
    const LatticeToken *tokens = layer->tokens.items;
    size_t count = layer->tokens.count;
    uint32_t start = *next < count ? tokens[*next].from : lattice->node_count - 1;
    if (start > node) {
        bool in_gap = node >= (*next ? tokens[*next - 1].to : 0);
        return !in_gap || ARRAY_PUSH(owner->edges, (LatticeEdge){node + 1, true});
    }
    if (*next == count) {
        return true;
    }
    size_t first = (*next)++;
    for (size_t last = first; last - first < MAX_RUN_TOKENS; last++) {
        if (!ARRAY_PUSH(owner->edges, (LatticeEdge){tokens[last].to, false})) {
            return false;
        }
        if (!tokens[last].joins_next) {
            break;
        }
    }
    return true;
}

/* Gives `owner` its own edges and the headline's. */
static bool list_edges(const WordLattice *lattice, Layer *owner) {
    size_t next[2] = {0, 0};
    bool ok = ARRAY_RESERVE(owner->first_edge, (size_t)lattice->node_count + 1);
    owner->edges.count = 0;
    for (uint32_t node = 0; ok && node < lattice->node_count; node++) {
        owner->first_edge.items[node] = (uint32_t)owner->edges.count;
        ok = add_edges(lattice, &lattice->headline, node, &next[0], owner) &&
             (owner == &lattice->headline || add_edges(lattice, owner, node, &next[1], owner));
    }
    if (ok) {
        owner->first_edge.items[lattice->node_count] = (uint32_t)owner->edges.count;
        owner->first_edge.count = (size_t)lattice->node_count + 1;
    }
    return ok;
}

bool word_lattice_step(WordLattice *lattice, Forgiveness forgiveness, Lattice *step) {
    lattice->forgiveness = forgiveness;
    lattice->forgave_spacing = false;
    Layer *layer = uses_readings(lattice) ? &lattice->readings : &lattice->headline;
    bool ok = layer->first_edge.count || list_edges(lattice, layer);
    *step = (Lattice){layer->edges.items, layer->first_edge.items, NULL, NULL};
    return ok;
}

static void layer_free(Layer *layer) {
    free(layer->tokens.items);
    free(layer->starts.items);
    free(layer->edges.items);
    free(layer->first_edge.items);
    free(layer->reference.letters.items);
    free(layer->reference.starts.items);
    free(layer->masks.bits.items);
}

void word_lattice_free(WordLattice *lattice) {
    layer_free(&lattice->headline);
    layer_free(&lattice->readings);
    free(lattice->lossy.items);
    free(lattice->word_ends.items);
    free(lattice->unfolded.items);
    free(lattice->run_ends.items);
    free(lattice->word_numbers.items);
    free(lattice->sets.items);
    free(lattice->token_at.items);
    free(lattice->match_starts.items);
    plausibility_cache_free(&lattice->cache);
}
