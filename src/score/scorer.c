/* From a pair of texts to its result: converting, measuring and attributing. */
#include "score/scorer.h"

bool scorer_start(Scorer *scorer, Counting counting, size_t threads, Error *error) {
    *scorer = (Scorer){.counting = counting,
                       .threads = threads,
                       .workspaces = per_thread_new(threads + 1, sizeof(Workspace))};
    return scorer->workspaces || fail_memory(error);
}

static void workspace_close(Workspace *workspace) {
    converter_free(workspace->converter);
    measurer_free(workspace->measurer);
    measurer_free(workspace->char_measurer);
    attributor_free(&workspace->attributor);
    numbers_free(&workspace->numbers);
    free(workspace->number_words.items);
    free(workspace->char_path.items);
    buffer_free(&workspace->untagged);
    free(workspace->result.path.items);
    free(workspace->result.words.items);
    free(workspace->result.chars.items);
    free(workspace->result.causes.items);
    free(workspace->result.explanation.items);
    *workspace = (Workspace){0};
}

void scorer_reset(Scorer *scorer) {
    for (size_t i = 0; scorer->workspaces && i <= scorer->threads; i++) {
        workspace_close(&scorer->workspaces[i]);
    }
}

void scorer_free(Scorer *scorer) {
    scorer_reset(scorer);
    free(scorer->workspaces);
    profile_free(scorer->profile);
    *scorer = (Scorer){0};
}

Workspace *scorer_workspace(Scorer *scorer, size_t worker, Error *error) {
    Workspace *workspace = &scorer->workspaces[size_min(worker, scorer->threads)];
    if (workspace->profile) {
        return workspace;
    }
    workspace->profile = scorer->profile;
    workspace->info = profile_info(scorer->profile);
    workspace->counting = scorer->counting;
    workspace->counting.characters_are_words = workspace->info->characters_are_words;
    workspace->measurer =
        measurer_new(workspace->counting, worker == ALL_THREADS ? scorer->threads : 1);
    workspace->char_measurer = measurer_new(workspace->counting, 1);
    if (!((workspace->measurer && workspace->char_measurer) || fail_memory(error)) ||
        !(workspace->converter = converter_new(scorer->profile, error))) {
        workspace_close(workspace);
        return NULL;
    }
    return workspace;
}

static TextPair headline_pair(const Workspace *workspace) {
    const SegmentResult *result = &workspace->result;
    return (TextPair){result->pair.folded,
                      result->converted.stages[workspace->info->stage_count - 1]};
}

static bool check_markup(const Workspace *workspace, Error *error) {
    const SegmentResult *result = &workspace->result;
    ScliteRules rules = workspace->counting.sclite;
    bool intact = markup_survives(rules, result->pair.source, result->pair.folded);
    for (size_t stage = 0; intact && stage < workspace->info->stage_count; stage++) {
        intact = markup_survives(rules, result->untagged, result->converted.stages[stage]);
    }
    return intact ||
           fail_input(
               error, NULL, 0,
               "the profile %s removes markup that the NIST options read (braces, @, ; or the "
               "marks of optional words and fragments); use a profile that keeps it, such as plain",
               workspace->info->id);
}

static bool asks_for(unsigned parts, unsigned part) {
    return (parts & part) == part;
}

static bool count_stages(Workspace *workspace, unsigned parts, Error *error) {
    SegmentResult *result = &workspace->result;
    const Span *stages = result->converted.stages;
    size_t count = workspace->info->stage_count;
    MeasuredPaths paths = {asks_for(parts, WITH_PATH) ? &result->path : NULL,
                           asks_for(parts, WITH_CHAR_SHARES) ? &workspace->char_path : NULL};
    if (follows_sclite_rules(workspace->counting.sclite) && !check_markup(workspace, error)) {
        return false;
    }
    for (size_t stage = count; stage-- > 0; paths = (MeasuredPaths){0}) {
        TextPair texts = {result->pair.folded, stages[stage]};
        if (stage + 1 < count && span_equal(stages[stage], stages[stage + 1])) {
            result->counts[stage] = result->counts[stage + 1];
        } else if (!measure_paths(workspace->measurer, texts, &result->counts[stage], paths,
                                  error)) {
            return false;
        }
    }
    return true;
}

/* `input` gave the shares of the words, and `forgiven` says whether any is not the recogniser's. */
static bool find_char_shares(Workspace *workspace, AttributionInput input, bool forgiven,
                             Error *error) {
    Attributor *attributor = &workspace->attributor;
    Shares *shares = &workspace->result.char_shares;
    CharCounting counting = {!workspace->counting.without_spaces,
                             workspace->counting.characters_are_words};
    AttributionInput of_chars = input;
    of_chars.path = &workspace->char_path;
    if (!attribute_characters(attributor, &of_chars, counting, shares)) {
        return fail_memory(error);
    }
    if (!input.numbers || !forgiven) {
        return true;
    }
    /* Again, with the numbers that match written as the hypothesis has them. */
    TextPair texts = headline_pair(workspace);
    if (!measure_word_alignment(workspace->measurer, texts, &workspace->number_words, error) ||
        !(substitute_numbers(attributor, &workspace->number_words, &input) || fail_memory(error))) {
        return false;
    }
    Shares substituted;
    texts.reference = input.folded;
    input.path = &workspace->char_path;
    if (!measure_paths(workspace->measurer, texts, &(SegmentCounts){0},
                       (MeasuredPaths){NULL, &workspace->char_path}, error) ||
        !(attribute_characters(attributor, &input, counting, &substituted) || fail_memory(error))) {
        return false;
    }
    forgive_numbers(shares, substituted);
    return true;
}

static bool find_shares(Workspace *workspace, bool with_chars, Error *error) {
    SegmentResult *result = &workspace->result;
    const ProfileInfo *info = workspace->info;
    const SegmentCounts *counts = &result->counts[info->stage_count - 1];
    uint32_t errors = edits_errors(counts->words);
    result->attributed = true;
    result->chars_attributed = with_chars;
    result->shares = (Shares){.errors[CAUSE_RECOGNITION] = errors};
    result->char_shares = (Shares){.errors[CAUSE_RECOGNITION] = edits_errors(counts->chars)};
    if (!errors || !result->untagged.size) {
        return true;
    }
    /* Where spacing is the only other cause, a quick test rules it out for most segments. */
    TextPair texts = headline_pair(workspace);
    bool for_words = info->has_readings || result->pair.lossy || result->converted.lost.count ||
                     spacing_may_explain_words(texts.reference, texts.hypothesis, errors);
    bool for_chars =
        with_chars &&
        (for_words || info->characters_are_words ||
         (!workspace->counting.without_spaces &&
          spacing_may_explain_chars(texts.reference, texts.hypothesis, &workspace->char_path)));
    if (!for_words && !for_chars) {
        return true;
    }
    AttributionInput input;
    return workspace_attribution_input(workspace, true, &input, error) &&
           (!for_words || attribute(&workspace->attributor, &input, &result->shares, NULL) ||
            fail_memory(error)) &&
           (!for_chars ||
            find_char_shares(workspace, input, result->shares.errors[CAUSE_RECOGNITION] != errors,
                             error));
}

bool workspace_score(Workspace *workspace, SegmentPair pair, unsigned parts, Error *error) {
    SegmentResult *result = &workspace->result;
    result->pair = pair;
    result->untagged = pair.hypothesis.data ? pair.hypothesis : span_of("");
    Removed removed;
    result->attributed = result->chars_attributed = false;
    result->words.count = result->chars.count = result->causes.count = result->explanation.count =
        0;
    if (!remove_markup(pair.conventions, &result->untagged, &workspace->untagged, &removed,
                       error) ||
        !convert_hypothesis(workspace->converter, result->untagged, asks_for(parts, WITH_SPELLING),
                            &result->converted, error)) {
        return false;
    }
    result->tags = removed.tags;
    TextPair texts = headline_pair(workspace);
    return (!asks_for(parts, WITH_COUNTS) || count_stages(workspace, parts, error)) &&
           (!asks_for(parts, WITH_SHARES) ||
            find_shares(workspace, asks_for(parts, WITH_CHAR_SHARES), error)) &&
           (!asks_for(parts, WITH_WORDS) ||
            measure_word_alignment(workspace->measurer, texts, &result->words, error)) &&
           (!asks_for(parts, WITH_CHARS) ||
            measure_char_alignment(workspace->char_measurer, texts, false, &result->chars, error));
}

/* Gives the result the path of its words, and calls every error that it attributes recognition. */
static bool label_plainly(SegmentResult *result, uint32_t *errors) {
    size_t count = result->words.count;
    if (!ARRAY_RESERVE(result->causes, count) || !ARRAY_RESERVE(result->path, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        bool wrong = result->words.items[i].edit != EDIT_HIT;
        result->path.items[i] = (uint8_t)result->words.items[i].edit;
        result->causes.items[i] = result->attributed && wrong ? CAUSE_RECOGNITION : CAUSE_NONE;
        *errors += wrong;
    }
    result->path.count = result->causes.count = count;
    return true;
}

bool workspace_explain(Workspace *workspace, unsigned parts, Error *error) {
    SegmentResult *result = &workspace->result;
    bool labels = asks_for(parts, WITH_CAUSES);
    bool explains = asks_for(parts, WITH_EXPLANATION);
    uint32_t errors = 0;
    if (!labels && !explains) {
        return true;
    }
    if (!label_plainly(result, &errors)) {
        return fail_memory(error);
    }
    if (!result->attributed || result->shares.errors[CAUSE_RECOGNITION] == errors) {
        Cause cause = result->attributed ? CAUSE_RECOGNITION : CAUSE_NONE;
        return !explains || explain_plainly(&result->words, cause, &result->explanation) ||
               fail_memory(error);
    }
    Attributor *attributor = &workspace->attributor;
    AttributionInput input;
    return workspace_attribution_input(workspace, true, &input, error) &&
           (((!labels || attribute(attributor, &input, &(Shares){0}, result->causes.items)) &&
             (!explains || explain(attributor, &input, &result->words, &result->explanation))) ||
            fail_memory(error));
}

bool workspace_attribution_input(Workspace *workspace, bool with_readings, AttributionInput *input,
                                 Error *error) {
    const SegmentResult *result = &workspace->result;
    const ProfileInfo *info = workspace->info;
    bool with_numbers = with_readings && (info->says_numbers || info->numbers_as_written);
    with_readings = with_readings && info->has_readings;
    *input = (AttributionInput){.folded = result->pair.folded,
                                .matching = result->pair.matching,
                                .readings = with_readings ? &workspace->readings : NULL,
                                .path = &result->path,
                                .weighing = info->weighing};
    if (with_numbers) {
        workspace->numbers.source = result->pair.source;
        if (!numbers_read(&workspace->numbers, workspace->profile, input->matching,
                          result->untagged, error)) {
            return false;
        }
        input->numbers = numbers_found(&workspace->numbers) ? &workspace->numbers : NULL;
    }
    return (!result->pair.lossy || converter_lost_symbols(workspace->converter, result->pair.source,
                                                          input->folded, &input->lost, error)) &&
           converter_headline_symbols(workspace->converter, result->untagged, &input->headline,
                                      error) &&
           (!with_readings || converter_reading_symbols(workspace->converter, result->untagged,
                                                        &workspace->readings, error));
}
