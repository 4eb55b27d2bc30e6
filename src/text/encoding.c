/* Decoding text files: byte-order marks, named encodings through ICU, and line ends. */
#include "text/encoding.h"

#include "base/array.h"
#include "base/file.h"
#include "text/utf8.h"

#include <unicode/ucnv.h>

enum { SHOWN_CHARACTERS = 40, PIVOT_UNITS = 1024 };
/* No encoding takes more than four times the bytes of another, and ICU counts bytes in 31 bits. */
enum { MOST_GROWTH = 4, LARGEST_MEBIBYTES = 500 };
/* A file with this many good characters of UTF-8 to each fault is in no legacy encoding. */
enum { SURELY_UTF8 = 4 };

/* ICU also knows the marks of UTF-7 and rarer encodings, with which ordinary text may start. */
static const char *marked_encoding(Span bytes) {
    UErrorCode status = U_ZERO_ERROR;
    const char *name =
        ucnv_detectUnicodeSignature(bytes.data, (int32_t)size_min(bytes.size, 4), NULL, &status);
    return name && strstr("UTF-8 UTF-16LE UTF-16BE UTF-32LE UTF-32BE", name) ? name : NULL;
}

static size_t line_at(Span text, size_t offset) {
    size_t line = 1;
    for (size_t i = 0; i < offset; i++) {
        line += text.data[i] == '\n' ||
                (text.data[i] == '\r' && (i + 1 == text.size || text.data[i + 1] != '\n'));
    }
    return line;
}

/* `out` has room for the whole result. After a fault it holds the line ends before that. */
static UErrorCode convert(UConverter *from, UConverter *to, Span bytes, Buffer *out) {
    UChar pivot[PIVOT_UNITS];
    UChar *unwritten = pivot;
    UChar *pivot_end = pivot;
    char *target = out->data;
    UErrorCode status = U_ZERO_ERROR;
    ucnv_convertEx(to, from, &target, target + MOST_GROWTH * (bytes.size + 1), &bytes.data,
                   bytes.data + bytes.size, pivot, &unwritten, &pivot_end, pivot + PIVOT_UNITS,
                   true, true, &status);
    out->size = (size_t)(target - out->data);
    for (; U_FAILURE(status) && unwritten < pivot_end; unwritten++) {
        buffer_add_byte(out, (char)(*unwritten < ' ' ? *unwritten : ' '));
    }
    return status;
}

bool transcode(Buffer *content, const char *encoding, const char *wanted, const char *file,
               Error *error) {
    if (content->size >> 20 >= LARGEST_MEBIBYTES) {
        return fail_input(error, file, 0,
                          "past the limit of %d MiB for other encodings; save the file as UTF-8",
                          LARGEST_MEBIBYTES);
    }
    UErrorCode status = U_ZERO_ERROR;
    UConverter *from = ucnv_open(encoding, &status);
    UConverter *to = ucnv_open(wanted, &status);
    ucnv_setToUCallBack(from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    ucnv_setFromUCallBack(to, UCNV_FROM_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    Buffer out = {0};
    bool opened = U_SUCCESS(status);
    if (opened && buffer_reserve(&out, MOST_GROWTH * (content->size + 1))) {
        status = convert(from, to, buffer_span(content), &out);
    }
    ucnv_close(from);
    ucnv_close(to);
    if (out.failed || status == U_MEMORY_ALLOCATION_ERROR) {
        fail_memory(error);
    } else if (!opened) {
        fail_usage(error, "unknown encoding '%s'; give a name such as windows-1256 or utf-16le",
                   encoding);
    } else if (U_FAILURE(status)) {
        fail_input(error, file, line_at(buffer_span(&out), out.size),
                   "not valid %s; the file is damaged, or in another encoding", encoding);
    } else {
        buffer_free(content);
        *content = out;
        return true;
    }
    buffer_free(&out);
    return false;
}

/* Whether UTF-8's characters past ASCII are at least `odds` times as many as its faults, and some.
   In a legacy encoding, those bytes seldom happen to form UTF-8's sequences. */
static bool is_mostly_utf8(Span bytes, size_t odds) {
    size_t characters = 0;
    size_t faults = 0;
    for (size_t at = 0; at < bytes.size;) {
        Span valid = {bytes.data + at, bytes.size - at};
        valid.size = utf8_valid_size(valid);
        for (size_t i = 0; i < valid.size; i++) {
            characters += U8_IS_LEAD((uint8_t)valid.data[i]);
        }
        at += valid.size;
        faults += at < bytes.size;
        do {
            at++;
        } while (at < bytes.size && utf8_is_continuation(bytes.data[at]));
    }
    return characters && characters >= odds * faults;
}

static bool check_utf8(Span text, const char *file, Error *error) {
    const char *nul = memchr(text.data, '\0', text.size);
    if (nul) {
        return fail_input(
            error, file, line_at(text, (size_t)(nul - text.data)),
            "there is a NUL byte, so this is not text, or is UTF-16 with no byte-order "
            "mark; save it as UTF-8, remove the byte or name its --encoding");
    }
    size_t valid = utf8_valid_size(text);
    if (valid == text.size) {
        return true;
    }
    return fail_input(error, file, line_at(text, valid), "not valid UTF-8 (byte 0x%02X)%s",
                      (unsigned)(uint8_t)text.data[valid],
                      span_starts_with(text, UTF8_MARK) || is_mostly_utf8(text, 1)
                          ? ", though most of the file is; a character is cut short or damaged "
                            "here, so mend or remove it"
                          : "; save the file as UTF-8, or name its encoding");
}

/* Ends each line in LF, and removes the mark that may start it: files that were concatenated have
   several. The content is terminated, and has no other NUL. */
static void tidy_lines(Buffer *content) {
    char *out = content->data;
    for (const char *at = content->data; *at;) {
        while (strncmp(at, UTF8_MARK, strlen(UTF8_MARK)) == 0) {
            at += strlen(UTF8_MARK);
        }
        size_t size = strcspn(at, "\r\n");
        memmove(out, at, size);
        out += size;
        at += size;
        if (*at) {
            /* CR CR LF is what Windows makes of a CRLF that is written in text mode. */
            at += strncmp(at, "\r\r\n", 3) == 0 ? 3 : 1 + (strncmp(at, "\r\n", 2) == 0);
            *out++ = '\n';
        }
    }
    content->size = (size_t)(out - content->data);
}

/* Python's name for UTF-8 with a mark is one that ICU lacks. */
static bool names_utf8(const char *encoding) {
    return ucnv_compareNames(encoding, "utf8") == 0 || ucnv_compareNames(encoding, "utf8sig") == 0;
}

void warn_of_unused_encoding(const char *named, const char *marked, const char *file,
                             const Listener *listener) {
    if (!named) {
        return;
    }
    UErrorCode status = U_ZERO_ERROR;
    UConverter *converter = ucnv_open(names_utf8(named) ? "UTF-8" : named, &status);
    const char *standard = ucnv_getName(converter, &status);
    /* "UTF-16" agrees with both of its byte orders. ICU's options follow a comma. */
    if (U_FAILURE(status)) {
        warn_about(listener, file, NULL, "unknown encoding '%s'; this input is read without it",
                   named);
    } else if (marked && strncmp(marked, standard, strcspn(standard, ",")) != 0) {
        warn_about(listener, file, NULL,
                   "read as %s, which the file's own bytes show, and not as %s", marked, named);
    }
    ucnv_close(converter);
}

const char *actual_encoding(Span bytes, const char *named) {
    const char *marked = marked_encoding(bytes);
    const char *encoding = marked ? marked : named;
    return encoding && !names_utf8(encoding) ? encoding : NULL;
}

/* For a file with no mark. ICU would decode these without complaint, and give nonsense. */
static bool check_named(Span bytes, const char *named, const char *file, Error *error) {
    UErrorCode status = U_ZERO_ERROR;
    if (span_is(span_of(ucnv_getAlias(named, 0, &status)), "UTF-16")) {
        return fail_input(error, file, 0,
                          "the file has no byte-order mark, which --encoding %s needs; name "
                          "utf-16le, utf-16be or utf-8",
                          named);
    }
    if (memchr(bytes.data, '\0', bytes.size) || !is_mostly_utf8(bytes, SURELY_UTF8)) {
        return true;
    }
    return check_utf8(bytes, file, error) &&
           fail_input(error, file, 0,
                      "the file is UTF-8, but --encoding names %s; name that only for the side "
                      "that is in it",
                      named);
}

bool decode_text(Buffer *content, const char *encoding, const char *file, const Listener *listener,
                 Error *error) {
    if (!buffer_reserve(content, 0)) {
        return fail_memory(error);
    }
    const char *marked = marked_encoding(buffer_span(content));
    const char *actual = actual_encoding(buffer_span(content), encoding);
    if (marked) {
        warn_of_unused_encoding(encoding, marked, file, listener);
    } else if (actual && !check_named(buffer_span(content), actual, file, error)) {
        return false;
    }
    if ((actual && !transcode(content, actual, "UTF-8", file, error)) ||
        !check_utf8(buffer_span(content), file, error)) {
        return false;
    }
    const char *text = buffer_text(content);
    if (strchr(text, '\r') || strchr(text, UTF8_MARK[0])) {
        tidy_lines(content);
    }
    /* DOS ends a file with Ctrl-Z. */
    content->size -= content->size && content->data[content->size - 1] == '\x1A';
    content->data[content->size] = '\0';
    return true;
}

static void offer_those_that_decode(Span bytes, const char *const *names, size_t count,
                                    const char *option, Error *error) {
    for (size_t i = 0; i < count && error->status != STATUS_NO_MEMORY; i++) {
        Buffer text = {0};
        Error refusal = {.status = STATUS_NO_MEMORY};
        buffer_add(&text, bytes);
        if (!text.failed && transcode(&text, names[i], "UTF-8", NULL, &refusal)) {
            Span shown = utf8_head(buffer_span(&text), SHOWN_CHARACTERS);
            for (size_t at = 0; at < shown.size; at++) {
                shown.size = (uint8_t)shown.data[at] < ' ' ? at : shown.size;
            }
            error_offer(error, option, span_of(names[i]), "%.*s", SPAN_ARGS(shown));
        } else if (refusal.status == STATUS_NO_MEMORY) {
            fail_memory(error);
        }
        buffer_free(&text);
    }
}

void offer_encodings(Span bytes, const char *option, Error *error) {
    static const char *const LEGACY[] = {
        "windows-1256", "windows-1252", "windows-1250", "windows-1251", "windows-1253",
        "windows-1254", "windows-1255", "macintosh",    "gb18030",      "shift_jis"};
    static const char *const WIDE[] = {"utf-16le", "utf-16be"};
    static const char *const UTF8[] = {"utf-8"};
    if (error->status != STATUS_BAD_INPUT || marked_encoding(bytes)) {
        return;
    }
    size_t fault = utf8_valid_size(bytes);
    if (memchr(bytes.data, '\0', bytes.size)) {
        offer_those_that_decode(bytes, WIDE, COUNT_OF(WIDE), option, error);
    } else if (fault == bytes.size) {
        offer_those_that_decode(bytes, UTF8, COUNT_OF(UTF8), option, error);
    } else if (!is_mostly_utf8(bytes, SURELY_UTF8)) {
        /* The sample starts a little before the first byte that is not UTF-8. */
        size_t start = fault;
        while (start && fault - start < SHOWN_CHARACTERS / 2 &&
               (signed char)bytes.data[start - 1] >= ' ') {
            start--;
        }
        offer_those_that_decode(span_slice(bytes, start, bytes.size), LEGACY, COUNT_OF(LEGACY),
                                option, error);
    }
}

bool read_text_file(const char *path, const char *encoding, Buffer *content,
                    const Listener *listener, Error *error) {
    const char *name = strcmp(path, "-") == 0 ? "standard input" : path;
    return file_read(path, content, error) && decode_text(content, encoding, name, listener, error);
}
