/* The same speech in two writings, as letters, and the words that aligning them finds. */
#pragma once

#include "spelling/pair_model.h"

/* Letters on either side of a segment. */
enum { LONGEST_ALIGNED = 5000 };

/* A blank pair is dropped as soon as it is found. */
typedef enum { PAIR_USED, PAIR_ONE_SIDED, PAIR_TOO_LONG, PAIR_MISMATCHED, PAIR_BLANK } PairFate;

/* Items of an array. */
typedef struct {
    size_t first, count;
} ItemRange;

typedef struct {
    Span id, reference, hypothesis; /* as they were written */
    Span folded;                    /* the reference */
    /* Among `letters`, as the letter table takes them and as it should give them. A space follows
       every word. */
    ItemRange source, target;
    ItemRange words; /* among `words` */
    PairFate fate;
    /* It is learned from in the rounds from this one on, and so can test the earlier ones. */
    uint8_t round;
} ParallelSegment;

/* A word of the hypothesis whose letters all have readings. */
typedef struct {
    ItemRange source;
    size_t target;               /* where its readings start among `letters` */
    bool joins_last, joins_next; /* the reference has no space there */
} AlignedWord;

/* A letter as another keyboard has it, and as most of the pairs do. */
typedef struct {
    uint32_t other, usual;
} KeyboardForm;

/* Zero is empty. */
typedef struct {
    ARRAY(ParallelSegment) segments;
    ARRAY(uint32_t) letters;
    uint8_t *lengths; /* beside `letters`: for those of an aligned word, that of the reading */
    ARRAY(AlignedWord) words;
    const char *reference_script, *hypothesis_script; /* NULL when they are not known */
    ARRAY(uint32_t) borrowed;                         /* see learn/passing.h */
    ARRAY(KeyboardForm) forms;
    bool joins_hyphenated; /* the hypothesis writes as one word what a hyphen joins */
    bool is_sample;        /* the reference has other segments too */
    Arena arena;
} ParallelText;

static inline void parallel_text_free(ParallelText *text) {
    free(text->segments.items);
    free(text->letters.items);
    free(text->lengths);
    free(text->words.items);
    free(text->borrowed.items);
    free(text->forms.items);
    arena_free(&text->arena);
}
