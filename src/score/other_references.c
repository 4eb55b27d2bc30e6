/* Scoring again against other references: those of other transcribers, and the reference folded
   only as far as each stage, which is the practice that a fixed reference replaces. */
#include "score/checks.h"

#include "profile/profile.h"
#include "score/figures.h"
#include "text/utf8.h"

enum { STEP = 128 };

/* A pass over all the segments, on every thread, that adds counts to some tallies. */
typedef struct TallyPass {
    const Scoring *scoring;
    bool (*add_segment)(const struct TallyPass *pass, size_t worker, size_t segment, Tally *tallies,
                        Error *error);
    size_t tally_count;
    Tally *tallies;       /* to free; each thread's in turn, and in the end their sums first */
    const System *system; /* that add_stages counts */
    Span *const *folded;  /* the transcribers' texts, that add_transcribers counts */
} TallyPass;

static bool add_segments(void *context, size_t worker, size_t from, size_t to, Error *error) {
    const TallyPass *pass = context;
    bool ok = true;
    for (size_t segment = from; ok && segment < to; segment++) {
        ok = pass->add_segment(pass, worker, segment,
                               &pass->tallies[worker * (pass->tally_count + 1)], error);
    }
    return ok;
}

static bool run_pass(TallyPass *pass, const char *label, Error *error) {
    size_t threads = (size_t)pass->scoring->settings.threads;
    size_t count = pass->scoring->reference.count;
    ParallelPlan plan = {threads, count, size_min(STEP, count / STEP), pass->scoring->listener,
                         label};
    /* A spare tally keeps the threads off each other's cache lines. */
    size_t stride = pass->tally_count + 1;
    pass->tallies = array_new(threads * stride, sizeof(Tally));
    bool ok =
        (pass->tallies || fail_memory(error)) && parallel_run(plan, add_segments, pass, error);
    for (size_t i = stride; ok && i < threads * stride; i++) {
        tally_merge(&pass->tallies[i % stride], &pass->tallies[i]);
    }
    return ok;
}

static bool add_pair(Workspace *workspace, TextPair pair, Path *path, Tally *tally, Error *error) {
    SegmentCounts counts = {0};
    bool ok = measure_pair(workspace->measurer, pair, &counts, path, error);
    tally_add(tally, &counts);
    return ok;
}

/* Tally 0 has both sides as written, and tally 1 + s both after stage s. */
static bool add_stages(const TallyPass *pass, size_t worker, size_t segment, Tally *tallies,
                       Error *error) {
    const Scoring *scoring = pass->scoring;
    Workspace *workspace = scoring_score(scoring, worker, pass->system, segment, 0, error);
    Span source = reference_source(&scoring->reference, segment);
    Buffer reference = {0};
    Buffer as_written = {0};
    bool ok = workspace && convert_reference_partly(workspace->profile, workspace->result.untagged,
                                                    0, &as_written, error);
    for (size_t row = 0; ok && row < pass->tally_count; row++) {
        Span heard = row ? workspace->result.converted.stages[row - 1] : buffer_span(&as_written);
        ok = convert_reference_partly(workspace->profile, source, row, &reference, error) &&
             add_pair(workspace, (TextPair){buffer_span(&reference), heard}, NULL, &tallies[row],
                      error);
    }
    buffer_free(&reference);
    buffer_free(&as_written);
    return ok || fail_in_segment(scoring, pass->system, segment, error);
}

/* The last row is the headline. With E errors and N words, and E0 and N0 in the first row, the
   change E/N - E0/N0 is the agreement (E - E0)/N0 plus the size E/N - E/N0. */
static void add_denominator(const Tally *rows, const ProfileInfo *info, SystemSummary *system) {
    Totals first = rows[0].words;
    system->denominator_count = info->stage_count + 1;
    for (size_t row = 0; row < system->denominator_count; row++) {
        Tally tally = row < info->stage_count ? rows[row] : headline_of(system)->score.tally;
        tally = (Tally){.words = tally.words,
                        .chars = tally.chars,
                        .segments = tally.segments,
                        .exact = tally.exact};
        double rate = totals_rate(tally.words);
        double at_first_size = ratio(totals_errors(tally.words), totals_reference_size(first));
        system->denominator[row] = (DenominatorRow){
            score_of(row ? info->stage_names[row - 1] : "as written", tally, false),
            rate - totals_rate(first), at_first_size - totals_rate(first), rate - at_first_size};
    }
}

static bool shares_script(const Scoring *scoring, const System *system) {
    ScriptTally written = {{0}};
    ScriptTally heard = {{0}};
    size_t count = scoring->reference.count;
    for (size_t segment = 0; segment < count; segment += count / SAMPLE_SEGMENTS + 1) {
        script_tally_add(
            &written, utf8_head(reference_source(&scoring->reference, segment), SAMPLE_CHARACTERS));
        script_tally_add(&heard,
                         utf8_head(system_text(scoring, system, segment), SAMPLE_CHARACTERS));
    }
    return span_equal(span_of(script_tally_main(&written)), span_of(script_tally_main(&heard)));
}

bool summary_add_denominator(const Scoring *scoring, Summary *summary, Error *error) {
    const ProfileInfo *info = scoring_profile(scoring);
    bool asked = scoring->settings.denominator;
    bool ok = true;
    for (size_t i = 0; ok && i < summary->system_count; i++) {
        SystemSummary *about = &summary->systems[i];
        TallyPass pass = {scoring, add_stages, asked ? info->stage_count : 1,
                          .system = &scoring->systems.items[i]};
        about->has_as_written =
            info->folds && info->stage_count > 1 && shares_script(scoring, pass.system);
        ok = !(asked || about->has_as_written) || run_pass(&pass, NULL, error);
        about->as_written =
            score_of("as written", pass.tallies ? pass.tallies[0] : (Tally){0}, false);
        if (ok && asked && pass.tallies) {
            add_denominator(pass.tallies, info, about);
        }
        free(pass.tallies);
    }
    return ok;
}

/* With choices or optional words, alignments do not share the hypothesis's words place for place,
   so there is no MR-WER. */
static bool has_word_markup(Counting counting) {
    return counting.sclite.nist || counting.sclite.optional_words;
}

/* For a word of the hypothesis, or its end: the best edit that any reference gives it, and the
   fewest deletions that any has before it. */
typedef struct {
    uint8_t edit;
    uint32_t deletions;
} BestEdit;

static void keep_best(BestEdit *best, size_t places, const Path *path, bool first) {
    uint32_t deletions = 0;
    for (size_t i = 0, word = 0; i <= path->count && word < places; i++) {
        uint8_t edit = i < path->count ? path->items[i] : EDIT_HIT;
        if (edit == EDIT_DELETION) {
            deletions++;
            continue;
        }
        best[word].edit = first || edit < best[word].edit ? edit : best[word].edit;
        best[word].deletions =
            first || deletions < best[word].deletions ? deletions : best[word].deletions;
        deletions = 0;
        word++;
    }
}

/* `row` has a tally for each transcriber, of whom the reference is the first, and then one for
 * MR-WER. */
static bool add_system(const TallyPass *pass, Workspace *workspace, size_t segment, Tally *row,
                       Error *error) {
    const Scoring *scoring = pass->scoring;
    size_t count = scoring->others.count + 1;
    Span heard = workspace->result.converted.stages[scoring_headline(scoring)];
    Path *path = &workspace->result.path;
    size_t places = has_word_markup(scoring->settings.counting) ? 0 : count_words(heard) + 1;
    BestEdit *best = array_new(places, sizeof *best);
    bool ok = best || fail_memory(error);
    for (size_t i = 0; ok && i < count; i++) {
        TextPair pair = {pass->folded[i][segment], heard};
        if ((i == 0 || pair.reference.data) &&
            (ok = add_pair(workspace, pair, path, &row[i], error))) {
            keep_best(best, places, path, i == 0);
        }
    }
    for (size_t word = 0; ok && word < places; word++) {
        uint8_t edit = best[word].edit;
        totals_add(&row[count].words,
                   (Totals){edit == EDIT_HIT && word + 1 < places, edit == EDIT_SUBSTITUTION,
                            best[word].deletions, edit == EDIT_INSERTION});
    }
    free(best);
    return ok;
}

/* The tallies are a row for each system, and then one for each pair of transcribers. */
static bool add_transcribers(const TallyPass *pass, size_t worker, size_t segment, Tally *tallies,
                             Error *error) {
    const Scoring *scoring = pass->scoring;
    size_t count = scoring->others.count + 1;
    Tally *tally = &tallies[scoring->systems.count * (count + 1)];
    Workspace *workspace = scorer_workspace(scoring->scorer, worker, error);
    for (size_t a = 0; workspace && a < count; a++) {
        for (size_t b = a + 1; b < count; b++, tally++) {
            TextPair pair = {pass->folded[a][segment], pass->folded[b][segment]};
            if ((a == 0 || pair.reference.data) && pair.hypothesis.data &&
                !add_pair(workspace, pair, NULL, tally, error)) {
                return fail_in_segment(scoring, &scoring->others.items[b - 1], segment, error);
            }
        }
    }
    for (size_t i = 0; workspace && i < scoring->systems.count; i++) {
        const System *system = &scoring->systems.items[i];
        if (!scoring_score(scoring, worker, system, segment, 0, error) ||
            !add_system(pass, workspace, segment, &tallies[i * (count + 1)], error)) {
            return fail_in_segment(scoring, system, segment, error);
        }
    }
    return workspace != NULL;
}

/* Fills the zeroed `folded`, whose data stays NULL where the transcriber has no text. */
static bool fold_other(const Scoring *scoring, const System *other, Span *folded, Arena *arena,
                       UnmappedLog *log, Error *error) {
    const Reference *reference = &scoring->reference;
    Workspace *workspace = scorer_workspace(scoring->scorer, 0, error);
    Buffer spoken = {0};
    bool ok = workspace != NULL;
    for (size_t segment = 0; ok && segment < reference->count; segment++) {
        Span text = system_text(scoring, other, segment);
        Removed removed;
        ConvertedReference result;
        ok = remove_markup(reference->conventions, &text, &spoken, &removed, error);
        if (ok && text.data && !removed.unintelligible &&
            (ok = convert_reference(workspace->converter, text, false, &result, error))) {
            folded[segment] = result.folded;
            ok = (arena_keep(arena, &folded[segment]) &&
                  unmapped_add(log, result.lost, segment, reference_id(reference, segment))) ||
                 fail_memory(error);
        }
    }
    buffer_free(&spoken);
    unmapped_sort(log);
    return ok;
}

/* Fills the summary's transcribers, and points `folded` at the texts of each. */
static bool fold_transcribers(const Scoring *scoring, Summary *summary, Span **folded, Arena *arena,
                              Error *error) {
    const Reference *reference = &scoring->reference;
    bool ok = true;
    for (size_t i = 0; ok && i <= scoring->others.count; i++) {
        const System *other = i ? &scoring->others.items[i - 1] : NULL;
        TranscriberSummary *about = &summary->transcribers[summary->transcriber_count++];
        UnmappedLog log = {0};
        about->name = other ? other->name : scoring->reference_name;
        folded[i] =
            other ? arena_allocate(arena, reference->count * sizeof(Span)) : reference->folded;
        ok = (folded[i] || fail_memory(error)) &&
             (!other || fold_other(scoring, other, folded[i], arena, &log, error)) &&
             reference_hash(reference, folded[i], &about->hash, error) &&
             (summary_keep_log(summary, other ? &log : &reference->unmapped, &about->unmapped) ||
              fail_memory(error));
        unmapped_free(&log);
    }
    return ok;
}

/* Takes the tallies in the order of add_transcribers. False when memory runs out. */
static bool add_scores(const Scoring *scoring, const Tally *tally, Summary *summary) {
    const TranscriberSummary *transcribers = summary->transcribers;
    size_t count = summary->transcriber_count;
    for (size_t index = 0; index < summary->system_count; index++) {
        SystemSummary *system = &summary->systems[index];
        if (!SUMMARY_ALLOCATE(summary, system->by_transcriber, count)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            system->by_transcriber[i] = score_of(transcribers[i].name, *tally++, false);
        }
        system->has_mr_wer = !has_word_markup(scoring->settings.counting);
        system->mr_wer = score_of("any (MR-WER)", *tally++, false);
    }
    for (size_t a = 0; a < count; a++) {
        for (size_t b = a + 1; b < count; b++) {
            summary->disagreements[summary->disagreement_count++] = (Disagreement){
                transcribers[a].name, score_of(transcribers[b].name, *tally++, false)};
        }
    }
    return true;
}

bool summary_add_others(const Scoring *scoring, Summary *summary, Error *error) {
    if (!scoring->others.count) {
        return true;
    }
    size_t count = scoring->others.count + 1;
    size_t pairs = count * (count - 1) / 2;
    Arena arena = {0};
    Span **folded = arena_allocate(&arena, count * sizeof(Span *));
    TallyPass pass = {scoring, add_transcribers, summary->system_count * (count + 1) + pairs,
                      .folded = folded};
    bool ok = ((folded && SUMMARY_ALLOCATE(summary, summary->transcribers, count) &&
                SUMMARY_ALLOCATE(summary, summary->disagreements, pairs)) ||
               fail_memory(error)) &&
              fold_transcribers(scoring, summary, folded, &arena, error) &&
              run_pass(&pass, "Scoring other references", error) &&
              (add_scores(scoring, pass.tallies, summary) || fail_memory(error));
    free(pass.tallies);
    arena_free(&arena);
    return ok;
}
