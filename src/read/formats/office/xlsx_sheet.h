/* The cells of one sheet of an xlsx workbook. */
#pragma once

#include "read/formats/office/sheet.h"
#include "read/formats/office/xlsx_workbook.h"

bool xlsx_fill_sheet(Workbook *workbook, const char *part, Sheet *sheet);
