/* xlsx workbooks: finding their parts, and choosing the sheet. */
#include "base/dictionary.h"
#include "base/file.h"
#include "read/formats/readers.h"
#include "read/formats/xlsx/sheet.h"
#include "read/tabular/names.h"

typedef struct {
    Span name;
    const char *part;
    bool hidden;
} SheetEntry;

typedef struct {
    Workbook workbook;
    Arena arena;
    Span folder; /* that the relationships being read are relative to */
    Dictionary relationship_ids;
    ARRAY(const char *) targets; /* numbered as `relationship_ids` */
    const char *main_part, *strings_part, *styles_part;
    ARRAY(SheetEntry) sheets;
} Package;

bool looks_like_xlsx(const Source *source) {
    return span_starts_with(source->text, "PK\x03\x04");
}

/* The name in the archive of a relationship's target. NULL when memory runs out. */
static const char *resolve_target(Package *package, Span target) {
    Span folder = package->folder;
    if (span_starts_with(target, "/")) {
        return arena_copy(&package->arena, span_slice(target, 1, target.size));
    }
    while (span_starts_with(target, "../") || span_starts_with(target, "./")) {
        folder = target.data[1] == '.' ? path_folder(folder) : folder;
        target = span_slice(target, span_find(target, "/") + 1, target.size);
    }
    char *path =
        format_text("%.*s%s%.*s", SPAN_ARGS(folder), folder.size ? "/" : "", SPAN_ARGS(target));
    const char *kept = path ? arena_copy(&package->arena, span_of(path)) : NULL;
    free(path);
    return kept;
}

static bool start_relationship(Xml *xml, const char *name, const char **attributes) {
    Package *package = xml->context;
    if (strcmp(name, "Relationship") != 0) {
        return true;
    }
    const char *target = resolve_target(package, xml_attribute(attributes, "Target"));
    uint32_t number = dictionary_add(&package->relationship_ids, xml_attribute(attributes, "Id"));
    if (!target || number == NOT_FOUND ||
        (number == package->targets.count && !ARRAY_PUSH(package->targets, target))) {
        return fail_memory(xml->source->error);
    }
    Span type = xml_attribute(attributes, "Type");
    if (span_ends_with(type, "/officeDocument")) {
        package->main_part = target;
    } else if (span_ends_with(type, "/sharedStrings")) {
        package->strings_part = target;
    } else if (span_ends_with(type, "/styles")) {
        package->styles_part = target;
    }
    return true;
}

/* Reads the relationships of a part, or of the package when `part` is empty. */
static bool read_relationships(Package *package, Span part) {
    package->folder = path_folder(part);
    dictionary_free(&package->relationship_ids);
    package->targets.count = 0;
    char *name = format_text("%.*s%s_rels/%.*s.rels", SPAN_ARGS(package->folder),
                             package->folder.size ? "/" : "", SPAN_ARGS(path_name(part)));
    Xml xml = {.context = package, .start = start_relationship};
    bool ok = name ? workbook_walk(&package->workbook, name, part.size > 0, &xml)
                   : fail_memory(package->workbook.source->error);
    free(name);
    return ok;
}

static bool start_sheet_entry(Xml *xml, const char *name, const char **attributes) {
    Package *package = xml->context;
    if (strcmp(name, "workbookPr") == 0) {
        package->workbook.from_1904 =
            place_in_list("1 true", xml_attribute(attributes, "date1904"));
    }
    if (strcmp(name, "sheet") != 0) {
        return true;
    }
    uint32_t number = dictionary_find(&package->relationship_ids, xml_attribute(attributes, "id"));
    SheetEntry sheet = {.name = xml_attribute(attributes, "name"),
                        .hidden =
                            place_in_list("hidden veryhidden", xml_attribute(attributes, "state"))};
    if (number >= package->targets.count || package->sheets.count == MAX_COLUMNS) {
        return fail_source(
            xml->source, 0,
            "the sheet '%s' is missing or past the limit of %d; save the workbook again",
            excerpt(sheet.name).text, MAX_COLUMNS);
    }
    sheet.part = package->targets.items[number];
    return (arena_keep(&package->arena, &sheet.name) && ARRAY_PUSH(package->sheets, sheet)) ||
           fail_memory(xml->source->error);
}

static const SheetEntry *find_sheet(const Package *package, Span name) {
    const SheetEntry *alike = NULL;
    for (size_t i = 0; i < package->sheets.count; i++) {
        const SheetEntry *sheet = &package->sheets.items[i];
        if (same_name(name, sheet->name)) {
            return sheet;
        }
        alike = similar_name(name, sheet->name) ? sheet : alike;
    }
    uint64_t number = 0;
    if (!alike && span_to_unsigned(name, &number) && number >= 1 &&
        number <= package->sheets.count) {
        return &package->sheets.items[number - 1];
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
static bool survey_sheets(Package *package, Survey *survey, Error *question) {
    Source *source = package->workbook.source;
    bool ok = true;
    for (size_t i = 0; ok && i < package->sheets.count; i++) {
        const SheetEntry *sheet = &package->sheets.items[i];
        SheetSample sample = {0};
        ok = sheet_sample(&package->workbook, sheet->part, &sample) &&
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
static bool choose_sheet(Package *package, const SheetEntry **sheet) {
    Source *source = package->workbook.source;
    const char *name = source->options->sheet;
    *sheet = name ? find_sheet(package, span_of(name)) : package->sheets.items;
    if (name ? *sheet != NULL : package->sheets.count == 1) {
        return true;
    }
    Survey survey = {0};
    Error question;
    if (name) {
        fail_input(&question, source->path, 0, "there is no sheet '%s'", name);
    } else {
        fail_input(&question, source->path, 0, "cannot tell which sheet holds the transcript");
    }
    if (!survey_sheets(package, &survey, &question)) {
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
                    "only one sheet holds a table, and is read");
    }
    return true;
}

static bool read_package(Package *package) {
    Workbook *workbook = &package->workbook;
    if (!read_relationships(package, span_of(""))) {
        return false;
    }
    const char *main_part = package->main_part;
    Xml xml = {.context = package, .start = start_sheet_entry};
    const SheetEntry *sheet = NULL;
    return read_relationships(package, span_of(main_part)) &&
           workbook_walk(workbook, main_part, true, &xml) &&
           workbook_read_strings(workbook, package->strings_part) &&
           workbook_read_styles(workbook, package->styles_part) && choose_sheet(package, &sheet) &&
           sheet &&
           source_describe(workbook->source, "xlsx, sheet '%s'", excerpt(sheet->name).text) &&
           sheet_read(workbook, sheet->part);
}

bool read_xlsx(Source *source) {
    Package package = {.workbook = {.source = source},
                       .main_part = "xl/workbook.xml",
                       .strings_part = "xl/sharedStrings.xml",
                       .styles_part = "xl/styles.xml"};
    Workbook *workbook = &package.workbook;
    bool ok = archive_open(&workbook->archive, source) && read_package(&package);
    archive_close(&workbook->archive);
    buffer_free(&workbook->part);
    free(workbook->strings.items);
    free(workbook->styles.items);
    dictionary_free(&package.relationship_ids);
    free(package.targets.items);
    free(package.sheets.items);
    arena_free(&package.arena);
    return ok;
}
