/* Finding the sheet that holds the transcript. */
#include "read/formats/office/sheets.h"

bool sheets_add(Sheets *sheets, Span name, bool hidden) {
    Source *source = sheets->source;
    if (sheets->list.count == MAX_COLUMNS) {
        return fail_source(source, 0, "past the limit of %d %ss; split the file", MAX_COLUMNS,
                           sheets->noun);
    }
    return (arena_keep(&source->corpus->arena, &name) &&
            ARRAY_PUSH(sheets->list, (SheetEntry){name, hidden})) ||
           fail_memory(source->error);
}

static const SheetEntry *find_sheet(const Sheets *sheets, Span name) {
    const SheetEntry *alike = NULL;
    for (size_t i = 0; i < sheets->list.count; i++) {
        const SheetEntry *sheet = &sheets->list.items[i];
        if (same_name(name, sheet->name)) {
            return sheet;
        }
        alike = similar_name(name, sheet->name) ? sheet : alike;
    }
    uint64_t number = 0;
    if (!alike && span_to_unsigned(name, &number) && number >= 1 && number <= sheets->list.count) {
        return &sheets->list.items[number - 1];
    }
    return alike;
}

/* The visible sheets that have cells. */
typedef struct {
    size_t filled;
    size_t headed;       /* name a column of text */
    size_t with_columns; /* do not, but may be a transcript under other names */
    const SheetEntry *best;
} Survey;

/* Also offers each sheet that has cells. */
static bool survey_sheets(Sheets *sheets, Survey *survey, Error *question) {
    Source *source = sheets->source;
    bool ok = true;
    for (size_t i = 0; ok && i < sheets->list.count; i++) {
        const SheetEntry *sheet = &sheets->list.items[i];
        SheetSample sample = {0};
        ok = sheet_read(source, sheets->fill, sheets->context, i, &sample) &&
             buffer_check(&sample.cells, source->error);
        if (ok && sample.cells.size) {
            offer_source(source, question, "sheet", sheet->name, "%s%s",
                         sheet->hidden ? "(hidden) " : "", buffer_text(&sample.cells));
        }
        if (sample.cells.size && !sheet->hidden) {
            survey->best = sample.names_text || !survey->headed ? sheet : survey->best;
            survey->filled++;
            survey->headed += sample.names_text;
            survey->with_columns += sample.has_columns && !sample.names_text;
        }
        buffer_free(&sample.cells);
    }
    return ok;
}

/* A sheet of notes beside the transcript leaves no doubt, but another with columns does. */
static bool choose_sheet(Sheets *sheets, const SheetEntry **sheet) {
    Source *source = sheets->source;
    const char *name = source->options->sheet;
    *sheet = name ? find_sheet(sheets, span_of(name)) : sheets->list.items;
    if (name ? *sheet != NULL : sheets->list.count == 1) {
        return true;
    }
    Survey survey = {0};
    Error question;
    if (name) {
        fail_input(&question, source->path, 0, "there is no %s '%s'", sheets->noun, name);
    } else {
        fail_input(&question, source->path, 0, "cannot tell which %s holds the transcript",
                   sheets->noun);
    }
    if (!survey_sheets(sheets, &survey, &question)) {
        return false;
    }
    if (!question.choice_count) {
        return fail_source(source, 0, "the workbook is empty");
    }
    *sheet = survey.best;
    if (name || (survey.filled != 1 && (survey.headed != 1 || survey.with_columns))) {
        *source->error = question;
        return false;
    }
    if (survey.filled > 1) {
        warn_source(source, 0, excerpt(survey.best->name).text,
                    "only one %s has a column of text, and is read", sheets->noun);
    }
    return true;
}

bool sheets_read(Sheets *sheets) {
    const SheetEntry *sheet = NULL;
    return choose_sheet(sheets, &sheet) && sheet &&
           source_describe(sheets->source, ", %s '%s'", sheets->noun, excerpt(sheet->name).text) &&
           sheet_read(sheets->source, sheets->fill, sheets->context,
                      (size_t)(sheet - sheets->list.items), NULL);
}
