/* Giving speakers lanes, and finding where unscored time lies among each lane's places. */
#include "join/lanes.h"

#include "text/utf8.h"

#include <math.h>

/* Times are read from decimals, so a word that is exactly at the reach may seem to be past it. */
#define REACH (REACH_SECONDS + 1e-6)
/* How far a place may be from the time that is guessed for it. */
#define GUESS_SECONDS 2.0

/* The last stretch of a lane that is being filled. */
typedef struct {
    Stretch stretch;
    double horizon; /* no word reaches both this stretch and one that starts later than this */
} LaneEnd;

static bool comes_after(const Stretch *stretch, const Stretch *last) {
    double shorter = fmin(stretch->end - stretch->start, last->end - last->start);
    return last->end - stretch->start <= fmin(REACH_SECONDS, shorter / 2);
}

/* Its speaker's lane; or else one whose speaker has done; or else a new one; or else the one that
   has been silent longest, whose order it must then keep. */
static size_t choose_lane(SpeakerLanes *lanes, const LaneEnd *ends, const Stretch *stretch) {
    size_t own = MAX_LANES;
    size_t quietest = 0;
    for (size_t lane = 0; lane < lanes->count; lane++) {
        const Stretch *last = &ends[lane].stretch;
        if (span_equal(last->speaker, stretch->speaker) && comes_after(stretch, last) &&
            (own == MAX_LANES || last->end > ends[own].stretch.end)) {
            own = lane;
        }
        quietest = last->end < ends[quietest].stretch.end ? lane : quietest;
    }
    if (own < MAX_LANES) {
        return own;
    }
    if (!lanes->count || (lanes->count < MAX_LANES && ends[quietest].horizon >= stretch->start)) {
        return lanes->count++;
    }
    lanes->crowded |= !comes_after(stretch, &ends[quietest].stretch);
    return quietest;
}

/* For each stretch, the latest time that is reached by a word which reaches back to its start. */
static void find_horizons(const Placement *placement, double *horizons) {
    for (uint32_t place = 0; place <= placement->count; place++) {
        horizons[place] = -INFINITY;
    }
    for (size_t i = 0; i < placement->words.count; i++) {
        const PlacedWord *word = &placement->words.items[i];
        double *horizon = &horizons[placement_started(placement, word->start - REACH)];
        *horizon = fmax(*horizon, word->end + REACH);
    }
    for (uint32_t place = 0; place < placement->count; place++) {
        horizons[place + 1] = fmax(horizons[place + 1], horizons[place]);
    }
}

/* Leaves each scored stretch's lane in `turn_of`, and the lanes' sizes in `turn_starts`. */
static bool choose_lanes(SpeakerLanes *lanes, const Placement *placement) {
    double *horizons = array_new((size_t)placement->count + 1, sizeof *horizons);
    LaneEnd ends[MAX_LANES] = {0};
    if (!horizons) {
        return false;
    }
    find_horizons(placement, horizons);
    for (uint32_t place = 0; place < placement->count; place++) {
        const Stretch *stretch = &placement->stretches[place];
        lanes->turn_of[place] = NOT_FOUND;
        if (stretch->scored) {
            size_t lane = choose_lane(lanes, ends, stretch);
            ends[lane] = (LaneEnd){*stretch, horizons[placement_started(placement, stretch->end)]};
            lanes->turn_of[place] = (uint32_t)lane;
            lanes->turn_starts[lane + 1]++;
        }
    }
    free(horizons);
    return true;
}

uint64_t letters_of(Span token) {
    uint64_t letters = 0;
    for (size_t at = 0; at < token.size;) {
        letters |= (uint64_t)1 << utf8_next(token, &at) % 61;
    }
    return letters;
}

static void fill_turn(SpeakerLanes *lanes, Turn *turn, const Stretch *stretch,
                      const Wording *wording) {
    uint32_t first = turn->stretch ? wording->stretch_ends[turn->stretch - 1] : 0;
    uint32_t count = wording->stretch_ends[turn->stretch] - first;
    bool leads = turn == lanes->turns + lanes->turn_starts[turn->lane];
    double length = isinf(stretch->end) ? count : stretch->end - stretch->start;
    turn->latest_end = leads ? stretch->end : fmax(stretch->end, turn[-1].latest_end);
    turn->places.from = turn == lanes->turns ? 0 : turn[-1].places.to;
    turn->places.to = lanes->place_starts[turn->lane + 1] = turn->places.from + count;
    for (uint32_t i = 0, place = turn->places.from; i < count; i++, place++) {
        double time = stretch->start + length * (i + 0.5) / count;
        lanes->tokens[place] = wording->reference.items[first + i];
        lanes->letters[place] = letters_of(wording->reference_texts[first + i]);
        lanes->segment_ends[place] = turn->places.to;
        lanes->stretches[place] = turn->stretch;
        lanes->times[place] =
            place > lanes->place_starts[turn->lane] ? fmax(time, lanes->times[place - 1]) : time;
    }
}

static void fill_turns(SpeakerLanes *lanes, const Placement *placement, const Wording *wording) {
    uint32_t next[MAX_LANES] = {0};
    for (size_t lane = 0; lane < lanes->count; lane++) {
        next[lane] = lanes->turn_starts[lane];
        lanes->turn_starts[lane + 1] += lanes->turn_starts[lane];
    }
    for (uint32_t place = 0; place < placement->count; place++) {
        uint32_t lane = lanes->turn_of[place];
        if (lane != NOT_FOUND) {
            lanes->turn_of[place] = next[lane]++;
            lanes->turns[lanes->turn_of[place]] = (Turn){.stretch = place, .lane = lane};
        }
    }
    for (Turn *turn = lanes->turns; turn < lanes->turns + lanes->turn_starts[lanes->count];
         turn++) {
        fill_turn(lanes, turn, &placement->stretches[turn->stretch], wording);
    }
}

/* The first of a lane's turns that starts after `time`, or with `by_end` that has not ended. */
static uint32_t first_turn_after(const SpeakerLanes *lanes, const Placement *placement, size_t lane,
                                 double time, bool by_end) {
    uint32_t low = lanes->turn_starts[lane];
    uint32_t high = lanes->turn_starts[lane + 1];
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const Turn *turn = &lanes->turns[middle];
        if ((by_end ? turn->latest_end : placement->stretches[turn->stretch].start) <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

PlaceRange lane_turns_near(const SpeakerLanes *lanes, const Placement *placement, size_t lane,
                           double start, double end) {
    return (PlaceRange){first_turn_after(lanes, placement, lane, start - REACH, true),
                        first_turn_after(lanes, placement, lane, end + REACH, false)};
}

uint32_t lane_place_at(const SpeakerLanes *lanes, size_t lane, double time) {
    uint32_t low = lanes->place_starts[lane];
    uint32_t high = lanes->place_starts[lane + 1];
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (lanes->times[middle] < time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Between the turns before and after it; or, where turns overlap it, about its time in them. */
static PlaceRange places_between(const SpeakerLanes *lanes, const Placement *placement, size_t lane,
                                 AsideTime time) {
    double margin = fmin(REACH_SECONDS / 5, (time.end - time.start) / 2);
    uint32_t from = lane_place_of(
        lanes, lane, first_turn_after(lanes, placement, lane, time.start + margin, true));
    uint32_t to = lane_place_of(lanes, lane,
                                first_turn_after(lanes, placement, lane, time.end - margin, false));
    if (from < to) {
        from = (uint32_t)size_max(from, lane_place_at(lanes, lane, time.start - GUESS_SECONDS));
        to = (uint32_t)size_min(to, lane_place_at(lanes, lane, time.end + GUESS_SECONDS));
    }
    return (PlaceRange){(uint32_t)size_min(from, to), (uint32_t)size_max(from, to)};
}

static bool add_aside(SpeakerLanes *lanes, const Placement *placement, AsideTime time) {
    Aside aside = {.scored = time.stretch == NOT_FOUND && !placement->ignore_gaps};
    size_t count = lanes->aside_times.count;
    if (time.stretch == NOT_FOUND && !(time.end - time.start > REACH)) {
        return true;
    }
    time.latest_end = fmax(time.end, count ? lanes->aside_times.items[count - 1].latest_end : 0);
    for (size_t lane = 0; lane < lanes->count; lane++) {
        aside.between.lanes[lane] = places_between(lanes, placement, lane, time);
    }
    return ARRAY_PUSH(lanes->asides, aside) && ARRAY_PUSH(lanes->aside_times, time);
}

static bool list_asides(SpeakerLanes *lanes, const Placement *placement) {
    double covered_to = -INFINITY;
    bool ok = true;
    for (uint32_t place = 0; ok && place < placement->count; place++) {
        const Stretch *stretch = &placement->stretches[place];
        ok = add_aside(lanes, placement, (AsideTime){covered_to, stretch->start, 0, NOT_FOUND}) &&
             (stretch->scored || (!stretch->claims && stretch->start < covered_to) ||
              add_aside(lanes, placement, (AsideTime){stretch->start, stretch->end, 0, place}));
        covered_to = fmax(covered_to, stretch->end);
    }
    return ok && add_aside(lanes, placement, (AsideTime){covered_to, INFINITY, 0, NOT_FOUND});
}

static bool lies_in(const AsideTime *time, double start, double end) {
    double least = time->stretch == NOT_FOUND ? REACH : fmin(REACH, (time->end - time->start) / 2);
    return fmin(time->end, end) - fmax(time->start, start) >= least;
}

PlaceRange lanes_asides_in(const SpeakerLanes *lanes, double start, double end) {
    const AsideTime *times = lanes->aside_times.items;
    uint32_t count = (uint32_t)lanes->aside_times.count;
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (times[middle].latest_end < start) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    PlaceRange range = {0};
    for (uint32_t i = low; i < count && times[i].start <= end; i++) {
        if (lies_in(&times[i], start, end)) {
            range = (PlaceRange){range.to ? range.from : i, i + 1};
        }
    }
    return range;
}

bool lanes_lay_out(SpeakerLanes *lanes, const Placement *placement, const Wording *wording) {
    size_t places = wording->reference.count;
    lanes->turns = array_new(placement->count, sizeof *lanes->turns);
    lanes->turn_of = array_new(placement->count, sizeof *lanes->turn_of);
    lanes->tokens = array_new(places, sizeof *lanes->tokens);
    lanes->segment_ends = array_new(places, sizeof *lanes->segment_ends);
    lanes->stretches = array_new(places, sizeof *lanes->stretches);
    lanes->times = array_new(places, sizeof *lanes->times);
    lanes->letters = array_new(places, sizeof *lanes->letters);
    if (!lanes->letters || !lanes->turns || !lanes->turn_of || !lanes->tokens ||
        !lanes->segment_ends || !lanes->stretches || !lanes->times ||
        !choose_lanes(lanes, placement)) {
        return false;
    }
    fill_turns(lanes, placement, wording);
    return list_asides(lanes, placement);
}

void lanes_free(SpeakerLanes *lanes) {
    free(lanes->turns);
    free(lanes->turn_of);
    free(lanes->tokens);
    free(lanes->segment_ends);
    free(lanes->stretches);
    free(lanes->times);
    free(lanes->letters);
    free(lanes->asides.items);
    free(lanes->aside_times.items);
    *lanes = (SpeakerLanes){0};
}
