/* A link from the results folder for each segment that the page shows. Nothing is copied. */
#include "report/html/audio_links.h"

#include "base/file.h"
#include "corpus/recordings.h"
#include "read/clips.h"
#include "report/link.h"

/* The last file that was linked. Most files are in the folder of the one before. */
typedef struct {
    Buffer path, url;
} LastLink;

static bool link_file(LastLink *last, const Settings *settings, const char *path, Error *error) {
    Buffer plain = {0};
    if (last->path.size &&
        span_equal(path_folder(buffer_span(&last->path)), path_folder(span_of(path)))) {
        last->url.size -= path_name(buffer_span(&last->url)).size;
        add_url_escaped(&last->url, path_name(span_of(path)));
    } else {
        buffer_clear(&last->url);
        add_audio_link(&plain, settings->out, settings->reading[SIDE_REFERENCE].audio_folder, path);
        add_url_escaped(&last->url, buffer_span(&plain));
    }
    buffer_clear(&last->path);
    buffer_add_text(&last->path, path);
    last->url.failed |= plain.failed || last->path.failed;
    buffer_free(&plain);
    return buffer_check(&last->url, error);
}

static bool add_clip(LastLink *last, const Settings *settings, Clip clip, Buffer *out,
                     Error *error) {
    if (span_is(buffer_span(&last->path), clip.path)) {
        buffer_add_text(out, "[0,");
    } else if (link_file(last, settings, clip.path, error)) {
        buffer_format(out, "[\"%.*s\",", SPAN_ARGS(buffer_span(&last->url)));
    } else {
        return false;
    }
    html_add_milliseconds(out, clip.start);
    buffer_add_byte(out, ',');
    html_add_milliseconds(out, clip.end);
    buffer_add_byte(out, ']');
    return true;
}

/* The page is published, so the names lose their folders. */
static void add_sought(const ClipFinder *finder, size_t row, Buffer *out) {
    Span names[CLIP_NAMES];
    Buffer list = {0};
    clip_names(finder, row, names);
    for (size_t i = 0; i < CLIP_NAMES; i++) {
        const char *start = short_name(names[i], 1).data;
        names[i] = span_slice(names[i], start ? (size_t)(start - names[i].data) : 0, names[i].size);
        bool repeated = false;
        for (size_t earlier = 0; earlier < i; earlier++) {
            repeated |= span_equal(names[earlier], names[i]);
        }
        if (names[i].size && !repeated) {
            buffer_add_text(&list, list.size ? "," : "");
            json_quote(names[i], &list);
        }
    }
    buffer_add_text(out, "{\"sought\":[");
    html_add_json(out, buffer_span(&list));
    buffer_add_text(out, "]}");
    out->failed |= list.failed;
    buffer_free(&list);
}

bool write_audio_links(const Scoring *scoring, const PageSegments *page, Stream *stream,
                       Error *error) {
    const Reference *reference = &scoring->reference;
    const char *folder = scoring->settings.reading[SIDE_REFERENCE].audio_folder;
    Buffer *out = &stream->buffer;
    if (!folder) {
        buffer_add_text(out, "null");
        return true;
    }
    ClipFinder finder;
    LastLink last = {0};
    bool ok = clip_finder_start(&finder, &reference->corpus, folder, error);
    finder.suits = suits_browsers;
    buffer_add_byte(out, '[');
    for (size_t segment = 0, rows = 0; ok && segment < reference->count; segment++) {
        if (page_shows(page, segment)) {
            Clip clip;
            buffer_add_text(out, rows++ ? ",\n" : "");
            ok = clip_find(&finder, reference_row(reference, segment), &clip);
            if (ok && !clip.path) {
                add_sought(&finder, reference_row(reference, segment), out);
            }
            ok = ok && (!clip.path || add_clip(&last, &scoring->settings, clip, out, error)) &&
                 stream_step(stream, error);
        }
    }
    buffer_add_byte(out, ']');
    clip_finder_free(&finder);
    buffer_free(&last.path);
    buffer_free(&last.url);
    return ok;
}
