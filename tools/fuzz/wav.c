/* Fuzzes the header of a WAV file. */
#include "fuzz.h"

#include "read/wav.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *bytes = size ? malloc(size) : NULL;
    FILE *file = bytes ? fmemopen(memcpy(bytes, data, size), size, "rb") : NULL;
    Wav wav = {0};
    /* At the lowest rate, a second is a byte. */
    if (file && wav_inspect_stream(file, &wav) && !isnan(wav.seconds) &&
        !(wav.seconds >= 0 && wav.seconds < (double)size)) {
        abort();
    }
    if (file) {
        fclose(file);
    }
    free(bytes);
    return 0;
}
