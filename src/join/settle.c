/* Placing a recording's words by their converted text. Segments, gaps and words become streams of
   tokens, align/assign pairs those, and the pairs decide the segment of every word. */
#include "join/placement.h"

#include "align/assign/assign.h"
#include "text/utf8.h"

/* Time with room for more words than this gets one wildcard that repeats, and its limit is applied
   after the search. */
enum { MOST_WILDCARDS = 16 };

static StreamToken token_of(const ConvertedWords *converted, uint32_t symbol, Span text) {
    StreamToken token = {.symbol = symbol};
    for (size_t at = 0; at < text.size;) {
        token.letters |= (uint64_t)1 << utf8_next(text, &at) % 61;
    }
    if (converted->hashes) {
        token.hash = converted->hash(text);
    }
    return token;
}

/* Words are taken to be evenly spread, and to take a second each where there is no end. */
static void add_written(Streams *side, StreamToken token, size_t index, size_t count) {
    double length = isinf(token.span.end) ? (double)count : seconds_in(token.span);
    token.time = token.span.start + length * ((double)index + 0.5) / (double)count;
    if (!index) {
        streams_start_turn(side, token.span, count);
    }
    streams_add(side, token);
}

static void add_wildcards(Streams *side, StreamToken token) {
    double room = most_words(seconds_in(token.span), token.span, 0);
    token.repeats = token.kind == TOKEN_SILENCE || room > MOST_WILDCARDS;
    size_t count = token.repeats ? 1 : (size_t)room;
    for (size_t i = 0; i < count; i++) {
        add_written(side, token, i, count);
    }
}

static void add_gap(Streams *side, const Placement *placement, uint32_t gap) {
    StreamToken token = {.span = placement_gap(placement, gap),
                         .kind = placement->ignore_gaps ? TOKEN_WILDCARD : TOKEN_SILENCE,
                         .segment = NOT_FOUND,
                         .source = gap};
    if (seconds_in(token.span) > ROUNDING_SECONDS) {
        add_wildcards(side, token);
    }
}

/* `*kept` counts the tokens of the kept segments so far. */
static void add_segment(Streams *side, const PlacedSegment *segment, uint32_t number,
                        const ConvertedWords *converted, size_t *kept) {
    const Tokens *tokens = converted->tokens;
    StreamToken unknown = {.span = segment->span, .kind = TOKEN_WILDCARD, .segment = number};
    /* In one stream, unknown words cannot run beside the known ones, so they stand round them. */
    if (segment->unknown_words && segment->words && side->single) {
        add_wildcards(side, unknown);
    }
    for (size_t i = 0; !segment->absent && i < segment->words; i++) {
        StreamToken token = segment->scored
                                ? token_of(converted, tokens->reference.items[*kept + i],
                                           tokens->reference_spans.items[*kept + i])
                                : (StreamToken){.kind = TOKEN_HASHED,
                                                .hash = converted->hashes[segment->row].data[i]};
        token.span = segment->span;
        token.segment = number;
        add_written(side, token, i, segment->words);
    }
    *kept += segment->scored || segment->absent ? segment->words : 0;
    if (segment->unknown_words) {
        add_wildcards(side, unknown);
    }
}

static void add_hypothesis(Streams *side, const Placement *placement,
                           const ConvertedWords *converted) {
    const Tokens *tokens = converted->tokens;
    const PlacedWord *before = NULL;
    for (size_t i = 0; i < tokens->hypothesis.count; i++) {
        const PlacedWord *word = &placement->words.items[converted->heard_words[i]];
        StreamToken token =
            token_of(converted, tokens->hypothesis.items[i], tokens->hypothesis_spans.items[i]);
        token.span = word->span;
        token.time = word->guessed ? word->time : word->span.start;
        token.segment = word->segment;
        token.source = converted->heard_words[i];
        token.glued = word == before;
        if (!before || before->utterance != word->utterance) {
            size_t end = i + 1;
            while (end < tokens->hypothesis.count &&
                   placement->words.items[converted->heard_words[end]].utterance ==
                       word->utterance) {
                end++;
            }
            streams_start_turn(side, placement->utterances.items[word->utterance].span, end - i);
        }
        streams_add(side, token);
        before = word;
    }
}

/* A hypothesis states its order, and does not lose that by boundaries that are a little out. */
static bool utterances_overlap(const Placement *placement) {
    const Utterance *utterances = placement->utterances.items;
    for (size_t i = 1; i < placement->utterances.count; i++) {
        if (utterances[i - 1].span.end - utterances[i].span.start > 2 * TOLERANCE_SECONDS) {
            return true;
        }
    }
    return false;
}

/* Words that all have times of their own are said in the order of those, so they are one stream. */
static bool order_by_times(Streams *side, const Placement *placement) {
    bool known = side->count > 1;
    for (size_t i = 0; known && i < placement->words.count; i++) {
        known = !placement->words.items[i].guessed;
    }
    if (!known) {
        return true;
    }
    Streams one = {0};
    streams_start_turn(&one, placement->heard, side->merged.count);
    for (size_t i = 0; i < side->merged.count; i++) {
        streams_add(&one, *side->merged.items[i]);
    }
    streams_free(side);
    *side = one;
    return streams_merge(side);
}

static bool lay_out(AssignProblem *problem, const Placement *placement,
                    const ConvertedWords *converted) {
    size_t kept = 0;
    problem->collar = placement->whole ? INFINITY : COLLAR_SECONDS;
    problem->sclite_costs = converted->sclite_costs;
    problem->reference.single = placement->whole;
    problem->hypothesis.single = placement->whole || !utterances_overlap(placement);
    for (uint32_t i = 0; i < placement->count; i++) {
        add_gap(&problem->reference, placement, i);
        add_segment(&problem->reference, &placement->segments[i], i, converted, &kept);
    }
    add_gap(&problem->reference, placement, placement->count);
    add_hypothesis(&problem->hypothesis, placement, converted);
    return streams_merge(&problem->reference) && streams_merge(&problem->hypothesis) &&
           order_by_times(&problem->hypothesis, placement);
}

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

/* `outcomes` has room for the word. A token that continues a word adds no outcome of its own. */
static void note_pair(Placement *placement, TokenPair pair, WordOutcomes *outcomes) {
    PlacedWord *word = &placement->words.items[pair.heard->source];
    if (!pair.heard->glued) {
        word->gap = NOT_FOUND;
        word->paired = false;
        outcomes->items[outcomes->count++] =
            (WordOutcome){pair.heard->source, .segment = NOT_FOUND};
    }
    if (pair.written && outcomes->count) {
        outcomes->items[outcomes->count - 1].segment = pair.written->segment;
        word->gap = pair.written->segment == NOT_FOUND ? pair.written->source : NOT_FOUND;
        word->paired = pair.written->kind <= TOKEN_HASHED;
    }
}

/* Sets each outcome's `next` and `limit`. */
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

static bool find_outcomes(Placement *placement, const ConvertedWords *converted,
                          WordOutcomes *outcomes) {
    size_t count = converted->tokens->hypothesis.count;
    TokenPair *pairs = array_new(count, sizeof *pairs);
    AssignProblem problem = {0};
    bool ok = pairs && ARRAY_RESERVE(*outcomes, count) && lay_out(&problem, placement, converted) &&
              assign_tokens(&problem, pairs, &placement->counts.mistimed);
    outcomes->count = 0;
    for (size_t i = 0; ok && i < count; i++) {
        note_pair(placement, pairs[i], outcomes);
    }
    if (ok) {
        look_ahead(placement, outcomes);
        place_outcomes(placement, outcomes);
    }
    streams_free(&problem.reference);
    streams_free(&problem.hypothesis);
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

bool settle_words(Placement *placement, const ConvertedWords *converted) {
    WordOutcomes outcomes = {0};
    if (converted->partial && !placement->whole) {
        mark_uncovered(placement);
    }
    place_by_clock(placement);
    bool ok = find_outcomes(placement, converted, &outcomes);
    if (ok && converted->partial && placement->whole && mark_unreached(placement)) {
        ok = find_outcomes(placement, converted, &outcomes);
    }
    count_untranscribed(placement);
    /* Under the other rules, the search has served only to find what should be asked. */
    if (placement->rule == TIME_JOIN_TEXT) {
        ok = ok && reorder_words(placement, &outcomes);
    } else {
        place_by_clock(placement);
    }
    limit_unscored(placement);
    free(outcomes.items);
    return ok;
}
