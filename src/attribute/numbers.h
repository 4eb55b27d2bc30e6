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

typedef struct {
    IndexRange place; /* the hypothesis's bytes, or the reference's tokens */
    IndexRange forms; /* in `forms` */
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
    ARRAY(IndexRange) forms; /* in `symbols` */
    ARRAY(Symbol) symbols;

    const Profile *profile;
    Converter *converter;
    Characters text;
    Buffer word;
} SegmentNumbers;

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

/* Adds the points at which a number starts to the lattice's `match_starts`. */
void numbers_mark_starts(const SegmentNumbers *numbers, WordLattice *lattice, LatticeWindow window);

void numbers_free(SegmentNumbers *numbers);
