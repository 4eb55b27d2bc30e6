/* Looking for a segment's audio by its path, its id and its recording. */
#include "read/clips.h"

#include "base/file.h"
#include "corpus/compose.h"
#include "corpus/recordings.h"
#include "read/source.h"

#include <sys/stat.h>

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
        struct stat status;
        ok = strings_adopt(&finder->found, path) || fail_memory(finder->error);
        if (ok && without_media_extension(name).size < name.size) {
            ok = add_name(finder, name, path) &&
                 add_name(finder, without_media_extension(name), path);
        } else if (ok && name.data[0] != '.' && depth < MAX_NESTING && lstat(path, &status) == 0 &&
                   S_ISDIR(status.st_mode)) {
            ok = list_audio(finder, path, depth + 1);
        }
    }
    strings_free(&names);
    return ok;
}

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* Does nothing once the clip has a path. */
static bool try_path(ClipFinder *finder, Span folder, Span name, const char *ending, Clip *clip) {
    if (clip->path) {
        return true;
    }
    bool absolute = span_starts_with(name, "/");
    char *path = format_text("%.*s%s%.*s%s", SPAN_ARGS(absolute ? span_of("") : folder),
                             folder.size && !absolute ? "/" : "", SPAN_ARGS(name), ending);
    if (!path) {
        return fail_memory(finder->error);
    }
    if (!finder->last_path || strcmp(path, finder->last_path) != 0) {
        double seconds = finder->measure && is_file(path) ? finder->measure(path) : NAN;
        if (finder->measure ? isnan(seconds) : !is_file(path)) {
            free(path);
            return true;
        }
        finder->last_seconds = seconds;
    }
    free(finder->last_path);
    clip->path = finder->last_path = path;
    clip->file_seconds = finder->last_seconds;
    return true;
}

static bool try_name(ClipFinder *finder, Span name, Clip *clip) {
    static const char *const ENDINGS[] = {"", ".wav", ".flac", ".mp3", ".ogg", ".opus"};
    bool ok = true;
    for (size_t i = 0; span_has(name, '/') && ok && i < COUNT_OF(ENDINGS); i++) {
        ok = try_path(finder, span_of(finder->folder), name, ENDINGS[i], clip);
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

bool clip_find(ClipFinder *finder, size_t row, Clip *clip) {
    const Corpus *corpus = finder->corpus;
    Span id = segment_id(&corpus->segments.items[row]);
    /* An entry of wav.scp that ends in "|" is a command, and is never run. */
    Span path = column_value(finder->audio, row);
    path = span_ends_with(path, "|") ? (Span){0} : path;
    bool part = corpus->starts && corpus->starts[row] > 0;
    *clip =
        (Clip){NULL, part ? corpus->starts[row] : 0, corpus->ends ? corpus->ends[row] : NAN, NAN};
    if (finder->folder &&
        !(try_name(finder, path, clip) && (part || try_name(finder, id, clip)) &&
          (!corpus->starts || try_name(finder, column_value(finder->recordings, row), clip)))) {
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
                           .error = error};
    return !folder || list_audio(finder, folder, 0);
}

void clip_finder_free(ClipFinder *finder) {
    dictionary_free(&finder->names);
    free(finder->paths.items);
    strings_free(&finder->found);
    free(finder->last_path);
    arena_free(&finder->arena);
}
