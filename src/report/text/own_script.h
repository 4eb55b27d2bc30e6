/* What the systems would score in their own script. Each function adds nothing where both sides
   have one script. */
#pragma once

#include "report/text/document.h"
#include "score/summary.h"

/* The range or the measured figure, as sentences that end in a space. */
void add_own_script(const OwnScript *own, Buffer *out);

/* Whether the systems' order is open, and how to narrow the range. */
void note_own_script(const Summary *summary, Buffer *out);
/* For the methods paragraph; it starts with a space. */
void add_own_script_method(const Summary *summary, Buffer *out);

/* The tables of the systems, and of their paired differences. */
void describe_own_script(const Summary *summary, Document *document);
/* The second of those alone. */
void describe_measured_differences(const Summary *summary, Document *document);
