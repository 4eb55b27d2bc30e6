/* The training text of the pair learner, which is the same speech in two writings, and the steps
   that work on it. learner.c calls them in turn. Those that take no Error are false when memory
   runs out. The hypothesis is also called the source, and the reference the target. */
#pragma once

#include "learn/tally.h"
#include "profile/convert.h"
#include "profile/profile.h"
#include "spelling/model.h"

enum {
    LONGEST_ALIGNED = 5000, /* letters on either side of a segment */
    TRANSLIT_STAGE = 1      /* the stage of a learned profile that has the letter table */
};

/* A blank pair is dropped as soon as it is found. */
typedef enum { PAIR_USED, PAIR_ONE_SIDED, PAIR_TOO_LONG, PAIR_MISMATCHED, PAIR_BLANK } PairStatus;

/* The two halves of the training set, and the held-out set. A model is learned from the segments up
   to some split: up to each half to be evaluated, and in the end from all three. */
typedef enum { SPLIT_FIRST_HALF, SPLIT_SECOND_HALF, SPLIT_HELD_OUT } DataSplit;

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
    PairStatus status;
    DataSplit split;
} ParallelSegment;

/* A word of the hypothesis whose letters all have readings. */
typedef struct {
    ItemRange source, target;    /* its letters, and their readings */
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
    ARRAY(uint32_t) borrowed;                         /* passing characters that are letters too */
    ARRAY(KeyboardForm) forms;
    bool joins_hyphenated; /* the hypothesis writes as one word what a hyphen joins */
    bool is_sample;        /* the reference has other segments too */
    Arena arena;
} ParallelText;

/* passing.c: digits, and letters of the reference's script, pass through a letter table as they
   are. But a spelling may borrow some as letters of its own, as Arabizi does 3 and 7, and those
   have readings where they stand beside its letters. */

/* The reference's script, or NULL if the hypothesis has the same. */
const char *passing_script(const ParallelText *text);
bool is_passing(const ParallelText *text, uint32_t character);

/* Fills the text's `borrowed`, which the functions below go by. */
bool find_borrowed(ParallelText *text);
bool is_borrowed(const ParallelText *text, uint32_t character);
/* Whether a word of the hypothesis is in its own spelling, and so can be learned from. */
bool is_own_word(const ParallelText *text, ItemRange word);

/* align.c: fills `lengths` and `words` from the segments that are PAIR_USED, and marks those whose
   sides do not match. `origin`, here and below, is a model to start from, or NULL. */
bool align_letters(ParallelText *text, const PairModel *origin, const Listener *listener);

/* inventory.c: the letters of the aligned words, each with its readings and their counts. */
typedef struct {
    LetterPairs pairs;
    /* The words' pairs, each word between two of its own that have no letter. */
    ARRAY(uint32_t) sequence;
    uint32_t *origin_pairs; /* the number here of each of the origin's, or NOT_FOUND */
    size_t words, joins;
} Inventory;

/* Fills a zeroed inventory, which the caller frees, also after a failure. */
bool inventory_take(Inventory *inventory, const ParallelText *text, DataSplit last,
                    const PairModel *origin);
void inventory_free(Inventory *inventory);

/* keyboards.c: fills the `forms` of an aligned text, and gives its hypotheses the usual form of
   each letter. `converter` is the one that prepared the text. */
bool unify_keyboards(ParallelText *text, const PairModel *origin, Converter *converter,
                     Error *error);

/* model_lines.c: appends what follows the heading of a pair model's file. The inventory must have
   been taken with the same `last` and `origin`. */
void write_pair_model(const Inventory *inventory, const ParallelText *text, DataSplit last,
                      const Model *origin, Buffer *out);

/* table_lines.c: each appends the rules that follow a table's heading. */
void write_letter_table(const Inventory *inventory, const ParallelText *text, Buffer *out);
/* The part of a new fold that must hold while the pairs are aligned too. */
void write_hyphen_rules(const ParallelText *text, Buffer *out);
/* Keeps the letters that the references have: all, or those that the user's table lacks. */
void write_fold_table(const ParallelText *text, const Table *corrected, Buffer *out);

/* evaluate.c: scores the held-out set under a profile that was learned without it, and frees the
   profile, which may be the NULL of a failure. If `margin` is NULL, only `words` and `wer` mean
   anything. Otherwise it first chooses the margin at which errors are invented about as often as
   they are hidden. */
bool evaluate_held_out(const ParallelText *text, Profile *profile, int32_t *margin,
                       HeldOut *figures, Error *error);
