/* Taking the user's folders out of the names, columns and messages that results publish. */
#include "results/results.h"

#include "base/file.h"
#include "corpus/recordings.h"

static bool is_separator(char byte) {
    return byte == '/' || byte == '\\';
}

static Span last_part(Span path) {
    size_t start = path.size;
    while (start && !is_separator(path.data[start - 1])) {
        start--;
    }
    return start < path.size ? span_slice(path, start, path.size) : path;
}

/* From the root, the home folder, a drive or a URL. */
static bool is_rooted(Span path) {
    return path.size > 2 &&
           (is_separator(path.data[0]) || span_starts_with(path, "~/") ||
            span_starts_with(path, "file:") || (path.data[1] == ':' && is_separator(path.data[2])));
}

/* The size of the folders that `text` starts with. A path may hold spaces, so it runs at least as
   far as it names a folder that exists. */
static size_t folders_size(char *text) {
    size_t size = 0;
    for (size_t at = 0; text[at] && text[at] != '\n'; at++) {
        if (at && text[at] == '/' && !strchr(":,' \n", text[at + 1])) {
            text[at] = '\0';
            size = path_is_folder(text) ? at + 1 : size;
            text[at] = '/';
        }
    }
    Span rest = {text + size, strcspn(text + size, "' \n")};
    rest.size -= span_ends_with(rest, ",") || span_ends_with(rest, ":");
    bool is_path = size || is_rooted(rest) || without_media_extension(rest).size < rest.size;
    return is_path ? (size_t)(last_part(rest).data - text) : 0;
}

void remove_folders(char *text) {
    for (char *word = text; *word; word += strspn(word, " '(=,\n")) {
        size_t size = folders_size(word);
        memmove(word, word + size, strlen(word + size) + 1);
        word += strcspn(word, " '(=,\n");
    }
}

static void cut_shared_folders(Span *values, size_t count, size_t shared) {
    for (size_t i = 0; i < count; i++) {
        values[i] = values[i].size ? span_slice(values[i], shared, values[i].size) : values[i];
    }
}

/* Without the folders that they all share, values stay distinct and keep their order. */
static size_t shared_folders_size(const Span *values, size_t count) {
    Span shared = {NULL, 0};
    for (size_t i = 0; i < count; i++) {
        Span value = values[i];
        shared = shared.data || !value.size ? shared : value;
        size_t size = value.size ? 0 : shared.size;
        for (size_t at = 0;
             at < shared.size && at + 1 < value.size && shared.data[at] == value.data[at]; at++) {
            size = is_separator(value.data[at]) ? at + 1 : size;
        }
        shared.size = size;
    }
    return shared.size;
}

static Grouping *grouping_of(const Scoring *scoring, const Column *column) {
    for (size_t i = 0; i < scoring->groupings.count; i++) {
        if (scoring->groupings.items[i].column == column->name) {
            return &scoring->groupings.items[i];
        }
    }
    return NULL;
}

static bool is_named(const Column *column, const char *name) {
    return span_is_ignoring_ascii_case(span_of(column->name), name);
}

/* The speaker, recording and channel say which segment it is, as the tier does among timed ones. */
static bool is_used(const Scoring *scoring, const Column *column) {
    return is_named(column, COLUMN_SPEAKER) || is_named(column, COLUMN_RECORDING) ||
           (scoring->reference.corpus.starts &&
            (is_named(column, COLUMN_CHANNEL) || is_named(column, COLUMN_TIER))) ||
           grouping_of(scoring, column) || (scoring->unit && scoring->unit->column == column->name);
}

bool keep_used_columns(const Scoring *scoring, Corpus *copy) {
    const Corpus *corpus = &scoring->reference.corpus;
    bool ok = true;
    memset(&copy->columns, 0, sizeof copy->columns);
    for (size_t i = 0; ok && i < corpus->columns.count; i++) {
        ok = !is_used(scoring, &corpus->columns.items[i]) ||
             ARRAY_PUSH(copy->columns, corpus->columns.items[i]);
    }
    return ok;
}

/* Ids that become equal are numbered, as in "1.wav#2". */
static bool shorten_ids(Corpus *corpus) {
    Dictionary taken = {0};
    ARRAY(uint32_t) uses = {0}; /* of each that is taken */
    Buffer id = {0};
    bool ok = true;
    for (size_t row = 0; ok && row < corpus->segments.count; row++) {
        Segment *segment = &corpus->segments.items[row];
        Span name = last_part(segment_id(segment));
        uint32_t first = dictionary_find(&taken, name);
        while (ok && first < uses.count && dictionary_find(&taken, name) != NOT_FOUND) {
            buffer_clear(&id);
            buffer_format(&id, "%s#%u", taken.keys.items[first].data, ++uses.items[first]);
            name = buffer_span(&id);
            ok = !id.failed;
        }
        ok = ok && dictionary_add(&taken, name) != NOT_FOUND && ARRAY_PUSH(uses, 1) &&
             (first == NOT_FOUND || arena_keep(&corpus->arena, &name));
        segment->id = name.data;
        segment->id_size = (uint32_t)name.size;
    }
    dictionary_free(&taken);
    free(uses.items);
    buffer_free(&id);
    return ok;
}

bool scoring_hide_folders(Scoring *scoring) {
    Corpus *corpus = &scoring->reference.corpus;
    for (size_t i = 0; i < corpus->columns.count; i++) {
        const Column *column = &corpus->columns.items[i];
        size_t count = corpus->segments.count;
        bool paths = is_named(column, COLUMN_RECORDING) || is_named(column, COLUMN_AUDIO) ||
                     is_rooted(column->values[0]);
        if (paths && is_used(scoring, column)) {
            size_t shared = shared_folders_size(column->values, count);
            Grouping *grouping = grouping_of(scoring, column);
            cut_shared_folders(column->values, count, shared);
            if (grouping) {
                cut_shared_folders(grouping->names.keys.items, grouping->names.keys.count, shared);
            }
        }
    }
    JSON_EACH(option, scoring->reference.options) {
        JSON_EACH(value, option) {
            if (cJSON_IsString(value)) {
                remove_folders(value->valuestring);
            }
        }
    }
    if (scoring->settings.no_text) {
        return shorten_ids(corpus);
    }
    if (scoring->settings.out && is_rooted(reference_id(&scoring->reference, 0))) {
        warn_about(scoring->listener, NULL, NULL,
                   "the reference's ids are whole paths, and its hash covers them, so the results "
                   "name their folders; --no-text leaves those out");
    }
    return true;
}

static void hide_in_transcript(TranscriptSummary *transcript) {
    for (size_t i = 0; i < transcript->duplicate_count; i++) {
        DroppedRow *row = &transcript->duplicates[i];
        row->id = last_part(row->id);
        row->file = row->file ? path_name(span_of(row->file)).data : NULL;
    }
}

bool summary_hide_folders(Summary *summary) {
    ReferenceSummary *reference = &summary->reference;
    hide_in_transcript(&reference->transcript);
    for (size_t i = 0; i < summary->system_count; i++) {
        IdList extra = summary->systems[i].extra;
        hide_in_transcript(&summary->systems[i].transcript);
        for (size_t at = 0; extra.items && at < extra.count; at++) {
            extra.items[at] = last_part(extra.items[at]);
        }
    }
    for (size_t i = 0; i < summary->warning_count; i++) {
        remove_folders(summary->warnings[i]);
    }
    return !reference->name ||
           (reference->name = arena_copy(&summary->arena, path_name(span_of(reference->name))));
}
