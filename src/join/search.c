/* Turning times into the reaches of an assignment. One plain alignment of the whole recording
   narrows reaches that are too wide to search, and shows times that do not fit the words. */
#include "join/search.h"

#include "align/align.h"
#include "align/assign.h"

#include <math.h>

enum {
    /* Reaches are narrowed when together they hold more places than both of these allow. */
    FREE_PLACES = 1 << 25,
    FREE_PLACES_PER_TOKEN = 512,
    /* What is then left on each side of the plain alignment. */
    GUIDED_PLACES = 128,
    GUIDED_SECONDS = 60,
    /* Times are doubted for up to so many tokens, and for no fewer hits than this. */
    DOUBTED_TOKENS = 50000,
    LEAST_LOST_HITS = 8
};

typedef struct {
    const Placement *placement;
    const SpeakerLanes *lanes;
    const Wording *wording;
    HeardToken *heard;
    ARRAY(TokenReach) reaches;
    size_t reached; /* places, summed over the tokens */
    double *guide;  /* for each token, the time of its place in the plain alignment; or NULL */
    Edits as_whole; /* of that alignment */
} TimedSearch;

typedef struct {
    double time;
    uint32_t place;
} TimedPlace;

static int earliest_first(const void *first, const void *second) {
    const TimedPlace *a = first;
    const TimedPlace *b = second;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    return a->place < b->place ? -1 : 1;
}

/* Aligns the hypothesis with all places in the order of their times. There is at least one. */
static bool find_guide(TimedSearch *search) {
    size_t count = search->wording->reference.count;
    Sequence heard = search->wording->heard;
    TimedPlace *places = array_new(count, sizeof *places);
    uint32_t *tokens = array_new(count, sizeof *tokens);
    Aligner *aligner = aligner_new();
    Path path = {0};
    search->guide = array_new(heard.count, sizeof *search->guide);
    bool ok = places && tokens && aligner && search->guide;
    for (uint32_t place = 0; ok && place < count; place++) {
        places[place] = (TimedPlace){search->lanes->times[place], place};
    }
    array_sort(places, ok ? count : 0, sizeof *places, earliest_first);
    for (size_t i = 0; ok && i < count; i++) {
        tokens[i] = search->lanes->tokens[places[i].place];
    }
    ok = ok && align_sequences(aligner, (Sequence){tokens, count}, heard, &search->as_whole, &path);
    for (size_t step = 0, at = 0, token = 0; ok && step < path.count; step++) {
        if (path.items[step] != EDIT_DELETION) {
            search->guide[token++] = places[size_min(at, count - 1)].time;
        }
        at += path.items[step] != EDIT_INSERTION;
    }
    free(places);
    free(tokens);
    free(path.items);
    aligner_free(aligner);
    return ok;
}

static PlaceRange reach_in_lane(const TimedSearch *search, size_t token, size_t lane) {
    const SpeakerLanes *lanes = search->lanes;
    const PlacedWord *word = &search->placement->words.items[search->wording->heard_words[token]];
    PlaceRange turns = lane_turns_near(lanes, search->placement, lane, word->start, word->end);
    size_t from = lane_place_of(lanes, lane, turns.from);
    size_t to = lane_place_of(lanes, lane, turns.to);
    if (search->guide) {
        size_t middle = lane_place_at(lanes, lane, search->guide[token]);
        from = size_max(from, middle - size_min(middle, GUIDED_PLACES));
        to = size_min(to, middle + GUIDED_PLACES);
    }
    return from < to ? (PlaceRange){(uint32_t)from, (uint32_t)to} : (PlaceRange){0};
}

static PlaceRange asides_of(const TimedSearch *search, size_t token, const PlacedWord *word) {
    double start = search->guide ? search->guide[token] - GUIDED_SECONDS : -INFINITY;
    double end = search->guide ? search->guide[token] + GUIDED_SECONDS : INFINITY;
    return lanes_asides_in(search->lanes, fmax(start, word->start), fmin(end, word->end));
}

static bool add_reach(TimedSearch *search, size_t token) {
    TokenReach reach = {0};
    size_t count = search->reaches.count;
    for (size_t lane = 0; lane < search->lanes->count; lane++) {
        reach.lanes[lane] = reach_in_lane(search, token, lane);
        search->reached += reach.lanes[lane].to - reach.lanes[lane].from;
    }
    return (count && memcmp(&reach, &search->reaches.items[count - 1], sizeof reach) == 0) ||
           ARRAY_PUSH(search->reaches, reach);
}

static bool describe_tokens(TimedSearch *search) {
    const Wording *wording = search->wording;
    const Placement *placement = search->placement;
    const PlacedWord *before = NULL;
    search->reaches.count = search->reached = 0;
    for (size_t token = 0; token < wording->heard.count; token++) {
        const PlacedWord *word = &placement->words.items[wording->heard_words[token]];
        uint32_t turn = search->lanes->turn_of[word->place];
        HeardToken *heard = &search->heard[token];
        if (!add_reach(search, token)) {
            return false;
        }
        *heard = (HeardToken){
            .token = wording->heard.items[token],
            .letters = letters_of(wording->heard_texts[token]),
            .reach = (uint32_t)search->reaches.count - 1,
            .home = turn == NOT_FOUND || word->in_gap ? (PlaceRange){0}
                                                      : search->lanes->turns[turn].places,
            .spare = word->claimant != NOT_FOUND || (word->in_gap && placement->ignore_gaps),
            .glued = word == before};
        if (word->floats) {
            bool known = before && before->utterance == word->utterance && !search->guide;
            heard->asides = known ? heard[-1].asides : asides_of(search, token, word);
        }
        before = word;
    }
    return true;
}

/* Times that are shifted or in another unit leave far fewer hits than the words have. */
static bool doubt_times(TimedSearch *search, const uint32_t *places, bool *shifted) {
    const Wording *wording = search->wording;
    size_t written = wording->reference.count;
    size_t heard = wording->heard.count;
    size_t hits = 0;
    for (size_t token = 0; token < heard; token++) {
        hits += places[token] < written &&
                search->lanes->tokens[places[token]] == wording->heard.items[token];
    }
    if (4 * hits >= 3 * size_min(written, heard) || heard > 2 * written ||
        size_max(written, heard) > DOUBTED_TOKENS) {
        return true;
    }
    if (!search->guide && !find_guide(search)) {
        return false;
    }
    *shifted = search->as_whole.hits >= hits + size_max(LEAST_LOST_HITS, written / 4);
    return true;
}

bool search_places(Placement *placement, const SpeakerLanes *lanes, const Wording *wording,
                   uint32_t *places) {
    size_t count = wording->heard.count;
    TimedSearch search = {.placement = placement,
                          .lanes = lanes,
                          .wording = wording,
                          .heard = array_new(count, sizeof(HeardToken))};
    bool ok = search.heard && describe_tokens(&search);
    if (ok && search.reached > size_max(FREE_PLACES, FREE_PLACES_PER_TOKEN * count)) {
        ok = find_guide(&search) && describe_tokens(&search);
    }
    AssignmentProblem problem = {.reference = lanes->tokens,
                                 .letters = lanes->letters,
                                 .segment_ends = lanes->segment_ends,
                                 .lane_count = lanes->count,
                                 .heard = search.heard,
                                 .heard_count = count,
                                 .reaches = search.reaches.items,
                                 .asides = lanes->asides.items};
    memcpy(problem.lane_starts, lanes->place_starts, sizeof problem.lane_starts);
    ok = ok && assign_tokens(&problem, places) && doubt_times(&search, places, &placement->shifted);
    free(search.heard);
    free(search.reaches.items);
    free(search.guide);
    return ok;
}
