/* Laying a document out. */
#pragma once

#include "report/text/document.h"

void document_render(const Document *document, Style style, Buffer *out);
