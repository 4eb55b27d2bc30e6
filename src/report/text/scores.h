/* The tables of a summary's rates: by stage, and against several references. */
#pragma once

#include "report/text/document.h"
#include "score/summary.h"

void describe_stages(const Summary *summary, Document *document);
/* The shares of the edits, and other measures of the last stage. */
void describe_shape(const Summary *summary, Document *document);
void describe_references(const Summary *summary, Document *document);
