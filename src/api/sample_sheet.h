/* Reading back the sheet that `sample` writes, after a person and a spreadsheet have worked on it.
 */
#pragma once

#include "api/call.h"
#include "join/joined.h"

#define SHEET_ID "id"
#define SHEET_REFERENCE "reference"
#define SHEET_DRAFT "draft"
#define SHEET_TEXT "text"

/* As call_read_corpus. A sheet is known by its columns, and is read in its own way whatever the
   options say. */
bool sample_sheet_read(Call *call, const Argument *argument, const ReadOptions *options,
                       Corpus *corpus, bool *is_sheet);

/* Takes the place of corpus_join for a sheet. A blank row is missing. */
bool sample_sheet_join(const Corpus *reference, const Corpus *sheet, Join *join, Error *error);
