/* Laying a document out. */
#ifndef ORTHOFOLD_REPORT_TEXT_DOCUMENT_RENDER_H
#define ORTHOFOLD_REPORT_TEXT_DOCUMENT_RENDER_H

#include "report/text/document.h"

void document_render(const Document *document, Style style, Buffer *out);

#endif
