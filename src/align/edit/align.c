/* Dividing a pair as jiwer does. Equally cheap alignments differ in their edits, so where a pair is
   trimmed and cut is part of the result. */
#include "align/edit/align.h"

#include "align/edit/cut.h"
#include "align/edit/trace.h"
#include "base/dictionary.h"
#include "base/parallel.h"

/* jiwer cuts a piece that is at least this large in all three ways. */
enum { CUT_CELLS = 4194304, CUT_REFERENCE = 65, CUT_HYPOTHESIS = 10 };

enum {
    LEAST_THREADED_TOKENS = 4096, /* fewer take less time than starting a thread */
    DIRECT_ALPHABET = 1 << 21,    /* larger tokens are numbered afresh */
    NO_EDIT = 0xFF
};

/* One thread's memory. */
typedef struct {
    Tracer tracer;
    PieceCutter cutter;
} ThreadMemory;

struct Aligner {
    Kernel *kernel;
    ARRAY(uint32_t) numbers;
    size_t threads;
    ThreadMemory workspaces[];
};

typedef struct {
    Piece piece;
    Kernel *kernel;
    ThreadMemory *workspaces; /* one for each thread */
    size_t threads;
    uint8_t *path; /* NULL, or a place for each token of the piece; those not needed hold NO_EDIT */
    Edits edits;
} PieceTask;

Aligner *aligner_new_threaded(size_t threads) {
    threads = size_min(size_max(threads, 1), MAX_THREADS);
    Aligner *aligner = calloc(1, sizeof *aligner + threads * sizeof(ThreadMemory));
    if (aligner) {
        aligner->kernel = kernel_choose();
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
        tracer_free(&aligner->workspaces[i].tracer);
        cutter_free(&aligner->workspaces[i].cutter);
    }
    free(aligner->numbers.items);
    free(aligner);
}

static size_t piece_tokens(const Piece *piece) {
    return piece->reference.count + piece->hypothesis.count;
}

/* The common prefix, then the common suffix, are hits. */
static ALWAYS_INLINE void trim(PieceTask *task) {
    Sequence reference = task->piece.reference;
    Sequence hypothesis = task->piece.hypothesis;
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
        memset(task->path + piece_tokens(&task->piece) - suffix, EDIT_HIT, suffix);
        task->path += 2 * prefix;
    }
    task->edits.hits += (uint32_t)hits;
    task->piece.reference = (Sequence){reference.items + prefix, reference.count - hits};
    task->piece.hypothesis = (Sequence){hypothesis.items + prefix, hypothesis.count - hits};
}

static bool is_cut(const Piece *piece) {
    size_t distance = size_min(piece->distance, piece_longer_side(piece));
    uint64_t band = size_min(piece->reference.count, 2 * distance + 1);
    return band * piece->hypothesis.count >= CUT_CELLS && piece->reference.count >= CUT_REFERENCE &&
           piece->hypothesis.count >= CUT_HYPOTHESIS;
}

static bool run_halves(PieceTask *task);

static ALWAYS_INLINE bool run_task(PieceTask *task) {
    trim(task);
    const Piece *piece = &task->piece;
    if (!piece->reference.count || !piece->hypothesis.count) {
        task->edits.deletions += (uint32_t)piece->reference.count;
        task->edits.insertions += (uint32_t)piece->hypothesis.count;
        if (task->path) {
            memset(task->path, piece->reference.count ? EDIT_DELETION : EDIT_INSERTION,
                   piece_tokens(piece));
        }
        return true;
    }
    if (is_cut(piece)) {
        return run_halves(task);
    }
    return trace_piece(&task->workspaces->tracer, piece, &task->edits,
                       task->path ? task->path + piece_tokens(piece) : NULL);
}

static bool run_half(void *halves, size_t worker, size_t from, size_t to, Error *error) {
    (void)worker, (void)to;
    return run_task((PieceTask *)halves + from) || fail_memory(error);
}

static bool run_halves(PieceTask *task) {
    Piece pieces[2];
    if (!cut_piece(&task->workspaces->cutter, task->kernel, task->threads, &task->piece, pieces)) {
        return false;
    }
    PieceTask halves[2] = {{pieces[0], task->kernel, task->workspaces, 1, task->path, {0}},
                           {pieces[1], task->kernel, task->workspaces, 1, NULL, {0}}};
    if (task->path) {
        halves[1].path = task->path + piece_tokens(&pieces[0]);
    }
    bool done = false;
    if (task->threads > 1 && task->piece.hypothesis.count >= LEAST_THREADED_TOKENS) {
        halves[0].threads = task->threads / 2;
        halves[1].threads = task->threads - halves[0].threads;
        halves[1].workspaces += halves[0].threads;
        Error unused;
        done = parallel_run((ParallelPlan){.threads = 2, .count = 2, .step = 1}, run_half, halves,
                            &unused);
    } else {
        done = run_task(&halves[0]) && run_task(&halves[1]);
    }
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        task->edits.hits += halves[i].edits.hits;
        task->edits.substitutions += halves[i].edits.substitutions;
        task->edits.deletions += halves[i].edits.deletions;
        task->edits.insertions += halves[i].edits.insertions;
    }
    return done;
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
    PieceTask task = {.piece = {reference, hypothesis, alphabet, UNKNOWN_DISTANCE, 0, NULL},
                      .kernel = aligner->kernel,
                      .workspaces = aligner->workspaces,
                      .threads = aligner->threads};
    size_t places = piece_tokens(&task.piece);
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

static bool number_tokens(Dictionary *dictionary, Sequence *sequence, uint32_t *numbers) {
    for (size_t i = 0; i < sequence->count; i++) {
        Span bytes = {(const char *)&sequence->items[i], sizeof *sequence->items};
        numbers[i] = dictionary_add(dictionary, bytes);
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
    Dictionary dictionary = {0};
    bool done = ARRAY_RESERVE(aligner->numbers, reference.count + hypothesis.count) &&
                number_tokens(&dictionary, &reference, aligner->numbers.items) &&
                number_tokens(&dictionary, &hypothesis, aligner->numbers.items + reference.count) &&
                align_symbols(aligner, reference, hypothesis, dictionary.keys.count, edits, path);
    dictionary_free(&dictionary);
    return done;
}
