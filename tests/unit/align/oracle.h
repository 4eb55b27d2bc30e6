/* The plain way to align, which the quick ways are tested against, and random pairs to do it on. */
#pragma once

#include "align/edit/align.h"

typedef ARRAY(uint32_t) TokenList;

static inline Sequence sequence_of(TokenList list) {
    return (Sequence){list.items, list.count};
}

/* jiwer's path, from whole matrices. The caller frees its items. */
Path oracle_path(Sequence reference, Sequence hypothesis);

Edits path_edits(Path path);

/* Fails the test unless the path takes every token and calls only equal ones hits. */
void assert_valid_path(Sequence reference, Sequence hypothesis, Path path);

void assert_same_path(Path found, Path expected);
void assert_same_edits(Edits found, Edits expected);

/* The caller frees the items of both. */
TokenList random_tokens(uint64_t *seed, size_t count, uint32_t alphabet);
/* Changes about `permille` of every thousand tokens. */
TokenList with_errors(uint64_t *seed, TokenList source, uint32_t alphabet, uint32_t permille);
