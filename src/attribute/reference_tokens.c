/* The reference's side of the lattice of words: its tokens, their letters, and the runs of them
   that one match may take. */
#include "attribute/word_lattice.h"

#include "text/characters.h"
#include "text/unicode.h"
#include "text/utf8.h"
#include "text/words.h"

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

bool read_reference_tokens(WordLattice *lattice, ReferenceForms reference) {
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
        memset(words, 0, count * sizeof *words);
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
