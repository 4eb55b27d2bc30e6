/* The text of a Word document as it reads with its tracked changes accepted. */
#pragma once

#include "read/formats/xml.h"

/* Zero is the start of a document. */
typedef struct {
    bool in_run, hidden, is_placeholder;
    uint64_t fields; /* a bit for each open field, set until its code ends and its result starts */
} WordRuns;

/* Call these for each element's start and end. They gather the text of runs in the walk's `text`,
   and skip what is not the document's own. */
bool word_runs_start(WordRuns *runs, Xml *xml, Span name, const char **attributes);
void word_runs_end(WordRuns *runs, Xml *xml, Span name);
