/* Decoding text files: byte-order marks, UTF-16, named encodings through ICU, and line ends. */
#include "text/encoding.h"

#include "base/array.h"
#include "base/file.h"
#include "text/utf8.h"

#include <unicode/ucnv.h>

enum { SHOWN_CHARACTERS = 40 };
enum { SAMPLE_BYTES = 1 << 14, STEP_BYTES = 1 << 16, PIVOT_UNITS = 1024, OVERRULING_ODDS = 4 };

/* ICU also knows the marks of UTF-7 and rarer encodings, with which ordinary text may start. */
static const char *marked_encoding(Span bytes) {
    UErrorCode status = U_ZERO_ERROR;
    const char *name =
        ucnv_detectUnicodeSignature(bytes.data, (int32_t)size_min(bytes.size, 4), NULL, &status);
    return name && strstr("UTF-8 UTF-16LE UTF-16BE UTF-32LE UTF-32BE", name) ? name : NULL;
}

/* Whether pairs of bytes, with the low one at `low`, look like UTF-16: in any script, most of its
   spaces and line ends have a zero beside them, as does every ASCII letter. */
static bool looks_like_utf16(Span bytes, size_t low) {
    size_t units = size_min(bytes.size, SAMPLE_BYTES) / 2;
    size_t narrow = 0;
    size_t spaces = 0;
    size_t narrow_spaces = 0;
    for (size_t i = 0; i < units; i++) {
        char byte = bytes.data[2 * i + low];
        bool zero = bytes.data[2 * i + 1 - low] == '\0';
        bool space = byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
        if (zero && byte == '\0') {
            return false;
        }
        narrow += zero;
        spaces += space;
        narrow_spaces += space && zero;
    }
    return narrow > 1 && (narrow * 2 > units || narrow_spaces * 2 > spaces);
}

/* The encoding that a byte-order mark or the zeros of UTF-16 show, or NULL. */
static const char *evident_encoding(Span bytes) {
    const char *marked = marked_encoding(bytes);
    if (marked || !bytes.size || !memchr(bytes.data, '\0', size_min(bytes.size, SAMPLE_BYTES))) {
        return marked;
    }
    if (looks_like_utf16(bytes, 0)) {
        return "UTF-16LE";
    }
    return looks_like_utf16(bytes, 1) ? "UTF-16BE" : NULL;
}

static size_t line_at(Span text, size_t offset) {
    size_t line = 1;
    for (size_t i = 0; i < offset; i++) {
        line += text.data[i] == '\n' ||
                (text.data[i] == '\r' && (i + 1 == text.size || text.data[i + 1] != '\n'));
    }
    return line;
}

static UErrorCode convert_all(UConverter *from, UConverter *to, Span bytes, Buffer *out) {
    UChar pivot[PIVOT_UNITS];
    UChar *pivot_source = pivot;
    UChar *pivot_target = pivot;
    const char *source = bytes.data;
    const char *end = bytes.data + bytes.size;
    UErrorCode status = U_ZERO_ERROR;
    bool flushed = false;
    while (status == U_BUFFER_OVERFLOW_ERROR || (U_SUCCESS(status) && !flushed)) {
        if (!buffer_reserve(out, STEP_BYTES)) {
            return U_MEMORY_ALLOCATION_ERROR;
        }
        char *target = out->data + out->size;
        const char *limit = source + size_min((size_t)(end - source), STEP_BYTES);
        flushed = limit == end;
        status = U_ZERO_ERROR;
        ucnv_convertEx(to, from, &target, target + STEP_BYTES, &source, limit, pivot, &pivot_source,
                       &pivot_target, pivot + PIVOT_UNITS, 0, (UBool)flushed, &status);
        out->size = (size_t)(target - out->data);
    }
    /* After a fault, the line ends before it tell its line. */
    for (; U_FAILURE(status) && pivot_source < pivot_target; pivot_source++) {
        buffer_add_byte(out, (char)(*pivot_source < ' ' ? *pivot_source : ' '));
    }
    return status;
}

bool transcode(Buffer *content, const char *encoding, const char *wanted, const char *file,
               Error *error) {
    UErrorCode status = U_ZERO_ERROR;
    UConverter *from = ucnv_open(encoding, &status);
    UConverter *to = ucnv_open(wanted, &status);
    ucnv_setToUCallBack(from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    ucnv_setFromUCallBack(to, UCNV_FROM_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    Buffer out = {0};
    bool opened = U_SUCCESS(status);
    if (opened) {
        status = convert_all(from, to, buffer_span(content), &out);
    }
    ucnv_close(from);
    ucnv_close(to);
    if (U_SUCCESS(status)) {
        buffer_free(content);
        *content = out;
        return true;
    }
    if (status == U_MEMORY_ALLOCATION_ERROR) {
        fail_memory(error);
    } else if (!opened) {
        fail_usage(error, "unknown encoding '%s'; give a name such as windows-1256 or utf-16",
                   encoding);
    } else {
        fail_input(error, file, line_at(buffer_span(&out), out.size),
                   "not valid %s; the file is damaged, or in another encoding", encoding);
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
        Span valid = span_slice(bytes, at, bytes.size);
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

static bool check_text(Span text, const char *file, Error *error) {
    size_t valid = utf8_valid_size(text);
    const char *nul = memchr(text.data, '\0', valid);
    if (nul) {
        return fail_input(error, file, line_at(text, (size_t)(nul - text.data)),
                          "there is a NUL byte, so this is not text; if it is, remove the byte or "
                          "name its --encoding");
    }
    if (valid < text.size && (span_starts_with(text, UTF8_MARK) || is_mostly_utf8(text, 1))) {
        return fail_input(error, file, line_at(text, valid),
                          "not valid UTF-8 (byte 0x%02X), though most of the file is; a character "
                          "is cut short or damaged here, so mend or remove it",
                          (unsigned)(uint8_t)text.data[valid]);
    }
    return valid == text.size ||
           fail_input(error, file, line_at(text, valid),
                      "not valid UTF-8 (byte 0x%02X); save the file as UTF-8, or name its "
                      "encoding",
                      (unsigned)(uint8_t)text.data[valid]);
}

/* CR CR LF is what Windows makes of a CRLF that is written in text mode. */
static size_t line_end_size(Span rest) {
    return span_starts_with(rest, "\r\r\n") ? 3 : 1 + (size_t)span_starts_with(rest, "\r\n");
}

static void unify_line_ends(Buffer *content) {
    char *end = content->data + content->size;
    char *out = memchr(content->data, '\r', content->size);
    if (!out) {
        return;
    }
    for (char *at = out; at < end;) {
        at += line_end_size((Span){at, (size_t)(end - at)});
        *out++ = '\n';
        char *next = memchr(at, '\r', (size_t)(end - at));
        size_t size = (size_t)((next ? next : end) - at);
        memmove(out, at, size);
        out += size;
        at += size;
    }
    content->size = (size_t)(out - content->data);
}

/* Files that were concatenated have marks at the start of later lines too. */
static void remove_marks(Buffer *content) {
    char *data = content->data;
    size_t kept = 0;
    size_t from = 0;
    for (char *at = data; (at = memchr(at, UTF8_MARK[0], content->size - (size_t)(at - data)));) {
        size_t offset = (size_t)(at++ - data);
        if ((offset == from || data[offset - 1] == '\n') &&
            span_starts_with((Span){data + offset, content->size - offset}, UTF8_MARK)) {
            memmove(data + kept, data + from, offset - from);
            kept += offset - from;
            from = offset + strlen(UTF8_MARK);
        }
    }
    if (from) {
        memmove(data + kept, data + from, content->size - from);
        content->size -= from - kept;
    }
}

/* Python's name for UTF-8 with a mark is one that ICU lacks. */
static bool names_utf8(const char *encoding) {
    return ucnv_compareNames(encoding, "utf8") == 0 || ucnv_compareNames(encoding, "utf8sig") == 0;
}

void warn_of_unused_encoding(const char *named, const char *evident, const char *file,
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
    } else if (evident && strncmp(evident, standard, strcspn(standard, ",")) != 0) {
        warn_about(listener, file, NULL,
                   "read as %s, which the file's own bytes show, and not as %s", evident, named);
    }
    ucnv_close(converter);
}

/* The encoding that the bytes show, whichever was `named`, or NULL. */
static const char *overruling_encoding(Span bytes, const char *named) {
    const char *evident = evident_encoding(bytes);
    return !evident && named && is_mostly_utf8(bytes, OVERRULING_ODDS) ? "UTF-8" : evident;
}

const char *actual_encoding(Span bytes, const char *named) {
    const char *evident = overruling_encoding(bytes, named);
    const char *encoding = evident ? evident : named;
    return encoding && !names_utf8(encoding) ? encoding : NULL;
}

bool decode_text(Buffer *content, const char *encoding, const char *file, const Listener *listener,
                 Error *error) {
    if (!buffer_reserve(content, 0)) {
        return fail_memory(error);
    }
    const char *evident = overruling_encoding(buffer_span(content), encoding);
    if (evident) {
        warn_of_unused_encoding(encoding, evident, file, listener);
        encoding = evident;
    }
    if ((encoding && !names_utf8(encoding) &&
         !transcode(content, encoding, "UTF-8", file, error)) ||
        !check_text(buffer_span(content), file, error)) {
        return false;
    }
    unify_line_ends(content);
    remove_marks(content);
    /* DOS ends a file with Ctrl-Z. */
    content->size -= content->size && content->data[content->size - 1] == '\x1A';
    content->data[content->size] = '\0';
    return true;
}

void offer_encodings(Span bytes, const char *option, Error *error) {
    static const char *const USUAL[] = {
        "windows-1256", "windows-1252", "windows-1250", "windows-1251", "windows-1253",
        "windows-1254", "windows-1255", "macintosh",    "gb18030",      "shift_jis"};
    size_t fault = utf8_valid_size(bytes);
    if (error->status != STATUS_BAD_INPUT || fault == bytes.size || marked_encoding(bytes) ||
        memchr(bytes.data, '\0', bytes.size) || is_mostly_utf8(bytes, OVERRULING_ODDS)) {
        return;
    }
    size_t start = fault;
    while (start && fault - start < SHOWN_CHARACTERS / 2 && (uint8_t)bytes.data[start - 1] >= ' ' &&
           (uint8_t)bytes.data[start - 1] < 0x80) {
        start--;
    }
    for (size_t i = 0; i < COUNT_OF(USUAL) && error->status != STATUS_NO_MEMORY; i++) {
        Buffer text = {0};
        Error refusal = {.status = STATUS_NO_MEMORY};
        buffer_add(&text, span_slice(bytes, start, bytes.size));
        if (!text.failed && transcode(&text, USUAL[i], "UTF-8", NULL, &refusal)) {
            Span shown = utf8_head(buffer_span(&text), SHOWN_CHARACTERS);
            for (size_t at = 0; at < shown.size; at++) {
                shown.size = (uint8_t)shown.data[at] < ' ' ? at : shown.size;
            }
            error_offer(error, option, span_of(USUAL[i]), "%.*s", SPAN_ARGS(shown));
        } else if (refusal.status == STATUS_NO_MEMORY) {
            fail_memory(error);
        }
        buffer_free(&text);
    }
}

bool read_text_file(const char *path, const char *encoding, Buffer *content,
                    const Listener *listener, Error *error) {
    const char *name = strcmp(path, "-") == 0 ? "standard input" : path;
    return file_read(path, content, error) && decode_text(content, encoding, name, listener, error);
}
