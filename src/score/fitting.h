/* Which shipped profiles are made for a pair of texts. */
#pragma once

#include "base/error.h"
#include "base/strings.h"

/* A segment as its two sides were written. */
typedef struct {
    Span reference, hypothesis;
} WrittenPair;

typedef struct {
    const WrittenPair *items;
    size_t count;
} WrittenPairs;

/* Appends the names of the shipped profiles that are made for the sample's scripts, map its
   letters, and give both sides about the same share of each. */
bool find_fitting_profiles(const WrittenPairs *sample, Strings *names, Error *error);
