/* Matching the spoken forms of one side's numbers against the other side's words, wherever either
   has its spaces. */
#include "attribute/numbers.h"

#include "text/characters.h"

static bool read_headline(const Layer *headline, TokenLetters *letters) {
    if (!ARRAY_RESERVE(letters->letters, headline->symbols.count) ||
        !ARRAY_RESERVE(letters->starts, headline->tokens.count + 1)) {
        return false;
    }
    uint32_t count = 0;
    for (size_t i = 0; i < headline->tokens.count; i++) {
        const LatticeToken *token = &headline->tokens.items[i];
        letters->starts.items[i] = count;
        for (size_t at = token->first; at < token->end; at++) {
            letters->letters.items[count++] = headline->symbols.items[at].value;
        }
    }
    letters->starts.items[headline->tokens.count] = count;
    letters->starts.count = headline->tokens.count + 1;
    return true;
}

/* The gaps between two digits in a run of one side's tokens. */
typedef struct {
    uint64_t places; /* bit i is a gap after i digits */
    uint32_t count;
} DigitGaps;

static bool is_group_of_three(const TokenLetters *side, size_t token) {
    const uint32_t *starts = side->starts.items;
    uint32_t at = starts[token];
    while (at < starts[token + 1] && is_decimal_digit(side->letters.items[at])) {
        at++;
    }
    return at - starts[token] == 3;
}

/* Without a table to say what parts thousands, any gap before a group of three may. */
static DigitGaps find_gaps(const SegmentNumbers *numbers, const TokenLetters *side,
                           IndexRange tokens) {
    bool has_table = profile_info(numbers->profile)->says_numbers;
    DigitGaps gaps = {0};
    size_t digits = 0;
    size_t in_a_row = 0;
    for (size_t token = tokens.first; token < tokens.end; token++) {
        uint32_t start = side->starts.items[token];
        for (uint32_t at = start; at < side->starts.items[token + 1]; at++) {
            bool digit = is_decimal_digit(side->letters.items[at]);
            if (at == start && digit && in_a_row &&
                (has_table || in_a_row > 3 || !is_group_of_three(side, token))) {
                gaps.places |= 1ULL << digits % 64;
                gaps.count++;
            }
            digits += digit;
            in_a_row = digit ? (at == start ? 0 : in_a_row) + 1 : 0;
        }
    }
    return gaps;
}

static DigitGaps reference_gaps(const SegmentNumbers *numbers, const WordLattice *lattice,
                                LatticePoint from, LatticePoint to) {
    return find_gaps(numbers, &lattice->headline.reference, (IndexRange){from.token, to.token});
}

static DigitGaps hypothesis_gaps(const SegmentNumbers *numbers, const WordLattice *lattice,
                                 LatticePoint from, LatticePoint to) {
    const Layer *headline = &lattice->headline;
    uint32_t first = headline->starts.items[from.node].token;
    uint32_t end = first;
    while (end < headline->tokens.count && headline->tokens.items[end].to <= to.node) {
        end++;
    }
    return find_gaps(numbers, &numbers->headline, (IndexRange){first, end});
}

/* The sides whose gaps between digits a match must answer for. A number's forms have none. */
typedef enum { GAPS_REFERENCE = 1, GAPS_HYPOTHESIS = 2, GAPS_BOTH = 3 } GapSides;

/* Of the ends from `first`, keeps those of matches in which the sides have the same gaps. */
static inline void keep_same_gaps(const SegmentNumbers *numbers, const WordLattice *lattice,
                                  LatticePoint from, GapSides sides, LatticePoints *ends,
                                  size_t first) {
    if (first == ends->count || !numbers->keeps_gaps || lattice->strictness >= MATCH_WIDEST) {
        return;
    }
    size_t kept = first;
    for (size_t i = first; i < ends->count; i++) {
        LatticePoint to = ends->items[i];
        if ((sides & GAPS_REFERENCE ? reference_gaps(numbers, lattice, from, to).places : 0) ==
            (sides & GAPS_HYPOTHESIS ? hypothesis_gaps(numbers, lattice, from, to).places : 0)) {
            ends->items[kept++] = to;
        }
    }
    ends->count = kept;
}

static uint32_t count_unequal_gaps(const SegmentNumbers *numbers, const WordLattice *lattice) {
    LatticePoint start = {0, 0};
    LatticePoint end = {lattice->token_count, lattice->node_count - 1};
    uint32_t reference = reference_gaps(numbers, lattice, start, end).count;
    uint32_t hypothesis = hypothesis_gaps(numbers, lattice, start, end).count;
    return reference > hypothesis ? reference - hypothesis : hypothesis - reference;
}

static bool index_numbers(WrittenNumbers *side, size_t places) {
    if (!ARRAY_RESERVE(side->first_from, places + 1)) {
        return false;
    }
    for (uint32_t place = 0, next = 0; place <= places; place++) {
        while (next < side->list.count && side->list.items[next].from < place) {
            next++;
        }
        side->first_from.items[place] = next;
    }
    return true;
}

bool numbers_place(SegmentNumbers *numbers, const WordLattice *lattice) {
    const Layer *headline = &lattice->headline;
    const Symbol *symbols = headline->symbols.items;
    const LatticeToken *tokens = headline->tokens.items;
    size_t next = 0;
    for (size_t i = 0; i < numbers->in_hypothesis.list.count; i++) {
        WrittenNumber *number = &numbers->in_hypothesis.list.items[i];
        while (next < headline->tokens.count &&
               symbols[tokens[next].first].source < number->place.first) {
            next++;
        }
        number->from = number->to =
            next < headline->tokens.count ? tokens[next].from : lattice->node_count - 1;
        for (size_t at = next;
             at < headline->tokens.count && symbols[tokens[at].end - 1].source < number->place.end;
             at++) {
            number->to = tokens[at].to;
        }
    }
    for (size_t i = 0; i < numbers->in_reference.list.count; i++) {
        WrittenNumber *number = &numbers->in_reference.list.items[i];
        number->from = lattice_token(lattice, number->place.first);
        number->to = lattice_token(lattice, number->place.end - 1) + 1;
    }
    bool ok = read_headline(headline, &numbers->headline) &&
              index_numbers(&numbers->in_hypothesis, lattice->node_count) &&
              index_numbers(&numbers->in_reference, lattice->token_count);
    numbers->unequal_gaps = ok && numbers->keeps_gaps ? count_unequal_gaps(numbers, lattice) : 0;
    return ok;
}

/* Appends a point for each run of the other side's tokens from `first` that spells the form of a
   number, which ends at `to` on its own side. */
static bool match_form(WordLattice *lattice, Symbols form, uint32_t to, const TokenLetters *other,
                       size_t first, LatticePoints *ends) {
    bool is_reference = other == &lattice->readings.reference;
    const uint32_t *starts = other->starts.items;
    Sequence letters = {other->letters.items + starts[first],
                        size_min(form.count, starts[other->starts.count - 1] - starts[first])};
    size_t room = walker_room(letters.count);
    if (!ARRAY_RESERVE(lattice->sets, room)) {
        return false;
    }
    Walker walker = walker_start(letters, UNKNOWN_IS_ONE, lattice->sets.items, room);
    bool fits = walk_symbols(walker, form.items, form.items + form.count, false);
    for (size_t end = first + 1;
         fits && end < other->starts.count && starts[end] - starts[first] <= letters.count; end++) {
        LatticePoint point = is_reference
                                 ? (LatticePoint){(uint32_t)end, to}
                                 : (LatticePoint){to, lattice->headline.tokens.items[end - 1].to};
        if (walker_holds(walker, starts[end] - starts[first]) && !ARRAY_PUSH(*ends, point)) {
            return false;
        }
    }
    return true;
}

/* `first` is the other side's token. A long number has hundreds of forms, and most fail at once. */
static bool match_number(const SegmentNumbers *numbers, const WrittenNumber *number,
                         WordLattice *lattice, const TokenLetters *other, uint32_t first,
                         LatticePoints *ends) {
    bool weighed = other == &lattice->readings.reference && lattice->weighing.weights;
    uint32_t letter = first_letter(other, first);
    if (number->from >= number->to || !(weighed || number->first_letters & letter_bit(letter))) {
        return true;
    }
    bool ok = true;
    for (size_t i = number->forms.first; ok && i < number->forms.end; i++) {
        uint32_t own = numbers->forms.items[i].first_letter;
        if (weighed) {
            ok = weighed_number_matches(lattice, number_form(numbers, i), first, number->to, ends);
        } else if (own == letter || own == UNKNOWN_LETTER || letter == UNKNOWN_LETTER) {
            ok = match_form(lattice, number_form(numbers, i), number->to, other, first, ends);
        }
    }
    return ok;
}

bool numbers_match(const SegmentNumbers *numbers, WordLattice *lattice, LatticePoint from,
                   LatticePoints *ends) {
    LayerStart start = lattice->headline.starts.items[from.node];
    if (!start.first_letters) {
        return true;
    }
    bool ok = true;
    keep_same_gaps(numbers, lattice, from, GAPS_BOTH, ends, 0);
    size_t first = ends->count;
    const WrittenNumbers *side = &numbers->in_hypothesis;
    for (size_t i = side->first_from.items[from.node];
         ok && i < side->first_from.items[from.node + 1]; i++) {
        ok = match_number(numbers, &side->list.items[i], lattice, &lattice->readings.reference,
                          from.token, ends);
    }
    keep_same_gaps(numbers, lattice, from, GAPS_REFERENCE, ends, first);
    first = ends->count;
    side = &numbers->in_reference;
    for (size_t i = side->first_from.items[from.token];
         ok && i < side->first_from.items[from.token + 1]; i++) {
        ok = match_number(numbers, &side->list.items[i], lattice, &numbers->headline, start.token,
                          ends);
    }
    keep_same_gaps(numbers, lattice, from, GAPS_HYPOTHESIS, ends, first);
    return ok;
}
