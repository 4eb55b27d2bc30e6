/* WordprocessingML's runs (ECMA-376, part 1, 17.3), revisions (17.13) and fields (17.16). */
#include "read/formats/office/docx_text.h"

#include "read/times.h"
#include "text/utf8.h"

/* What was deleted or moved away, tab stops, readings above the text, and the copy of a text box
   for older programs. Earlier formatting is in elements that end in "Change". */
static const char SKIPPED[] = "del movefrom tabs rt fallback";

/* A break is a space, except after a heading such as "Ana 0:05", which keeps its own line. */
static void add_break(Buffer *text) {
    Span line = span_trim(buffer_span(text));
    size_t from = line.size;
    while (from && (is_digit(line.data[from - 1]) || line.data[from - 1] == ':')) {
        from--;
    }
    Span last = span_slice(line, from, line.size);
    double time = 0;
    buffer_add_byte(text, span_has(last, ':') && parse_time(last, &time) ? '\n' : ' ');
}

static void add_symbol(Buffer *text, Span code) {
    unsigned long character = code.size == 4 ? strtoul(code.data, NULL, 16) : 0;
    if (character >= ' ' && character <= 0xFFFD && (character < 0xD800 || character > 0xDFFF)) {
        utf8_add(text, (uint32_t)character);
    }
}

static void follow_field(WordRuns *runs, Span type) {
    if (span_is(type, "begin")) {
        runs->fields = runs->fields << 1 | 1;
    } else {
        runs->fields = span_is(type, "end") ? runs->fields >> 1 : runs->fields & ~(uint64_t)1;
    }
}

static void start_content(Xml *xml, Span name, const char **attributes) {
    if (span_is(name, "t")) {
        xml->collecting = true;
    } else if (place_in_list("tab ptab", name)) {
        buffer_add_byte(&xml->text, '\t');
    } else if (place_in_list("br cr", name)) {
        add_break(&xml->text);
    } else if (span_is(name, "noBreakHyphen")) {
        buffer_add_byte(&xml->text, '-');
    } else if (span_is(name, "sym")) {
        add_symbol(&xml->text, xml_attribute(attributes, "char"));
    }
}

bool word_runs_start(WordRuns *runs, Xml *xml, Span name, const char **attributes) {
    if (place_in_list(SKIPPED, name) || span_ends_with(name, "Change") ||
        (runs->is_placeholder && span_is(name, "sdtContent"))) {
        xml_skip(xml);
    } else if (place_in_list("r p", name)) {
        runs->in_run = span_is(name, "r");
        runs->hidden = false;
    } else if (span_is(name, "vanish")) {
        runs->hidden =
            runs->in_run && !place_in_list("0 false off", xml_attribute(attributes, "val"));
    } else if (span_is(name, "showingPlcHdr")) {
        runs->is_placeholder = true;
    } else if (span_is(name, "fldChar")) {
        follow_field(runs, xml_attribute(attributes, "fldCharType"));
    } else if (!runs->hidden && !runs->fields) {
        start_content(xml, name, attributes);
    }
    return !span_is(name, "altChunk") ||
           fail_source(
               xml->source, 0,
               "the document embeds text in another format; open it in Word and save it again");
}

void word_runs_end(WordRuns *runs, Xml *xml, Span name) {
    xml->collecting = false;
    runs->is_placeholder &= !span_is(name, "sdt");
}
