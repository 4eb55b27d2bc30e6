/* From paired tokens to the segment of every word, paired or not. */
#include "join/settle.h"

#include "join/clock.h"
#include "join/problem.h"
#include "join/search.h"
#include "join/unscored.h"

/* A word that is not silent, in the order of the search. Segments are NOT_FOUND for none. */
typedef struct {
    uint32_t word;
    uint32_t segment; /* where it is paired */
    uint32_t next;    /* where the next paired word is */
    uint32_t limit;   /* of the segments of all later paired words, that which ends first */
} WordOutcome;

typedef ARRAY(WordOutcome) WordOutcomes;

/* Whether all of one segment is said before the other. */
static bool precedes(const Placement *placement, uint32_t a, uint32_t b) {
    return a < b && (placement->whole || placement->segments[a].span.end <=
                                             placement->segments[b].span.start + ROUNDING_SECONDS);
}

static bool note_pair(Placement *placement, TokenPair pair, WordOutcomes *outcomes) {
    PlacedWord *word = &placement->words.items[pair.heard->source];
    if (!pair.heard->glued) {
        word->gap = NOT_FOUND;
        word->paired = false;
        if (!ARRAY_PUSH(*outcomes, (WordOutcome){pair.heard->source, .segment = NOT_FOUND})) {
            return false;
        }
    }
    if (pair.written && outcomes->count) {
        outcomes->items[outcomes->count - 1].segment = pair.written->segment;
        word->gap = pair.written->segment == NOT_FOUND ? pair.written->source : NOT_FOUND;
        word->paired = pair.written->kind <= TOKEN_HASHED;
    }
    return true;
}

static void look_ahead(const Placement *placement, WordOutcomes *outcomes) {
    uint32_t next = NOT_FOUND;
    uint32_t limit = NOT_FOUND;
    for (size_t i = outcomes->count; i-- > 0;) {
        uint32_t segment = outcomes->items[i].segment;
        outcomes->items[i].next = next;
        outcomes->items[i].limit = limit;
        if (segment != NOT_FOUND) {
            bool ends_first = limit == NOT_FOUND || precedes(placement, segment, limit) ||
                              (!placement->whole && placement->segments[segment].span.end <
                                                        placement->segments[limit].span.end);
            limit = ends_first ? segment : limit;
            next = segment;
        }
    }
}

/* An insertion goes by the clock, as far as the order of the segments lets it. Between two words of
   one segment, a time that is only a guess does not count. */
static void place_outcomes(Placement *placement, const WordOutcomes *outcomes) {
    uint32_t latest = 0;
    uint32_t previous = NOT_FOUND;
    for (size_t i = 0; i < outcomes->count; i++) {
        WordOutcome outcome = outcomes->items[i];
        PlacedWord *word = &placement->words.items[outcome.word];
        if (outcome.segment != NOT_FOUND) {
            word->segment = previous = outcome.segment;
        } else {
            uint32_t segment = word->guessed && previous != NOT_FOUND && previous == outcome.next
                                   ? previous
                                   : word->segment;
            segment = precedes(placement, segment, latest) ? latest : segment;
            bool late = outcome.limit != NOT_FOUND && precedes(placement, outcome.limit, segment);
            word->segment = late ? outcome.limit : segment;
        }
        latest = word->segment > latest ? word->segment : latest;
    }
}

static bool find_outcomes(Placement *placement, const Wording *wording, WordOutcomes *outcomes) {
    size_t count = wording->tokens->hypothesis.count;
    TokenPair *pairs = array_new(count, sizeof *pairs);
    JoinProblem problem = {0};
    Guide guide = {0};
    bool ok = pairs && problem_lay_out(&problem, placement, wording) &&
              guide_find(&guide, &problem) && search_pairs(&problem, &guide, pairs) &&
              count_mistimed(&guide, &problem, pairs, &placement->counts.mistimed);
    outcomes->count = 0;
    for (size_t i = 0; ok && i < count; i++) {
        ok = note_pair(placement, pairs[i], outcomes);
    }
    if (ok) {
        look_ahead(placement, outcomes);
        place_outcomes(placement, outcomes);
    }
    guide_free(&guide);
    problem_free(&problem);
    free(pairs);
    return ok;
}

/* Where utterances overlap, a segment gets their words as the search took them. A silent word
   follows the word before it, and goes where that goes if they are of one utterance. */
static bool reorder_words(Placement *placement, const WordOutcomes *outcomes) {
    PlacedWord *words = placement->words.items;
    size_t count = placement->words.count;
    PlacedWord *ordered = array_new(count, sizeof *ordered);
    size_t done = 0;
    if (!ordered) {
        return false;
    }
    for (; done < count && words[done].silent; done++) {
        ordered[done] = words[done];
    }
    for (size_t i = 0; i < outcomes->count; i++) {
        size_t at = outcomes->items[i].word;
        for (ordered[done++] = words[at++]; at < count && words[at].silent; at++) {
            if (words[at].utterance == words[at - 1].utterance) {
                words[at].segment = words[at - 1].segment;
                words[at].gap = words[at - 1].gap;
            }
            ordered[done++] = words[at];
        }
    }
    free(words);
    placement->words.items = ordered;
    placement->words.capacity = count;
    return true;
}

bool settle_words(Placement *placement, const Wording *wording) {
    WordOutcomes outcomes = {0};
    bool again = false;
    bool ok = !wording->partial || placement->whole || mark_uncovered(placement);
    place_by_clock(placement);
    ok = ok && find_outcomes(placement, wording, &outcomes) &&
         (!wording->partial || !placement->whole || mark_unreached(placement, &again)) &&
         (!again || find_outcomes(placement, wording, &outcomes)) && count_untranscribed(placement);
    /* Under the other rules, the search has served only to find what should be asked. */
    if (placement->rule == TIME_JOIN_TEXT) {
        ok = ok && reorder_words(placement, &outcomes);
    } else {
        place_by_clock(placement);
    }
    free(outcomes.items);
    return ok && limit_unscored(placement);
}
