/* Fuzzes NIST's trn, STM and CTM. */
#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_reading("a.trn", (ReadOptions){.nist = true}, data, size);
    fuzz_reading("a.stm", (ReadOptions){0}, data, size);
    fuzz_reading("a.ctm", (ReadOptions){.nist = true}, data, size);
    fuzz_reading("a.ctm", (ReadOptions){0}, data, size);
    return 0;
}
