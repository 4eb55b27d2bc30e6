/* Fuzzes speakers' labels and clock times, in plain lines and in cues. */
#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_reading("a.txt", (ReadOptions){0}, data, size);
    fuzz_reading("a.txt", (ReadOptions){.speaker_column = "labels"}, data, size);
    return 0;
}
