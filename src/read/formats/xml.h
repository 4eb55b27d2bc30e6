/* Walking XML through expat, safely. */
#pragma once

#include "read/source.h"

typedef struct Xml Xml;

/* Elements are named without their namespace prefix. A handler that returns false has filled the
   error, and ends the walk. */
typedef bool XmlStart(Xml *xml, const char *name, const char **attributes);
typedef bool XmlEnd(Xml *xml, const char *name);

/* Set the first group, and zero the rest. */
struct Xml {
    Source *source;
    void *context;
    XmlStart *start;
    XmlEnd *end;      /* may be NULL */
    const char *part; /* the name in an archive, or NULL for a file that is decoded already */

    bool collecting; /* handlers set this to gather character data in `text` */
    Buffer text;
    bool done; /* handlers set this to end the walk early and well */
    size_t line, depth;

    struct XML_ParserStruct *parser;
    bool failed;
    size_t skipped_depth; /* of the element that is being skipped, or 0 */
};

bool xml_walk(Xml *xml, Span document);

/* In a handler of a start: passes over all that the element holds, and its end. */
static inline void xml_skip(Xml *xml) {
    xml->skipped_depth = xml->depth;
}

/* In a handler: the tag as it stands in `document`, which was given to xml_walk. The end of <A/> is
   empty, and follows it. */
Span xml_tag(const Xml *xml, Span document);

/* The value of an attribute, whatever its prefix; its data is NULL when it is absent. It lasts
   until the handler returns. */
Span xml_attribute(const char **attributes, const char *name);
/* The same, trimmed, as a copy that the corpus owns. */
bool xml_keep_attribute(Xml *xml, const char **attributes, const char *name, Span *value);
/* Reads an attribute that is a time. One that is absent or blank leaves `*time` as it is. */
bool xml_time(Xml *xml, const char **attributes, const char *name, double *time);

/* Whether the file is markup that has `tag`, such as "<html", near its start. */
bool xml_has_tag(const Source *source, const char *tag);
