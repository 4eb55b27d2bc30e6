/* Grouping and pairing recordings through dictionaries of their names. */
#include "corpus/recordings.h"

#include "base/buffer.h"
#include "corpus/index.h"

#include <math.h>

typedef enum { WHOLE_NAME, SHORT_NAME, NO_NAME } NameForm;

typedef struct {
    double start;
    Span speaker;
    uint32_t row;
} TimedRow;

Span without_media_extension(Span name) {
    static const char *const EXTENSIONS[] = {
        ".wav", ".flac", ".mp3",  ".ogg", ".oga", ".opus", ".m4a", ".aac", ".aif", ".aiff", ".au",
        ".sph", ".wma",  ".webm", ".mp4", ".mkv", ".mov",  ".avi", ".mpg", ".caf", ".amr",  ".w64"};
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        size_t size = strlen(EXTENSIONS[i]);
        if (name.size > size && span_is_ignoring_ascii_case(
                                    span_slice(name, name.size - size, name.size), EXTENSIONS[i])) {
            return span_slice(name, 0, name.size - size);
        }
    }
    return name;
}

static Span short_name(Span name) {
    size_t start = name.size;
    while (start && name.data[start - 1] != '/' && name.data[start - 1] != '\\') {
        start--;
    }
    return without_media_extension(span_slice(name, start, name.size));
}

/* The number of a name and channel in `keys`, or NOT_FOUND when memory runs out. */
static uint32_t number_of(Dictionary *keys, Span name, Span channel, bool ignore_case,
                          Buffer *key) {
    /* NIST's files call the two channels either 1 and 2 or A and B. */
    if (span_is(channel, "1") || span_is(channel, "2")) {
        channel = span_of(channel.data[0] == '1' ? "a" : "b");
    }
    buffer_clear(key);
    buffer_add(key, name);
    buffer_add_byte(key, '\0');
    buffer_add(key, channel);
    for (size_t i = ignore_case ? 0 : name.size; i < key->size; i++) {
        key->data[i] = lower_ascii(key->data[i]);
    }
    return key->failed ? NOT_FOUND : dictionary_add(keys, buffer_span(key));
}

static bool number_rows(const Corpus *corpus, GroupingRule grouping, Recordings *recordings,
                        uint32_t *numbers) {
    const Column *names = corpus_column(corpus, span_of(COLUMN_RECORDING));
    const Column *channels =
        grouping.channels ? corpus_column(corpus, span_of(COLUMN_CHANNEL)) : NULL;
    Dictionary keys = {0};
    Buffer key = {0};
    bool ok = true;
    for (size_t row = 0; ok && row < corpus->segments.count; row++) {
        Recording found = {.name = grouping.by_id ? segment_id(&corpus->segments.items[row])
                                                  : column_value(names, row),
                           .channel = column_value(channels, row),
                           .partner = NOT_FOUND};
        numbers[row] = number_of(&keys, found.name, found.channel, grouping.ignore_case, &key);
        ok = numbers[row] != NOT_FOUND &&
             (numbers[row] < recordings->list.count || ARRAY_PUSH(recordings->list, found));
        if (ok) {
            recordings->list.items[numbers[row]].count++;
        }
    }
    dictionary_free(&keys);
    buffer_free(&key);
    return ok;
}

static int compare_timed(const void *first, const void *second) {
    const TimedRow *a = first;
    const TimedRow *b = second;
    if (a->start != b->start) {
        return a->start < b->start ? -1 : 1;
    }
    int order = span_compare(a->speaker, b->speaker);
    return order ? order : (a->row > b->row) - (a->row < b->row);
}

/* `speakers` may be NULL. */
static bool sort_by_time(Recording *recording, const double *starts, const Column *speakers) {
    bool sorted = !speakers;
    for (size_t i = 0; i < recording->count; i++) {
        if (!starts || isnan(starts[recording->rows[i]])) {
            return true;
        }
        sorted &= !i || starts[recording->rows[i - 1]] <= starts[recording->rows[i]];
    }
    recording->timed = true;
    if (sorted) {
        return true;
    }
    TimedRow *timed = array_new(recording->count, sizeof *timed);
    if (!timed) {
        return false;
    }
    for (size_t i = 0; i < recording->count; i++) {
        uint32_t row = recording->rows[i];
        timed[i] = (TimedRow){starts[row], column_value(speakers, row), row};
    }
    array_sort(timed, recording->count, sizeof *timed, compare_timed);
    for (size_t i = 0; i < recording->count; i++) {
        recording->rows[i] = timed[i].row;
    }
    free(timed);
    return true;
}

bool recordings_group(const Corpus *corpus, GroupingRule grouping, Recordings *recordings,
                      Error *error) {
    size_t count = corpus->segments.count;
    uint32_t *numbers = array_new(count, sizeof *numbers);
    recordings->rows = array_new(count, sizeof *recordings->rows);
    bool ok = numbers && recordings->rows && number_rows(corpus, grouping, recordings, numbers);
    for (size_t i = 0, at = 0; ok && i < recordings->list.count; i++) {
        Recording *recording = &recordings->list.items[i];
        recording->rows = recordings->rows + at;
        at += recording->count;
        recording->count = 0;
    }
    for (size_t row = 0; ok && row < count; row++) {
        Recording *recording = &recordings->list.items[numbers[row]];
        recording->rows[recording->count++] = (uint32_t)row;
    }
    const Column *speakers =
        grouping.ties_by_speaker ? corpus_column(corpus, span_of(COLUMN_SPEAKER)) : NULL;
    for (size_t i = 0; ok && i < recordings->list.count; i++) {
        ok = sort_by_time(&recordings->list.items[i], corpus->starts, speakers);
    }
    free(numbers);
    return ok || fail_memory(error);
}

/* Who has a key, on each side. */
typedef struct {
    uint32_t count[2], last[2];
} Holders;

/* Pairs the recordings that are still alone and whose key no other of their side has. */
static bool pair_by(Recordings *const sides[2], NameForm form, bool ignore_case, size_t *pairs) {
    Holders *holders = array_new(sides[0]->list.count + sides[1]->list.count, sizeof *holders);
    Dictionary keys = {0};
    Buffer key = {0};
    bool ok = holders != NULL;
    for (size_t side = 0; side < 2; side++) {
        for (uint32_t i = 0; ok && i < sides[side]->list.count; i++) {
            const Recording *recording = &sides[side]->list.items[i];
            Span name = form == SHORT_NAME ? short_name(recording->name) : recording->name;
            uint32_t number = number_of(&keys, form == NO_NAME ? span_of("") : name,
                                        recording->channel, ignore_case, &key);
            ok = number != NOT_FOUND;
            if (ok) {
                holders[number].count[side]++;
                holders[number].last[side] = i;
            }
        }
    }
    for (size_t i = 0; ok && i < keys.keys.count; i++) {
        if (holders[i].count[0] != 1 || holders[i].count[1] != 1) {
            continue;
        }
        Recording *a = &sides[0]->list.items[holders[i].last[0]];
        Recording *b = &sides[1]->list.items[holders[i].last[1]];
        if (a->partner == NOT_FOUND && b->partner == NOT_FOUND) {
            a->partner = holders[i].last[1];
            b->partner = holders[i].last[0];
            ++*pairs;
        }
    }
    free(holders);
    dictionary_free(&keys);
    buffer_free(&key);
    return ok;
}

static bool has_one_name(const Recordings *recordings) {
    for (size_t i = 1; i < recordings->list.count; i++) {
        if (!span_equal(recordings->list.items[i].name, recordings->list.items[0].name)) {
            return false;
        }
    }
    return true;
}

bool recordings_pair(Recordings *a, Recordings *b, bool ignore_case, bool lone_names_pair,
                     size_t *pairs, Error *error) {
    Recordings *const sides[2] = {a, b};
    bool lone = lone_names_pair && has_one_name(a) && has_one_name(b);
    *pairs = 0;
    return (pair_by(sides, WHOLE_NAME, ignore_case, pairs) &&
            pair_by(sides, SHORT_NAME, ignore_case, pairs) &&
            (!lone || pair_by(sides, NO_NAME, ignore_case, pairs))) ||
           fail_memory(error);
}

void recordings_free(Recordings *recordings) {
    free(recordings->list.items);
    free(recordings->rows);
    *recordings = (Recordings){0};
}
