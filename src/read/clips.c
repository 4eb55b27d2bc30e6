/* Looking for a segment's audio by its path, its id and its recording. */
#include "read/clips.h"

#include "base/file.h"
#include "corpus/recordings.h"
#include "read/source.h"
#include "read/wav.h"

/* Of the files that browsers play, best first. They seek exactly only in WAV and FLAC. */
static const char *const ENDINGS[] = {".wav", ".WAV", ".flac", ".FLAC", ".mp3",
                                      ".MP3", ".ogg", ".oga",  ".opus", ".m4a",
                                      ".M4A", ".aac", ".webm", ".mp4",  ".MP4"};

/* The place of the path's ending in ENDINGS, or their count. */
static size_t rank_of(const char *path) {
    Span extension = path_extension(span_of(path));
    size_t rank = 0;
    while (rank < COUNT_OF(ENDINGS) && !span_is_ignoring_ascii_case(extension, ENDINGS[rank] + 1)) {
        rank++;
    }
    return rank;
}

bool suits_elan(const char *path) {
    return wav_inspect(path, &(Wav){0});
}

bool suits_browsers(const char *path) {
    Wav wav = {0};
    size_t rank = rank_of(path);
    return rank ? rank < COUNT_OF(ENDINGS) : wav_inspect(path, &wav) && wav.plain;
}

static bool add_name(ClipFinder *finder, Span name, const char *path) {
    if (!compose_name(&finder->arena, &name)) {
        return fail_memory(finder->error);
    }
    uint32_t number = dictionary_add(&finder->names, name);
    if (number < finder->paths.count) {
        /* Copies of one clip in two formats are as long as each other. */
        const char *other = finder->paths.items[number];
        if (other && !span_equal(without_media_extension(span_of(other)),
                                 without_media_extension(span_of(path)))) {
            finder->paths.items[number] = NULL;
        } else if (other && rank_of(path) < rank_of(other)) {
            finder->paths.items[number] = path;
        }
        return true;
    }
    return (number != NOT_FOUND && ARRAY_PUSH(finder->paths, path)) || fail_memory(finder->error);
}

static bool list_audio(ClipFinder *finder, const char *folder, size_t depth) {
    Strings names = {0};
    bool ok = folder_list(folder, &names, finder->error);
    for (size_t i = 0; ok && i < names.count; i++) {
        Span name = span_of(names.items[i]);
        char *path = path_join(span_of(folder), names.items[i]);
        ok = strings_adopt(&finder->found, path) || fail_memory(finder->error);
        if (ok && without_media_extension(name).size < name.size) {
            ok = add_name(finder, name, path) &&
                 add_name(finder, without_media_extension(name), path);
        } else if (ok && name.data[0] != '.' && depth < MAX_NESTING && path_is_folder(path) &&
                   !path_status(path).is_link) {
            ok = list_audio(finder, path, depth + 1);
        }
    }
    strings_free(&names);
    return ok;
}

static bool serves(ClipFinder *finder, const char *path) {
    if (finder->measure) {
        finder->last_seconds = finder->measure(path);
        return !isnan(finder->last_seconds);
    }
    return !finder->suits || finder->suits(path);
}

/* Sets `last_copy` if `last_path` does not serve, and a file that differs only in its ending does.
 */
static bool choose_copy(ClipFinder *finder) {
    Span stem = without_media_extension(span_of(finder->last_path));
    free(finder->last_copy);
    finder->last_copy = NULL;
    bool found = serves(finder, finder->last_path);
    for (size_t i = 0; !found && i < COUNT_OF(ENDINGS); i++) {
        char *copy = format_text("%.*s%s", SPAN_ARGS(stem), ENDINGS[i]);
        if (!copy) {
            return fail_memory(finder->error);
        }
        if ((found = path_is_file(copy) && serves(finder, copy))) {
            finder->last_copy = copy;
        } else {
            free(copy);
        }
    }
    return true;
}

/* Does nothing once the clip has a path. */
static bool try_path(ClipFinder *finder, Span folder, Span name, const char *ending, Clip *clip) {
    if (clip->path) {
        return true;
    }
    bool absolute = path_is_absolute(name);
    char *path = format_text("%.*s%s%.*s%s", SPAN_ARGS(absolute ? span_of("") : folder),
                             folder.size && !absolute ? "/" : "", SPAN_ARGS(name), ending);
    if (!path) {
        return fail_memory(finder->error);
    }
    bool known = finder->last_path && strcmp(path, finder->last_path) == 0;
    if (!known && !path_is_file(path)) {
        free(path);
        return true;
    }
    free(finder->last_path);
    finder->last_path = path;
    if (!known && !choose_copy(finder)) {
        return false;
    }
    if (!finder->measure || !isnan(finder->last_seconds)) {
        clip->path = finder->last_copy ? finder->last_copy : path;
        clip->file_seconds = finder->last_seconds;
    }
    return true;
}

static bool try_name(ClipFinder *finder, Span name, Clip *clip) {
    bool ok = true;
    for (size_t i = 0; span_has(name, '/') && ok && !clip->path && i <= COUNT_OF(ENDINGS); i++) {
        ok = try_path(finder, span_of(finder->folder), name, i ? ENDINGS[i - 1] : "", clip);
    }
    ok = ok && (compose_name(&finder->arena, &name) || fail_memory(finder->error));
    Span forms[] = {path_name(name), without_media_extension(path_name(name))};
    for (size_t i = 0; name.size && ok && i < COUNT_OF(forms); i++) {
        uint32_t number = dictionary_find(&finder->names, forms[i]);
        if (number < finder->paths.count && finder->paths.items[number]) {
            ok = try_path(finder, span_of(""), span_of(finder->paths.items[number]), "", clip);
        }
    }
    return ok;
}

char *audio_base_folder(const Corpus *corpus, size_t row) {
    Span folder = path_folder(span_of(corpus_file(corpus, corpus->segments.items[row].file)));
    bool frozen = corpus->format && strcmp(corpus->format, FORMAT_FROZEN) == 0;
    return frozen ? path_join(folder, "..") : span_copy(folder);
}

/* A path may be relative to its manifest, to Common Voice's clips/, or to the working folder. */
static bool try_given_path(ClipFinder *finder, size_t row, Span path, Clip *clip) {
    char *base = audio_base_folder(finder->corpus, row);
    char *clips = base ? path_join(span_of(base), "clips") : NULL;
    bool ok = clips || fail_memory(finder->error);
    const char *folders[] = {base, clips, ""};
    for (size_t i = 0; ok && i < COUNT_OF(folders); i++) {
        ok = try_path(finder, span_of(folders[i]), path, "", clip);
    }
    free(base);
    free(clips);
    return ok;
}

void clip_names(const ClipFinder *finder, size_t row, Span names[CLIP_NAMES]) {
    /* An entry of wav.scp that ends in "|" is a command, and is never run. */
    Span path = column_value(finder->audio, row);
    names[0] = span_ends_with(path, "|") ? (Span){0} : path;
    names[1] = segment_id(&finder->corpus->segments.items[row]);
    names[2] = column_value(finder->corpus->starts ? finder->recordings : NULL, row);
}

bool clip_find(ClipFinder *finder, size_t row, Clip *clip) {
    const Corpus *corpus = finder->corpus;
    Span names[CLIP_NAMES];
    clip_names(finder, row, names);
    Span path = names[0];
    Span id = names[1];
    bool part = corpus->starts && corpus->starts[row] > 0;
    *clip =
        (Clip){NULL, part ? corpus->starts[row] : 0, corpus->ends ? corpus->ends[row] : NAN, NAN};
    if (finder->folder && !(try_name(finder, path, clip) && (part || try_name(finder, id, clip)) &&
                            try_name(finder, names[2], clip))) {
        return false;
    }
    if (path.size && !clip->path && !try_given_path(finder, row, path, clip)) {
        return false;
    }
    if (clip->path || !part || !finder->folder || finder->measure) {
        return true;
    }
    /* A file with the id of a part of a recording is most likely that part, cut out. That is
       sure enough to play it, but not to take a duration from it. */
    *clip = (Clip){NULL, 0, NAN, NAN};
    return try_name(finder, id, clip);
}

bool clip_finder_start(ClipFinder *finder, const Corpus *corpus, const char *folder, Error *error) {
    *finder = (ClipFinder){.corpus = corpus,
                           .audio = corpus_column(corpus, span_of(COLUMN_AUDIO)),
                           .recordings = corpus_column(corpus, span_of(COLUMN_RECORDING)),
                           .folder = folder,
                           .last_seconds = NAN,
                           .error = error};
    return !folder || list_audio(finder, folder, 0);
}

void clip_finder_free(ClipFinder *finder) {
    dictionary_free(&finder->names);
    free(finder->paths.items);
    strings_free(&finder->found);
    free(finder->last_path);
    free(finder->last_copy);
    arena_free(&finder->arena);
}
