/* Aligning a recording as a whole, and comparing that with its times. */
#include "align/assign/lookahead.h"

#include "align/edit/align.h"

/* Of the hits between unrelated texts, under this share are next to another. */
#define CHANCE_IN_RUNS 0.4
enum { LEAST_TELLING_HITS = 8 };

static void follow_path(Guide *guide, const AssignProblem *problem, const Path *path,
                        const uint32_t *positions) {
    for (size_t step = 0, at = 0, heard = 0; step < path->count; step++) {
        Edit edit = path->items[step];
        if (edit != EDIT_DELETION) {
            guide->is_best &= edit == EDIT_INSERTION ||
                              gain_of_pair(problem, problem->reference.merged.items[positions[at]],
                                           problem->hypothesis.merged.items[heard]) > 0;
            guide->positions[heard] = positions[at];
            guide->hits[heard++] = edit == EDIT_HIT;
        }
        at += edit != EDIT_INSERTION;
    }
}

bool guide_find(Guide *guide, const AssignProblem *problem, Arena *arena) {
    const Streams *reference = &problem->reference;
    const Streams *hypothesis = &problem->hypothesis;
    size_t tokens = reference->merged.count;
    size_t heard = hypothesis->merged.count;
    /* The positions of the reference's words, and then of its end. */
    uint32_t *positions = arena_allocate(arena, (tokens + 1) * sizeof *positions);
    uint32_t *symbols = arena_allocate(arena, (tokens + heard) * sizeof *symbols);
    guide->positions = arena_allocate(arena, heard * sizeof *guide->positions);
    guide->hits = arena_allocate(arena, heard * sizeof *guide->hits);
    if (!positions || !symbols || !guide->positions || !guide->hits) {
        return false;
    }
    size_t written = 0;
    bool by_hash = false;
    guide->is_best = reference->count <= 1 && hypothesis->count <= 1 && !problem->sclite_costs;
    for (uint32_t i = 0; i < tokens; i++) {
        StreamTokenKind kind = reference->merged.items[i]->kind;
        positions[written] = i;
        written += kind <= TOKEN_HASHED;
        by_hash |= kind == TOKEN_HASHED;
        guide->is_best &= kind != TOKEN_HASHED && kind != TOKEN_WILDCARD;
    }
    positions[written] = (uint32_t)tokens;
    for (size_t i = 0; i < written + heard; i++) {
        const StreamToken *token = i < written ? reference->merged.items[positions[i]]
                                               : hypothesis->merged.items[i - written];
        symbols[i] = by_hash ? (uint8_t)token->hash : token->symbol;
    }
    Aligner *aligner = aligner_new();
    Path path = {0};
    Edits edits;
    bool ok = aligner && align_sequences(aligner, (Sequence){symbols, written},
                                         (Sequence){symbols + written, heard}, &edits, &path);
    if (ok) {
        follow_path(guide, problem, &path, positions);
    }
    free(path.items);
    aligner_free(aligner);
    return ok;
}

static bool is_timely(const StreamToken *written, const StreamToken *heard) {
    return time_within(written->span, heard->span, COLLAR_SECONDS);
}

static bool continues_run(const Guide *guide, size_t i) {
    return guide->hits[i - 1] && guide->hits[i] &&
           guide->positions[i] == guide->positions[i - 1] + 1;
}

/* Any two texts have hits, but by chance they are few and seldom come in runs. So the guide's hits
   outside the collar count if well over CHANCE_IN_RUNS of them are next to another hit, or if the
   guide has a sixteenth of the reference's words more hits than the pairs have. */
bool count_mistimed(const Guide *guide, const AssignProblem *problem, const TokenPair *pairs,
                    Arena *arena, size_t *mistimed) {
    size_t heard = problem->hypothesis.merged.count;
    size_t written = problem->reference.merged.count;
    /* Which tokens have a timely hit: those of the hypothesis, and then of the reference. */
    bool *found = arena_allocate(arena, (heard + written) * sizeof *found);
    size_t timely = 0;
    size_t hits = 0;
    size_t far = 0;
    size_t in_runs = 0;
    if (!found) {
        return false;
    }
    for (const TokenPair *pair = pairs; pair < pairs + heard; pair++) {
        if (pair->written && is_same_word(pair->written, pair->heard) &&
            is_timely(pair->written, pair->heard)) {
            found[pair->heard->position] = found[heard + pair->written->position] = true;
            timely++;
        }
    }
    for (size_t i = 0; i < heard; i++) {
        uint32_t at = guide->positions[i];
        bool lost =
            guide->hits[i] && !found[i] && !found[heard + at] &&
            !is_timely(problem->reference.merged.items[at], problem->hypothesis.merged.items[i]);
        in_runs += lost && ((i && continues_run(guide, i)) ||
                            (i + 1 < heard && continues_run(guide, i + 1)));
        far += lost;
        hits += guide->hits[i];
    }
    bool many = heard <= 2 * written && hits >= timely + size_max(LEAST_TELLING_HITS, written / 16);
    *mistimed =
        many || (double)in_runs >= CHANCE_IN_RUNS * (double)far + sqrt((double)far) ? far : 0;
    return true;
}
