/* A folder of transcripts as one corpus. */
#include "base/dictionary.h"
#include "base/file.h"
#include "corpus/recordings.h"
#include "read/file.h"
#include "read/formats/readers.h"
#include "read/tabular/tiers.h"
#include "text/utf8.h"

typedef struct {
    Source *whole;
    Strings paths;      /* below the folder, of what may be transcripts */
    size_t passed_over; /* files of unknown kinds */
    Excerpt example;    /* of those */
    bool long_stems;    /* files in different folders share a name */
} FolderWalk;

static Span without_gz(Span path) {
    return span_slice(path, 0, path.size - (span_ends_with(path, ".gz") ? strlen(".gz") : 0));
}

static Span extension_of(const char *path) {
    return path_extension(without_gz(span_of(path)));
}

/* What lies beside transcripts and is none: audio, notes, and editors' own files. */
static bool is_clutter(const char *path) {
    Span name = path_name(span_of(path));
    return name.data[0] == '.' || span_starts_with(name, "~$") || span_ends_with(name, "~") ||
           without_media_extension(name).size < name.size ||
           place_in_list("readme license licence", path_stem(name)) ||
           place_in_list("desktop.ini thumbs.db", name) ||
           place_in_list("pfsx pfs bak md", extension_of(path)) ||
           span_find(name, ".eaf.0") < name.size;
}

static void pass_over(FolderWalk *folder, const char *path) {
    if (!folder->passed_over++) {
        Span name = span_of(path);
        folder->example = excerpt(span_slice(name, 0, utf8_valid_size(name)));
    }
}

/* macOS and Office name their own files after the transcript that they stand beside. */
static void skip_clutter(const FolderWalk *folder, const char *path, Span name) {
    if (is_transcript_extension(extension_of(path)) && !span_starts_with(name, "._") &&
        !span_starts_with(name, "~$")) {
        warn_about(folder->whole->listener, path, NULL,
                   "skipped because of its name; if it is a transcript, rename it");
    }
}

static bool is_own_output(const Strings *names) {
    return strings_contain(names, span_of("SHA256SUMS")) &&
           strings_contain(names, span_of("manifest.json"));
}

static bool collect(FolderWalk *folder, const char *path, const char *below, size_t depth);

/* Links to folders are not followed, since they may lead in a circle. Hidden folders are other
   programs' own, as .git is. */
static bool collect_entry(FolderWalk *folder, const char *path, const char *relative,
                          size_t depth) {
    Error *error = folder->whole->error;
    Span name = path_name(span_of(relative));
    OsStatus status = path_status(path);
    bool is_folder = status.kind == OS_FOLDER && !status.is_link;
    if (is_folder ? span_starts_with(name, ".") : is_clutter(relative)) {
        skip_clutter(folder, path, name);
        return true;
    }
    if (status.kind == OS_MISSING) {
        return fail_read(error, path, "cannot open the file");
    }
    if (is_folder) {
        return depth < MAX_NESTING
                   ? collect(folder, path, relative, depth + 1)
                   : fail_input(error, path, 0, "folders are nested past the limit of %d",
                                MAX_NESTING);
    }
    if (status.kind != OS_FILE) {
        pass_over(folder, relative);
        return true;
    }
    return strings_add(&folder->paths, span_of(relative)) || fail_memory(error);
}

/* Gathers the files in the folder at `path`, which is `below` the corpus's own. */
static bool collect(FolderWalk *folder, const char *path, const char *below, size_t depth) {
    Error *error = folder->whole->error;
    Strings names = {0};
    bool ok = folder_list(path, &names, error);
    bool skipped = ok && depth && is_own_output(&names);
    if (skipped) {
        warn_about(folder->whole->listener, path, NULL,
                   "skipped, as it is a folder that orthofold wrote");
    }
    for (size_t i = 0; ok && !skipped && i < names.count; i++) {
        char *inner = path_join(span_of(path), names.items[i]);
        char *relative = path_join(span_of(below), names.items[i]);
        ok = inner && relative ? collect_entry(folder, inner, relative, depth) : fail_memory(error);
        free(inner);
        free(relative);
    }
    strings_free(&names);
    return ok;
}

static bool is_wanted(const char *path, const Format *format) {
    Span extension = extension_of(path);
    if (!format) {
        return is_transcript_extension(extension);
    }
    return place_in_list(format->extensions[0] ? format->extensions : "txt lab", extension);
}

/* --format picks the files with its extensions, or all files if none has one. */
static bool keep_transcripts(FolderWalk *folder) {
    const char *name = folder->whole->options->format;
    const Format *format = name ? format_named(name, folder->whole->error) : NULL;
    if (name && !format) {
        return false;
    }
    Strings *paths = &folder->paths;
    bool any = !format;
    for (size_t i = 0; i < paths->count; i++) {
        any |= is_wanted(paths->items[i], format);
    }
    size_t kept = 0;
    for (size_t i = 0; i < paths->count; i++) {
        if (!any || is_wanted(paths->items[i], format)) {
            paths->items[kept++] = paths->items[i];
            continue;
        }
        if (!format) {
            pass_over(folder, paths->items[i]);
        }
        free(paths->items[i]);
    }
    paths->count = kept;
    strings_sort(paths);
    return kept || fail_source(folder->whole, 0,
                               "the folder has no transcript with a known extension; name the "
                               "format of its files with --format");
}

static Span stem_of(const char *path, bool with_folders) {
    Span stem = path_stem(without_gz(span_of(path)));
    return with_folders ? (Span){path, (size_t)(stem.data + stem.size - path)} : stem;
}

/* Follows a refusal. --format picks the files with one extension, if the two paths differ in it. */
static bool offer_extensions(Source *whole, const char *first, const char *second) {
    const char *paths[] = {first, second};
    const char *names[] = {format_of_extension(extension_of(first)),
                           format_of_extension(extension_of(second))};
    for (size_t i = 0; i < COUNT_OF(paths) && strcmp(names[0], names[1]) != 0; i++) {
        offer_source(whole, whole->error, "format", span_of(names[i]), "only files such as %s",
                     paths[i]);
    }
    return false;
}

/* Files are named by their stems. Where two share one, all stems include their folders. */
static bool check_stems(FolderWalk *folder) {
    char **paths = folder->paths.items;
    Dictionary stems = {0};
    size_t at = 0;
    uint32_t number = 0;
    while (at < folder->paths.count &&
           (number = dictionary_add(&stems, stem_of(paths[at], folder->long_stems))) == at) {
        at++;
    }
    dictionary_free(&stems);
    if (at == folder->paths.count || number == NOT_FOUND) {
        return number != NOT_FOUND || fail_memory(folder->whole->error);
    }
    if (!folder->long_stems) {
        folder->long_stems = true;
        return check_stems(folder);
    }
    fail_source(folder->whole, 0, "%s and %s seem to be one transcript in two forms", paths[number],
                paths[at]);
    return offer_extensions(folder->whole, paths[number], paths[at]);
}

static const char *describe_ids(IdKind ids) {
    return ids == IDS_GIVEN ? "ids" : (ids == IDS_LINES ? "plain lines" : "times and no ids");
}

static bool append_file(FolderWalk *folder, Corpus *part, const char *path) {
    Source *whole = folder->whole;
    Corpus *corpus = whole->corpus;
    if (!corpus->segments.count) {
        corpus->ids = part->ids;
        corpus->format = part->format;
        corpus->reading = part->reading;
        corpus->text_column = part->text_column;
    }
    /* One recording of a CTM may have two channels where another has one. */
    bool both_ctm = strcmp(part->format, "ctm") == 0 && strcmp(corpus->format, "ctm") == 0;
    if (part->segments.count && part->ids != corpus->ids && !both_ctm) {
        fail_input(whole->error, path, 0,
                   "this file has %s, but those before it in the folder have %s",
                   describe_ids(part->ids), describe_ids(corpus->ids));
        return offer_extensions(whole, corpus->files.items[0], path);
    }
    corpus->ids = part->segments.count && part->ids == IDS_MADE ? IDS_MADE : corpus->ids;
    if (corpus->segments.count + part->segments.count > MAX_SEGMENTS ||
        corpus->columns.count > MAX_COLUMNS) {
        return fail_source(whole, 0, "past the limit of %d segments or %d columns", MAX_SEGMENTS,
                           MAX_COLUMNS);
    }
    return corpus_append(corpus, part) || fail_memory(whole->error);
}

static bool read_member(FolderWalk *folder, const char *relative, bool *tiers_met) {
    Corpus part = {0};
    Source source = *folder->whole;
    char *path = path_join(span_of(source.path), relative);
    source.path = part.name = path;
    source.stem = stem_of(relative, folder->long_stems);
    source.in_folder = true;
    source.tiers_met = tiers_met;
    source.corpus = &part;
    bool ok =
        path ? read_file(&source) && append_file(folder, &part, path) : fail_memory(source.error);
    folder->whole->id_column = source.id_column;
    corpus_free(&part);
    free(path);
    return ok;
}

/* Where every file is one line, as with a transcript for each clip, the names are the ids. */
static bool name_single_lines(Source *whole) {
    Corpus *corpus = whole->corpus;
    if (!has_one_line_per_file(corpus)) {
        return true;
    }
    bool *dropped = array_new(corpus->segments.count, sizeof *dropped);
    if (!dropped) {
        return fail_memory(whole->error);
    }
    for (size_t row = 0; row < corpus->segments.count; row++) {
        Segment *segment = &corpus->segments.items[row];
        dropped[row] = row && segment->file == segment[-1].file;
        segment->id_size -= (uint32_t)strlen(":1");
    }
    corpus_drop(corpus, dropped);
    free(dropped);
    corpus->ids = IDS_GIVEN;
    return source_describe(whole, ", each file's name as its id");
}

/* Either every file's lines start with ids, or no file's do. */
static bool settle_lines(Source *whole) {
    Corpus *corpus = whole->corpus;
    if (!whole->among_lines || strcmp(corpus->format, "lines") != 0) {
        return true;
    }
    if (!settle_first_words(whole)) {
        return false;
    }
    /* A file of plain lines is a recording, but a file of ids is not. */
    if (corpus->ids == IDS_GIVEN) {
        corpus_remove_column(corpus, COLUMN_RECORDING);
    }
    return true;
}

/* The first file, read alone, lists the tiers that it has. */
static bool refuse_tier(FolderWalk *folder, char **name) {
    const ReadOptions *given = folder->whole->options;
    ReadOptions options = *given;
    options.tiers = (Strings){name, 1, 1};
    folder->whole->options = &options;
    bool read = read_member(folder, folder->paths.items[0], NULL);
    folder->whole->options = given;
    return read && fail_source(folder->whole, 0, "no file has the tier '%s'", *name);
}

static bool describe_tiers_read(Source *whole) {
    const Corpus *corpus = whole->corpus;
    const Column *tiers = corpus_column(corpus, span_of(COLUMN_TIER));
    Dictionary names = {0};
    bool ok = true;
    for (size_t row = 0; ok && tiers && row < corpus->segments.count; row++) {
        ok = !corpus_keeps(corpus, row) || !tiers->values[row].size ||
             dictionary_add(&names, tiers->values[row]) != NOT_FOUND || fail_memory(whole->error);
    }
    ok = ok && describe_tiers(whole, &names);
    dictionary_free(&names);
    return ok;
}

static bool read_members(FolderWalk *folder) {
    Source *whole = folder->whole;
    const Strings *tiers = &whole->options->tiers;
    /* The last says whether any file has tiers. */
    bool *met = array_new(tiers->count + 1, sizeof *met);
    bool ok = met || fail_memory(whole->error);
    whole->among_lines = !whole->options->format;
    for (size_t i = 0; i < folder->paths.count; i++) {
        whole->among_lines &= is_plain_extension(extension_of(folder->paths.items[i]));
    }
    for (size_t i = 0; ok && i < folder->paths.count; i++) {
        ok = read_member(folder, folder->paths.items[i], met);
    }
    for (size_t i = 0; ok && met[tiers->count] && i < tiers->count; i++) {
        ok = met[i] || refuse_tier(folder, &tiers->items[i]);
    }
    free(met);
    ok = ok && settle_lines(whole) && describe_tiers_read(whole);
    const char *reading = whole->corpus->reading;
    whole->corpus->reading = NULL;
    size_t count = folder->paths.count;
    return ok &&
           source_describe(whole, "a folder of %zu file%s: %s", count, plural(count), reading) &&
           (whole->corpus->ids != IDS_LINES || name_single_lines(whole));
}

bool read_folder(Source *source) {
    Strings names = {0};
    FolderWalk folder = {.whole = source};
    bool ok = folder_list(source->path, &names, source->error);
    if (ok &&
        (strings_contain(&names, span_of("text")) || strings_contain(&names, span_of("text.gz")))) {
        ok = read_kaldi_folder(source, &names);
    } else {
        ok = ok && collect(&folder, source->path, "", 0) && keep_transcripts(&folder) &&
             check_stems(&folder) && read_members(&folder);
    }
    if (ok && folder.passed_over) {
        warn(source->listener, "%s: skipped %zu file%s of no known kind, such as %s", source->path,
             folder.passed_over, plural(folder.passed_over), folder.example.text);
    }
    strings_free(&names);
    strings_free(&folder.paths);
    return ok;
}
