/* Removing tags and decoding character references. */
#include "read/formats/subtitles/cue_text.h"

#include "read/source.h"
#include "text/utf8.h"

enum { LONGEST_REFERENCE = 12, LONGEST_TAG = 1000 };

/* HTML's names, in runs of consecutive code points. */
static const struct {
    uint32_t first;
    const char *names;
} REFERENCES[] = {
    {0x22, "quot"},
    {0x26, "amp apos"},
    {0x3C, "lt equals gt"},
    {0xA0, "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg "
           "plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 "
           "iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml "
           "Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash "
           "Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring "
           "aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve "
           "oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml"},
    {0x152, "OElig oelig"},
    {0x2002, "ensp emsp"},
    {0x200C, "zwnj zwj lrm rlm"},
    {0x2013, "ndash mdash"},
    {0x2018, "lsquo rsquo sbquo"},
    {0x201C, "ldquo rdquo bdquo"},
    {0x2026, "hellip"},
    {0x20AC, "euro"},
};

/* The character that "amp" or "#x26" stands for, or 0. */
static uint32_t referenced(Span name) {
    if (span_starts_with(name, "#")) {
        char digits[LONGEST_REFERENCE] = {0};
        bool hex = span_starts_with(name, "#x") || span_starts_with(name, "#X");
        memcpy(digits, name.data + 1 + hex, name.size - 1 - hex);
        char *end = NULL;
        unsigned long value = strtoul(digits, &end, hex ? 16 : 10);
        return *end || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF) ? 0
                                                                                : (uint32_t)value;
    }
    for (size_t i = 0; i < COUNT_OF(REFERENCES); i++) {
        Span names = span_of(REFERENCES[i].names);
        uint32_t character = REFERENCES[i].first;
        for (Span known; span_next(&names, ' ', &known); character++) {
            if (span_equal(known, name)) {
                return character;
            }
        }
    }
    return 0;
}

/* What stands between the first byte and `close`; its data is NULL if that is not near. */
static Span enclosed(Span rest, char close, size_t reach) {
    const char *end = memchr(rest.data + 1, close, size_min(rest.size - 1, reach));
    return end ? (Span){rest.data + 1, (size_t)(end - rest.data - 1)} : (Span){0};
}

static void add_space(Buffer *out, bool breaks_line) {
    if (out->size && !strchr(" \n", out->data[out->size - 1])) {
        buffer_add_byte(out, ' ');
    }
    if (out->size && breaks_line) {
        out->data[out->size - 1] = '\n';
    }
}

/* Appends one byte or one reference, and returns the bytes that it took. */
static size_t add_decoded(Span rest, Buffer *out) {
    Span name = rest.data[0] == '&' ? enclosed(rest, ';', LONGEST_REFERENCE) : (Span){0};
    uint32_t character = name.size ? referenced(name) : 0;
    if (character) {
        utf8_add(out, character);
        return name.size + 2;
    }
    if (strchr(" \t\n", rest.data[0])) {
        add_space(out, rest.data[0] == '\n');
    } else {
        buffer_add_byte(out, rest.data[0]);
    }
    return 1;
}

static Span tag_name(Span tag) {
    size_t start = span_starts_with(tag, "/");
    size_t end = start;
    while (end < tag.size && !strchr(" \t\n./", tag.data[end])) {
        end++;
    }
    return span_slice(tag, start, end);
}

/* Buckwalter writes letters as angle brackets, so an unknown name with spaces is no tag. */
static bool is_tag(Span tag, bool is_vtt) {
    Span name = tag_name(tag);
    if (span_has(tag, '<') || !name.size) {
        return false;
    }
    if (place_in_list("font span", name) || (is_vtt && place_in_list("v lang", name))) {
        return true;
    }
    tag = span_trim(tag);
    return (!span_has(tag, ' ') || span_is(tag, "br /")) && !span_has(tag, '\n') &&
           (is_vtt || place_in_list("i b u s em strong br", name));
}

static void add_voice(Span tag, Buffer *voices) {
    Span name = {0};
    next_field(&tag, &name);
    tag = span_trim(tag);
    size_t before = voices->size;
    buffer_add_text(voices, before && tag.size ? "+" : "");
    for (size_t at = 0; tag.data && at < tag.size;) {
        at += add_decoded(span_slice(tag, at, tag.size), voices);
    }
    Span all = buffer_span(voices);
    if (all.size == 2 * before + 1 && before &&
        span_equal(span_slice(all, 0, before), span_slice(all, before + 1, all.size))) {
        voices->size = before;
    }
}

CueMarks clean_cue(Span cue, bool is_vtt, Buffer *text, Buffer *voices) {
    CueMarks marks = {0};
    /* Ruby text repeats the word below it as a reading aid. */
    bool in_ruby_text = false;
    for (size_t at = 0; cue.data && at < cue.size;) {
        Span rest = span_slice(cue, at, cue.size);
        bool is_code = !is_vtt && span_starts_with(rest, "{\\");
        Span tag = is_code || rest.data[0] == '<' ? enclosed(rest, is_code ? '}' : '>', LONGEST_TAG)
                                                  : (Span){0};
        if (!tag.size || !(is_code || is_tag(tag, is_vtt))) {
            at += in_ruby_text ? 1 : add_decoded(rest, text);
            continue;
        }
        at += tag.size + 2;
        Span name = tag_name(tag);
        if (span_is(name, "rt") || span_is(name, "ruby")) {
            in_ruby_text = span_is(name, "rt") && tag.data[0] != '/';
        } else if (span_is(name, "v") && tag.data[0] != '/') {
            add_voice(tag, voices);
        } else if (span_is_ignoring_ascii_case(name, "br")) {
            add_space(text, true);
        } else if (!span_is(name, "v")) {
            marks.place += text->size;
            marks.has_times |= is_digit(tag.data[0]);
        }
    }
    marks.place = marks.has_times ? 0 : marks.place;
    return marks;
}
