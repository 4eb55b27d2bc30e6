/* Fuzzes Word documents. */
#include "office.h"

static const char *const PARTS[] = {"word/document.xml", NULL};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_archive("a.docx", PARTS, data, size);
    return 0;
}
