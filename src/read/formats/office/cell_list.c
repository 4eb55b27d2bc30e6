/* Keeping cells, and handing one sheet's on. */
#include "read/formats/office/cell_list.h"

static bool fill_sheet(void *context, size_t number, Sheet *sheet) {
    const CellList *list = context;
    size_t end =
        number + 1 < list->starts.count ? list->starts.items[number + 1] : list->cells.count;
    bool ok = true;
    for (size_t i = list->starts.items[number]; ok && !sheet->done && i < end; i++) {
        ListedCell cell = list->cells.items[i];
        Address last = {cell.at.column, cell.at.row + cell.rows_below};
        ok = sheet_add(sheet, cell.at, cell.text) &&
             (!cell.rows_below || sheet_merge(sheet, (CellRange){cell.at, last}));
    }
    return ok;
}

bool cell_list_open(CellList *list, Source *source, const char *noun) {
    list->sheets = (Sheets){.source = source, .noun = noun, .fill = fill_sheet, .context = list};
    return archive_open(&list->archive, source);
}

bool cell_list_start_sheet(CellList *list, Span name, bool hidden) {
    return sheets_add(&list->sheets, name, hidden) &&
           (ARRAY_PUSH(list->starts, list->cells.count) || fail_memory(list->sheets.source->error));
}

bool cell_list_add(CellList *list, ListedCell cell) {
    Source *source = list->sheets.source;
    if (cell.at.row > MAX_SEGMENTS) {
        return fail_source(source, 0, "past the limit of %d rows; split the file", MAX_SEGMENTS);
    }
    return archive_expand(&list->archive, sizeof cell + cell.text.size) &&
           (ARRAY_PUSH(list->cells, cell) || fail_memory(source->error));
}

void cell_list_close(CellList *list) {
    archive_close(&list->archive);
    free(list->sheets.list.items);
    free(list->cells.items);
    free(list->starts.items);
}
