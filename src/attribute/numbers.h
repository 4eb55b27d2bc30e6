/* Numbers that one side of a segment has in digits, and the other may have in words. A spoken form
   can be any number of words, so its matches stand beside those of the lattice of words. */
#pragma once

#include "attribute/word_lattice.h"
#include "base/dictionary.h"
#include "text/characters.h"

/* The items of an array from `first` up to `end`. */
typedef struct {
    uint32_t first, end;
} IndexRange;

/* One way to say a number, converted. */
typedef struct {
    IndexRange symbols;
    uint32_t first_letter; /* or UNKNOWN_LETTER, if it starts with anything else */
} SpokenForm;

typedef struct {
    IndexRange place;       /* the hypothesis's bytes, or the reference's tokens */
    IndexRange forms;       /* in `forms` */
    uint32_t first_letters; /* the letter_bit of each that a form may start with */
    /* The lattice's reference tokens, or its nodes. They are equal unless it is whole tokens. */
    uint32_t from, to;
} WrittenNumber;

/* The numbers of one side, in the order of the text. */
typedef struct {
    ARRAY(WrittenNumber) list;
    ARRAY(uint32_t) first_from; /* for each token or node, the first that starts there or later */
} WrittenNumbers;

/* Reused from segment to segment under one profile. Zero is ready. */
typedef struct {
    Span source; /* the reference as written; the owner sets it */
    WrittenNumbers in_hypothesis, in_reference;
    TokenLetters headline;
    size_t reference_tokens;
    bool keeps_gaps;       /* a gap between two digits must be on both sides */
    uint32_t unequal_gaps; /* how many more of them one side has than the other */

    /* Each word with digits that was met, after a byte for its side, and its converted forms. */
    Dictionary words;
    ARRAY(IndexRange) word_forms;
    ARRAY(SpokenForm) forms;
    ARRAY(Symbol) symbols;

    const Profile *profile;
    Converter *converter;
    Characters text;
    Buffer word;
} SegmentNumbers;

static inline Symbols number_form(const SegmentNumbers *numbers, size_t form) {
    IndexRange range = numbers->forms.items[form].symbols;
    return (Symbols){numbers->symbols.items + range.first, range.end - range.first};
}

bool holds_digit(Span text);

/* Finds the numbers of a segment. `matching` is as in ConvertedReference. */
bool numbers_read(SegmentNumbers *numbers, const Profile *profile, Span matching, Span hypothesis,
                  Error *error);

static inline bool numbers_found(const SegmentNumbers *numbers) {
    return numbers->keeps_gaps || numbers->in_hypothesis.list.count ||
           numbers->in_reference.list.count;
}

/* Ties them to the segment's lattice, which has readings if any has forms. False when memory runs
   out, here and below. */
bool numbers_place(SegmentNumbers *numbers, const WordLattice *lattice);

/* Takes out of `ends` the matches that would make one number of two, or two of one. Then appends
   the points that a number and one of its spoken forms lead to. */
bool numbers_match(const SegmentNumbers *numbers, WordLattice *lattice, LatticePoint from,
                   LatticePoints *ends);

/* Fills the lattice's `match_starts` for the window. `numbers` may be NULL. */
bool find_match_starts(WordLattice *lattice, const SegmentNumbers *numbers, LatticeWindow window);

void numbers_free(SegmentNumbers *numbers);
