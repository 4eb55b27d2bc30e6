/* The steps of learning from pairs: preparing the texts, aligning, splitting, evaluating on the
   held-out set, and learning from everything. */
#include "learn/pairs/learner.h"

#include "text/utf8.h"
#include "text/words.h"

#include <math.h>

/* In aligned words. A fifth is held out, unless that is too little to tell anything. Letters are
   aligned before any pair is held out. */
enum { HELD_OUT_PART = 5, MOST_HELD_OUT = 3000, FEWEST_HELD_OUT = 20 };
enum { FEWEST_HYPHENATED = 5 };

static const double HOPELESS_WER = 0.95;
static const double HOPELESS_RECOGNITION = 0.5;

void pair_learner_free(PairLearner *learner) {
    converter_free(learner->converter);
    profile_free(learner->preparing);
    model_free(learner->origin);
    loader_free(&learner->loader);
    draft_free(&learner->draft);
    free(learner->text.segments.items);
    free(learner->text.letters.items);
    free(learner->text.lengths);
    free(learner->text.words.items);
    free(learner->text.borrowed.items);
    free(learner->text.forms.items);
    arena_free(&learner->text.arena);
}

/* A profile that the user learned is learned again from its own start, since the pairs may be the
   same, and its fold may have changed. */
static bool find_origin(PairLearner *learner, const Profile *base, Error *error) {
    const Model *model = base->weights.model ? base->model : NULL;
    if (!model || loader_is_shipped(model->source, model->heading.id) ||
        !(base->learned.letters || draft_own_fold(base))) {
        learner->draft.origin = model;
        return true;
    }
    if (!base->learned.origin) {
        return true;
    }
    const LoadedFile *source =
        loader_fetch(&learner->loader, FILE_MODEL, base->learned.origin, "origin", error);
    learner->draft.origin = learner->origin =
        source ? model_load(&learner->loader, source, error) : NULL;
    return learner->origin != NULL;
}

bool pair_learner_start(PairLearner *learner, const char *name, const Profile *base, Error *error) {
    *learner = (PairLearner){
        .draft = {name, base, &learner->text, .margin = USUAL_MARGIN * COST_UNIT}, .half_wer = NAN};
    return !base || (draft_check_base(base, error) && find_origin(learner, base, error));
}

bool pair_learner_add(PairLearner *learner, Span id, Span reference, Span hypothesis,
                      Error *error) {
    ParallelText *text = &learner->text;
    ParallelSegment segment = {id, reference, hypothesis, .status = PAIR_USED};
    return (arena_keep(&text->arena, &segment.id) && arena_keep(&text->arena, &segment.reference) &&
            arena_keep(&text->arena, &segment.hypothesis) && ARRAY_PUSH(text->segments, segment)) ||
           fail_memory(error);
}

/* Counts those that stand between two other characters of a word. */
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

/* Whether the two sides' numbers of words agree far better if hyphens do not part words. */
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

static bool add_letters(ParallelText *text, Span words, ItemRange *range) {
    if (!ARRAY_RESERVE(text->letters, text->letters.count + words.size + 1)) {
        return false;
    }
    range->first = text->letters.count;
    for (size_t at = 0; at < words.size;) {
        text->letters.items[text->letters.count++] = utf8_next(words, &at);
    }
    text->letters.items[text->letters.count++] = ' ';
    range->count = text->letters.count - range->first;
    return true;
}

/* Readings are folded, so under rules such as `j -> y` and `J -> j` a folded word is not one that a
   reading can give. Such a word is learned as it was written. */
static bool find_target(PairLearner *learner, Span folded, Span spelling, Span *target,
                        Error *error) {
    Buffer words = {0};
    bool ok = arena_keep(&learner->text.arena, &spelling) || fail_memory(error);
    for (Span word, written; ok && next_word(&folded, &word) && next_word(&spelling, &written);) {
        ConvertedReference again;
        ok = convert_reference(learner->converter, word, false, &again, error);
        buffer_add_repeated(&words, ' ', words.size > 0);
        buffer_add(&words, ok && span_equal(again.folded, word) ? word : written);
    }
    *target = buffer_span(&words);
    ok = ok && buffer_check(&words, error) &&
         (arena_keep(&learner->text.arena, target) || fail_memory(error));
    buffer_free(&words);
    return ok;
}

static bool prepare_segment(PairLearner *learner, ParallelSegment *segment, Error *error) {
    ParallelText *text = &learner->text;
    bool has_own_fold = draft_own_fold(learner->draft.base) != NULL;
    ConvertedReference written;
    ConvertedHypothesis source;
    if (!convert_reference(learner->converter, segment->reference, has_own_fold, &written, error) ||
        !convert_hypothesis(learner->converter, segment->hypothesis, false, &source, error)) {
        return false;
    }
    segment->folded = written.folded;
    if (!arena_keep(&text->arena, &segment->folded)) {
        return fail_memory(error);
    }
    Span hypothesis = source.stages[TRANSLIT_STAGE];
    Span target = segment->folded;
    if (has_own_fold && !find_target(learner, segment->folded, written.spelling, &target, error)) {
        return false;
    }
    if (!hypothesis.size || !target.size) {
        segment->status = hypothesis.size || target.size ? PAIR_ONE_SIDED : PAIR_BLANK;
        return true;
    }
    script_tally_add(&learner->references, target);
    script_tally_add(&learner->hypotheses, hypothesis);
    if (size_max(utf8_length(hypothesis), utf8_length(target)) > LONGEST_ALIGNED) {
        segment->status = PAIR_TOO_LONG;
        return true;
    }
    return (add_letters(text, hypothesis, &segment->source) &&
            add_letters(text, target, &segment->target)) ||
           fail_memory(error);
}

bool pair_learner_prepare(PairLearner *learner, Error *error) {
    ParallelText *text = &learner->text;
    text->joins_hyphenated = !learner->draft.base && hyphens_join(text);
    bool ok = (learner->preparing = draft_preparing(&learner->draft, error)) != NULL &&
              (learner->converter = converter_new(learner->preparing, error)) != NULL;
    size_t kept = 0;
    for (size_t i = 0; ok && i < text->segments.count; i++) {
        ParallelSegment segment = text->segments.items[i];
        ok = prepare_segment(learner, &segment, error);
        text->segments.items[kept] = segment;
        kept += segment.status != PAIR_BLANK;
    }
    text->segments.count = kept;
    text->reference_script = script_tally_main(&learner->references);
    text->hypothesis_script = script_tally_main(&learner->hypotheses);
    return ok;
}

/* Gives each segment its split, and says whether enough is held out, and left, to evaluate. They
   are shuffled by a hash of the reference, and those with the same reference stay together. */
static bool split_segments(ParallelText *text, bool *testable) {
    KeyedItems shuffled = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < text->segments.count; i++) {
        uint64_t fingerprint = segment_fingerprint(span_of(""), text->segments.items[i].folded);
        ok = ARRAY_PUSH(shuffled, (KeyedItem){hash_mix(fingerprint, 0), i});
    }
    sort_by_key(&shuffled);
    size_t total = text->words.count;
    size_t wanted = size_min(total / HELD_OUT_PART, MOST_HELD_OUT);
    size_t words[SPLIT_HELD_OUT + 1] = {0};
    DataSplit split = SPLIT_HELD_OUT;
    for (size_t i = 0; i < shuffled.count; i++) {
        ParallelSegment *segment = &text->segments.items[shuffled.items[i].item];
        if (i && shuffled.items[i].key != shuffled.items[i - 1].key &&
            words[SPLIT_HELD_OUT] >= wanted) {
            split = 2 * words[SPLIT_SECOND_HALF] < total - words[SPLIT_HELD_OUT] ? SPLIT_SECOND_HALF
                                                                                 : SPLIT_FIRST_HALF;
        }
        segment->split = split;
        words[split] += segment->words.count;
    }
    free(shuffled.items);
    *testable =
        words[SPLIT_HELD_OUT] >= FEWEST_HELD_OUT && words[SPLIT_FIRST_HALF] >= FEWEST_HELD_OUT;
    return ok;
}

/* Where most pairs do not match, those that seem to are more likely chance. */
static bool check_matches(const ParallelText *text, Error *error) {
    size_t counts[PAIR_MISMATCHED + 1] = {0};
    for (size_t i = 0; i < text->segments.count; i++) {
        counts[text->segments.items[i].status]++;
    }
    size_t tried = counts[PAIR_USED] + counts[PAIR_MISMATCHED];
    if (!tried && counts[PAIR_TOO_LONG]) {
        return fail_input(error, NULL, 0,
                          "every segment has more than %d letters; cut the text into sentences",
                          LONGEST_ALIGNED);
    }
    if (!tried) {
        return fail_input(error, NULL, 0,
                          "no segment has text on both sides; check the ids and the text columns");
    }
    return (text->words.count && 2 * counts[PAIR_USED] >= tried) ||
           fail_input(error, NULL, 0,
                      "only %zu of the %zu pairs seem to say the same on both sides; check the ids "
                      "and the text columns, or give more pairs",
                      text->words.count ? counts[PAIR_USED] : 0, tried);
}

/* Where no pair matches, none stands out in aligning, but the held-out words come out wrong. */
static bool check_figures(const HeldOut *figures, Error *error) {
    return figures->wer < HOPELESS_WER || figures->recognition < HOPELESS_RECOGNITION ||
           fail_input(
               error, NULL, 0,
               "what these pairs teach gets nearly every held-out word wrong, so their sides "
               "seem not to say the same; check the ids and the text columns, or give more "
               "pairs");
}

static bool evaluate(PairLearner *learner, const Listener *listener, Error *error) {
    Draft *draft = &learner->draft;
    HeldOut half;
    report_progress(listener, "Testing", 0, 2);
    if (!evaluate_held_out(&learner->text, draft_learned(draft, SPLIT_FIRST_HALF, error), NULL,
                           &half, error)) {
        return false;
    }
    learner->half_wer = half.wer;
    report_progress(listener, "Testing", 1, 2);
    bool ok = evaluate_held_out(&learner->text, draft_learned(draft, SPLIT_SECOND_HALF, error),
                                &draft->margin, &draft->held_out, error);
    report_progress(listener, "Testing", 2, 2);
    return ok && check_figures(&draft->held_out, error);
}

bool pair_learner_run(PairLearner *learner, const Listener *listener, Error *error) {
    Draft *draft = &learner->draft;
    bool testable = false;
    if (!align_letters(&learner->text, draft_origin_pairs(draft), listener) ||
        !split_segments(&learner->text, &testable)) {
        return fail_memory(error);
    }
    if (!check_matches(&learner->text, error) ||
        !unify_keyboards(&learner->text, draft_origin_pairs(draft), learner->converter, error) ||
        (testable && !evaluate(learner, listener, error))) {
        return false;
    }
    Profile *learned = draft_learned(draft, SPLIT_HELD_OUT, error);
    bool ok = learned && draft_finish(draft, error);
    profile_free(learned);
    return ok;
}
