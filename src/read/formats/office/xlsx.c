/* xlsx workbooks: finding their parts. */
#include "base/dictionary.h"
#include "base/file.h"
#include "read/formats/office/sheets.h"
#include "read/formats/office/xlsx_sheet.h"
#include "read/formats/readers.h"

typedef struct {
    Workbook workbook;
    Arena arena;
    Span folder; /* that the relationships being read are relative to */
    Dictionary relationship_ids;
    ARRAY(const char *) targets; /* numbered as `relationship_ids` */
    const char *main_part, *strings_part, *styles_part;
    Sheets sheets;
    ARRAY(const char *) parts; /* of the sheets */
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
    bool ok = name ? archive_walk(&package->workbook.archive, name, part.size > 0, &xml)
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
    Span title = xml_attribute(attributes, "name");
    if (number >= package->targets.count) {
        return fail_source(xml->source, 0, "the sheet '%s' is missing; save the workbook again",
                           excerpt(title).text);
    }
    return sheets_add(&package->sheets, title,
                      place_in_list("hidden veryhidden", xml_attribute(attributes, "state"))) &&
           (ARRAY_PUSH(package->parts, package->targets.items[number]) ||
            fail_memory(xml->source->error));
}

static bool fill_sheet(void *context, size_t number, Sheet *sheet) {
    Package *package = context;
    return xlsx_fill_sheet(&package->workbook, package->parts.items[number], sheet);
}

static bool read_package(Package *package) {
    Workbook *workbook = &package->workbook;
    if (!read_relationships(package, span_of(""))) {
        return false;
    }
    const char *main_part = package->main_part;
    Xml xml = {.context = package, .start = start_sheet_entry};
    return read_relationships(package, span_of(main_part)) &&
           archive_walk(&workbook->archive, main_part, true, &xml) &&
           workbook_read_strings(workbook, package->strings_part) &&
           workbook_read_styles(workbook, package->styles_part) &&
           source_describe(workbook->source, "xlsx") && sheets_read(&package->sheets);
}

bool read_xlsx(Source *source) {
    Package package = {
        .workbook = {.source = source},
        .sheets = {.source = source, .noun = "sheet", .fill = fill_sheet, .context = &package},
        .main_part = "xl/workbook.xml",
        .strings_part = "xl/sharedStrings.xml",
        .styles_part = "xl/styles.xml"};
    Workbook *workbook = &package.workbook;
    bool ok = archive_open(&workbook->archive, source) && read_package(&package);
    archive_close(&workbook->archive);
    free(workbook->strings.items);
    free(workbook->styles.items);
    dictionary_free(&package.relationship_ids);
    free(package.targets.items);
    free(package.sheets.list.items);
    free(package.parts.items);
    arena_free(&package.arena);
    return ok;
}
