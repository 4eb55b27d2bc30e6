/* From paired tokens to the stretch of every word, paired or not. */
#include "join/settle.h"

#include "join/search.h"

#include <math.h>

/* What the search made of a word. */
typedef struct {
    uint32_t paired, aside; /* a stretch and the number of an aside, or NOT_FOUND */
    bool has_tokens;
    uint32_t next_paired; /* the stretch of its utterance's next paired word, or NOT_FOUND */
    uint32_t next_in_lanes[MAX_LANES]; /* the turn of each lane's next paired word, or NOT_FOUND */
} WordOutcome;

typedef struct {
    Placement *placement;
    SpeakerLanes lanes;
    WordOutcome *outcomes;
    uint32_t last_in_lanes[MAX_LANES]; /* the turn that took a word last, or 0 */
    uint32_t last_paired;              /* in the utterance in hand, or NOT_FOUND */
} Settling;

static void note_outcomes(Settling *settling, const Wording *wording, const uint32_t *places) {
    const SpeakerLanes *lanes = &settling->lanes;
    const PlacedWord *words = settling->placement->words.items;
    WordOutcome after = {.next_paired = NOT_FOUND};
    size_t token = wording->heard.count;
    memset(after.next_in_lanes, 0xFF, sizeof after.next_in_lanes);
    for (size_t i = settling->placement->words.count; i-- > 0;) {
        after.paired = after.aside = NOT_FOUND;
        after.has_tokens = false;
        for (; token && wording->heard_words[token - 1] == i; token--) {
            uint32_t place = places[token - 1];
            after.has_tokens = true;
            if (place < wording->reference.count) {
                after.paired = lanes->stretches[place];
            } else if (place != UNPAIRED) {
                after.aside = place - (uint32_t)wording->reference.count;
            }
        }
        settling->outcomes[i] = after;
        if (after.paired != NOT_FOUND) {
            uint32_t turn = lanes->turn_of[after.paired];
            after.next_in_lanes[lanes->turns[turn].lane] = turn;
            after.next_paired = after.paired;
        }
        if (i && words[i - 1].utterance != words[i].utterance) {
            after.next_paired = NOT_FOUND;
        }
    }
}

static double seconds_from(const Stretch *stretch, double time) {
    return fmax(fmax(stretch->start - time, time - stretch->end), 0);
}

/* Either may be NOT_FOUND. */
static uint32_t nearer(const Placement *placement, uint32_t a, uint32_t b, double time) {
    return b == NOT_FOUND || (a != NOT_FOUND && seconds_from(&placement->stretches[a], time) <=
                                                    seconds_from(&placement->stretches[b], time))
               ? a
               : b;
}

/* The nearest scored stretch within the word's reach, or else its place. */
static uint32_t nearest_scored(const Settling *settling, const PlacedWord *word) {
    const SpeakerLanes *lanes = &settling->lanes;
    uint32_t best = NOT_FOUND;
    for (size_t lane = 0; lane < lanes->count; lane++) {
        PlaceRange turns =
            lane_turns_near(lanes, settling->placement, lane, word->start, word->end);
        for (uint32_t turn = turns.from; turn < turns.to; turn++) {
            best = nearer(settling->placement, best, lanes->turns[turn].stretch, word->time);
        }
    }
    return best == NOT_FOUND ? word->place : best;
}

/* A guessed time yields to the paired words on either side. */
static uint32_t place_of_insertion(const Settling *settling, const PlacedWord *word,
                                   const WordOutcome *outcome) {
    uint32_t before = word->guessed ? settling->last_paired : NOT_FOUND;
    uint32_t after = word->guessed ? outcome->next_paired : NOT_FOUND;
    bool between = (before == NOT_FOUND || before <= word->place) && word->place <= after;
    if (between && settling->placement->stretches[word->place].scored) {
        return word->place;
    }
    uint32_t place = nearer(settling->placement, before, after, word->time);
    return place == NOT_FOUND ? nearest_scored(settling, word) : place;
}

/* Moves a place along its lane, within the word's reach, to keep the speaker's order. */
static uint32_t in_lane_order(const Settling *settling, const PlacedWord *word,
                              const WordOutcome *outcome, uint32_t place) {
    const SpeakerLanes *lanes = &settling->lanes;
    size_t turn = lanes->turn_of[place];
    if (turn == NOT_FOUND) {
        return place;
    }
    size_t lane = lanes->turns[turn].lane;
    PlaceRange near = lane_turns_near(lanes, settling->placement, lane, word->start, word->end);
    turn = size_min(size_max(turn, settling->last_in_lanes[lane]), outcome->next_in_lanes[lane]);
    return turn >= near.from && turn < near.to ? lanes->turns[turn].stretch : place;
}

/* A segment with no words still covers its time, though no word can be paired in it. */
static bool is_in_empty_turn(const Settling *settling, const PlacedWord *word) {
    uint32_t turn = settling->lanes.turn_of[word->place];
    const PlaceRange *places = turn == NOT_FOUND ? NULL : &settling->lanes.turns[turn].places;
    return places && places->from == places->to &&
           seconds_from(&settling->placement->stretches[word->place], word->time) == 0;
}

static void settle_unpaired(const Settling *settling, PlacedWord *word,
                            const WordOutcome *outcome) {
    if (outcome->aside != NOT_FOUND && !is_in_empty_turn(settling, word)) {
        word->claimant = settling->lanes.aside_times.items[outcome->aside].stretch;
        word->in_gap = word->claimant == NOT_FOUND;
    }
    word->place =
        word->claimant != NOT_FOUND
            ? word->claimant
            : in_lane_order(settling, word, outcome, place_of_insertion(settling, word, outcome));
}

static void settle_word(Settling *settling, size_t index) {
    PlacedWord *word = &settling->placement->words.items[index];
    const WordOutcome *outcome = &settling->outcomes[index];
    bool follows = index && word[-1].utterance == word->utterance;
    settling->last_paired = follows ? settling->last_paired : NOT_FOUND;
    if (outcome->paired != NOT_FOUND) {
        word->place = settling->last_paired = outcome->paired;
        word->in_gap = false;
    } else if (outcome->has_tokens || !follows) {
        settle_unpaired(settling, word, outcome);
    } else {
        /* Punctuation, a dropped tag, or what a rule has joined to the word before. */
        word->place = word[-1].place;
    }
    word->in_gap &= outcome->has_tokens;
    uint32_t turn = settling->lanes.turn_of[word->place];
    if (turn != NOT_FOUND) {
        settling->last_in_lanes[settling->lanes.turns[turn].lane] = turn;
    }
}

bool settle_by_time(Placement *placement, const Wording *wording) {
    Settling settling = {.placement = placement,
                         .outcomes = array_new(placement->words.count, sizeof(WordOutcome))};
    uint32_t *places = array_new(wording->heard.count, sizeof *places);
    bool ok = settling.outcomes && places && lanes_lay_out(&settling.lanes, placement, wording) &&
              search_places(placement, &settling.lanes, wording, places);
    if (ok) {
        placement->crowded = settling.lanes.crowded;
        note_outcomes(&settling, wording, places);
    }
    for (size_t i = 0; ok && i < placement->words.count; i++) {
        settle_word(&settling, i);
    }
    lanes_free(&settling.lanes);
    free(settling.outcomes);
    free(places);
    return ok;
}

/* A segment runs up to the first reference word of the next, so it takes the insertions there. A
   word goes with the last segment that one of its tokens is in. */
void settle_as_whole(Placement *placement, const Wording *wording, const Path *path) {
    size_t step = 0;
    size_t written = 0;
    size_t token = 0;
    size_t word = 0;
    for (uint32_t place = 0; place < placement->count; place++) {
        if (!placement->stretches[place].scored) {
            continue;
        }
        for (; step < path->count &&
               (written < wording->stretch_ends[place] || path->items[step] == EDIT_INSERTION);
             step++) {
            written += path->items[step] != EDIT_INSERTION;
            token += path->items[step] != EDIT_DELETION;
        }
        size_t end =
            token < wording->heard.count ? wording->heard_words[token] : placement->words.count;
        for (; word < end; word++) {
            placement->words.items[word].place = place;
        }
    }
}

/* How many of a stretch's places `path` pairs. `*step` moves on to the next stretch. */
static size_t count_paired(const Path *path, size_t *step, size_t places) {
    size_t paired = 0;
    for (; places; ++*step) {
        places -= path->items[*step] != EDIT_INSERTION;
        paired += path->items[*step] == EDIT_HIT || path->items[*step] == EDIT_SUBSTITUTION;
    }
    return paired;
}

/* An alignment scatters the first and last words of a part over what lies beyond it, where common
   words match by chance. So a run of stretches that are under half paired is absent if one of them
   has nothing, or if it is at an end of the recording. */
bool leave_out_unreached(Placement *placement, const Wording *wording, const Path *path) {
    size_t step = 0;
    uint32_t run = 0;
    bool has_empty = false;
    bool any = false;
    for (uint32_t place = 0; place <= placement->count; place++) {
        bool over = place == placement->count;
        size_t places =
            over ? 0
                 : wording->stretch_ends[place] - (place ? wording->stretch_ends[place - 1] : 0);
        size_t paired = count_paired(path, &step, places);
        if (!over && (!places || 2 * paired < places)) {
            has_empty |= places && !paired;
            continue;
        }
        for (bool absent = (has_empty || over || !run) && !(over && !run); run < place; run++) {
            placement->stretches[run].absent = absent;
            placement->stretches[run].scored = !absent;
            any |= absent;
        }
        run = place + 1;
        has_empty = false;
    }
    return any;
}
