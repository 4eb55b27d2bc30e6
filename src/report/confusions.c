/* Counting each distinct error of the headline's alignments, and writing confusions.csv. */
#include "report/confusions.h"

#include "report/viewing.h"
#include "text/unicode.h"
#include "text/utf8.h"

/* The confusions of one system in one unit, as one worker found them. */
typedef struct {
    Dictionary index; /* of `items`, by the reference, a NUL and the hypothesis */
    ARRAY(Confusion) items;
    Buffer key;
} Counter;

struct Confusions {
    const Scoring *scoring;
    /* By worker, system and unit. In the end the first worker's hold everything. */
    Counter *counters;
    size_t per_worker, workers;
};

static size_t list_number(size_t system, bool of_chars) {
    return 2 * system + of_chars;
}

/* Copies the texts. False when memory runs out. */
static bool counter_add(Counter *counter, Confusion confusion) {
    buffer_clear(&counter->key);
    buffer_add(&counter->key, confusion.reference);
    buffer_add_byte(&counter->key, '\0');
    buffer_add(&counter->key, confusion.hypothesis);
    uint32_t number = counter->key.failed
                          ? NOT_FOUND
                          : dictionary_add(&counter->index, buffer_span(&counter->key));
    if (number == NOT_FOUND) {
        return false;
    }
    if (number < counter->items.count) {
        Confusion *known = &counter->items.items[number];
        known->count += confusion.count;
        known->first_segment = size_min(known->first_segment, confusion.first_segment);
        return true;
    }
    Span key = counter->index.keys.items[number];
    confusion.hypothesis = span_slice(key, confusion.reference.size + 1, key.size);
    confusion.reference = span_slice(key, 0, confusion.reference.size);
    return ARRAY_PUSH(counter->items, confusion);
}

static bool count_errors(Counter *counter, const Alignment *alignment, size_t segment) {
    for (size_t i = 0; i < alignment->count; i++) {
        const AlignedPair *pair = &alignment->items[i];
        if (pair->edit != EDIT_HIT &&
            !counter_add(counter,
                         (Confusion){pair->edit, pair->reference, pair->hypothesis, 1, segment})) {
            return false;
        }
    }
    return true;
}

static bool count_segments(void *context, Viewer *viewer, size_t worker, size_t from, size_t to,
                           Error *error) {
    const Confusions *confusions = context;
    const Scoring *scoring = confusions->scoring;
    Counter *counters = &confusions->counters[worker * confusions->per_worker];
    for (size_t number = 0; number < scoring->systems.count; number++) {
        const System *system = &scoring->systems.items[number];
        const SegmentCounts *counts = system->counts[scoring_headline(scoring)];
        for (size_t segment = from; segment < to; segment++) {
            if (!edits_errors(counts[segment].words) && !edits_errors(counts[segment].chars)) {
                continue;
            }
            const SegmentView *view =
                view_segment(viewer, system, segment, VIEW_WORDS | VIEW_CHARS, error);
            if (!view) {
                return false;
            }
            if (!count_errors(&counters[list_number(number, false)], &view->words, segment) ||
                !count_errors(&counters[list_number(number, true)], &view->chars, segment)) {
                return fail_memory(error);
            }
        }
    }
    return true;
}

static int compare_confusions(const void *first, const void *second) {
    const Confusion *a = first;
    const Confusion *b = second;
    if (a->count != b->count) {
        return a->count > b->count ? -1 : 1;
    }
    int order =
        a->edit != b->edit ? (int)a->edit - (int)b->edit : span_compare(a->reference, b->reference);
    return order ? order : span_compare(a->hypothesis, b->hypothesis);
}

static bool merge_and_sort(Confusions *confusions, Error *error) {
    for (size_t list = 0; list < confusions->per_worker; list++) {
        Counter *total = &confusions->counters[list];
        for (size_t worker = 1; worker < confusions->workers; worker++) {
            const Counter *part = &confusions->counters[worker * confusions->per_worker + list];
            for (size_t i = 0; i < part->items.count; i++) {
                if (!counter_add(total, part->items.items[i])) {
                    return fail_memory(error);
                }
            }
        }
        array_sort(total->items.items, total->items.count, sizeof(Confusion), compare_confusions);
    }
    return true;
}

Confusions *confusions_count(const Scoring *scoring, Error *error) {
    Confusions *confusions = array_new(1, sizeof *confusions);
    size_t per_worker = list_number(scoring->systems.count, false);
    size_t workers = scoring->settings.threads;
    Counter *counters = confusions ? array_new(per_worker * workers, sizeof *counters) : NULL;
    if (!counters) {
        free(confusions);
        (void)fail_memory(error);
        return NULL;
    }
    *confusions = (Confusions){scoring, counters, per_worker, workers};
    if (!view_in_parallel(scoring, scoring->reference.count, "Counting confusions", count_segments,
                          confusions, error) ||
        !merge_and_sort(confusions, error)) {
        confusions_free(confusions);
        return NULL;
    }
    return confusions;
}

void confusions_free(Confusions *confusions) {
    if (!confusions) {
        return;
    }
    for (size_t i = 0; i < confusions->per_worker * confusions->workers; i++) {
        dictionary_free(&confusions->counters[i].index);
        free(confusions->counters[i].items.items);
        buffer_free(&confusions->counters[i].key);
    }
    free(confusions->counters);
    free(confusions);
}

ConfusionList confusions_of(const Confusions *confusions, size_t system, bool of_chars) {
    const Counter *counter = &confusions->counters[list_number(system, of_chars)];
    return (ConfusionList){counter->items.items, counter->items.count};
}

/* Spaces and marks cannot be seen in a spreadsheet, so characters are also named by number. */
static void write_codepoints(Csv *csv, Span text, Buffer *scratch) {
    buffer_clear(scratch);
    for (size_t at = 0; at < text.size;) {
        buffer_add_text(scratch, at ? " " : "");
        buffer_add_text(scratch, codepoint_label(utf8_next(text, &at)).text);
    }
    csv_text(csv, buffer_span(scratch));
}

static bool write_list(const Scoring *scoring, const char *system, bool of_chars,
                       ConfusionList list, Csv *csv, Error *error) {
    Buffer scratch = {0};
    bool written = true;
    for (size_t i = 0; written && i < list.count; i++) {
        const Confusion *confusion = &list.items[i];
        csv_text(csv, span_of(system));
        csv_text(csv, span_of(of_chars ? "char" : "word"));
        csv_text(csv, span_of(EDIT_NAMES[confusion->edit]));
        csv_text(csv, confusion->reference);
        csv_text(csv, confusion->hypothesis);
        csv_count(csv, confusion->count);
        write_codepoints(csv, of_chars ? confusion->reference : span_of(""), &scratch);
        write_codepoints(csv, of_chars ? confusion->hypothesis : span_of(""), &scratch);
        csv_text(csv, reference_id(&scoring->reference, confusion->first_segment));
        written = buffer_check(&scratch, error) && csv_end_row(csv, error);
    }
    buffer_free(&scratch);
    return written;
}

bool confusions_write(const Scoring *scoring, const Confusions *confusions, Csv *csv,
                      Error *error) {
    csv_start(csv, "system,unit,edit,ref,hyp,count,ref_codepoints,hyp_codepoints,example_id");
    for (size_t system = 0; system < scoring->systems.count; system++) {
        const char *name = scoring->systems.items[system].name;
        for (int of_chars = 0; of_chars <= 1; of_chars++) {
            if (!write_list(scoring, name, of_chars, confusions_of(confusions, system, of_chars),
                            csv, error)) {
                return false;
            }
        }
    }
    return stream_step(csv->stream, error);
}
