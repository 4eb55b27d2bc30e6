/* The ambiguities that reading and joining raise: inputs that could be read in another way too. An
   ambiguity becomes a question only where the readings give results that are over half a point
   apart. */
#pragma once

#include "base/array.h"
#include "base/error.h"

/* In the place of an argument's index, for a control or another transcriber. */
#define NO_ARGUMENT SIZE_MAX

typedef struct {
    Error question;  /* its first choice is the reading that was taken */
    size_t words;    /* the most word errors that another choice could move */
    size_t argument; /* the transcript that raised it; 0 is the reference */
    /* Another choice is believed only if it gives fewer errors. */
    bool only_if_better;
} Ambiguity;

/* Zero is empty. A failed allocation is remembered, as in a Buffer. */
typedef struct {
    ARRAY(Ambiguity) list;
    bool failed;
} Ambiguities;

/* Ambiguities that the same option settles become one: those of a folder's files, and those of the
   two sides, whose "ref-format" and "hyp-format" become "format". */
void ambiguities_add(Ambiguities *ambiguities, const Ambiguity *ambiguity);
void ambiguities_free(Ambiguities *ambiguities);

/* Whether the ambiguity could move a result by over half a point, in a reference of that size. */
static inline bool ambiguity_matters(const Ambiguity *ambiguity, size_t reference_words) {
    return (double)ambiguity->words > HALF_A_POINT * (double)reference_words;
}

/* For a command that has no result to compare: refuses with the first ambiguity that matters, and
   forgets the others. */
bool ambiguities_refuse(Ambiguities *ambiguities, size_t reference_words, Error *error);

/* The name of an option, less "ref-" or "hyp-". */
const char *without_side(const char *option);

/* Copies a question's cause and place, but none of its choices. */
void question_restart(Error *copy, const Error *question);
