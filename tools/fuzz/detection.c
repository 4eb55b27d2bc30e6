/* Fuzzes gzip, encodings, the recognition of formats, Kaldi's text and plain lines. */
#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_reading("a.txt", (ReadOptions){0}, data, size);
    fuzz_reading("text", (ReadOptions){.encoding = "windows-1256"}, data, size);
    return 0;
}
