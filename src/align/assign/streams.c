/* Sharing segments among streams, and finding which of their words must come before which. */
#include "align/assign/assign.h"

#include <string.h>

static bool is_over(const TokenStream *stream, TimeSpan span) {
    return stream->span.end <= span.start + ROUNDING_SECONDS;
}

/* The first stream that is free, or a new one. Past the limit, the one that ends first, whose order
   the turn must then keep. */
static size_t choose_stream(Streams *side, TimeSpan span) {
    size_t earliest = 0;
    for (size_t i = 0; i < side->count; i++) {
        if (side->single || is_over(&side->streams[i], span)) {
            return i;
        }
        earliest = side->streams[i].span.end < side->streams[earliest].span.end ? i : earliest;
    }
    return side->count < MAX_STREAMS ? side->count++ : earliest;
}

void streams_start_turn(Streams *side, TimeSpan span, size_t tokens) {
    side->current = choose_stream(side, span);
    side->turns++;
    TokenStream *stream = &side->streams[side->current];
    stream->span = span;
    stream->start = stream->tokens.count;
    stream->size = tokens;
}

/* How many of the tokens of a stream's last turn fit in some seconds of it. */
static size_t fitting(const TokenStream *stream, double seconds) {
    double size = (double)stream->size;
    return (size_t)fmin(size, most_words(seconds, stream->span, size));
}

/* How much of another stream comes before the next token of `own`. Two turns interleave only in as
   many tokens of each as fit between the start of the later and the end of the earlier. */
static size_t said_before(const TokenStream *other, const TokenStream *own) {
    double seconds = other->span.end - own->span.start;
    bool interleaves =
        !is_over(other, own->span) && own->tokens.count - own->start < fitting(own, seconds);
    return other->tokens.count - (interleaves ? fitting(other, seconds) : 0);
}

static void append(Streams *side, TokenStream *stream, StreamToken token) {
    if (stream->tokens.count) {
        const StreamToken *last = &stream->tokens.items[stream->tokens.count - 1];
        token.time = fmax(token.time, last->time);
        token.repeats_before = last->repeats_before + last->repeats;
    }
    side->failed |= !ARRAY_PUSH(stream->tokens, token);
}

void streams_add(Streams *side, StreamToken token) {
    TokenStream *own = &side->streams[side->current];
    Progress before = {0};
    for (size_t i = 0; i < side->count; i++) {
        before.passed[i] = i == side->current ? 0 : (uint32_t)said_before(&side->streams[i], own);
    }
    if (!side->before.count ||
        memcmp(&before, &side->before.items[side->before.count - 1], sizeof before) != 0) {
        side->failed |= !ARRAY_PUSH(side->before, before);
    }
    token.turn = side->turns;
    token.before = (uint32_t)side->before.count - 1;
    append(side, own, token);
}

bool streams_merge(Streams *side) {
    size_t next[MAX_STREAMS] = {0};
    size_t total = 0;
    for (size_t i = 0; i < side->count; i++) {
        total += side->streams[i].tokens.count;
        append(side, &side->streams[i],
               (StreamToken){.time = INFINITY, .turn = UINT32_MAX, .position = UINT32_MAX});
    }
    if (side->failed || !ARRAY_RESERVE(side->merged, total)) {
        return false;
    }
    while (side->merged.count < total) {
        size_t first = 0;
        for (size_t i = 1; i < side->count; i++) {
            const StreamToken *a = &side->streams[i].tokens.items[next[i]];
            const StreamToken *b = &side->streams[first].tokens.items[next[first]];
            first = a->time < b->time || (a->time == b->time && a->turn < b->turn) ? i : first;
        }
        StreamToken *token = &side->streams[first].tokens.items[next[first]++];
        token->position = (uint32_t)side->merged.count;
        side->merged.items[side->merged.count++] = token;
    }
    return true;
}

void streams_free(Streams *side) {
    for (size_t i = 0; i < side->count; i++) {
        free(side->streams[i].tokens.items);
    }
    free(side->before.items);
    free((void *)side->merged.items);
    *side = (Streams){0};
}
