/* The tables of a summary's speakers and other groups. */
#pragma once

#include "report/text/document.h"
#include "score/summary.h"

/* Unless it is `full`, a long list is cut, and several systems share one table. */
void describe_groups(const Summary *summary, bool full, Document *document);
