/* Aligning as jiwer does: trim the common ends, cut a long pair in two, and otherwise fill the
   matrix and walk back through it. Equally cheap alignments differ in their edits, so each of these
   is part of the result. Rows are the reference here, and columns the hypothesis. */
#include "align/edit/align.h"

#include "align/edit/band.h"
#include "align/edit/cut.h"
#include "base/dictionary.h"
#include "base/parallel.h"

/* jiwer cuts a subproblem that is at least this large in all three ways. */
enum { CUT_CELLS = 4194304, CUT_REFERENCE = 65, CUT_HYPOTHESIS = 10 };

enum {
    LEAST_THREADED_TOKENS = 4096, /* fewer take less time than starting a thread */
    DIRECT_ALPHABET = 1 << 21,    /* larger tokens are numbered afresh */
    PASS_ROWS = 2 * BLOCK_ROWS,   /* filled in one pass over the columns */
    NO_EDIT = 0xFF
};

/* One thread's memory. */
typedef struct {
    TokenTable rows_of;
    ARRAY(Slope) slopes;
    ARRAY(Block) blocks;      /* the matrix within the band, one row of blocks after another */
    ARRAY(ptrdiff_t) origins; /* for each such row, where in `blocks` its column 0 would be */
    CutMemory *cut_memory;    /* NULL until a pair is cut */
} ThreadMemory;

struct Aligner {
    ARRAY(uint32_t) numbers;
    size_t threads;
    ThreadMemory memories[];
};

typedef struct {
    Subproblem problem;
    ThreadMemory *memories; /* one for each thread */
    size_t threads;
    /* NULL, or a place for each token; those that are not needed hold NO_EDIT. */
    uint8_t *path;
    Edits edits;
    bool done;
} AlignTask;

Aligner *aligner_new_threaded(size_t threads) {
    threads = size_min(size_max(threads, 1), MAX_THREADS);
    Aligner *aligner = calloc(1, sizeof *aligner + threads * sizeof(ThreadMemory));
    if (aligner) {
        aligner->threads = threads;
    }
    return aligner;
}

Aligner *aligner_new(void) {
    return aligner_new_threaded(1);
}

void aligner_free(Aligner *aligner) {
    if (!aligner) {
        return;
    }
    for (size_t i = 0; i < aligner->threads; i++) {
        ThreadMemory *memory = &aligner->memories[i];
        free(memory->rows_of.items);
        free(memory->slopes.items);
        free(memory->blocks.items);
        free(memory->origins.items);
        cut_memory_free(memory->cut_memory);
    }
    free(aligner->numbers.items);
    free(aligner);
}

/* The rows of a pass that hold one token. */
typedef struct {
    uint64_t upper, lower;
} TokenRows;

/* Up to PASS_ROWS rows, over some columns. */
typedef struct {
    Sequence rows, columns;
    Slope *slopes;
    Block *blocks; /* one or two rows of them, each from the column before `columns` */
} RowPass;

static ALWAYS_INLINE void mark_rows(TokenRows *rows_of, Sequence rows) {
    size_t upper = size_min(rows.count, BLOCK_ROWS);
    uint64_t bit = 1;
    for (size_t row = 0; row < upper; row++, bit *= 2) {
        rows_of[rows.items[row]].upper |= bit;
    }
    bit = 1;
    for (size_t row = upper; row < rows.count; row++, bit *= 2) {
        rows_of[rows.items[row]].lower |= bit;
    }
}

/* The flags are constants, so that each use compiles to a loop with no needless work. Without
   `linked`, the pass is the whole matrix and has no slopes. */
static ALWAYS_INLINE void fill_columns(const TokenRows *rows_of, RowPass pass, bool tall,
                                       bool linked) {
    Block *lower_blocks = pass.blocks + pass.columns.count + 1;
    Block upper = pass.blocks[0] = block_rising();
    Block lower = block_rising();
    if (tall) {
        lower_blocks[0] = lower;
    }
    for (size_t column = 0; column < pass.columns.count; column++) {
        const TokenRows *equal = &rows_of[pass.columns.items[column]];
        Slope slope = block_step(&upper, equal->upper, linked ? pass.slopes[column] : (Slope){0});
        pass.blocks[column + 1] = upper;
        if (tall) {
            slope = block_step(&lower, equal->lower, slope);
            lower_blocks[column + 1] = lower;
        }
        if (tall && linked) {
            pass.slopes[column] = slope;
        }
    }
}

/* How much the cell in the block's row `height` exceeds the cell above the block. */
static int64_t block_gain(Block block, size_t height) {
    size_t unused = BLOCK_ROWS - height;
    return __builtin_popcountll(block.rises << unused) -
           __builtin_popcountll(block.falls << unused);
}

/* Returns how much the pass's last cell exceeds the cell above the pass in that column. */
static ALWAYS_INLINE int64_t fill_pass(TokenRows *rows_of, RowPass pass, bool linked) {
    size_t width = pass.columns.count + 1;
    int64_t gain = 0;
    mark_rows(rows_of, pass.rows);
    if (pass.rows.count > BLOCK_ROWS) {
        fill_columns(rows_of, pass, true, linked);
        gain = block_gain(pass.blocks[width - 1], BLOCK_ROWS) +
               block_gain(pass.blocks[2 * width - 1], pass.rows.count - BLOCK_ROWS);
    } else {
        fill_columns(rows_of, pass, false, linked);
        gain = block_gain(pass.blocks[width - 1], pass.rows.count);
    }
#pragma GCC unroll 4
    for (size_t row = 0; row < pass.rows.count; row++) {
        rows_of[pass.rows.items[row]] = (TokenRows){0};
    }
    return gain;
}

/* Room for a pass over the columns `from` to `to`, at reference position `row`. */
static ALWAYS_INLINE Block *add_blocks(ThreadMemory *memory, size_t row, size_t from, size_t to) {
    size_t start = row ? memory->blocks.count : 0;
    size_t width = to - from + 1;
    if (!ARRAY_RESERVE(memory->blocks, start + 2 * width) ||
        !ARRAY_RESERVE(memory->origins, row / BLOCK_ROWS + 2)) {
        return NULL;
    }
    memory->blocks.count = start + 2 * width;
    memory->origins.items[row / BLOCK_ROWS] = (ptrdiff_t)start - (ptrdiff_t)from;
    memory->origins.items[row / BLOCK_ROWS + 1] = (ptrdiff_t)(start + width) - (ptrdiff_t)from;
    return memory->blocks.items + start;
}

static bool fill_whole(ThreadMemory *memory, const Subproblem *problem, size_t *distance) {
    size_t columns = problem->hypothesis.count;
    RowPass pass = {problem->reference, problem->hypothesis, NULL,
                    add_blocks(memory, 0, 0, columns)};
    if (!pass.blocks) {
        return false;
    }
    *distance = (size_t)((int64_t)columns + fill_pass(memory->rows_of.items, pass, false));
    return true;
}

/* Leaves `*distance` as it is when the distance is above `bound`. */
static bool fill_band(ThreadMemory *memory, const Subproblem *problem, size_t bound,
                      size_t *distance) {
    Sequence rows = problem->reference;
    Band band = band_start(memory->slopes.items, rows.count, problem->hypothesis.count, bound);
    for (size_t row = 0;; row += PASS_ROWS) {
        size_t height = size_min(rows.count - row, PASS_ROWS);
        band_open(&band, height);
        RowPass pass = {{rows.items + row, height},
                        {problem->hypothesis.items + band.from, (size_t)(band.to - band.from)},
                        band.slopes + band.from,
                        add_blocks(memory, row, (size_t)band.from, (size_t)band.to)};
        if (!pass.blocks) {
            return false;
        }
        int64_t corner = band.last + fill_pass(memory->rows_of.items, pass, true);
        if (row + height == rows.count) {
            *distance = corner <= band.bound ? (size_t)corner : *distance;
            return true;
        }
        band.row += PASS_ROWS;
        band.first += PASS_ROWS;
        band.last = corner;
        if (!band_prune(&band)) {
            return true;
        }
    }
}

static bool fill(ThreadMemory *memory, const Subproblem *problem, size_t *distance) {
    if (problem->reference.count <= PASS_ROWS) {
        return fill_whole(memory, problem, distance);
    }
    if (!ARRAY_RESERVE(memory->slopes, problem->hypothesis.count)) {
        return false;
    }
    /* A band that is too narrow ends early, so it costs little to hope for few errors first. */
    size_t longer = longer_side(problem);
    size_t excess = longer - size_min(problem->reference.count, problem->hypothesis.count);
    size_t hope =
        problem->distance == UNKNOWN_DISTANCE ? excess + longer / 8 + 8 : problem->distance;
    *distance = UNKNOWN_DISTANCE;
    return fill_band(memory, problem, size_min(hope, longer), distance) &&
           (*distance != UNKNOWN_DISTANCE || fill_band(memory, problem, longer, distance));
}

/* Deletes if the cell above is cheaper. Otherwise inserts if the cell to the left is cheaper than
   the diagonal one. Otherwise goes diagonally. Returns the number of deletions. */
static ALWAYS_INLINE size_t walk_back(const ThreadMemory *memory, const Subproblem *problem,
                                      bool record, uint8_t *path) {
    size_t row = problem->reference.count;
    size_t column = problem->hypothesis.count;
    size_t deletions = 0;
    uint64_t bit = (uint64_t)1 << (row - 1) % BLOCK_ROWS;
    for (size_t level = (row - 1) / BLOCK_ROWS + 1; level--; bit = (uint64_t)1 << 63) {
        const Block *origin = memory->blocks.items;
        const Block *block = origin + (memory->origins.items[level] + (ptrdiff_t)column);
        while (bit) {
            Edit edit = EDIT_INSERTION;
            if (block->rises & bit) {
                edit = EDIT_DELETION;
                deletions++, row--, bit /= 2;
            } else if (!((--block)->falls & bit)) {
                column--, row--, bit /= 2;
                bool same =
                    !record || problem->reference.items[row] == problem->hypothesis.items[column];
                edit = same ? EDIT_HIT : EDIT_SUBSTITUTION;
            } else {
                column--;
            }
            if (record) {
                *--path = (uint8_t)edit;
            }
        }
    }
    while (record && column--) {
        *--path = EDIT_INSERTION;
    }
    return deletions;
}

/* Neither side is empty. Adds to `edits`. Unless `path_end` is NULL, writes the path so that it
   ends just before there. False when memory runs out. */
static bool trace(ThreadMemory *memory, const Subproblem *problem, Edits *edits,
                  uint8_t *path_end) {
    size_t distance = 0;
    if (!token_table_reserve(&memory->rows_of, problem->alphabet, sizeof(TokenRows)) ||
        !fill(memory, problem, &distance)) {
        return false;
    }
    size_t deletions = path_end ? walk_back(memory, problem, true, path_end)
                                : walk_back(memory, problem, false, NULL);
    size_t insertions = deletions + problem->hypothesis.count - problem->reference.count;
    edits->hits += (uint32_t)(problem->reference.count + insertions - distance);
    edits->substitutions += (uint32_t)(distance - deletions - insertions);
    edits->deletions += (uint32_t)deletions;
    edits->insertions += (uint32_t)insertions;
    return true;
}

static size_t token_count(const Subproblem *problem) {
    return problem->reference.count + problem->hypothesis.count;
}

/* The common prefix, then the common suffix, are hits. */
static ALWAYS_INLINE void trim(AlignTask *task) {
    Sequence reference = task->problem.reference;
    Sequence hypothesis = task->problem.hypothesis;
    size_t shorter = size_min(reference.count, hypothesis.count);
    size_t prefix = 0;
    while (prefix < shorter && reference.items[prefix] == hypothesis.items[prefix]) {
        prefix++;
    }
    size_t suffix = 0;
    while (prefix + suffix < shorter && reference.items[reference.count - 1 - suffix] ==
                                            hypothesis.items[hypothesis.count - 1 - suffix]) {
        suffix++;
    }
    size_t hits = prefix + suffix;
    if (!hits) {
        return;
    }
    if (task->path) {
        memset(task->path, EDIT_HIT, prefix);
        memset(task->path + token_count(&task->problem) - suffix, EDIT_HIT, suffix);
        task->path += 2 * prefix;
    }
    task->edits.hits += (uint32_t)hits;
    task->problem.reference = (Sequence){reference.items + prefix, reference.count - hits};
    task->problem.hypothesis = (Sequence){hypothesis.items + prefix, hypothesis.count - hits};
}

static bool is_cut(const Subproblem *problem) {
    size_t distance = size_min(problem->distance, longer_side(problem));
    uint64_t band = size_min(problem->reference.count, 2 * distance + 1);
    return band * problem->hypothesis.count >= CUT_CELLS &&
           problem->reference.count >= CUT_REFERENCE && problem->hypothesis.count >= CUT_HYPOTHESIS;
}

static bool run_halves(AlignTask *task);

static ALWAYS_INLINE bool run_task(AlignTask *task) {
    trim(task);
    const Subproblem *problem = &task->problem;
    if (!problem->reference.count || !problem->hypothesis.count) {
        task->edits.deletions += (uint32_t)problem->reference.count;
        task->edits.insertions += (uint32_t)problem->hypothesis.count;
        if (task->path) {
            memset(task->path, problem->reference.count ? EDIT_DELETION : EDIT_INSERTION,
                   token_count(problem));
        }
        return true;
    }
    if (is_cut(problem)) {
        return run_halves(task);
    }
    return trace(task->memories, problem, &task->edits,
                 task->path ? task->path + token_count(problem) : NULL);
}

static void run_half(void *halves, size_t which) {
    AlignTask *half = (AlignTask *)halves + which;
    half->done = run_task(half);
}

static bool run_halves(AlignTask *task) {
    CutMemory **cut_memory = &task->memories->cut_memory;
    Subproblem problems[2];
    if ((!*cut_memory && !(*cut_memory = cut_memory_new())) ||
        !cut_in_two(*cut_memory, task->threads, &task->problem, problems)) {
        return false;
    }
    AlignTask halves[2] = {{problems[0], task->memories, 1, task->path, {0}, false},
                           {problems[1], task->memories, 1, NULL, {0}, false}};
    if (task->path) {
        halves[1].path = task->path + token_count(&problems[0]);
    }
    size_t started = 0;
    if (task->threads > 1 && task->problem.hypothesis.count >= LEAST_THREADED_TOKENS) {
        halves[0].threads = task->threads / 2;
        halves[1].threads = task->threads - halves[0].threads;
        halves[1].memories += halves[0].threads;
        started = os_run_threads(2, run_half, halves);
    }
    for (size_t i = started; i < COUNT_OF(halves); i++) {
        run_half(halves, i);
    }
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        task->edits.hits += halves[i].edits.hits;
        task->edits.substitutions += halves[i].edits.substitutions;
        task->edits.deletions += halves[i].edits.deletions;
        task->edits.insertions += halves[i].edits.insertions;
    }
    return halves[0].done && halves[1].done;
}

static size_t close_gaps(uint8_t *path, size_t places) {
    size_t count = 0;
    for (size_t i = 0; i < places; i++) {
        path[count] = path[i];
        count += path[i] != NO_EDIT;
    }
    return count;
}

bool align_symbols(Aligner *aligner, Sequence reference, Sequence hypothesis, size_t alphabet,
                   Edits *edits, Path *path) {
    AlignTask task = {.problem = {reference, hypothesis, alphabet, UNKNOWN_DISTANCE, 0, NULL},
                      .memories = aligner->memories,
                      .threads = aligner->threads};
    size_t places = token_count(&task.problem);
    if (path) {
        if (!ARRAY_RESERVE(*path, places)) {
            return false;
        }
        task.path = memset(path->items, NO_EDIT, places);
    }
    if (!run_task(&task)) {
        return false;
    }
    if (path) {
        path->count = close_gaps(path->items, places);
    }
    *edits = task.edits;
    return true;
}

static uint32_t token_bits(Sequence sequence) {
    uint32_t bits = 0;
    for (size_t i = 0; i < sequence.count; i++) {
        bits |= sequence.items[i];
    }
    return bits;
}

static bool number_tokens(KeyIndex *index, Sequence *sequence, uint32_t *numbers) {
    for (size_t i = 0; i < sequence->count; i++) {
        numbers[i] = key_add(index, sequence->items[i]);
        if (numbers[i] == NOT_FOUND) {
            return false;
        }
    }
    sequence->items = numbers;
    return true;
}

bool align_sequences(Aligner *aligner, Sequence reference, Sequence hypothesis, Edits *edits,
                     Path *path) {
    size_t highest = token_bits(reference) | token_bits(hypothesis);
    if (highest < DIRECT_ALPHABET) {
        return align_symbols(aligner, reference, hypothesis, highest + 1, edits, path);
    }
    KeyIndex index = {0};
    bool done = ARRAY_RESERVE(aligner->numbers, reference.count + hypothesis.count) &&
                number_tokens(&index, &reference, aligner->numbers.items) &&
                number_tokens(&index, &hypothesis, aligner->numbers.items + reference.count) &&
                align_symbols(aligner, reference, hypothesis, index.keys.count, edits, path);
    key_index_free(&index);
    return done;
}
