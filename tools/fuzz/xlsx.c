/* Fuzzes xlsx. */
#include "office.h"

static const char *const PARTS[] = {"xl/a.xml",
                                    "xl/sharedStrings.xml",
                                    "xl/styles.xml",
                                    "xl/workbook.xml",
                                    "xl/_rels/workbook.xml.rels",
                                    "_rels/.rels",
                                    NULL};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_archive("a.xlsx", PARTS, data, size);
    return 0;
}
