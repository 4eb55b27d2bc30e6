/* The readings of a text, held as a flat lattice like the pattern `k(|i)rd(u|w)`, whose size
   follows the text's length and not the number of readings. */
#pragma once

#include "table/table.h"

/* Each is false when memory runs out. */

/* Appends one of a choice's readings. */
bool reading_add(const Choice *choice, size_t reading, Characters *out);

/* Replaces `out` with a table's result in which each choice is a group of all its readings, in
   the rule's order. A choice inside an earlier table's group keeps its first reading. */
bool readings_spread(const TableRun *run, Characters *out);

/* Among a walker's letters, one that is not known. */
#define UNKNOWN_LETTER UINT32_MAX

typedef enum { UNKNOWN_ABSENT, UNKNOWN_IS_ONE, UNKNOWN_IS_ONE_OR_NONE } UnknownLetters;

/* Follows every reading of a lattice through some letters at once, as in shift-and matching. Bit i
   of a set is the position i letters in, and `now` has those that the lattice so far can reach. */
typedef struct {
    const uint32_t *letters;
    size_t length;
    UnknownLetters unknown;
    size_t words; /* in each set */
    uint64_t *now, *before_group, *after_group;
} Walker;

/* Most sets are one machine word. With everything inlined into that case, the compiler drops the
   loops over words and keeps the sets in registers. */
#define WALK_INLINED static inline __attribute__((always_inline))

WALK_INLINED bool walker_holds(Walker walker, size_t position) {
    return walker.now[walker.words == 1 ? 0 : position / 64] >> position % 64 & 1;
}

WALK_INLINED void walk_past_unknown(Walker walker) {
    for (size_t at = 0; walker.unknown == UNKNOWN_IS_ONE_OR_NONE && at < walker.length; at++) {
        uint64_t skips = walker.letters[at] == UNKNOWN_LETTER && walker_holds(walker, at);
        walker.now[(at + 1) / 64] |= skips << (at + 1) % 64;
    }
}

/* The machine words that a walker of so many letters needs. */
static inline size_t walker_room(size_t length) {
    return 3 * (length / 64 + 1);
}

/* A walker at the first position. `sets` has `room` words, at least walker_room(length). */
WALK_INLINED Walker walker_start(Sequence letters, UnknownLetters unknown, uint64_t *sets,
                                 size_t room) {
    size_t words = room / 3;
    Walker walker = {letters.items, letters.count, unknown,         words,
                     sets,          sets + words,  sets + 2 * words};
    memset(sets, 0, room * sizeof *sets);
    sets[0] = 1;
    walk_past_unknown(walker);
    return walker;
}

/* Moves the positions that stand before `letter` past it. False when there is none. */
WALK_INLINED bool walk_letter(Walker walker, uint32_t letter) {
    uint64_t carry = 0;
    uint64_t any = 0;
    for (size_t w = 0; w < walker.words; w++) {
        uint64_t kept = 0;
        for (uint64_t bits = walker.now[w]; bits; bits &= bits - 1) {
            size_t at = w * 64 + (size_t)__builtin_ctzll(bits);
            bool fits = at < walker.length &&
                        (walker.letters[at] == letter || (walker.unknown != UNKNOWN_ABSENT &&
                                                          walker.letters[at] == UNKNOWN_LETTER));
            kept |= fits ? bits & -bits : 0;
        }
        any |= walker.now[w] = kept << 1 | carry;
        carry = kept >> 63;
    }
    walk_past_unknown(walker);
    return any != 0;
}

/* Takes any one letter, or none. It may add a position past the end. */
WALK_INLINED void walk_wildcard(Walker walker) {
    uint64_t carry = 0;
    for (size_t w = 0; w < walker.words; w++) {
        uint64_t bits = walker.now[w];
        walker.now[w] = bits | bits << 1 | carry;
        carry = bits >> 63;
    }
    walk_past_unknown(walker);
}

/* Starts a group, its next reading or what follows it. False when no position is left. */
WALK_INLINED bool walk_bracket(Walker walker, uint8_t kind) {
    uint64_t any = 0;
    for (size_t w = 0; w < walker.words; w++) {
        if (kind == CHARACTER_OPEN) {
            walker.before_group[w] = walker.now[w];
            walker.after_group[w] = 0;
        } else {
            walker.after_group[w] |= walker.now[w];
            walker.now[w] = kind == CHARACTER_OR ? walker.before_group[w] : walker.after_group[w];
        }
        any |= walker.now[w];
    }
    return any != 0;
}

/* Working memory for readings_find. Zero is ready. */
typedef struct {
    ARRAY(uint8_t) taken; /* the result: for each group, the reading that spells the word */
    ARRAY(uint32_t) letters;
    ARRAY(uint64_t) sets;
} ReadingPath;

/* Whether some path through the lattice spells `word`; earlier readings are preferred. Any space
   matches any other. Its time is quadratic, so it is for short texts. */
bool readings_find(CharacterSpan lattice, CharacterSpan word, ReadingPath *path, bool *found);
void reading_path_free(ReadingPath *path);
