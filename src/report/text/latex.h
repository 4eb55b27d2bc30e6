/* LaTeX that needs no package and stays within the text block of the class `article`. */
#pragma once

#include "report/text/document_table.h"

/* A comment that says which engine the document's characters need. */
void latex_add_preamble(const Document *document, Buffer *out);
/* A heading, a paragraph or a verbatim line. */
void latex_add_text(const Passage *passage, Buffer *out);
void latex_add_table(const DocumentTable *table, Buffer *out);
