/* Making and freeing a scoring, and looking at its segments. */
#include "score/scoring.h"

bool scoring_allocate(Scoring *scoring, size_t systems, size_t others, bool control, Error *error) {
    System *all = array_new(systems + control + others, sizeof *all);
    if (!all) {
        return fail_memory(error);
    }
    scoring->systems = (SystemList){all, systems};
    scoring->control = control ? all + systems : NULL;
    scoring->others = (SystemList){all + systems + control, others};
    return true;
}

static void system_free(System *system) {
    free(system->name);
    corpus_free(&system->corpus);
    join_free(&system->join);
    for (size_t stage = 0; stage < MAX_STAGES; stage++) {
        free(system->counts[stage]);
    }
    free(system->unmapped_counts);
    free(system->flags);
    unmapped_free(&system->unmapped);
    free(system->word_paths);
    free(system->shares);
    free(system->char_shares);
    arena_free(&system->arena);
}

static void grouping_free(Grouping *grouping) {
    dictionary_free(&grouping->names);
    free(grouping->of_segment);
    free(grouping->sorted);
}

void scoring_free(Scoring *scoring) {
    for (size_t i = 0; i < scoring_scored_count(scoring) + scoring->others.count; i++) {
        system_free(&scoring->systems.items[i]);
    }
    for (size_t i = 0; i < scoring->groupings.count; i++) {
        grouping_free(&scoring->groupings.items[i]);
    }
    if (scoring->unit) {
        grouping_free(scoring->unit);
    }
    free(scoring->systems.items);
    free(scoring->groupings.items);
    free(scoring->reference_name);
    free(scoring->unit);
    merges_free(scoring->merges);
    reference_free(&scoring->reference);
    *scoring = (Scoring){0};
}

Workspace *scoring_score(const Scoring *scoring, size_t worker, const System *system,
                         size_t segment, unsigned parts, Error *error) {
    const Reference *reference = &scoring->reference;
    SegmentPair pair = {reference_source(reference, segment),
                        reference->folded[segment],
                        (reference->matching ? reference->matching : reference->folded)[segment],
                        system_text(scoring, system, segment),
                        hypothesis_conventions(reference),
                        reference->unmapped.total > 0};
    /* Every pass asks alike, so that the profile converts each word once. */
    parts |= settings_attribute(&scoring->settings) ? WITH_SPELLING : 0;
    Workspace *workspace = scorer_workspace(scoring->scorer, worker, error);
    return workspace && (workspace_score(workspace, pair, parts, error) ||
                         fail_in_segment(scoring, system, segment, error))
               ? workspace
               : NULL;
}

const SegmentResult *scoring_result(const Scoring *scoring, size_t worker, const System *system,
                                    size_t segment, unsigned parts, Error *error) {
    Workspace *workspace = scoring_score(scoring, worker, system, segment, parts, error);
    if (!workspace) {
        return NULL;
    }
    SegmentResult *result = &workspace->result;
    for (size_t stage = 0; stage <= scoring_headline(scoring); stage++) {
        result->counts[stage] = system->counts[stage][segment];
    }
    result->flag = system->flags[segment];
    result->attributed = system->shares != NULL;
    result->shares = system->shares ? system->shares[segment] : (Shares){0};
    result->chars_attributed = system->char_shares != NULL;
    result->char_shares = system->char_shares ? system->char_shares[segment] : (Shares){0};
    return workspace_explain(workspace, parts, error) ? result : NULL;
}

Tally system_tally(const Scoring *scoring, const System *system, size_t stage) {
    bool is_headline = stage == scoring_headline(scoring);
    Tally tally = {0};
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        if (is_headline) {
            tally_add_headline(&tally, scoring, system, segment);
        } else {
            tally_add(&tally, &system->counts[stage][segment]);
        }
    }
    return tally;
}

uint64_t segment_word_errors(const Scoring *scoring, size_t segment) {
    size_t headline = scoring_headline(scoring);
    uint64_t errors = 0;
    for (size_t i = 0; i < scoring->systems.count; i++) {
        errors += edits_errors(scoring->systems.items[i].counts[headline][segment].words);
    }
    return errors;
}

bool fail_in_segment(const Scoring *scoring, const System *system, size_t segment, Error *error) {
    if (error->status != STATUS_BAD_INPUT || error->file[0]) {
        return false;
    }
    const Corpus *corpus = &scoring->reference.corpus;
    const Segment *place = &corpus->segments.items[reference_row(&scoring->reference, segment)];
    return fail_input(error, corpus->files.items[place->file], place->line,
                      "segment '%.*s' against %s: %s", SPAN_ARGS(segment_id(place)), system->name,
                      error->message);
}
