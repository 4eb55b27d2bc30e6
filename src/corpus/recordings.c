/* Grouping and pairing recordings through dictionaries of their names. */
#include "corpus/recordings.h"

#include "base/buffer.h"
#include "text/words.h"

#include <math.h>

/* What recordings are paired by, in the order in which it is tried. */
typedef enum { WHOLE_NAME, SHORT_NAME, AUDIO_NAME, NO_NAME } NameForm;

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

Span short_name(Span name, size_t depth) {
    size_t start = name.size;
    while (start && ((name.data[start - 1] != '/' && name.data[start - 1] != '\\') || --depth)) {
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
    const Column *audio = corpus_column(corpus, span_of(COLUMN_AUDIO));
    Dictionary keys = {0};
    Buffer key = {0};
    bool ok = true;
    for (size_t row = 0; ok && row < corpus->segments.count; row++) {
        Recording found = {.name = grouping.by_id ? segment_id(&corpus->segments.items[row])
                                                  : column_value(names, row),
                           .channel = column_value(channels, row),
                           .audio = column_value(audio, row),
                           .restart = NOT_FOUND,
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

/* The columns that tell one speaker's segments from another's. Each may be NULL. */
typedef struct {
    const Column *speakers, *tiers, *channels;
} SpeakerColumns;

static bool same_speaker(SpeakerColumns columns, uint32_t a, uint32_t b) {
    return span_equal(column_value(columns.speakers, a), column_value(columns.speakers, b)) &&
           span_equal(column_value(columns.tiers, a), column_value(columns.tiers, b)) &&
           span_equal(column_value(columns.channels, a), column_value(columns.channels, b));
}

/* With the rows in the corpus's order: the first that starts before the one above it, or that is
   the third to start with it, of one speaker. */
static uint32_t first_step_back(const Corpus *corpus, const Recording *recording,
                                SpeakerColumns columns) {
    size_t together = 0;
    for (size_t i = 1; corpus->starts && i < recording->count; i++) {
        uint32_t row = recording->rows[i];
        uint32_t above = recording->rows[i - 1];
        double step = corpus->starts[row] - corpus->starts[above];
        bool goes_back = step <= 0 && same_speaker(columns, above, row);
        together = goes_back && step == 0 ? together + 1 : 0;
        if ((goes_back && step < 0) || together == 2) {
            return row;
        }
    }
    return NOT_FOUND;
}

/* With the rows in time order: whether one speaker mostly says two things at once, in segments that
   are not neighbours in the corpus or that start together. Rows that are merely unsorted, and
   boundaries that are a little out, do not. */
static bool repeats_time(const Corpus *corpus, const Recording *recording, SpeakerColumns columns) {
    for (size_t i = 1; corpus->ends && i < recording->count; i++) {
        uint32_t a = recording->rows[i - 1];
        uint32_t b = recording->rows[i];
        double common = fmin(corpus->ends[a], corpus->ends[b]) - corpus->starts[b];
        double shorter =
            fmin(corpus->ends[a] - corpus->starts[a], corpus->ends[b] - corpus->starts[b]);
        if (common > shorter / 2 && common > 0 && same_speaker(columns, a, b) &&
            (b != a + 1 || corpus->starts[a] == corpus->starts[b])) {
            return true;
        }
    }
    return false;
}

/* With the rows in the corpus's order: the words of those that lie mostly in time that the rows
   above them have passed. */
static size_t count_words_behind(const Corpus *corpus, const Recording *recording) {
    double reached = -INFINITY;
    size_t words = 0;
    for (size_t i = 0; corpus->ends && i < recording->count; i++) {
        uint32_t row = recording->rows[i];
        if (corpus->starts[row] + corpus->ends[row] <= 2 * reached) {
            words += count_words(corpus_text(corpus, row));
        }
        reached = fmax(reached, corpus->ends[row]);
    }
    return words;
}

static int compare_rows(const void *first, const void *second) {
    return *(const uint32_t *)first < *(const uint32_t *)second ? -1 : 1;
}

static bool order_rows(const Corpus *corpus, GroupingRule grouping, SpeakerColumns columns,
                       Recording *recording) {
    uint32_t step_back = first_step_back(corpus, recording, columns);
    recording->words_behind = step_back == NOT_FOUND ? 0 : count_words_behind(corpus, recording);
    if (!sort_by_time(recording, corpus->starts,
                      grouping.ties_by_speaker ? columns.speakers : NULL)) {
        return false;
    }
    if (step_back != NOT_FOUND && recording->timed && repeats_time(corpus, recording, columns)) {
        recording->restart = step_back;
        array_sort(recording->rows, grouping.as_wholes ? recording->count : 0,
                   sizeof *recording->rows, compare_rows);
    }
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
    SpeakerColumns columns = {corpus_column(corpus, span_of(COLUMN_SPEAKER)),
                              corpus_column(corpus, span_of(COLUMN_TIER)),
                              corpus_column(corpus, span_of(COLUMN_CHANNEL))};
    for (size_t i = 0; ok && i < recordings->list.count; i++) {
        ok = order_rows(corpus, grouping, columns, &recordings->list.items[i]);
    }
    free(numbers);
    return ok || fail_memory(error);
}

/* How many recordings of each side have a key, and the last of them. */
typedef struct {
    uint32_t count[2], last[2];
} KeyUse;

/* Pairs the recordings that are still alone and whose key no other of their side has. */
static bool pair_by(Recordings *const sides[2], NameForm form, bool ignore_case, size_t *pairs) {
    KeyUse *uses = array_new(sides[0]->list.count + sides[1]->list.count, sizeof *uses);
    Dictionary keys = {0};
    Buffer key = {0};
    bool ok = uses != NULL;
    for (size_t side = 0; side < 2; side++) {
        for (uint32_t i = 0; ok && i < sides[side]->list.count; i++) {
            const Recording *recording = &sides[side]->list.items[i];
            Span name =
                form == AUDIO_NAME && recording->audio.size ? recording->audio : recording->name;
            name = form == WHOLE_NAME ? name : short_name(name, 1);
            uint32_t number = number_of(&keys, form == NO_NAME ? span_of("") : name,
                                        recording->channel, ignore_case, &key);
            ok = number != NOT_FOUND;
            if (ok) {
                uses[number].count[side]++;
                uses[number].last[side] = i;
            }
        }
    }
    for (size_t i = 0; ok && i < keys.keys.count; i++) {
        if (uses[i].count[0] != 1 || uses[i].count[1] != 1) {
            continue;
        }
        Recording *a = &sides[0]->list.items[uses[i].last[0]];
        Recording *b = &sides[1]->list.items[uses[i].last[1]];
        if (a->partner == NOT_FOUND && b->partner == NOT_FOUND) {
            a->partner = uses[i].last[1];
            b->partner = uses[i].last[0];
            ++*pairs;
        }
    }
    free(uses);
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
    for (NameForm form = WHOLE_NAME; form <= (lone ? NO_NAME : AUDIO_NAME); form++) {
        if (!pair_by(sides, form, ignore_case, pairs)) {
            return fail_memory(error);
        }
    }
    return true;
}

void recordings_free(Recordings *recordings) {
    free(recordings->list.items);
    free(recordings->rows);
    *recordings = (Recordings){0};
}
