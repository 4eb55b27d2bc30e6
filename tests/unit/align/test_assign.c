/* Sharing tokens among lanes, against trying every way to do it. */
#include "align/assign.h"
#include "unit/support.h"

enum { LANES = 3, SEGMENTS = 6, PLACES = 4 * SEGMENTS, WORDS = 7, TOKENS = 2 * WORDS };

/* Segments are in the order of their lanes, and words are runs of glued tokens. */
typedef struct {
    AssignmentProblem problem;
    uint32_t reference[PLACES], segment_ends[PLACES];
    uint64_t letters[PLACES];
    PlaceRange segments[SEGMENTS];
    size_t lane_of[SEGMENTS], segment_count;
    HeardToken heard[TOKENS];
    TokenReach reaches[WORDS];
    size_t word_count;
} Case;

static void make_lanes(Case *made, uint64_t *seed, uint32_t alphabet) {
    uint32_t place = 0;
    made->problem.lane_count = 1 + random_below(seed, LANES);
    for (size_t lane = 0; lane < made->problem.lane_count; lane++) {
        for (size_t left = 1 + random_below(seed, SEGMENTS / LANES); left; left--) {
            PlaceRange range = {place, place + 1 + random_below(seed, PLACES / SEGMENTS)};
            for (; place < range.to; place++) {
                made->reference[place] = random_below(seed, alphabet);
                made->letters[place] = random_below(seed, 32);
                made->segment_ends[place] = range.to;
            }
            made->lane_of[made->segment_count] = lane;
            made->segments[made->segment_count++] = range;
        }
        made->problem.lane_starts[lane + 1] = place;
    }
}

static void make_words(Case *made, uint64_t *seed, uint32_t alphabet) {
    made->word_count = 1 + random_below(seed, WORDS);
    for (uint32_t word = 0; word < made->word_count; word++) {
        for (size_t i = 0; i < made->segment_count; i++) {
            PlaceRange *range = &made->reaches[word].lanes[made->lane_of[i]];
            if (random_below(seed, 4)) {
                *range = (PlaceRange){range->to ? range->from : made->segments[i].from,
                                      made->segments[i].to};
            }
        }
        for (size_t i = 0, count = random_below(seed, 5) ? 1 : 2; i < count; i++) {
            made->heard[made->problem.heard_count++] = (HeardToken){
                .token = random_below(seed, alphabet),
                .letters = random_below(seed, 32),
                .reach = word,
                .home = made->segments[random_below(seed, (uint32_t)made->segment_count)],
                .glued = i > 0};
        }
    }
}

static size_t distance(const Case *made, size_t segment, const size_t *chosen) {
    PlaceRange range = made->segments[segment];
    size_t size = range.to - range.from;
    size_t row[PLACES + 1] = {0};
    for (size_t i = 0; i <= size; i++) {
        row[i] = i;
    }
    for (size_t token = 0; token < made->problem.heard_count; token++) {
        if (chosen[made->heard[token].reach] != segment) {
            continue;
        }
        for (size_t i = 1, diagonal = row[0]++; i <= size; i++) {
            size_t paired =
                diagonal + (made->reference[range.from + i - 1] != made->heard[token].token);
            diagonal = row[i];
            row[i] = size_min(paired, size_min(row[i], row[i - 1]) + 1);
        }
    }
    return row[size];
}

/* A word that is given no segment, as SEGMENTS, is inserted. */
static size_t total_error(const Case *made, const size_t *chosen) {
    size_t errors = 0;
    for (size_t segment = 0; segment < made->segment_count; segment++) {
        errors += distance(made, segment, chosen);
    }
    for (size_t token = 0; token < made->problem.heard_count; token++) {
        errors += chosen[made->heard[token].reach] == SEGMENTS;
    }
    return errors;
}

static bool is_allowed(const Case *made, const size_t *chosen, size_t word, size_t segment) {
    PlaceRange reach = made->reaches[word].lanes[made->lane_of[segment]];
    for (size_t earlier = 0; earlier < word; earlier++) {
        if (chosen[earlier] != SEGMENTS && chosen[earlier] > segment &&
            made->lane_of[chosen[earlier]] == made->lane_of[segment]) {
            return false;
        }
    }
    return reach.from <= made->segments[segment].from && made->segments[segment].to <= reach.to;
}

static size_t least_error(const Case *made, size_t *chosen, size_t word) {
    if (word == made->word_count) {
        return total_error(made, chosen);
    }
    chosen[word] = SEGMENTS;
    size_t least = least_error(made, chosen, word + 1);
    for (size_t segment = 0; segment < made->segment_count; segment++) {
        if (is_allowed(made, chosen, word, segment)) {
            chosen[word] = segment;
            least = size_min(least, least_error(made, chosen, word + 1));
        }
    }
    return least;
}

static size_t error_of_search(const Case *made) {
    uint32_t places[TOKENS];
    size_t chosen[WORDS];
    require(assign_tokens(&made->problem, places));
    for (size_t word = 0; word < WORDS; word++) {
        chosen[word] = SEGMENTS;
    }
    for (size_t token = 0; token < made->problem.heard_count; token++) {
        size_t word = made->heard[token].reach;
        for (size_t segment = 0; segment < made->segment_count; segment++) {
            PlaceRange range = made->segments[segment];
            if (places[token] >= range.from && places[token] < range.to) {
                assert_true(is_allowed(made, chosen, word, segment));
                assert_true(chosen[word] == SEGMENTS || chosen[word] == segment);
                chosen[word] = segment;
            }
        }
    }
    return total_error(made, chosen);
}

TEST(the_search_finds_the_least_error) {
    uint64_t seed = 14;
    for (size_t round = 0; round < 2000; round++) {
        Case made = {0};
        size_t chosen[WORDS] = {0};
        uint32_t alphabet = 2 + random_below(&seed, 8);
        made.problem = (AssignmentProblem){.reference = made.reference,
                                           .letters = made.letters,
                                           .segment_ends = made.segment_ends,
                                           .heard = made.heard,
                                           .reaches = made.reaches};
        make_lanes(&made, &seed, alphabet);
        make_words(&made, &seed, alphabet);
        assert_int_equal(error_of_search(&made), least_error(&made, chosen, 0));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_search_finds_the_least_error)};
    return cmocka_run_group_tests_name("assign", tests, NULL, NULL);
}
