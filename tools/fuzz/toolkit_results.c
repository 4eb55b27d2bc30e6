/* Fuzzes icefall's results and Hugging Face's logs. */
#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_reading("a.txt", (ReadOptions){.format = "icefall"}, data, size);
    fuzz_reading("a.txt", (ReadOptions){.format = "hf-log"}, data, size);
    return 0;
}
