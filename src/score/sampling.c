/* Each speaker's segments are shuffled and laid at equal steps between 0 and 1, from a random
   start. Every segment is then equally likely to lie below any given place. */
#include "score/sampling.h"

#include "stats/random.h"
#include "text/words.h"

#include <math.h>

/* A sample that is this unlikely was not drawn at random. */
static const double HARDLY = 1e-4;

typedef struct {
    double place;
    uint32_t segment, speaker;
} Candidate;

typedef struct {
    size_t segments, placed;
    double start;
} Speaker;

/* Zero is empty. Without a column of speakers there is one. */
typedef struct {
    ARRAY(Candidate) candidates;
    ARRAY(Speaker) speakers;
    Dictionary names;
} Population;

static Span speaker_of(const Reference *reference, const Column *column, size_t segment) {
    Span name = reference_value(reference, column, segment);
    return name.size ? name : span_of("");
}

static bool population_list(const Reference *reference, Population *all) {
    const Column *column = corpus_column(&reference->corpus, span_of(COLUMN_SPEAKER));
    for (uint32_t segment = 0; segment < reference->count; segment++) {
        if (!reference->folded[segment].size) {
            continue;
        }
        uint32_t speaker = dictionary_add(&all->names, speaker_of(reference, column, segment));
        if (speaker == NOT_FOUND ||
            (speaker >= all->speakers.count && !ARRAY_PUSH(all->speakers, (Speaker){0})) ||
            !ARRAY_PUSH(all->candidates, (Candidate){0, segment, speaker})) {
            return false;
        }
        all->speakers.items[speaker].segments++;
    }
    return true;
}

static void population_free(Population *all) {
    free(all->candidates.items);
    free(all->speakers.items);
    dictionary_free(&all->names);
}

static int by_place(const void *first, const void *second) {
    const Candidate *a = first;
    const Candidate *b = second;
    if (a->place != b->place) {
        return a->place < b->place ? -1 : 1;
    }
    return (a->segment > b->segment) - (a->segment < b->segment);
}

static void put_in_order(Population *all, uint64_t seed) {
    Random random = random_start(seed, 0);
    Candidate *candidates = all->candidates.items;
    for (size_t i = 0; i < all->candidates.count; i++) {
        candidates[i].place = random_fraction(&random);
    }
    array_sort(candidates, all->candidates.count, sizeof *candidates, by_place);
    for (size_t i = 0; i < all->candidates.count; i++) {
        Speaker *speaker = &all->speakers.items[candidates[i].speaker];
        speaker->start = speaker->placed ? speaker->start : random_fraction(&random);
        candidates[i].place =
            (speaker->start + (double)speaker->placed++) / (double)speaker->segments;
    }
    array_sort(candidates, all->candidates.count, sizeof *candidates, by_place);
}

bool sample_draw(const Reference *reference, uint64_t words, uint64_t seed, Drawn *drawn) {
    Population all = {0};
    bool ok = population_list(reference, &all);
    if (ok) {
        put_in_order(&all, seed);
    }
    for (size_t i = 0, taken = 0; ok && i < all.candidates.count && taken < words; i++) {
        uint32_t segment = all.candidates.items[i].segment;
        taken += count_words(reference->folded[segment]);
        ok = ARRAY_PUSH(*drawn, segment);
    }
    population_free(&all);
    return ok;
}

/* The logarithm of the number of ways to choose `some` of `all`. */
static double log_choices(size_t all, size_t some) {
    double sum = 0;
    for (size_t i = 0; i < some; i++) {
        sum += log((double)(all - i) / (double)(some - i));
    }
    return sum;
}

bool sample_lacks_speakers(const Reference *reference, const Drawn *drawn, bool *lacks) {
    const Column *column = corpus_column(&reference->corpus, span_of(COLUMN_SPEAKER));
    Population all = {0};
    bool ok = population_list(reference, &all);
    size_t speakers = 0;
    size_t their_segments = 0;
    for (size_t i = 0; ok && i < drawn->count; i++) {
        uint32_t number =
            dictionary_find(&all.names, speaker_of(reference, column, drawn->items[i]));
        if (number < all.speakers.count && !all.speakers.items[number].placed++) {
            speakers++;
            their_segments += all.speakers.items[number].segments;
        }
    }
    /* The chance of drawing from these speakers alone, for any choice of as many. */
    *lacks = speakers && log_choices(all.speakers.count, speakers) +
                                 (double)drawn->count *
                                     log((double)their_segments / (double)all.candidates.count) <
                             log(HARDLY);
    population_free(&all);
    return ok;
}

bool sample_is_consecutive(const Reference *reference, const Drawn *drawn, size_t population) {
    if (!drawn->count) {
        return false;
    }
    size_t between = 0;
    for (size_t segment = drawn->items[0]; segment <= drawn->items[drawn->count - 1]; segment++) {
        between += reference->folded[segment].size > 0;
    }
    double starts = (double)(population - drawn->count + 1);
    return between == drawn->count &&
           log(starts) - log_choices(population, drawn->count) < log(HARDLY);
}
