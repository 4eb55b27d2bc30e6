/* A Word document as text. */
#ifndef ORTHOFOLD_READ_FORMATS_OFFICE_DOCX_H
#define ORTHOFOLD_READ_FORMATS_OFFICE_DOCX_H

#include "read/source.h"

/* Points the source's text at the document's paragraphs, one to a line, for another format's
   reader. */
bool docx_take_paragraphs(Source *source);

#endif
