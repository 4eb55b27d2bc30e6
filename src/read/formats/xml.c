/* expat's callbacks, with limits and errors. */
#include "read/formats/xml.h"

#include "read/times.h"

#include <expat.h>

enum { STEP_BYTES = 1 << 24, SIGNATURE_BYTES = 4096 };

static const char *local_name(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

Span xml_attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (strcmp(local_name(*attributes), name) == 0) {
            return span_of(attributes[1]);
        }
    }
    return (Span){0};
}

bool xml_keep_attribute(Xml *xml, const char **attributes, const char *name, Span *value) {
    *value = span_trim(xml_attribute(attributes, name));
    return source_own(xml->source, value);
}

bool xml_time(Xml *xml, const char **attributes, const char *name, double *time) {
    Span text = xml_attribute(attributes, name);
    return !span_trim(text).size || parse_time(text, time) ||
           fail_source(xml->source, xml->line, "'%s' is not a time; the file is damaged",
                       excerpt(text).text);
}

bool xml_has_tag(const Source *source, const char *tag) {
    Span head =
        span_trim(span_slice(source->text, 0, size_min(source->text.size, SIGNATURE_BYTES)));
    return span_starts_with(head, "<") && span_find(head, tag) < head.size;
}

Span xml_tag(const Xml *xml, Span document) {
    size_t at = (size_t)XML_GetCurrentByteIndex(xml->parser);
    return span_slice(document, at, at + (size_t)XML_GetCurrentByteCount(xml->parser));
}

/* A line of a part of an archive would mean nothing to the user. */
static size_t current_line(const Xml *xml) {
    return xml->part ? 0 : XML_GetCurrentLineNumber(xml->parser);
}

static void conclude(Xml *xml, bool ok) {
    xml->failed = !ok;
    if (!ok || xml->done) {
        XML_StopParser(xml->parser, XML_FALSE);
    }
}

static void on_start(void *context, const char *name, const char **attributes) {
    Xml *xml = context;
    if (xml->failed || xml->done) {
        return;
    }
    xml->line = current_line(xml);
    conclude(xml, ++xml->depth <= MAX_NESTING
                      ? xml->skipped_depth || xml->start(xml, local_name(name), attributes)
                      : fail_source(xml->source, xml->line,
                                    "elements are nested past the limit of %d deep", MAX_NESTING));
}

static void on_end(void *context, const char *name) {
    Xml *xml = context;
    bool skipped = xml->skipped_depth > 0;
    if (xml->depth-- == xml->skipped_depth) {
        xml->skipped_depth = 0;
    }
    if (xml->end && !skipped && !xml->failed && !xml->done) {
        conclude(xml,
                 buffer_check(&xml->text, xml->source->error) && xml->end(xml, local_name(name)));
    }
}

static void on_text(void *context, const char *text, int size) {
    Xml *xml = context;
    if (xml->collecting && !xml->skipped_depth) {
        buffer_add(&xml->text, (Span){text, (size_t)size});
    }
}

/* A document type can define entities that expand without end, or that stand for other files. */
static void on_document_type(void *context, const char *name, const char *system,
                             const char *public_id, int has_subset) {
    (void)name;
    (void)public_id;
    Xml *xml = context;
    if (has_subset || system) {
        conclude(xml, fail_source(xml->source, current_line(xml),
                                  "the XML has a <!DOCTYPE> with definitions, which no transcript "
                                  "needs; remove it"));
    }
}

static bool report(Xml *xml) {
    enum XML_Error code = XML_GetErrorCode(xml->parser);
    if (xml->failed || xml->done) {
        return !xml->failed;
    }
    if (code == XML_ERROR_NO_MEMORY) {
        return fail_memory(xml->source->error);
    }
    return fail_source(xml->source, current_line(xml),
                       "not valid XML%s%s: %s; the file is damaged or cut short",
                       xml->part ? " in " : "", xml->part ? xml->part : "", XML_ErrorString(code));
}

bool xml_walk(Xml *xml, Span document) {
    xml->parser = XML_ParserCreate(xml->part ? NULL : "UTF-8");
    if (!xml->parser) {
        return fail_memory(xml->source->error);
    }
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml->parser, on_text);
    XML_SetStartDoctypeDeclHandler(xml->parser, on_document_type);
    bool ok = true;
    for (bool last = false; ok && !last;) {
        size_t size = size_min(document.size, STEP_BYTES);
        last = size == document.size;
        ok = XML_Parse(xml->parser, document.data, (int)size, last) == XML_STATUS_OK;
        document = span_slice(document, size, document.size);
    }
    ok = ok || report(xml);
    XML_ParserFree(xml->parser);
    buffer_free(&xml->text);
    return ok;
}
