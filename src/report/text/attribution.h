/* The sections of a summary on what the pipeline adds to the error, and what it hides. */
#pragma once

#include "report/text/document.h"
#include "score/summary.h"

void describe_attribution(const Summary *summary, Document *document);
void describe_control(const Summary *summary, Document *document);
void describe_merges(const Summary *summary, Document *document);
void describe_denominator(const Summary *summary, Document *document);
