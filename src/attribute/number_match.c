/* Matching the spoken forms of one side's numbers against the other side's words, wherever either
   has its spaces. */
#include "attribute/numbers.h"
#include "attribute/weighed_match.h"
#include "spelling/pair_model.h"
#include "text/spellout.h"

/* Words for different numbers may differ only in a vowel, so they are weighed more strictly. */
enum { NUMBER_MARGIN = 4 * COST_UNIT };

static bool read_heard(const Layer *headline, ReferenceLetters *heard) {
    if (!ARRAY_RESERVE(heard->letters, headline->symbols.count) ||
        !ARRAY_RESERVE(heard->starts, headline->tokens.count + 1)) {
        return false;
    }
    uint32_t count = 0;
    for (size_t i = 0; i < headline->tokens.count; i++) {
        const LatticeToken *token = &headline->tokens.items[i];
        heard->starts.items[i] = count;
        for (size_t at = token->first; at < token->end; at++) {
            heard->letters.items[count++] = headline->symbols.items[at].value;
        }
    }
    heard->starts.items[headline->tokens.count] = count;
    heard->starts.count = headline->tokens.count + 1;
    return true;
}

/* The gaps between two digits in a run of one side's tokens. */
typedef struct {
    uint64_t places; /* bit i is a gap after i digits */
    uint32_t count;
} DigitGaps;

static bool is_group_of_three(const ReferenceLetters *side, size_t token) {
    const uint32_t *starts = side->starts.items;
    uint32_t at = starts[token];
    while (at < starts[token + 1] && is_decimal_digit(side->letters.items[at])) {
        at++;
    }
    return at - starts[token] == 3;
}

/* Without a table to say what parts thousands, any gap before a group of three may. */
static DigitGaps find_gaps(const SegmentNumbers *numbers, const ReferenceLetters *side,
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

static DigitGaps written_gaps(const SegmentNumbers *numbers, const WordLattice *lattice,
                              LatticePoint from, LatticePoint to) {
    return find_gaps(numbers, &lattice->headline.reference, (IndexRange){from.token, to.token});
}

static DigitGaps heard_gaps(const SegmentNumbers *numbers, const WordLattice *lattice,
                            LatticePoint from, LatticePoint to) {
    const Layer *headline = &lattice->headline;
    uint32_t first = headline->starts.items[from.node].token;
    uint32_t end = first;
    while (end < headline->tokens.count && headline->tokens.items[end].to <= to.node) {
        end++;
    }
    return find_gaps(numbers, &numbers->heard, (IndexRange){first, end});
}

/* The sides whose gaps between digits a match must answer for. A number's forms have none. */
typedef enum { GAPS_WRITTEN = 1, GAPS_HEARD = 2, GAPS_BOTH = 3 } GapSides;

/* Of the ends from `first`, keeps those of matches in which the sides have the same gaps. */
static void keep_same_gaps(const SegmentNumbers *numbers, const WordLattice *lattice,
                           LatticePoint from, GapSides sides, LatticePoints *ends, size_t first) {
    size_t kept = first;
    for (size_t i = first; i < ends->count; i++) {
        LatticePoint to = ends->items[i];
        if (!numbers->keeps_gaps ||
            (sides & GAPS_WRITTEN ? written_gaps(numbers, lattice, from, to).places : 0) ==
                (sides & GAPS_HEARD ? heard_gaps(numbers, lattice, from, to).places : 0)) {
            ends->items[kept++] = to;
        }
    }
    ends->count = kept;
}

static uint32_t count_unequal_gaps(const SegmentNumbers *numbers, const WordLattice *lattice) {
    uint32_t written =
        find_gaps(numbers, &lattice->headline.reference, (IndexRange){0, lattice->token_count})
            .count;
    uint32_t heard = find_gaps(numbers, &numbers->heard,
                               (IndexRange){0, (uint32_t)lattice->headline.tokens.count})
                         .count;
    return written > heard ? written - heard : heard - written;
}

bool numbers_place(SegmentNumbers *numbers, const WordLattice *lattice) {
    const Layer *headline = &lattice->headline;
    const Symbol *symbols = headline->symbols.items;
    const LatticeToken *tokens = headline->tokens.items;
    size_t next = 0;
    for (size_t i = 0; i < numbers->in_hypothesis.count; i++) {
        WrittenNumber *number = &numbers->in_hypothesis.items[i];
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
    for (size_t i = 0; i < numbers->in_reference.count; i++) {
        WrittenNumber *number = &numbers->in_reference.items[i];
        number->from = lattice_token(lattice, number->place.first);
        number->to = lattice_token(lattice, number->place.end - 1) + 1;
    }
    bool ok = read_heard(headline, &numbers->heard);
    numbers->unequal_gaps = ok && numbers->keeps_gaps ? count_unequal_gaps(numbers, lattice) : 0;
    return ok;
}

/* The places among some letters that a form has reached: bit i stands for `base` + i. */
typedef struct {
    size_t base;
    uint64_t bits;
} ReachedLetters;

static uint64_t pass_letter(const ReferenceLetters *side, ReachedLetters reached, uint32_t letter) {
    size_t length = side->starts.items[side->starts.count - 1];
    uint64_t kept = 0;
    for (uint64_t bits = reached.bits; bits; bits &= bits - 1) {
        size_t at = reached.base + (size_t)__builtin_ctzll(bits);
        kept |= at < length && (side->letters.items[at] == letter ||
                                side->letters.items[at] == LOST_LETTER)
                    ? bits & -bits
                    : 0;
    }
    return kept << 1;
}

/* Where the form can end if it starts with the side's token `first`. */
static ReachedLetters spell_form(const SegmentNumbers *numbers, IndexRange form,
                                 const ReferenceLetters *side, size_t first) {
    ReachedLetters reached = {side->starts.items[first], 1};
    uint64_t before_group = 0;
    uint64_t after_group = 0;
    for (size_t at = form.first; at < form.end && (reached.bits || before_group); at++) {
        const Symbol *symbol = &numbers->symbols.items[at];
        if (symbol->kind <= SYMBOL_UNMAPPED) {
            reached.bits = pass_letter(side, reached, symbol->value);
        } else if (symbol->kind == SYMBOL_OPEN) {
            before_group = reached.bits;
            after_group = 0;
        } else if (symbol->kind > SYMBOL_OPEN) {
            after_group |= reached.bits;
            reached.bits = symbol->kind == SYMBOL_OR ? before_group : after_group;
            before_group = symbol->kind == SYMBOL_OR ? before_group : 0;
        }
        for (; !before_group && reached.bits && !(reached.bits & 1); reached.bits >>= 1) {
            reached.base++;
        }
    }
    return reached;
}

/* Appends a point for each run of the side's tokens from `first` that is a form of the number.
   `headline` is the side's layer if that is the hypothesis, and otherwise NULL. */
static bool match_forms(const SegmentNumbers *numbers, const WrittenNumber *number,
                        const ReferenceLetters *side, size_t first, const Layer *headline,
                        LatticePoints *ends) {
    for (size_t form = number->forms.first; form < number->forms.end; form++) {
        ReachedLetters reached = spell_form(numbers, numbers->forms.items[form], side, first);
        for (size_t end = first + 1; reached.bits && end < side->starts.count &&
                                     side->starts.items[end] < reached.base + 64;
             end++) {
            size_t at = side->starts.items[end];
            LatticePoint point =
                headline ? (LatticePoint){number->to, headline->tokens.items[end - 1].to}
                         : (LatticePoint){(uint32_t)end, number->to};
            if (at >= reached.base && reached.bits >> (at - reached.base) & 1 &&
                !ARRAY_PUSH(*ends, point)) {
                return false;
            }
        }
    }
    return true;
}

/* The numbers that start at a node, or at a token of the reference. */
static IndexRange starting_at(const WrittenNumbers *list, uint32_t start) {
    uint32_t low = 0;
    for (uint32_t high = (uint32_t)list->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (list->items[middle].from < start) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    IndexRange found = {low, low};
    while (found.end < list->count && list->items[found.end].from == start) {
        found.end++;
    }
    return found;
}

static bool match_heard_number(const SegmentNumbers *numbers, const WrittenNumber *number,
                               WordLattice *lattice, uint32_t token, LatticePoints *ends) {
    if (!lattice->weighing.weights) {
        return match_forms(numbers, number, &lattice->readings.reference, token, NULL, ends);
    }
    int32_t margin = lattice->weighing.margin;
    bool ok = true;
    lattice->weighing.margin = margin < NUMBER_MARGIN ? margin : NUMBER_MARGIN;
    for (size_t i = number->forms.first; ok && i < number->forms.end; i++) {
        IndexRange form = numbers->forms.items[i];
        Symbols phrase = {numbers->symbols.items + form.first, form.end - form.first};
        ok = weighed_phrase_matches(lattice, phrase, token, number->to, ends);
    }
    lattice->weighing.margin = margin;
    return ok;
}

bool numbers_match(const SegmentNumbers *numbers, WordLattice *lattice, LatticePoint from,
                   LatticePoints *ends) {
    LayerStart start = lattice->headline.starts.items[from.node];
    bool ok = true;
    if (!start.first_letters) {
        return true;
    }
    keep_same_gaps(numbers, lattice, from, GAPS_BOTH, ends, 0);
    size_t first = ends->count;
    IndexRange found = starting_at(&numbers->in_hypothesis, from.node);
    for (size_t i = found.first; ok && i < found.end; i++) {
        const WrittenNumber *number = &numbers->in_hypothesis.items[i];
        ok = number->from == number->to ||
             match_heard_number(numbers, number, lattice, from.token, ends);
    }
    keep_same_gaps(numbers, lattice, from, GAPS_WRITTEN, ends, first);
    first = ends->count;
    found = starting_at(&numbers->in_reference, from.token);
    for (size_t i = found.first; ok && i < found.end; i++) {
        ok = match_forms(numbers, &numbers->in_reference.items[i], &numbers->heard, start.token,
                         &lattice->headline, ends);
    }
    keep_same_gaps(numbers, lattice, from, GAPS_HEARD, ends, first);
    return ok;
}
