/* Fuzzes the header of a WAV file. */
#include "fuzz.h"

#include "read/wav.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FILE *file = tmpfile();
    if (!file || fwrite(data, 1, size, file) != size || fflush(file) != 0) {
        abort();
    }
    Wav wav = {0};
    /* At the lowest rate, a second is a byte. */
    if (wav_inspect_file(fileno(file), &wav) && !isnan(wav.seconds) &&
        !(wav.seconds >= 0 && wav.seconds < (double)size)) {
        abort();
    }
    fclose(file);
    return 0;
}
