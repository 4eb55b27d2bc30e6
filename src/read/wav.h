/* What a WAV file holds, whatever size its header gives. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool closed;    /* the header gives the true size of the samples */
    double seconds; /* of the samples that are there; NaN if the header gives no rate */
    bool plain;     /* the samples are integers, 32-bit floats, A-law or µ-law */
} Wav;

/* Each is false for a file that is not RIFF or RF64 WAV, or that ends before its samples start. */
bool wav_inspect(const char *path, Wav *wav);
bool wav_inspect_file(int file, Wav *wav);
