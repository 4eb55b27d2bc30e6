/* Summing a scoring's counts into its summary. */
#include "score/figures.h"

#include "sclite/sclite.h"
#include "score/scoring.h"
#include "text/unicode.h"
#include "text/utf8.h"
#include "text/words.h"

#include <unicode/uchar.h>

static const char *const JOIN_NAMES[] = {[JOIN_BY_ID] = "id",
                                         [JOIN_BY_LINE] = "line",
                                         [JOIN_BY_TIME] = "time",
                                         [JOIN_BY_RECORDING] = "recording"};

static double rate_change(Totals before, Totals after) {
    uint64_t size = totals_reference_size(after);
    if (size && size == totals_reference_size(before)) {
        return ((double)totals_errors(after) - (double)totals_errors(before)) / (double)size;
    }
    return totals_rate(after) - totals_rate(before);
}

static RateChange change_between(const StageSummary *earlier, const StageSummary *stage) {
    const Tally *before = &earlier->score.tally;
    const Tally *after = &stage->score.tally;
    return (RateChange){{earlier == stage ? (double)NAN : rate_change(before->words, after->words),
                         earlier == stage ? (double)NAN : rate_change(before->chars, after->chars)},
                        {NO_INTERVAL, NO_INTERVAL}};
}

static void add_measures(const Tally *tally, double *measures) {
    Totals words = tally->words;
    uint64_t errors = totals_errors(words);
    uint64_t written = totals_reference_size(words);
    uint64_t heard = words.hits + words.substitutions + words.insertions;
    double preserved = ratio(words.hits, written) * (heard ? ratio(words.hits, heard) : 0);
    measures[MEASURE_MER] = ratio(errors, errors + words.hits);
    measures[MEASURE_WIL] = 1 - preserved;
    measures[MEASURE_WIP] = preserved;
    measures[MEASURE_SEGMENT_ERROR_RATE] = ratio(tally->segments - tally->exact, tally->segments);
    measures[MEASURE_EXACT_MATCH_RATE] = ratio(words.hits, written);
    measures[MEASURE_LENGTH_RATIO] = ratio(heard, written);
}

static void add_stages(const Scoring *scoring, const System *system, SystemSummary *about) {
    about->stage_count = scoring_headline(scoring) + 1;
    for (size_t i = 0; i < about->stage_count; i++) {
        StageSummary *stage = &about->stages[i];
        stage->score =
            score_of(scoring_profile(scoring)->stage_names[i], system_tally(scoring, system, i),
                     system->shares && i == scoring_headline(scoring));
        add_measures(&stage->score.tally, stage->measures);
        stage->change = change_between(stage - (i > 0), stage);
        stage->total_change = change_between(about->stages, stage);
    }
}

/* False when memory runs out, as are the next four. */
static bool add_groups(const Scoring *scoring, const System *system, const Grouping *grouping,
                       Score *groups) {
    size_t count = grouping->names.keys.count;
    Tally *tallies = array_new(count, sizeof *tallies);
    if (!tallies) {
        return false;
    }
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        tally_add_headline(&tallies[grouping->of_segment[segment]], scoring, system, segment);
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t number = grouping->sorted[i];
        groups[i] = score_of(grouping->names.keys.items[number].data, tallies[number],
                             system->shares != NULL);
    }
    free(tallies);
    return true;
}

static bool add_coverage(Summary *summary, const Scoring *scoring, const System *system,
                         SystemSummary *about) {
    Span *missing = NULL;
    Span *extra = NULL;
    if (!SUMMARY_ALLOCATE(summary, missing, system->missing) ||
        !SUMMARY_ALLOCATE(summary, extra, system->join.extra.count)) {
        return false;
    }
    about->missing.items = missing;
    about->extra = (IdList){system->join.extra.count, extra};
    for (size_t segment = 0; system->missing && segment < scoring->reference.count; segment++) {
        if (!system_text(scoring, system, segment).data) {
            missing[about->missing.count++] = reference_id(&scoring->reference, segment);
            const SegmentCounts *counts = &system->counts[scoring_headline(scoring)][segment];
            about->missing_errors += edits_errors(counts->words);
            about->missing_char_errors += edits_errors(counts->chars);
        }
    }
    for (size_t i = 0; i < system->join.extra.count; i++) {
        extra[i] = segment_id(&system->join.extra.items[i]);
    }
    return true;
}

static Score score_on_control(const Scoring *scoring, const System *system) {
    Tally tally = {0};
    for (size_t segment = 0; scoring->control && segment < scoring->reference.count; segment++) {
        if (system_text(scoring, scoring->control, segment).data) {
            tally_add_headline(&tally, scoring, system, segment);
        }
    }
    return score_of(system->name, tally, system->shares != NULL);
}

static bool add_system(Summary *summary, const Scoring *scoring, const System *system,
                       SystemSummary *about) {
    *about = (SystemSummary){.name = system->name,
                             .joined_by = JOIN_NAMES[system->join.method],
                             .time_join = time_join_name(system->join.time_join),
                             .gaps = system->join.gaps,
                             .excluded = system->join.excluded,
                             .unattributed = system->unattributed,
                             .chars_unattributed = system->chars_unattributed,
                             .cut_segments = system->cut_segments,
                             .counted_merges = system->shares && scoring->merges,
                             .folded_hits = system->folded_hits,
                             .merged_hits = system->merged_hits,
                             .on_control = score_on_control(scoring, system)};
    add_stages(scoring, system, about);
    summarise_flags(scoring, system, about);
    bool ok = summarise_transcript(summary, &system->corpus, system->tags, &system->unmapped,
                                   &about->transcript) &&
              add_coverage(summary, scoring, system, about) &&
              SUMMARY_ALLOCATE(summary, about->groups, summary->column_count);
    for (size_t i = 0; ok && i < summary->column_count; i++) {
        ok = SUMMARY_ALLOCATE(summary, about->groups[i], summary->columns[i].group_count) &&
             add_groups(scoring, system, &scoring->groupings.items[i], about->groups[i]);
    }
    return ok;
}

static bool add_systems(Summary *summary, const Scoring *scoring) {
    summary->system_count = scoring->systems.count;
    summary->column_count = scoring->groupings.count;
    bool ok = SUMMARY_ALLOCATE(summary, summary->systems, summary->system_count) &&
              SUMMARY_ALLOCATE(summary, summary->columns, summary->column_count);
    for (size_t i = 0; ok && i < summary->column_count; i++) {
        const Grouping *grouping = &scoring->groupings.items[i];
        summary->columns[i] = (GroupColumn){grouping->column, grouping->names.keys.count,
                                            scoring->settings.by.count > 0, NULL};
    }
    for (size_t i = 0; ok && i < summary->system_count; i++) {
        ok = add_system(summary, scoring, &scoring->systems.items[i], &summary->systems[i]);
    }
    if (!ok || !scoring->control) {
        return ok;
    }
    summary->has_control = true;
    summary->control = score_on_control(scoring, scoring->control);
    return summary_keep_log(summary, &scoring->control->unmapped, &summary->control_unmapped);
}

static bool keep_signature(Summary *summary, const Scoring *scoring) {
    Buffer line = {0};
    add_signature(scoring, summary->version, &line);
    if (summary->control_fold) {
        buffer_format(&line, "|control:%s", summary->control_fold);
    }
    summary->signature = line.failed ? NULL : arena_copy(&summary->arena, buffer_span(&line));
    buffer_free(&line);
    return summary->signature != NULL;
}

/* Whether the denominator depends on the system: through choices, or through an optional word of a
   hypothesis, which counts as a hit when it is skipped. */
static bool size_varies(const Scoring *scoring, const Summary *summary) {
    ScliteRules rules = scoring->settings.counting.sclite;
    uint64_t words = 0;
    bool varies = false;
    if (!rules.nist && !rules.optional_words) {
        return false;
    }
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        varies |= has_choices(rules, scoring->reference.folded[segment]);
        words += count_words(scoring->reference.folded[segment]);
    }
    for (size_t i = 0; rules.optional_words && i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        for (size_t stage = 0; stage < system->stage_count; stage++) {
            varies |= totals_reference_size(system->stages[stage].score.tally.words) != words;
        }
    }
    return varies;
}

/* The reference's size is what the counts divide by, which the counting options can change. With
   choices it is that of the first system's headline. */
static void complete_reference(const Scoring *scoring, Summary *summary) {
    const Tally *first = &headline_of(&summary->systems[0])->score.tally;
    ReferenceSummary *about = &summary->reference;
    about->words = totals_reference_size(first->words);
    about->chars = totals_reference_size(first->chars);
    about->size_varies = size_varies(scoring, summary);
    about->words_are_phrases = words_are_phrases(&scoring->reference);
    about->has_merges = scoring->merges != NULL;
    about->merges = scoring->merges ? merges_list(scoring->merges) : (MergeList){0};
}

bool summarise(const Scoring *scoring, const char *version, Summary *summary, Error *error) {
    summary->version = version;
    summary->with_text = true;
    summary->counting = scoring->settings.counting;
    if (!summarise_reference(summary, scoring->scorer->profile, &scoring->reference, false) ||
        !add_systems(summary, scoring)) {
        return fail_memory(error);
    }
    complete_reference(scoring, summary);
    return statistics_add(scoring, summary, error) && summary_add_others(scoring, summary, error) &&
           summary_add_denominator(scoring, summary, error) &&
           summary_add_own_script(scoring, summary, error) &&
           (keep_signature(summary, scoring) || fail_memory(error)) &&
           (!scoring->settings.no_text || summary_remove_text(summary) || fail_memory(error));
}

/* Lists the character if the fold changes it. Counts it among the `capitals` if it is one. */
static bool fold_character(Converter *converter, uint32_t codepoint, size_t *capitals,
                           Summary *summary, Error *error) {
    uint32_t small = (uint32_t)u_tolower((UChar32)codepoint);
    ConvertedReference own;
    ConvertedReference lowered;
    Label texts[] = {character_text(codepoint), character_text(small)};
    if (!convert_reference(converter, span_of(texts[0].text), false, &own, error) ||
        !(arena_keep(&summary->arena, &own.folded) || fail_memory(error)) ||
        !convert_reference(converter, span_of(texts[1].text), false, &lowered, error)) {
        return false;
    }
    FoldSummary *fold = &summary->fold;
    if (small != codepoint && !own.lost.count) {
        fold->ignores_case =
            (!(*capitals)++ || fold->ignores_case) && span_equal(own.folded, lowered.folded);
    }
    if (!own.lost.count && !span_is(own.folded, texts[0].text)) {
        fold->changed[fold->count++] = (FoldedCharacter){codepoint, own.folded, small != codepoint};
    }
    return true;
}

bool summary_add_fold(const Scoring *scoring, Summary *summary, Error *error) {
    if (!scoring_profile(scoring)->folds) {
        return true;
    }
    Workspace *workspace = scorer_workspace(scoring->scorer, 0, error);
    bool *seen = array_new(UCHAR_MAX_VALUE + 1, sizeof *seen);
    size_t count = 0;
    size_t capitals = 0;
    for (size_t segment = 0; seen && segment < scoring->reference.count; segment++) {
        Span text = reference_source(&scoring->reference, segment);
        for (size_t at = 0; at < text.size;) {
            uint32_t codepoint = utf8_next(text, &at);
            if (!seen[codepoint]) {
                seen[codepoint] = seen[u_tolower((UChar32)codepoint)] = true;
                count += 2;
            }
        }
    }
    bool ok = workspace && ((seen && SUMMARY_ALLOCATE(summary, summary->fold.changed, count)) ||
                            fail_memory(error));
    for (uint32_t codepoint = 0; ok && codepoint <= UCHAR_MAX_VALUE; codepoint++) {
        ok = !seen[codepoint] || is_white_space(codepoint) ||
             fold_character(workspace->converter, codepoint, &capitals, summary, error);
    }
    free(seen);
    return ok;
}
