/* Writing a frozen reference. */
#include "reference/frozen.h"

#include <math.h>

const char *const LEFT_OUT_NAMES[] = {[KEPT] = "",
                                      [LEFT_OUT_WHERE] = "where",
                                      [LEFT_OUT_IDS] = "ids",
                                      [LEFT_OUT_DURATION] = "duration",
                                      [LEFT_OUT_IGNORED] = "ignored",
                                      [LEFT_OUT_UNINTELLIGIBLE] = "unintelligible",
                                      [LEFT_OUT_TIER] = "tier",
                                      [LEFT_OUT_LEARNED] = "learned"};
const char *const OLD_TAG_RULE_NAMES[] = {
    [TAGS_ANYWHERE] = "anywhere", [TAGS_WHOLE_WORDS] = "whole-words"};
const char *const ID_KIND_NAMES[] = {
    [IDS_GIVEN] = "given", [IDS_LINES] = "lines", [IDS_MADE] = "made"};

static void add_escaped(Buffer *out, Span text) {
    size_t start = 0;
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        const char *special =
            byte == '\\' || (byte > 0 && byte < ' ') ? strchr(ESCAPED_BYTES, byte) : NULL;
        if (special) {
            buffer_add(out, span_slice(text, start, i));
            buffer_add_byte(out, '\\');
            buffer_add_byte(out, ESCAPE_LETTERS[special - ESCAPED_BYTES]);
            start = i + 1;
        }
    }
    buffer_add(out, span_slice(text, start, text.size));
}

static void add_field(Buffer *out, Span text) {
    buffer_add_byte(out, '\t');
    add_escaped(out, text);
}

static void add_seconds(Buffer *out, const double *seconds, size_t row) {
    buffer_add_byte(out, '\t');
    buffer_add_double(out, seconds ? seconds[row] : (double)NAN);
}

/* A segment that was left out may be one that must not be shared, so only what a join needs of it
   is stored. */
static void add_source_row(const Reference *reference, size_t row, Buffer *out) {
    const Corpus *corpus = &reference->corpus;
    const Segment *segment = &corpus->segments.items[row];
    LeftOut left_out = corpus->left_out ? corpus->left_out[row] : KEPT;
    add_escaped(out, segment_id(segment));
    add_field(out, span_of(LEFT_OUT_NAMES[left_out]));
    add_seconds(out, corpus->starts, row);
    add_seconds(out, corpus->ends, row);
    add_seconds(out, corpus->durations, row);
    if (left_out == KEPT) {
        add_field(out, reference->written ? reference->written[row] : segment_text(segment));
    } else if (reference->word_hashes && reference->word_hashes[row].data) {
        add_field(out, span_of(HASHES_PREFIX));
        buffer_add(out, reference->word_hashes[row]);
    } else {
        add_field(out, span_of(""));
    }
    for (size_t i = 0; i < corpus->columns.count; i++) {
        const Column *column = &corpus->columns.items[i];
        bool stored = left_out == KEPT ||
                      span_is_ignoring_ascii_case(span_of(column->name), COLUMN_SPEAKER) ||
                      span_is_ignoring_ascii_case(span_of(column->name), COLUMN_RECORDING) ||
                      span_is_ignoring_ascii_case(span_of(column->name), COLUMN_CHANNEL);
        add_field(out, stored ? column->values[row] : span_of(""));
    }
    buffer_add_byte(out, '\n');
}

static bool write_source(const Reference *reference, Outputs *outputs, const char *folder,
                         Error *error) {
    const Corpus *corpus = &reference->corpus;
    Stream *stream = outputs_begin(outputs, folder, SOURCE_FILE, error);
    if (!stream) {
        return false;
    }
    buffer_add_text(&stream->buffer, SOURCE_HEADER);
    for (size_t i = 0; i < corpus->columns.count; i++) {
        add_field(&stream->buffer, span_of(corpus->columns.items[i].name));
    }
    buffer_add_byte(&stream->buffer, '\n');
    for (size_t row = 0; row < corpus->segments.count; row++) {
        add_source_row(reference, row, &stream->buffer);
        if (!stream_step(stream, error)) {
            return false;
        }
    }
    return outputs_end(outputs, error);
}

static bool write_forms(const Reference *reference, Outputs *outputs, const char *folder,
                        Error *error) {
    Stream *stream = outputs_begin(outputs, folder, FORMS_FILE, error);
    if (!stream) {
        return false;
    }
    buffer_add_text(&stream->buffer, "id\tmatching\tspelling\n");
    for (size_t segment = 0; segment < reference->count; segment++) {
        add_escaped(&stream->buffer, reference_id(reference, segment));
        add_field(&stream->buffer, reference->matching[segment]);
        add_field(&stream->buffer, reference->spelling[segment]);
        buffer_add_byte(&stream->buffer, '\n');
        if (!stream_step(stream, error)) {
            return false;
        }
    }
    return outputs_end(outputs, error);
}

static bool write_profile(const ProfileInfo *info, Outputs *outputs, const char *folder,
                          Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < info->file_count; i++) {
        char *name = format_text(PROFILE_FOLDER "%s", info->files[i].name);
        ok = (name || fail_memory(error)) &&
             outputs_write(outputs, folder, name, info->files[i].content, error);
        free(name);
    }
    return ok;
}

static bool write_manifest(const Reference *reference, const ProfileInfo *info, Outputs *outputs,
                           size_t first, const char *folder, Error *error) {
    JsonBuilder json = {0};
    cJSON *manifest = cJSON_CreateObject();
    const Conventions *conventions = reference->conventions;
    const char *tag_rule = NULL;
    if (conventions) {
        tag_rule =
            conventions->drops_tags ? TAGS_MARKUP : OLD_TAG_RULE_NAMES[conventions->old_tags];
    }
    json_put_count(&json, manifest, "format", REFERENCE_FORMAT);
    json_put_text(&json, manifest, "kind", "reference");
    json_put_text(&json, manifest, "sha256", reference->hash.hex);
    json_put_count(&json, manifest, "segments", reference->count);
    json_put_text(&json, manifest, "ids", ID_KIND_NAMES[reference->corpus.ids]);
    json_put_text(&json, manifest, "profile", info->id);
    if (info->opens_composed) {
        json_put_bool(&json, manifest, "opens_composed", true);
    }
    json_put_bool(&json, manifest, "drop_tags", tag_rule != NULL);
    json_put_text(&json, manifest, "tag_rule", tag_rule);
    json_put_bool(&json, manifest, "angle_brackets_are_letters",
                  conventions && conventions->angles_are_letters);
    json_put_count(&json, manifest, "dropped_rows",
                   reference->dropped_rows + reference->corpus.duplicates.count);
    json_put_count(&json, manifest, "tags", reference->tags);
    json_put(&json, manifest, "options", cJSON_Duplicate(reference->options, true));
    unmapped_to_json(&reference->unmapped, NULL, &json, manifest);
    cJSON *files = json_put_object(&json, manifest, "files");
    for (size_t i = first; i < outputs->files.count; i++) {
        const OutputFile *file = &outputs->files.items[i];
        json_put_text(&json, files, output_name(file, folder), file->digest.hex);
    }
    bool ok = json_check(&json, error) &&
              outputs_write_json(outputs, folder, MANIFEST_FILE, manifest, error);
    cJSON_Delete(manifest);
    return ok;
}

bool frozen_write(const Reference *reference, const Profile *profile, Outputs *outputs,
                  const char *folder, Error *error) {
    size_t first = outputs->files.count;
    Stream *stream = outputs_begin(outputs, folder, FOLDED_FILE, error);
    return stream && reference_write_texts(reference, reference->folded, stream, error) &&
           outputs_end(outputs, error) && write_source(reference, outputs, folder, error) &&
           (!reference->conventions || !reference->conventions->source ||
            outputs_write(outputs, folder, MARKUP_FILE, reference->conventions->source->content,
                          error)) &&
           (!reference->matching || write_forms(reference, outputs, folder, error)) &&
           write_profile(profile_info(profile), outputs, folder, error) &&
           write_manifest(reference, profile_info(profile), outputs, first, folder, error) &&
           checksums_write(outputs, first, folder, error);
}
