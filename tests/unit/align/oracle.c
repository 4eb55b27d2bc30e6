/* jiwer's rule, with no thought for time or memory. */
#include "unit/align/oracle.h"

#include "unit/support.h"

typedef struct {
    int32_t *cells;
    size_t width;
} Matrix;

static int32_t *cell(Matrix matrix, size_t row, size_t column) {
    return &matrix.cells[row * matrix.width + column];
}

static uint32_t token_at(Sequence sequence, size_t at, bool reversed) {
    return sequence.items[reversed ? sequence.count - 1 - at : at];
}

/* Row i of the distances goes to row i % height. */
static Matrix distances(Sequence rows, Sequence columns, bool reversed, size_t height) {
    Matrix matrix = {array_new(height * (columns.count + 1), sizeof(int32_t)), columns.count + 1};
    require(matrix.cells && height);
    for (size_t j = 0; j <= columns.count; j++) {
        *cell(matrix, 0, j) = (int32_t)j;
    }
    for (size_t i = 1; i <= rows.count; i++) {
        const int32_t *above = cell(matrix, (i - 1) % height, 0);
        int32_t *here = cell(matrix, i % height, 0);
        uint32_t token = token_at(rows, i - 1, reversed);
        int32_t least = here[0] = (int32_t)i;
        for (size_t j = 1; j <= columns.count; j++) {
            int32_t gap = 1 + (above[j] < least ? above[j] : least);
            int32_t paired = above[j - 1] + (token != token_at(columns, j - 1, reversed));
            here[j] = least = gap < paired ? gap : paired;
        }
    }
    return matrix;
}

static Sequence slice(Sequence sequence, size_t from, size_t to) {
    return (Sequence){sequence.items + from, to - from};
}

static void prepend(Path *reversed, Edit edit, size_t count) {
    while (count--) {
        require(ARRAY_PUSH(*reversed, (uint8_t)edit));
    }
}

static void walk_back(Sequence reference, Sequence hypothesis, Path *reversed) {
    Matrix matrix = distances(reference, hypothesis, false, reference.count + 1);
    size_t i = reference.count;
    size_t j = hypothesis.count;
    while (i && j) {
        Edit edit =
            reference.items[i - 1] == hypothesis.items[j - 1] ? EDIT_HIT : EDIT_SUBSTITUTION;
        if (*cell(matrix, i, j) == *cell(matrix, i - 1, j) + 1) {
            edit = EDIT_DELETION;
        } else if (*cell(matrix, i, j - 1) == *cell(matrix, i - 1, j - 1) - 1) {
            edit = EDIT_INSERTION;
        }
        prepend(reversed, edit, 1);
        i -= edit != EDIT_INSERTION;
        j -= edit != EDIT_DELETION;
    }
    prepend(reversed, EDIT_DELETION, i);
    prepend(reversed, EDIT_INSERTION, j);
    free(matrix.cells);
}

static void solve(Sequence reference, Sequence hypothesis, size_t distance, Path *reversed);

static void solve_halves(Sequence reference, Sequence hypothesis, Path *reversed) {
    size_t n = reference.count;
    Sequence head = slice(hypothesis, 0, hypothesis.count / 2);
    Sequence tail = slice(hypothesis, head.count, hypothesis.count);
    Matrix ahead = distances(head, reference, false, 2);
    Matrix behind = distances(tail, reference, true, 2);
    const int32_t *before = cell(ahead, head.count % 2, 0);
    const int32_t *after = cell(behind, tail.count % 2, 0);
    size_t cut = 0;
    for (size_t i = 1; i <= n; i++) {
        if (before[i] + after[n - i] < before[cut] + after[n - cut]) {
            cut = i;
        }
    }
    size_t head_distance = (size_t)before[cut];
    size_t tail_distance = (size_t)after[n - cut];
    free(ahead.cells);
    free(behind.cells);
    solve(slice(reference, cut, n), tail, tail_distance, reversed);
    solve(slice(reference, 0, cut), head, head_distance, reversed);
}

static void solve(Sequence reference, Sequence hypothesis, size_t distance, Path *reversed) {
    size_t prefix = 0;
    for (; reference.count && hypothesis.count && *reference.items == *hypothesis.items; prefix++) {
        reference = slice(reference, 1, reference.count);
        hypothesis = slice(hypothesis, 1, hypothesis.count);
    }
    while (reference.count && hypothesis.count &&
           token_at(reference, 0, true) == token_at(hypothesis, 0, true)) {
        reference.count--, hypothesis.count--;
        prepend(reversed, EDIT_HIT, 1);
    }
    size_t n = reference.count;
    size_t m = hypothesis.count;
    if (size_min(n, 2 * distance + 1) * m >= 4194304 && n >= 65 && m >= 10) {
        solve_halves(reference, hypothesis, reversed);
    } else {
        walk_back(reference, hypothesis, reversed);
    }
    prepend(reversed, EDIT_HIT, prefix);
}

Path oracle_path(Sequence reference, Sequence hypothesis) {
    Path reversed = {0};
    Path path = {0};
    solve(reference, hypothesis, size_max(reference.count, hypothesis.count), &reversed);
    while (reversed.count) {
        require(ARRAY_PUSH(path, reversed.items[--reversed.count]));
    }
    free(reversed.items);
    return path;
}

Edits path_edits(Path path) {
    Edits edits = {0};
    for (size_t i = 0; i < path.count; i++) {
        edits.hits += path.items[i] == EDIT_HIT;
        edits.substitutions += path.items[i] == EDIT_SUBSTITUTION;
        edits.deletions += path.items[i] == EDIT_DELETION;
        edits.insertions += path.items[i] == EDIT_INSERTION;
    }
    return edits;
}

void assert_valid_path(Sequence reference, Sequence hypothesis, Path path) {
    size_t i = 0;
    size_t j = 0;
    for (size_t at = 0; at < path.count; at++) {
        Edit edit = path.items[at];
        i += edit != EDIT_INSERTION;
        j += edit != EDIT_DELETION;
        require(edit <= EDIT_INSERTION && i <= reference.count && j <= hypothesis.count);
        if (edit == EDIT_HIT || edit == EDIT_SUBSTITUTION) {
            require((reference.items[i - 1] == hypothesis.items[j - 1]) == (edit == EDIT_HIT));
        }
    }
    assert_int_equal(i, reference.count);
    assert_int_equal(j, hypothesis.count);
}

void assert_same_path(Path found, Path expected) {
    require(found.count == expected.count);
    require(!found.count || memcmp(found.items, expected.items, found.count) == 0);
}

void assert_same_edits(Edits found, Edits expected) {
    assert_int_equal(found.hits, expected.hits);
    assert_int_equal(found.substitutions, expected.substitutions);
    assert_int_equal(found.deletions, expected.deletions);
    assert_int_equal(found.insertions, expected.insertions);
}

TokenList random_tokens(uint64_t *seed, size_t count, uint32_t alphabet) {
    TokenList list = {0};
    require(ARRAY_RESERVE(list, count));
    while (list.count < count) {
        list.items[list.count++] = random_below(seed, alphabet);
    }
    return list;
}

TokenList with_errors(uint64_t *seed, TokenList source, uint32_t alphabet, uint32_t permille) {
    TokenList list = {0};
    require(ARRAY_RESERVE(list, 2 * source.count));
    for (size_t i = 0; i < source.count; i++) {
        Edit edit = random_below(seed, 1000) < permille ? 1 + random_below(seed, 3) : EDIT_HIT;
        if (edit == EDIT_HIT || edit == EDIT_INSERTION) {
            list.items[list.count++] = source.items[i];
        }
        if (edit == EDIT_SUBSTITUTION || edit == EDIT_INSERTION) {
            list.items[list.count++] = random_below(seed, alphabet);
        }
    }
    return list;
}
