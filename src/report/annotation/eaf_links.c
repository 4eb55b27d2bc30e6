/* ELAN looks for media at the absolute link, in the file's own folder, at the relative link, and in
   ../Media. From the copy only the two links can lead there. They are paths, with nothing escaped.
 */
#include "report/annotation/eaf.h"

#include "base/file.h"
#include "read/clips.h"
#include "report/link.h"
#include "text/characters.h"
#include "text/utf8.h"
#include "text/words.h"

static const char LINKS[] = "media_url relative_media_url extracted_from media_file link_url "
                            "relative_link_url associated_with";
/* Of vocabularies, lexicons and licences. These are links only where they lead to a file. */
static const char POSSIBLE_LINKS[] = "value url license_url";

/* XML has no way to write most control characters. */
void add_xml(Span text, Buffer *out) {
    for (size_t at = 0; at < text.size;) {
        uint32_t c = utf8_next(text, &at);
        if (c && c < 0x80 && strchr("&<>\"\t\n\r", (int)c)) {
            buffer_format(out, "&#%u;", c);
        } else {
            utf8_add(out, c >= ' ' && (c | 1) != 0xFFFF ? c
                          : is_white_space(c)           ? ' '
                                                        : REPLACEMENT_CHARACTER);
        }
    }
}

void add_xml_attribute(const char *name, Span value, Buffer *out) {
    buffer_format(out, " %s=\"", name);
    add_xml(value, out);
    buffer_add_byte(out, '"');
}

/* What lies between the quotes of a well-formed tag's attribute, numbered from 0. */
static Span written_value(Span tag, size_t number) {
    Span value = {0};
    for (size_t i = 0; i <= number; i++) {
        size_t at = size_min(span_find(tag, "\""), span_find(tag, "'"));
        char quote = tag.data[at];
        tag = span_slice(tag, at + 1, tag.size);
        span_next(&tag, quote, &value);
    }
    return value;
}

/* Not from the root, a network share or a drive, and not a URL. */
static bool is_relative(Span path) {
    return path.size && path.data[0] != '/' && span_find(path, ":") >= span_find(path, "/");
}

/* Sets `path` to what the URL names, with slashes between its folders. */
static Span set_path(Buffer *path, const char *folder, Span url) {
    buffer_clear(path);
    buffer_add_text(path, folder);
    buffer_add(path, path_of_url(span_trim(url)));
    for (size_t i = 0; i < path->size; i++) {
        path->data[i] = (char)(path->data[i] == '\\' ? '/' : path->data[i]);
    }
    return buffer_span(path);
}

static bool leads_to_file(const EafLinks *links, Buffer *path) {
    char *whole = path_join(path_folder(span_of(links->original->source.path)), buffer_text(path));
    bool found = whole && path_is_file(whole);
    path->failed |= !whole;
    free(whole);
    return found;
}

/* `path` starts in the original's folder. */
static void add_moved(const EafLinks *links, Span path, Buffer *out) {
    Buffer moved = {0};
    Buffer mended = {0};
    buffer_add_text(&moved, "./");
    add_relative_path(&moved, links->folder, path_folder(span_of(links->original->source.path)),
                      path);
    utf8_add_mended(&mended, buffer_span(&moved));
    add_xml(buffer_span(&mended), out);
    out->failed |= moved.failed || mended.failed;
    buffer_free(&moved);
    buffer_free(&mended);
}

/* Appends a new relative link for a descriptor whose own leads nowhere, if its file is found. */
static void find_file(EafLinks *links, bool is_media, Span url, Span relative, Buffer *link) {
    Buffer whole = {0};
    Buffer path = {0};
    Span name = path_name(set_path(&whole, "", url.size ? url : relative));
    Span media = is_media ? path_name(links->media) : span_of("");
    bool is_run_media =
        same_name(path_name(set_path(&path, "", relative)), media) || same_name(name, media);
    is_run_media &= media.size > 0;
    bool found = leads_to_file(links, &path);
    static const char *const FOLDERS[] = {"./", "../Media/"};
    for (size_t i = 0; !found && i < COUNT_OF(FOLDERS); i++) {
        set_path(&path, FOLDERS[i], name);
        if ((found = leads_to_file(links, &path))) {
            add_moved(links, buffer_span(&path), link);
        }
    }
    found = found || leads_to_file(links, &whole);
    if (!found && is_run_media) {
        add_xml(links->media, link);
    }
    links->names_media |= is_run_media;
    links->finds_media |= is_media && found;
    link->failed |= whole.failed || path.failed;
    buffer_free(&whole);
    buffer_free(&path);
}

void eaf_move_links(EafLinks *links, Span tag, const char *name, const char **attributes) {
    Original *original = links->original;
    bool is_media = strcmp(name, "MEDIA_DESCRIPTOR") == 0;
    const char *relative = is_media ? "RELATIVE_MEDIA_URL" : "RELATIVE_LINK_URL";
    Buffer found = {0};
    Buffer path = {0};
    if (is_media || strcmp(name, "LINKED_FILE_DESCRIPTOR") == 0) {
        find_file(links, is_media, xml_attribute(attributes, is_media ? "MEDIA_URL" : "LINK_URL"),
                  xml_attribute(attributes, relative), &found);
    }
    for (size_t i = 0; attributes[2 * i]; i++) {
        Span key = span_of(attributes[2 * i]);
        bool sure = place_in_list(LINKS, key);
        if (found.size && span_is(key, relative)) {
            buffer_add(original_replace(original, written_value(tag, i)), buffer_span(&found));
            buffer_clear(&found);
        } else if ((sure || place_in_list(POSSIBLE_LINKS, key)) &&
                   is_relative(set_path(&path, "", span_of(attributes[2 * i + 1]))) &&
                   (sure || leads_to_file(links, &path))) {
            add_moved(links, buffer_span(&path), original_replace(original, written_value(tag, i)));
        }
    }
    if (found.size) {
        size_t at = original_after(original, tag) - strlen(span_ends_with(tag, "/>") ? "/>" : ">");
        buffer_format(original_insert(original, at), " %s=\"%s\"", relative, buffer_text(&found));
    }
    original->added.failed |= found.failed || path.failed;
    buffer_free(&found);
    buffer_free(&path);
}

static const char *media_type(Span url) {
    static const char *const TYPES[][2] = {{"wav", "audio/x-wav"},
                                           {"mp4", "video/mp4"},
                                           {"mpg mpeg", "video/mpeg"},
                                           {"mov", "video/quicktime"},
                                           {"avi mkv m4v wmv", "video/*"}};
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        if (place_in_list(TYPES[i][0], path_extension(url))) {
            return TYPES[i][1];
        }
    }
    return "audio/*";
}

/* Beside media that are there already, only a WAV adds something: the waveform. */
void eaf_add_media(const EafLinks *links, double origin, Buffer *out) {
    Span url = links->media;
    if (!url.size || links->names_media ||
        (links->finds_media && !span_is_ignoring_ascii_case(path_extension(url), "wav"))) {
        return;
    }
    buffer_add_text(out, "\n        <MEDIA_DESCRIPTOR");
    add_xml_attribute("MEDIA_URL", url, out);
    if (span_starts_with(url, "./")) {
        add_xml_attribute("RELATIVE_MEDIA_URL", url, out);
    }
    if (origin != 0) {
        buffer_format(out, " TIME_ORIGIN=\"%.0f\"", origin);
    }
    buffer_format(out, " MIME_TYPE=\"%s\"/>", media_type(url));
}
