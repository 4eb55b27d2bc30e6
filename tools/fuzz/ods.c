/* Fuzzes OpenDocument spreadsheets. */
#include "office.h"

static const char *const PARTS[] = {"content.xml", NULL};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_archive("a.ods", PARTS, data, size);
    return 0;
}
