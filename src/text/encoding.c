/* Decoding text files: byte-order marks, UTF-16, named encodings through ICU, and line ends. */
#include "text/encoding.h"

#include "base/array.h"
#include "base/file.h"
#include "text/utf8.h"

#include <unicode/ucnv.h>

enum { SAMPLE_BYTES = 1 << 14, STEP_BYTES = 1 << 16, PIVOT_UNITS = 1024, BLOCK_BYTES = 255 * 16 };

static const char UTF8_MARK[] = "\xEF\xBB\xBF";

static const char *marked_encoding(Span bytes) {
    static const struct {
        Span mark;
        const char *encoding;
    } MARKS[] = {{{UTF8_MARK, 3}, "UTF-8"},
                 {{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
                 {{"\0\0\xFE\xFF", 4}, "UTF-32BE"},
                 {{"\xFF\xFE", 2}, "UTF-16LE"},
                 {{"\xFE\xFF", 2}, "UTF-16BE"}};
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        if (bytes.size >= MARKS[i].mark.size &&
            span_equal(span_slice(bytes, 0, MARKS[i].mark.size), MARKS[i].mark)) {
            return MARKS[i].encoding;
        }
    }
    return NULL;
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

const char *evident_encoding(Span bytes) {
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

static bool convert(Buffer *content, const char *encoding, const char *file, Error *error) {
    UErrorCode status = U_ZERO_ERROR;
    UConverter *from = ucnv_open(encoding, &status);
    UConverter *to = ucnv_open("UTF-8", &status);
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
                   "not valid %s; the file is damaged, or --encoding must name another", encoding);
    }
    buffer_free(&out);
    return false;
}

static bool check_text(Span text, const char *file, Error *error) {
    size_t valid = utf8_valid_size(text);
    const char *nul = memchr(text.data, '\0', valid);
    if (nul) {
        return fail_input(error, file, line_at(text, (size_t)(nul - text.data)),
                          "there is a NUL byte, so this is not text; if it is, remove the byte or "
                          "name its --encoding");
    }
    return valid == text.size ||
           fail_input(error, file, line_at(text, valid),
                      "not valid UTF-8 (byte 0x%02X); save the file as UTF-8, or name its "
                      "encoding, as in --encoding windows-1256",
                      (unsigned)(uint8_t)text.data[valid]);
}

/* CR CR LF is what Windows makes of a CRLF that is written in text mode. */
static size_t line_end_size(Span rest) {
    return span_starts_with(rest, "\r\r\n") ? 3 : 1 + (size_t)span_starts_with(rest, "\r\n");
}

/* Returns the number of newlines that it adds. */
static size_t unify_line_ends(Buffer *content) {
    size_t added = 0;
    char *end = content->data + content->size;
    char *out = memchr(content->data, '\r', content->size);
    if (!out) {
        return 0;
    }
    for (char *at = out; at < end;) {
        at += line_end_size((Span){at, (size_t)(end - at)});
        added += at[-1] == '\r';
        *out++ = '\n';
        char *next = memchr(at, '\r', (size_t)(end - at));
        size_t size = (size_t)((next ? next : end) - at);
        memmove(out, at, size);
        out += size;
        at += size;
    }
    content->size = (size_t)(out - content->data);
    return added;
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

typedef uint8_t Lanes __attribute__((vector_size(16)));

/* What a text holds. Each flag is some lane that is not zero. */
typedef struct {
    size_t newlines;
    Lanes quotes, untidy;
} Tally;

static bool any_lane(Lanes lanes, uint8_t bits) {
    uint8_t all = 0;
    for (size_t i = 0; i < sizeof lanes; i++) {
        all |= lanes[i];
    }
    return all & bits;
}

/* Tallies at most BLOCK_BYTES, so that no lane overflows. Returns whether all of it is ASCII. */
static bool tally_block(Span block, Tally *tally) {
    Lanes newlines = {0};
    Lanes seen = {0};
    Lanes quotes = tally->quotes;
    Lanes untidy = tally->untidy;
    for (size_t at = 0; at < block.size; at += sizeof(Lanes)) {
        Lanes bytes;
        if (block.size - at >= sizeof bytes) {
            memcpy(&bytes, block.data + at, sizeof bytes);
        } else {
            memset(&bytes, ' ', sizeof bytes);
            memcpy(&bytes, block.data + at, block.size - at);
        }
        seen |= bytes;
        newlines -= (Lanes)(bytes == '\n');
        quotes |= (Lanes)(bytes == '"');
        untidy |= (Lanes)((bytes == 0) | (bytes == '\r') | (bytes == (uint8_t)UTF8_MARK[0]));
    }
    for (size_t i = 0; i < sizeof newlines; i++) {
        tally->newlines += newlines[i];
    }
    tally->quotes = quotes;
    tally->untidy = untidy;
    return !any_lane(seen, 0x80);
}

/* Whether the text is valid and needs no change. Most is, and is then gone over only once. */
static bool survey_text(Span text, TextSurvey *survey) {
    Tally tally = {0};
    bool valid = true;
    for (size_t from = 0, to = 0; from < text.size; from = to) {
        to = size_min(from + BLOCK_BYTES, text.size);
        for (size_t back = 0; back < 3 && to < text.size && utf8_is_continuation(text.data[to]);
             back++) {
            to--;
        }
        Span block = span_slice(text, from, to);
        valid &= tally_block(block, &tally) || utf8_valid_size(block) == block.size;
    }
    *survey = (TextSurvey){tally.newlines, any_lane(tally.quotes, UINT8_MAX)};
    return valid && !any_lane(tally.untidy, UINT8_MAX);
}

static bool tidy(Buffer *content, const char *file, TextSurvey *survey, Error *error) {
    if (!check_text(buffer_span(content), file, error)) {
        return false;
    }
    survey->newlines += unify_line_ends(content);
    remove_marks(content);
    return true;
}

bool decode_and_survey(Buffer *content, const char *encoding, const char *file, TextSurvey *survey,
                       Error *error) {
    if (!buffer_reserve(content, 0)) {
        return fail_memory(error);
    }
    const char *evident = evident_encoding(buffer_span(content));
    encoding = evident ? evident : encoding;
    if (encoding && ucnv_compareNames(encoding, "utf8") != 0 &&
        ucnv_compareNames(encoding, "utf8sig") != 0 && !convert(content, encoding, file, error)) {
        return false;
    }
    if (!survey_text(buffer_span(content), survey) && !tidy(content, file, survey, error)) {
        return false;
    }
    /* DOS ends a file with Ctrl-Z. */
    content->size -= content->size && content->data[content->size - 1] == '\x1A';
    content->data[content->size] = '\0';
    return true;
}

bool decode_text(Buffer *content, const char *encoding, const char *file, Error *error) {
    return decode_and_survey(content, encoding, file, &(TextSurvey){0}, error);
}

bool read_text_file(const char *path, const char *encoding, Buffer *content, Error *error) {
    const char *name = strcmp(path, "-") == 0 ? "standard input" : path;
    return file_read(path, content, error) && decode_text(content, encoding, name, error);
}
