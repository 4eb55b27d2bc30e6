/* Measuring a learned profile on the held-out set, with the scorer that `score` uses: on the text
   as it is, and with errors planted in it as a recogniser might make them. */
#include "learn/pairs/training.h"

#include "score/scorer.h"
#include "stats/random.h"
#include "text/utf8.h"

#include <math.h>

/* Beyond the widest margin, mismatches in the pairs would be paid for with hidden errors. */
enum {
    MARGIN_STEP = COST_UNIT / 4,
    NARROWEST_MARGIN = 4 * COST_UNIT,
    WIDEST_MARGIN = 12 * COST_UNIT,
    TYPICAL_MARGIN = 6 * COST_UNIT, /* serves real output of several writers and recognisers */
    DAMAGED_COPIES = 2
};

/* How often to draw again for another letter, a real word, and a letter that reads alike. */
enum { MOST_DRAWS = 20, MOST_EDITS = 100, MOST_SOUNDS = 500 };

typedef struct {
    const ParallelText *text;
    Scorer scorer;
    Workspace *workspace;
    int32_t margin;
    Random random;
    Dictionary vocabulary; /* the aligned words, from which new words and letters are drawn */
    Buffer reference, clean, damaged;
    Error *error;
} Evaluator;

typedef struct {
    double words, errors, recognition; /* against the reference */
    double clean_words, planted;       /* against the hypothesis as it was */
} HeldOutCounts;

static size_t draw(Evaluator *evaluator, size_t bound) {
    return (size_t)(random_bits(&evaluator->random) % size_max(bound, 1));
}

static ItemRange draw_word(Evaluator *evaluator) {
    return evaluator->text->words.items[draw(evaluator, evaluator->text->words.count)].source;
}

static uint32_t draw_letter(Evaluator *evaluator, uint32_t other_than) {
    uint32_t letter = other_than;
    for (size_t i = 0; letter == other_than && i < MOST_DRAWS; i++) {
        ItemRange word = draw_word(evaluator);
        letter = evaluator->text->letters.items[word.first + draw(evaluator, word.count)];
    }
    return letter;
}

static void add_letters(const ParallelText *text, size_t first, size_t count, Buffer *out) {
    for (size_t at = first; at < first + count; at++) {
        utf8_add(out, text->letters.items[at]);
    }
}

/* Replaces `out` with the letters. */
static Span spell(const ParallelText *text, ItemRange letters, Buffer *out) {
    buffer_clear(out);
    add_letters(text, letters.first, letters.count, out);
    return buffer_span(out);
}

/* Appends the word with `removed` letters at `at` replaced by `letter`, or by nothing for 0. */
static void add_edited(const ParallelText *text, ItemRange word, size_t at, size_t removed,
                       uint32_t letter, Buffer *out) {
    add_letters(text, word.first, at, out);
    if (letter) {
        utf8_add(out, letter);
    }
    add_letters(text, word.first + at + removed, word.count - at - removed, out);
}

/* Appends the word with one letter changed, dropped or added, in the proportions 4 : 3 : 3. The
   result is another word of the text, if the draws find one so near. */
static void damage_word(Evaluator *evaluator, ItemRange word, Buffer *out) {
    const ParallelText *text = evaluator->text;
    size_t start = out->size;
    bool is_word = false;
    for (size_t i = 0; !is_word && i < MOST_EDITS; i++) {
        size_t kind = draw(evaluator, 10);
        bool removes = kind < 7;
        bool adds = kind < 4 || !removes || word.count == 1;
        size_t at = draw(evaluator, word.count + !removes);
        uint32_t removed = removes ? text->letters.items[word.first + at] : 0;
        out->size = start;
        add_edited(text, word, at, removes, adds ? draw_letter(evaluator, removed) : 0, out);
        is_word = dictionary_find(&evaluator->vocabulary,
                                  span_slice(buffer_span(out), start, out->size)) != NOT_FOUND;
    }
}

/* Draws a letter of the text, and gives the first letter of its reading, or 0 if it is silent. */
static uint32_t draw_sound(Evaluator *evaluator, uint32_t *letter) {
    const ParallelText *text = evaluator->text;
    const AlignedWord *word = &text->words.items[draw(evaluator, text->words.count)];
    size_t at = word->source.first + draw(evaluator, word->source.count);
    size_t reading = word->target.first;
    for (size_t i = word->source.first; i < at; i++) {
        reading += text->lengths[i];
    }
    *letter = text->letters.items[at];
    return text->lengths[at] ? text->letters.items[reading] : 0;
}

/* Changes a letter to another that the pairs read alike, if the draws find one. */
static void mishear_word(Evaluator *evaluator, ItemRange word, Buffer *out) {
    const uint32_t *letters = evaluator->text->letters.items + word.first;
    size_t at = draw(evaluator, word.count);
    uint32_t letter = 0;
    uint32_t sound = 0;
    for (size_t i = 0; letter != letters[at] && i < MOST_SOUNDS; i++) {
        sound = draw_sound(evaluator, &letter);
    }
    for (size_t i = 0;
         (draw_sound(evaluator, &letter) != sound || letter == letters[at]) && i < MOST_SOUNDS;) {
        i++;
    }
    add_edited(evaluator->text, word, at, 1, letter, out);
}

/* Of ten errors, two each are a near word, a letter that sounds alike and another word's ending,
   and one each a word more, any other word, a lost space and a word less. */
static void plant_error(Evaluator *evaluator, ItemRange word, Buffer *out) {
    size_t kind = draw(evaluator, 10);
    ItemRange other = draw_word(evaluator);
    if (kind < 2) {
        damage_word(evaluator, word, out);
    } else if (kind < 4) {
        mishear_word(evaluator, word, out);
    } else if (kind < 6) {
        add_letters(evaluator->text, word.first, word.count - 1, out);
        add_letters(evaluator->text, other.first + other.count - 1, 1, out);
    } else if (kind < 8) {
        add_letters(evaluator->text, word.first, kind == 6 ? word.count + 1 : 0, out);
        add_letters(evaluator->text, other.first, other.count, out);
    } else if (kind == 8) {
        out->size -= out->size > 0;
        add_letters(evaluator->text, word.first, word.count, out);
    }
}

/* Replaces `out` with the words of a segment's hypothesis, of which half are damaged. */
static void damage_segment(Evaluator *evaluator, ItemRange source, Buffer *out) {
    const uint32_t *letters = evaluator->text->letters.items;
    buffer_clear(out);
    for (ItemRange word = {source.first, 0}; word.first < source.first + source.count;
         word = (ItemRange){word.first + word.count + 1, 0}) {
        while (letters[word.first + word.count] != ' ') {
            word.count++;
        }
        if (draw(evaluator, 2)) {
            add_letters(evaluator->text, word.first, word.count, out);
        } else {
            plant_error(evaluator, word, out);
        }
        buffer_add_repeated(out, ' ', out->size && out->data[out->size - 1] != ' ');
    }
    out->size -= out->size > 0;
}

static bool add_score(Evaluator *evaluator, Span reference, Span hypothesis,
                      HeldOutCounts *counts) {
    Workspace *workspace = evaluator->workspace;
    ConvertedReference converted;
    AttributionInput input;
    Shares shares;
    if (!convert_reference(workspace->converter, reference, true, &converted, evaluator->error)) {
        return false;
    }
    SegmentPair pair = {.source = reference,
                        .folded = converted.folded,
                        .matching = converted.matching,
                        .hypothesis = hypothesis};
    if (!workspace_score(workspace, pair, WITH_PATH, evaluator->error) ||
        !workspace_attribution_input(workspace, true, &input, evaluator->error)) {
        return false;
    }
    input.weighing.margin = evaluator->margin;
    if (!attribute(&workspace->attributor, &input, &shares, NULL)) {
        return fail_memory(evaluator->error);
    }
    Edits edits = workspace->result.counts[profile_info(workspace->profile)->stage_count - 1].words;
    counts->words += edits_reference_size(edits);
    counts->errors += edits_errors(edits);
    counts->recognition += shares.errors[CAUSE_RECOGNITION];
    return true;
}

static bool score_segment(Evaluator *evaluator, const ParallelSegment *segment, bool damaged,
                          HeldOutCounts *counts) {
    if (!damaged) {
        return add_score(evaluator, segment->reference, segment->hypothesis, counts);
    }
    SegmentCounts planted;
    spell(evaluator->text, (ItemRange){segment->source.first, segment->source.count - 1},
          &evaluator->clean);
    damage_segment(evaluator, segment->source, &evaluator->damaged);
    TextPair texts = {buffer_span(&evaluator->clean), buffer_span(&evaluator->damaged)};
    if (!buffer_check(&evaluator->clean, evaluator->error) ||
        !buffer_check(&evaluator->damaged, evaluator->error) ||
        !measure_pair(evaluator->workspace->measurer, texts, &planted, NULL, evaluator->error)) {
        return false;
    }
    counts->clean_words += edits_reference_size(planted.words);
    counts->planted += edits_errors(planted.words);
    return add_score(evaluator, segment->reference, buffer_span(&evaluator->damaged), counts);
}

static bool is_held_out(const ParallelSegment *segment) {
    return segment->status == PAIR_USED && segment->split == SPLIT_HELD_OUT;
}

/* The same errors are planted each time. */
static bool score_held_out(Evaluator *evaluator, bool damaged, HeldOutCounts *counts) {
    *counts = (HeldOutCounts){0};
    evaluator->random = random_start(1, 1);
    bool ok = true;
    for (size_t copy = 0; copy < (damaged ? DAMAGED_COPIES : 1); copy++) {
        for (size_t i = 0; ok && i < evaluator->text->segments.count; i++) {
            const ParallelSegment *segment = &evaluator->text->segments.items[i];
            ok = !is_held_out(segment) || score_segment(evaluator, segment, damaged, counts);
        }
    }
    return ok;
}

/* Whether `recognition` overstates the true rate of correct text by more than it understates that
   of damaged text. For text in between, its bias lies between those two. */
static bool is_too_strict(Evaluator *evaluator, bool *strict) {
    HeldOutCounts correct;
    HeldOutCounts damaged;
    if (!score_held_out(evaluator, false, &correct) || !score_held_out(evaluator, true, &damaged)) {
        return false;
    }
    *strict = correct.recognition / correct.words >
              damaged.planted / damaged.clean_words - damaged.recognition / damaged.words;
    return true;
}

static bool choose_margin(Evaluator *evaluator) {
    int32_t low = NARROWEST_MARGIN / MARGIN_STEP;
    for (int32_t high = WIDEST_MARGIN / MARGIN_STEP; low < high;) {
        int32_t middle = (low + high) / 2;
        bool strict = false;
        evaluator->margin = middle * MARGIN_STEP;
        if (!is_too_strict(evaluator, &strict)) {
            return false;
        }
        low = strict ? middle + 1 : low;
        high = strict ? high : middle;
    }
    /* A few thousand words place it only roughly, so it is drawn halfway to the typical one. */
    evaluator->margin = (low + TYPICAL_MARGIN / MARGIN_STEP) / 2 * MARGIN_STEP;
    return true;
}

/* Counts whether an error that is planted in a word is forgiven, if the word has none as it is. */
static bool plant_in_word(Evaluator *evaluator, const AlignedWord *word, double *planted,
                          double *forgiven) {
    Span reference = spell(evaluator->text, word->target, &evaluator->reference);
    Span clean = spell(evaluator->text, word->source, &evaluator->clean);
    buffer_clear(&evaluator->damaged);
    damage_word(evaluator, word->source, &evaluator->damaged);
    HeldOutCounts before = {0};
    HeldOutCounts after = {0};
    if (evaluator->reference.failed || evaluator->clean.failed || evaluator->damaged.failed) {
        return fail_memory(evaluator->error);
    }
    if (!add_score(evaluator, reference, clean, &before) ||
        !add_score(evaluator, reference, buffer_span(&evaluator->damaged), &after)) {
        return false;
    }
    *planted += before.recognition == 0;
    *forgiven += before.recognition == 0 && after.recognition == 0;
    return true;
}

/* To four places, so that the profile is easy to read. */
static double rate_of(double count, double total) {
    return total > 0 ? floor(count / total * 10000 + 0.5) / 10000 : NAN;
}

static bool find_forgiven(Evaluator *evaluator, double *rate) {
    const ParallelText *text = evaluator->text;
    double planted = 0;
    double forgiven = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < text->segments.count; i++) {
        const ParallelSegment *segment = &text->segments.items[i];
        for (size_t at = 0; ok && is_held_out(segment) && at < segment->words.count; at++) {
            const AlignedWord *word = &text->words.items[segment->words.first + at];
            ok = word->joins_last || word->joins_next ||
                 plant_in_word(evaluator, word, &planted, &forgiven);
        }
    }
    *rate = rate_of(forgiven, planted);
    return ok;
}

static bool collect_vocabulary(Evaluator *evaluator) {
    const ParallelText *text = evaluator->text;
    bool ok = true;
    for (size_t i = 0; ok && i < text->words.count; i++) {
        Span word = spell(text, text->words.items[i].source, &evaluator->clean);
        ok = dictionary_add(&evaluator->vocabulary, word) != NOT_FOUND;
    }
    return ok || fail_memory(evaluator->error);
}

bool evaluate_held_out(const ParallelText *text, Profile *profile, int32_t *margin,
                       HeldOut *figures, Error *error) {
    Evaluator evaluator = {.text = text, .error = error};
    HeldOutCounts counts = {0};
    bool ok = profile && scorer_start(&evaluator.scorer, (Counting){0}, 1, error);
    evaluator.scorer.profile = profile;
    ok = ok && (evaluator.workspace = scorer_workspace(&evaluator.scorer, 0, error)) != NULL &&
         (!margin || (collect_vocabulary(&evaluator) && choose_margin(&evaluator))) &&
         score_held_out(&evaluator, false, &counts);
    *figures = (HeldOut){(uint64_t)counts.words, rate_of(counts.errors, counts.words),
                         rate_of(counts.recognition, counts.words), NAN};
    if (ok && margin) {
        *margin = evaluator.margin;
        ok = find_forgiven(&evaluator, &figures->forgiven);
    }
    scorer_free(&evaluator.scorer);
    dictionary_free(&evaluator.vocabulary);
    buffer_free(&evaluator.reference);
    buffer_free(&evaluator.clean);
    buffer_free(&evaluator.damaged);
    return ok;
}
