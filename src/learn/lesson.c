/* The course of learning: preparing the texts, aligning, holding out, testing, and learning from
   everything. */
#include "learn/lesson.h"

#include "learn/align_letters.h"
#include "learn/keyboards.h"
#include "learn/trial.h"
#include "spelling/model.h"
#include "spelling/weights.h"
#include "text/utf8.h"
#include "text/words.h"

#include <math.h>

/* In aligned words. A fifth is held out, unless that is too little to tell anything. */
enum { HELD_OUT_PART = 5, MOST_HELD_OUT = 3000, FEWEST_HELD_OUT = 20 };
enum { FEWEST_HYPHENATED = 5 };

static const double HOPELESS_WER = 0.95;
static const double HOPELESS_RECOGNITION = 0.5;

void lesson_free(Lesson *lesson) {
    converter_free(lesson->converter);
    profile_free(lesson->preparing);
    model_free(lesson->origin);
    loader_free(&lesson->loader);
    draft_free(&lesson->draft);
    parallel_text_free(&lesson->text);
}

/* A profile that the user learned is learned again from its own start, since the pairs may be the
   same, and its fold may have changed. */
static bool find_origin(Lesson *lesson, const Profile *base, Error *error) {
    const Model *model = base->weights.model ? base->model : NULL;
    if (!model || loader_is_shipped(model->source, model->heading.id) ||
        !(base->learned.letters || draft_own_fold(base))) {
        lesson->draft.origin = model;
        return true;
    }
    if (!base->learned.origin) {
        return true;
    }
    const LoadedFile *source =
        loader_fetch(&lesson->loader, FILE_MODEL, base->learned.origin, "origin", error);
    lesson->draft.origin = lesson->origin =
        source ? model_load(&lesson->loader, source, error) : NULL;
    return lesson->origin != NULL;
}

bool lesson_start(Lesson *lesson, const char *name, const Profile *base, Error *error) {
    *lesson = (Lesson){.draft = {name, base, &lesson->text, .margin = USUAL_MARGIN * COST_UNIT},
                       .half_wer = NAN};
    return !base || (draft_check_base(base, error) && find_origin(lesson, base, error));
}

bool lesson_add(Lesson *lesson, Span id, Span reference, Span hypothesis, Error *error) {
    ParallelText *text = &lesson->text;
    ParallelSegment segment = {id, reference, hypothesis, .fate = PAIR_USED};
    return (arena_keep(&text->arena, &segment.id) && arena_keep(&text->arena, &segment.reference) &&
            arena_keep(&text->arena, &segment.hypothesis) && ARRAY_PUSH(text->segments, segment)) ||
           fail_memory(error);
}

/* Those between two other characters of a word. */
static size_t count_hyphens(Span text) {
    size_t count = 0;
    for (Span word; next_word(&text, &word);) {
        for (size_t at = 0, first = 1; at < word.size; first = 0) {
            uint32_t value = utf8_next(word, &at);
            count +=
                !first && at < word.size && (value == '-' || value == 0x2010 || value == 0x2011);
        }
    }
    return count;
}

/* Whether the two sides' numbers of words agree far better if a hyphen parts none. */
static bool hyphens_join(const ParallelText *text) {
    size_t segments = 0;
    double joined = 0;
    double parted = 0;
    for (size_t i = 0; i < text->segments.count; i++) {
        const ParallelSegment *segment = &text->segments.items[i];
        size_t hyphens = segment->hypothesis.size ? count_hyphens(segment->reference) : 0;
        if (hyphens) {
            double more =
                (double)(count_words(segment->hypothesis) + count_hyphens(segment->hypothesis)) -
                (double)count_words(segment->reference);
            joined += fabs(more);
            parted += fabs(more - (double)hyphens);
            segments++;
        }
    }
    return segments >= FEWEST_HYPHENATED && 2 * joined < parted;
}

static bool add_letters(ParallelText *text, Span words, ItemRange *stretch) {
    if (!ARRAY_RESERVE(text->letters, text->letters.count + words.size + 1)) {
        return false;
    }
    stretch->first = text->letters.count;
    for (size_t at = 0; at < words.size;) {
        text->letters.items[text->letters.count++] = utf8_next(words, &at);
    }
    text->letters.items[text->letters.count++] = ' ';
    stretch->count = text->letters.count - stretch->first;
    return true;
}

/* Readings are folded, so under rules such as `j -> y` and `J -> j` a folded word is not one that a
   reading can give. Such a word is learned as it was spelt. */
static bool find_target(Lesson *lesson, Span folded, Span spelling, Span *target, Error *error) {
    Buffer words = {0};
    bool ok = arena_keep(&lesson->text.arena, &spelling) || fail_memory(error);
    for (Span word, spelt; ok && next_word(&folded, &word) && next_word(&spelling, &spelt);) {
        ConvertedReference again;
        ok = convert_reference(lesson->converter, word, false, &again, error);
        buffer_add_repeated(&words, ' ', words.size > 0);
        buffer_add(&words, ok && span_equal(again.folded, word) ? word : spelt);
    }
    *target = buffer_span(&words);
    ok = ok && buffer_check(&words, error) &&
         (arena_keep(&lesson->text.arena, target) || fail_memory(error));
    buffer_free(&words);
    return ok;
}

static bool prepare_segment(Lesson *lesson, ParallelSegment *segment, Error *error) {
    ParallelText *text = &lesson->text;
    bool has_own_fold = draft_own_fold(lesson->draft.base) != NULL;
    ConvertedReference written;
    ConvertedHypothesis source;
    if (!convert_reference(lesson->converter, segment->reference, has_own_fold, &written, error) ||
        !convert_hypothesis(lesson->converter, segment->hypothesis, false, &source, error)) {
        return false;
    }
    segment->folded = written.folded;
    if (!arena_keep(&text->arena, &segment->folded)) {
        return fail_memory(error);
    }
    Span heard = source.stages[TRANSLIT_STAGE];
    Span target = segment->folded;
    if (has_own_fold && !find_target(lesson, segment->folded, written.spelling, &target, error)) {
        return false;
    }
    if (!heard.size || !target.size) {
        segment->fate = heard.size || target.size ? PAIR_ONE_SIDED : PAIR_BLANK;
        return true;
    }
    script_tally_add(&lesson->references, target);
    script_tally_add(&lesson->hypotheses, heard);
    if (size_max(utf8_length(heard), utf8_length(target)) > LONGEST_ALIGNED) {
        segment->fate = PAIR_TOO_LONG;
        return true;
    }
    return (add_letters(text, heard, &segment->source) &&
            add_letters(text, target, &segment->target)) ||
           fail_memory(error);
}

bool lesson_prepare(Lesson *lesson, Error *error) {
    ParallelText *text = &lesson->text;
    text->joins_hyphenated = !lesson->draft.base && hyphens_join(text);
    bool ok = (lesson->preparing = draft_preparing(&lesson->draft, error)) != NULL &&
              (lesson->converter = converter_new(lesson->preparing, error)) != NULL;
    size_t kept = 0;
    for (size_t i = 0; ok && i < text->segments.count; i++) {
        ParallelSegment segment = text->segments.items[i];
        ok = prepare_segment(lesson, &segment, error);
        text->segments.items[kept] = segment;
        kept += segment.fate != PAIR_BLANK;
    }
    text->segments.count = kept;
    text->reference_script = script_tally_main(&lesson->references);
    text->hypothesis_script = script_tally_main(&lesson->hypotheses);
    return ok;
}

typedef struct {
    uint64_t lot; /* the same for segments with the same reference, so that they stay together */
    size_t segment;
} DrawnSegment;

static int compare_lots(const void *first, const void *second) {
    const DrawnSegment *a = first;
    const DrawnSegment *b = second;
    return (a->lot > b->lot) - (a->lot < b->lot);
}

/* Gives each segment its round, and says whether enough is held out, and left, for a trial. */
static bool draw_rounds(ParallelText *text, bool *testable) {
    DrawnSegment *drawn = array_new(text->segments.count, sizeof *drawn);
    if (!drawn) {
        return false;
    }
    for (size_t i = 0; i < text->segments.count; i++) {
        drawn[i] = (DrawnSegment){
            hash_mix(segment_fingerprint(span_of(""), text->segments.items[i].folded), 0), i};
    }
    array_sort(drawn, text->segments.count, sizeof *drawn, compare_lots);
    size_t total = text->words.count;
    size_t wanted = size_min(total / HELD_OUT_PART, MOST_HELD_OUT);
    size_t words[ROUND_ALL + 1] = {0};
    uint8_t round = ROUND_ALL;
    for (size_t i = 0; i < text->segments.count; i++) {
        if (i && drawn[i].lot != drawn[i - 1].lot) {
            round = words[ROUND_ALL] < wanted                          ? ROUND_ALL
                    : 2 * words[ROUND_REST] < total - words[ROUND_ALL] ? ROUND_REST
                                                                       : ROUND_HALF;
        }
        text->segments.items[drawn[i].segment].round = round;
        words[round] += text->segments.items[drawn[i].segment].words.count;
    }
    free(drawn);
    *testable = words[ROUND_ALL] >= FEWEST_HELD_OUT && words[ROUND_HALF] >= FEWEST_HELD_OUT;
    return true;
}

/* Where most pairs do not match, those that seem to are more likely chance. */
static bool check_matches(const ParallelText *text, Error *error) {
    size_t fates[PAIR_MISMATCHED + 1] = {0};
    for (size_t i = 0; i < text->segments.count; i++) {
        fates[text->segments.items[i].fate]++;
    }
    size_t tried = fates[PAIR_USED] + fates[PAIR_MISMATCHED];
    if (!tried && fates[PAIR_TOO_LONG]) {
        return fail_input(error, NULL, 0,
                          "every segment has more than %d letters; cut the text into sentences",
                          LONGEST_ALIGNED);
    }
    if (!tried) {
        return fail_input(error, NULL, 0,
                          "no segment has text on both sides; check the ids and the text columns");
    }
    return (text->words.count && 2 * fates[PAIR_USED] >= tried) ||
           fail_input(error, NULL, 0,
                      "only %zu of the %zu pairs seem to say the same on both sides; check the ids "
                      "and the text columns, or give more pairs",
                      text->words.count ? fates[PAIR_USED] : 0, tried);
}

/* Where no pair matches, nothing makes one stand out, but what is learned spells no new word. */
static bool check_figures(const HeldOut *figures, Error *error) {
    return figures->wer < HOPELESS_WER || figures->recognition < HOPELESS_RECOGNITION ||
           fail_input(
               error, NULL, 0,
               "what these pairs teach gets nearly every held-out word wrong, so their sides "
               "seem not to say the same; check the ids and the text columns, or give more "
               "pairs");
}

static bool run_trials(Lesson *lesson, const Listener *listener, Error *error) {
    Draft *draft = &lesson->draft;
    HeldOut half;
    report_progress(listener, "Testing", 0, 2);
    if (!trial_measure(&lesson->text, draft_learned(draft, ROUND_HALF, error), &half, error)) {
        return false;
    }
    lesson->half_wer = half.wer;
    report_progress(listener, "Testing", 1, 2);
    bool ok = trial_calibrate(&lesson->text, draft_learned(draft, ROUND_REST, error),
                              &draft->margin, &draft->held_out, error);
    report_progress(listener, "Testing", 2, 2);
    return ok && check_figures(&draft->held_out, error);
}

bool lesson_learn(Lesson *lesson, const Listener *listener, Error *error) {
    Draft *draft = &lesson->draft;
    bool testable = false;
    if (!align_letters(&lesson->text, draft_base_model(draft), listener) ||
        !draw_rounds(&lesson->text, &testable)) {
        return fail_memory(error);
    }
    if (!check_matches(&lesson->text, error) ||
        !unify_keyboards(&lesson->text, draft_base_model(draft), lesson->converter, error) ||
        (testable && !run_trials(lesson, listener, error))) {
        return false;
    }
    Profile *learned = draft_learned(draft, ROUND_ALL, error);
    bool ok = learned && draft_finish(draft, error);
    profile_free(learned);
    return ok;
}
