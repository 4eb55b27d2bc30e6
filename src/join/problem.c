/* Turning segments, gaps and words into streams of tokens. */
#include "join/problem.h"

#include "text/utf8.h"

/* Time with room for more words than this gets one wildcard that repeats, and its limit is applied
   after the search. */
enum { MOST_WILDCARDS = 16 };

static StreamToken token_of(const Wording *wording, uint32_t symbol, Span text) {
    StreamToken token = {.symbol = symbol};
    for (size_t at = 0; at < text.size;) {
        token.letters |= (uint64_t)1 << utf8_next(text, &at) % 61;
    }
    if (wording->hashes) {
        token.hash = wording->hash(text);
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
                        const Wording *wording, size_t *kept) {
    const Tokens *tokens = wording->tokens;
    StreamToken unknown = {.span = segment->span, .kind = TOKEN_WILDCARD, .segment = number};
    /* In one stream, unknown words cannot run beside the known ones, so they stand round them. */
    if (segment->unknown_words && segment->words && side->single) {
        add_wildcards(side, unknown);
    }
    for (size_t i = 0; !segment->absent && i < segment->words; i++) {
        StreamToken token = segment->scored
                                ? token_of(wording, tokens->reference.items[*kept + i],
                                           tokens->reference_spans.items[*kept + i])
                                : (StreamToken){.kind = TOKEN_HASHED,
                                                .hash = wording->hashes[segment->row].data[i]};
        token.span = segment->span;
        token.segment = number;
        add_written(side, token, i, segment->words);
    }
    *kept += segment->scored || segment->absent ? segment->words : 0;
    if (segment->unknown_words) {
        add_wildcards(side, unknown);
    }
}

static void add_hypothesis(Streams *side, const Placement *placement, const Wording *wording) {
    const Tokens *tokens = wording->tokens;
    const PlacedWord *before = NULL;
    for (size_t i = 0; i < tokens->hypothesis.count; i++) {
        const PlacedWord *word = &placement->words.items[wording->heard_words[i]];
        StreamToken token =
            token_of(wording, tokens->hypothesis.items[i], tokens->hypothesis_spans.items[i]);
        token.span = word->span;
        token.time = word->guessed ? word->time : word->span.start;
        token.segment = word->segment;
        token.source = wording->heard_words[i];
        token.glued = word == before;
        if (!before || before->utterance != word->utterance) {
            size_t end = i + 1;
            while (end < tokens->hypothesis.count &&
                   placement->words.items[wording->heard_words[end]].utterance == word->utterance) {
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

bool problem_lay_out(JoinProblem *problem, const Placement *placement, const Wording *wording) {
    size_t kept = 0;
    problem->collar = placement->whole ? INFINITY : COLLAR_SECONDS;
    /* In sclite a substitution costs 4, and a deletion with an insertion 6. */
    problem->substitution = wording->sclite_costs ? GAIN_OF_HIT / 3 : GAIN_OF_ERROR;
    problem->reference.single = placement->whole;
    problem->hypothesis.single = placement->whole || !utterances_overlap(placement);
    for (uint32_t i = 0; i < placement->count; i++) {
        add_gap(&problem->reference, placement, i);
        add_segment(&problem->reference, &placement->segments[i], i, wording, &kept);
    }
    add_gap(&problem->reference, placement, placement->count);
    add_hypothesis(&problem->hypothesis, placement, wording);
    return streams_merge(&problem->reference) && streams_merge(&problem->hypothesis) &&
           order_by_times(&problem->hypothesis, placement);
}

void problem_free(JoinProblem *problem) {
    streams_free(&problem->reference);
    streams_free(&problem->hypothesis);
}
