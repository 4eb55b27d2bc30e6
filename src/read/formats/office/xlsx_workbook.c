/* A workbook's shared strings and number styles. */
#include "read/formats/office/xlsx_workbook.h"

#include "base/dictionary.h"
#include "corpus/index.h"
#include "read/formats/office/sheet.h"
#include "text/utf8.h"

#include <time.h>

enum {
    ESCAPE_SIZE = sizeof "_x000D_" - 1,
    SECONDS_PER_DAY = 86400,
    /* The serial numbers of 1970-01-01 and 9999-12-31, and the days that 1904's count lacks. */
    UNIX_EPOCH_SERIAL = 25569,
    LAST_SERIAL = 2958465,
    DAYS_TO_1904 = 1462,
    MOST_PADDING = 30
};

void follow_rich_text(Xml *xml, const char *name, bool starts, bool *in_guide) {
    if (strcmp(name, "rPh") == 0) {
        *in_guide = starts;
    } else if (strcmp(name, "t") == 0) {
        xml->collecting = starts && !*in_guide;
    }
}

/* The character of an escape at the start of `text`, or 0. */
static uint32_t escaped_character(Span text) {
    char digits[5] = {0};
    if (text.size < ESCAPE_SIZE || !span_starts_with(text, "_x") ||
        text.data[ESCAPE_SIZE - 1] != '_') {
        return 0;
    }
    memcpy(digits, text.data + 2, 4);
    unsigned long value =
        strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtoul(digits, NULL, 16) : 0;
    return value >= 0xD800 && value <= 0xDFFF ? 0 : (uint32_t)value;
}

bool keep_cell_text(Source *source, const Buffer *text, Span *kept) {
    Span raw = buffer_span(text);
    if (text->failed || span_find(raw, "_x") == raw.size) {
        return source_keep(source, text, kept);
    }
    Buffer plain = {0};
    for (size_t at = 0; at < raw.size;) {
        uint32_t character = escaped_character(span_slice(raw, at, raw.size));
        if (character) {
            utf8_add(&plain, character);
            at += ESCAPE_SIZE;
        } else {
            buffer_add_byte(&plain, raw.data[at++]);
        }
    }
    bool ok = source_keep(source, &plain, kept);
    buffer_free(&plain);
    return ok;
}

typedef struct {
    Workbook *workbook;
    bool in_guide;
} StringReader;

static bool start_string(Xml *xml, const char *name, const char **attributes) {
    (void)attributes;
    follow_rich_text(xml, name, true, &((StringReader *)xml->context)->in_guide);
    return true;
}

static bool end_string(Xml *xml, const char *name) {
    StringReader *reader = xml->context;
    follow_rich_text(xml, name, false, &reader->in_guide);
    if (strcmp(name, "si") != 0) {
        return true;
    }
    Span text = {0};
    bool ok = keep_cell_text(xml->source, &xml->text, &text) &&
              (ARRAY_PUSH(reader->workbook->strings, text) || fail_memory(xml->source->error));
    buffer_clear(&xml->text);
    return ok;
}

bool workbook_read_strings(Workbook *workbook, const char *part) {
    StringReader reader = {workbook, false};
    Xml xml = {.context = &reader, .start = start_string, .end = end_string};
    return archive_walk(&workbook->archive, part, false, &xml);
}

typedef struct {
    Workbook *workbook;
    Dictionary format_ids;
    ARRAY(NumberStyle) formats; /* numbered as `format_ids` */
    bool in_cell_styles;
} StyleReader;

/* "[h]", "[mm]" or "[ss]", where other brackets hold a colour, a locale or a condition. */
static bool starts_with_elapsed_time(Span code) {
    size_t end = 1;
    while (end < code.size && strchr("hmsHMS", code.data[end])) {
        end++;
    }
    return end > 1 && end < code.size && code.data[end] == ']';
}

/* Letters in quotes or brackets are no code. Nor is the one after a backslash, after the "_" that
   leaves a gap of its width, or after the "*" that repeats it. */
static NumberStyle style_of_code(Span code) {
    NumberStyle style = {0};
    size_t zeros = 0;
    size_t padding = 0;
    bool is_time = false;
    bool is_date = false;
    char close = 0;
    for (size_t i = 0; i < code.size; i++) {
        char letter = lower_ascii(code.data[i]);
        zeros += letter == '0';
        if (close) {
            close = (char)(letter == close ? 0 : close);
        } else if (letter == '"' || letter == '[') {
            close = letter == '"' ? '"' : ']';
            is_time |= letter == '[' && starts_with_elapsed_time(span_slice(code, i, code.size));
        } else if (strchr("\\_*", letter)) {
            padding += letter == '\\' ? 0 : 2;
            i++;
        } else {
            is_date |= letter == 'y' || letter == 'd';
            is_time |= letter == 'h' || letter == 's' || letter == ':';
        }
    }
    style.kind = is_date ? SHOWN_DATE : (is_time ? SHOWN_TIME : SHOWN_PLAIN);
    style.digits = zeros + padding == code.size ? size_min(zeros, MOST_PADDING) : 0;
    return style;
}

/* ECMA-376 fixes the formats with low numbers. */
static NumberStyle style_of_id(const StyleReader *reader, Span id) {
    uint32_t own = dictionary_find(&reader->format_ids, id);
    if (own < reader->formats.count) {
        return reader->formats.items[own];
    }
    if (place_in_list("18 19 20 21 32 33 45 46 47", id)) {
        return (NumberStyle){SHOWN_TIME, 0};
    }
    return (NumberStyle){place_in_list("14 15 16 17 22", id) ? SHOWN_DATE : SHOWN_PLAIN, 0};
}

static bool start_style(Xml *xml, const char *name, const char **attributes) {
    StyleReader *reader = xml->context;
    Span id = xml_attribute(attributes, "numFmtId");
    if (xml->depth == 2) {
        reader->in_cell_styles = strcmp(name, "cellXfs") == 0;
    } else if (xml->depth == 3 && strcmp(name, "numFmt") == 0) {
        uint32_t number = dictionary_add(&reader->format_ids, id);
        NumberStyle style = style_of_code(xml_attribute(attributes, "formatCode"));
        return (number != NOT_FOUND &&
                (number < reader->formats.count || ARRAY_PUSH(reader->formats, style))) ||
               fail_memory(xml->source->error);
    } else if (reader->in_cell_styles && strcmp(name, "xf") == 0) {
        return ARRAY_PUSH(reader->workbook->styles, style_of_id(reader, id)) ||
               fail_memory(xml->source->error);
    }
    return true;
}

bool workbook_read_styles(Workbook *workbook, const char *part) {
    StyleReader reader = {.workbook = workbook};
    Xml xml = {.context = &reader, .start = start_style};
    bool ok = archive_walk(&workbook->archive, part, false, &xml);
    dictionary_free(&reader.format_ids);
    free(reader.formats.items);
    return ok;
}

static bool add_date(double serial, Buffer *out) {
    time_t seconds = (time_t)llround((serial - UNIX_EPOCH_SERIAL) * SECONDS_PER_DAY);
    struct tm date;
    char text[64];
    if (!gmtime_r(&seconds, &date)) {
        return false;
    }
    size_t size = seconds % SECONDS_PER_DAY
                      ? strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S", &date)
                      : strftime(text, sizeof text, "%Y-%m-%d", &date);
    buffer_add(out, (Span){text, size});
    return true;
}

void add_shown_number(const Workbook *workbook, Span value, size_t style_index, Buffer *out) {
    NumberStyle style = style_index < workbook->styles.count ? workbook->styles.items[style_index]
                                                             : (NumberStyle){0};
    double number = 0;
    bool is_number = span_to_double(value, &number);
    bool in_range = is_number && number >= 0 && number <= LAST_SERIAL;
    if (in_range && style.kind == SHOWN_TIME) {
        add_clock_time(number * SECONDS_PER_DAY, out);
    } else if (in_range && style.kind == SHOWN_DATE &&
               add_date(number + (workbook->from_1904 ? DAYS_TO_1904 : 0), out)) {
        return;
    } else if (!is_number || is_all_digits(value)) {
        buffer_add_repeated(out, '0',
                            is_number && style.digits > value.size ? style.digits - value.size : 0);
        buffer_add(out, value);
    } else {
        /* Spreadsheets hold 15 digits; the file has the noise of a binary fraction after them. */
        buffer_format(out, "%.15g", number);
    }
}
