/* The cells of one sheet of an xlsx workbook. */
#ifndef ORTHOFOLD_READ_FORMATS_OFFICE_XLSX_SHEET_H
#define ORTHOFOLD_READ_FORMATS_OFFICE_XLSX_SHEET_H

#include "read/formats/office/sheet.h"
#include "read/formats/office/xlsx_workbook.h"

bool xlsx_fill_sheet(Workbook *workbook, const char *part, Sheet *sheet);

#endif
