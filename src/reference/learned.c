/* Finding the segments of a reference that a model was learned from.

   The reference is read as one sequence of words, so it does not matter where it is cut. First the
   words are marked that the model's hashes cover. A long row of such words is a passage of the
   training text, and its segments are left out. A short one may be a phrase that anyone says, so
   its segment is left out only if the model also knows its id, or if there are too many such
   segments for chance. */
#include "reference/reference.h"

#include "spelling/seen.h"
#include "text/words.h"

/* A passage has this many different words, so that a row of "yes" and "mhm" is none. */
enum { PASSAGE_WORDS = 8 };
/* A passage that is under a twentieth of a segment hardly flatters that segment's score. */
enum { SMALLEST_PART = 20 };
/* Fewer known words than this may be chance, whatever their share. */
enum { FEWEST_KNOWN = 40 };

/* A familiar segment is too short for a run, and has only words of the training text. A suspect one
   holds part of a passage, or consists of known runs. */
typedef enum { SEGMENT_UNSEEN, SEGMENT_FAMILIAR, SEGMENT_SUSPECT, SEGMENT_LEARNED } Familiarity;

/* Segments that have at least this verdict and length count as learned if they hold this share of
   the words of all segments of such a length. The shorter they are, the more of them any two texts
   have in common. */
typedef struct {
    Familiarity verdict;
    size_t length;
    double share;
} ChanceLimit;

static const ChanceLimit CHANCE_LIMITS[] = {{SEGMENT_SUSPECT, 5, 0.05},
                                            {SEGMENT_SUSPECT, 3, 0.2},
                                            {SEGMENT_SUSPECT, 1, 0.4},
                                            {SEGMENT_FAMILIAR, 1, 0.9}};

/* What is known of a word. */
enum {
    WORD_KNOWN = 1 << 0,     /* it is in a known run or segment */
    WORD_CONTINUES = 1 << 1, /* together with the word before it */
    WORD_IN_PASSAGE = 1 << 2,
    WORD_FAMILIAR = 1 << 3,    /* the training text has it somewhere */
    WORD_STOOD_ALONE = 1 << 4, /* as a whole segment */
    WORD_BLANK = 1 << 5        /* it has no letter */
};

typedef struct {
    Familiarity verdict;
    uint32_t words, known;
} SegmentEvidence;

typedef struct {
    const Reference *reference;
    const SeenText *seen;
    bool in_folded; /* the words are those of the folded text, and otherwise of the source */
    size_t *firsts; /* the number of each segment's first word, and of all words */
    uint8_t *marks; /* for each word */
    bool any_marked;
    SegmentEvidence *evidence;
} LearnedSearch;

/* A walk through the words of all segments. */
typedef struct {
    size_t next_segment;
    Span rest, word;
} WordCursor;

static Span text_of(const LearnedSearch *search, size_t segment) {
    return search->in_folded ? search->reference->folded[segment]
                             : reference_source(search->reference, segment);
}

/* Like next_word, but quicker for folded text, which has single spaces. */
static inline bool take_word(const LearnedSearch *search, Span *rest, Span *word) {
    if (!search->in_folded || !rest->size) {
        return rest->size && next_word(rest, word);
    }
    const char *space = memchr(rest->data, ' ', rest->size);
    *word = (Span){rest->data, space ? (size_t)(space - rest->data) : rest->size};
    *rest = span_slice(*rest, word->size + (space != NULL), rest->size);
    return true;
}

static inline bool advance(const LearnedSearch *search, WordCursor *cursor) {
    while (!take_word(search, &cursor->rest, &cursor->word)) {
        if (cursor->next_segment == search->reference->count) {
            return false;
        }
        cursor->rest = text_of(search, cursor->next_segment++);
    }
    return true;
}

static size_t length_of(const LearnedSearch *search, size_t segment) {
    return search->firsts[segment + 1] - search->firsts[segment];
}

/* The words from `first` up to `end` were learned from, in this order. */
static void mark(LearnedSearch *search, size_t first, size_t end, bool continues) {
    for (size_t at = first; at < end; at++) {
        search->marks[at] |= at > first || continues ? WORD_KNOWN | WORD_CONTINUES : WORD_KNOWN;
    }
    search->any_marked = true;
}

static void mark_runs(LearnedSearch *search) {
    const BloomFilters *runs = &search->seen->runs;
    WordRun run = {0};
    size_t places[RUN_WORDS] = {0}; /* of the run's words, by their count */
    WordCursor cursor = {0};
    for (size_t at = 0; advance(search, &cursor); at++) {
        if (!word_run_take(&run, cursor.word)) {
            search->marks[at] = WORD_BLANK;
            continue;
        }
        places[run.count % RUN_WORDS] = at;
        if (!filters_have(runs, run.words[0])) {
            run.count = 0;
            continue;
        }
        search->any_marked = true;
        search->marks[at] = filters_have(runs, word_run_hash(&run, 1))
                                ? WORD_FAMILIAR | WORD_STOOD_ALONE
                                : WORD_FAMILIAR;
        for (size_t length = 2; length <= size_min(run.count, RUN_WORDS); length++) {
            if (filters_have(runs, word_run_hash(&run, length))) {
                mark(search, places[(run.count + 1 - length) % RUN_WORDS], at + 1, false);
            }
        }
    }
}

/* Models of format 1 know whole segments. If they were learned from a word list, they know only a
   sample of about 4,000, so a row of short segments in which several are known is taken for it. */
enum { FEWEST_SAMPLED = 3500, FEWEST_IN_LIST = 8 };

static void mark_segments(LearnedSearch *search) {
    const Span *folded = search->reference->folded;
    const size_t *firsts = search->firsts;
    bool sampled = search->seen->segments.keys.count >= FEWEST_SAMPLED;
    for (size_t i = 0, list_start = 0, in_list = 0; i < search->reference->count; i++) {
        bool is_short = length_of(search, i) < RUN_WORDS;
        uint64_t fingerprint = segment_fingerprint(i ? folded[i - 1] : span_of(""), folded[i]);
        if (key_find(&search->seen->segments, fingerprint) != NOT_FOUND) {
            mark(search, firsts[i - (is_short && i)], firsts[i + 1], true);
            in_list++;
        }
        if (is_short && sampled && in_list >= FEWEST_IN_LIST) {
            mark(search, firsts[list_start], firsts[i + 1], true);
            list_start = i + 1;
        } else if (!is_short) {
            list_start = i + 1;
            in_list = 0;
        }
    }
}

/* To find those segments in text that is cut differently, every start and end must be tried. That
   is slow and now and then wrong, so it is done only if a sample of starts finds at least two,
   with FEWEST_FOUND_WORDS between them. */
enum { LONGEST_SOUGHT = 60, SAMPLED_STARTS = 720, FEWEST_FOUND_WORDS = 12 };

/* The length of the longest known segment that starts at the cursor's word, or 0. */
static size_t segment_from(const LearnedSearch *search, WordCursor cursor, uint64_t *fingerprint) {
    size_t found = 0;
    uint64_t hash = fnv_add(FNV_START, cursor.word);
    for (size_t words = 2; words <= LONGEST_SOUGHT && advance(search, &cursor); words++) {
        hash = fnv_add(fnv_add(hash, (Span){" ", 1}), cursor.word);
        if (key_find(&search->seen->segments, fingerprint_of(hash)) != NOT_FOUND) {
            *fingerprint = hash;
            found = words;
        }
    }
    return found;
}

static bool sample_finds_sentences(const LearnedSearch *search) {
    size_t total = search->firsts[search->reference->count];
    uint64_t last = 0;
    size_t found_words = 0;
    WordCursor cursor = {0};
    /* The sample takes rows of consecutive words, so that some start a sentence. */
    size_t stride = total / (SAMPLED_STARTS / LONGEST_SOUGHT) + 1;
    for (size_t start = 0, at = 0; start < total; start += stride) {
        for (size_t i = cursor.next_segment; search->firsts[i] <= start; i++) {
            cursor = (WordCursor){.next_segment = i};
            at = search->firsts[i];
        }
        for (; at < start + size_min(stride, LONGEST_SOUGHT) && advance(search, &cursor); at++) {
            uint64_t found = 0;
            size_t words = at >= start ? segment_from(search, cursor, &found) : 0;
            if (words && found != last) {
                found_words += words;
                if (last && found_words >= FEWEST_FOUND_WORDS) {
                    return true;
                }
                last = found;
            }
        }
    }
    return false;
}

static void mark_recut_segments(LearnedSearch *search) {
    WordCursor cursor = {0};
    for (size_t at = 0; advance(search, &cursor); at++) {
        size_t words = segment_from(search, cursor, &(uint64_t){0});
        if (words) {
            mark(search, at, at + words, true);
        }
    }
}

static void mark_passages(LearnedSearch *search) {
    Span different[PASSAGE_WORDS];
    WordCursor cursor = {0};
    for (size_t at = 0, first = 0, count = 0; advance(search, &cursor); at++) {
        if (!at || !(search->marks[at - 1] & WORD_KNOWN) || !(search->marks[at] & WORD_CONTINUES)) {
            first = at;
            count = 0;
        }
        size_t same = 0;
        while (same < count && !span_equal(different[same], cursor.word)) {
            same++;
        }
        if (same == count && count < PASSAGE_WORDS) {
            different[count++] = cursor.word;
        }
        for (; count == PASSAGE_WORDS && first <= at; first++) {
            search->marks[first] |= WORD_IN_PASSAGE;
        }
    }
}

/* Of a long segment four fifths will do, since sentences of one word go unnoticed in it. */
static bool is_most(size_t part, size_t words) {
    return part && (words < PASSAGE_WORDS ? part == words : 5 * part >= 4 * words);
}

static uint32_t count_marks(const LearnedSearch *search, size_t segment, uint8_t kind) {
    uint32_t count = 0;
    for (size_t at = search->firsts[segment]; at < search->firsts[segment + 1]; at++) {
        count += (search->marks[at] & kind) && !(search->marks[at] & WORD_BLANK & ~kind);
    }
    return count;
}

static void weigh_segment(const LearnedSearch *search, size_t segment) {
    uint32_t words =
        (uint32_t)length_of(search, segment) - count_marks(search, segment, WORD_BLANK);
    uint32_t known =
        count_marks(search, segment, words == 1 ? WORD_KNOWN | WORD_STOOD_ALONE : WORD_KNOWN);
    size_t in_passages = count_marks(search, segment, WORD_IN_PASSAGE);
    bool has_passage = in_passages >= size_min(PASSAGE_WORDS, words / 2 + 1) &&
                       in_passages * SMALLEST_PART >= words;
    SegmentEvidence found = {SEGMENT_UNSEEN, words, known};
    if (is_most(in_passages, words) ||
        (known && seen_has_id(search->seen, reference_id(search->reference, segment),
                              reference_source(search->reference, segment)))) {
        found.verdict = SEGMENT_LEARNED;
    } else if (has_passage || is_most(known, words)) {
        found.verdict = SEGMENT_SUSPECT;
    } else if (words < RUN_WORDS && is_most(count_marks(search, segment, WORD_FAMILIAR), words)) {
        found = (SegmentEvidence){SEGMENT_FAMILIAR, words, words};
    }
    if (found.verdict >= search->evidence[segment].verdict) {
        search->evidence[segment] = found;
    }
}

/* Adds the evidence of one kind of hash. False when memory runs out, here and below. */
static bool gather_evidence(LearnedSearch *search, bool in_folded) {
    size_t count = search->reference->count;
    search->in_folded = in_folded;
    for (size_t i = 0; i < count; i++) {
        search->firsts[i + 1] = search->firsts[i];
        for (Span rest = text_of(search, i), word; take_word(search, &rest, &word);) {
            search->firsts[i + 1]++;
        }
    }
    if (!(search->marks = array_new(search->firsts[count], 1))) {
        return false;
    }
    (in_folded ? mark_segments : mark_runs)(search);
    if (in_folded && sample_finds_sentences(search)) {
        mark_recut_segments(search);
    }
    if (search->any_marked) {
        mark_passages(search);
    }
    for (size_t i = 0; search->any_marked && i < count; i++) {
        weigh_segment(search, i);
    }
    free(search->marks);
    return true;
}

/* Repeated texts count once. If every word of the reference is known, RUN_WORDS are enough. */
static bool apply_limit(const LearnedSearch *search, ChanceLimit limit) {
    const Reference *reference = search->reference;
    Dictionary texts = {0};
    size_t words = 0;
    size_t known = 0;
    bool all_known = limit.verdict == SEGMENT_SUSPECT;
    bool ok = true;
    for (size_t i = 0; ok && i < reference->count; i++) {
        const SegmentEvidence *evidence = &search->evidence[i];
        size_t before = texts.keys.count;
        all_known &= evidence->verdict == SEGMENT_LEARNED || evidence->known == evidence->words;
        if (evidence->words >= limit.length) {
            bool counts = evidence->verdict >= limit.verdict;
            ok = !counts || dictionary_add(&texts, reference->folded[i]) != NOT_FOUND;
            words += !counts || texts.keys.count > before ? evidence->words : 0;
            known += texts.keys.count > before ? evidence->known : 0;
        }
    }
    dictionary_free(&texts);
    all_known &= known >= RUN_WORDS;
    bool too_many = known >= FEWEST_KNOWN && (double)known >= limit.share * (double)words;
    for (size_t i = 0; i < reference->count; i++) {
        SegmentEvidence *evidence = &search->evidence[i];
        if (evidence->words && (all_known || (too_many && evidence->verdict >= limit.verdict &&
                                              evidence->words >= limit.length))) {
            evidence->verdict = SEGMENT_LEARNED;
        }
    }
    return ok;
}

/* Marks the learned segments in the corpus, and counts them. */
static bool find_learned(Reference *reference, const SeenText *seen, size_t *found) {
    Corpus *corpus = &reference->corpus;
    LearnedSearch search = {reference, seen,
                            .firsts = array_new(reference->count + 1, sizeof(size_t)),
                            .evidence = array_new(reference->count, sizeof(SegmentEvidence))};
    bool ok = search.firsts && search.evidence &&
              (!seen->runs.count || gather_evidence(&search, false)) &&
              (!seen->segments.keys.count || gather_evidence(&search, true));
    for (size_t i = 0; ok && search.any_marked && i < COUNT_OF(CHANCE_LIMITS); i++) {
        ok = apply_limit(&search, CHANCE_LIMITS[i]);
    }
    *found = 0;
    for (size_t i = 0; ok && search.any_marked && i < reference->count; i++) {
        if (search.evidence[i].verdict == SEGMENT_LEARNED &&
            (ok = corpus->left_out || (corpus->left_out = array_new(corpus->segments.count, 1)))) {
            corpus->left_out[reference_row(reference, i)] = LEFT_OUT_LEARNED;
            ++*found;
        }
    }
    free(search.firsts);
    free(search.evidence);
    return ok;
}

static bool keeps_words(const Reference *reference) {
    bool found = false;
    for (size_t i = 0; !found && i < reference->count; i++) {
        found = reference->folded[i].size &&
                corpus_keeps(&reference->corpus, reference_row(reference, i));
    }
    return found;
}

bool reference_leave_out_learned(Reference *reference, const Profile *profile, Error *error) {
    const SeenText *seen = profile_seen_text(profile);
    const char *model = profile_info(profile)->model;
    size_t found = 0;
    if (seen && !find_learned(reference, seen, &found)) {
        return fail_memory(error);
    }
    if (found && !keeps_words(reference)) {
        return fail_input(error, reference->corpus.name, 0,
                          "the model %s was learned from all of this text, which flatters the "
                          "score; score other text, or learn from other text",
                          model);
    }
    if (found && reference->frozen) {
        return fail_input(error, reference->frozen, 0,
                          "the model %s was learned from %zu of this frozen reference's %zu "
                          "segments, which flatters the score; make a new one without them "
                          "with `orthofold freeze`, or learn from other text",
                          model, found, reference->count);
    }
    return !found || reference_index(reference, error);
}
