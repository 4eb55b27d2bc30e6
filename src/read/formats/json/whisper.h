/* The JSON that Whisper and its kin write for one recording. */
#ifndef ORTHOFOLD_READ_FORMATS_JSON_WHISPER_H
#define ORTHOFOLD_READ_FORMATS_JSON_WHISPER_H

#include "read/formats/json/scan.h"

/* Reads a file's only object if it is such a result, and sets `*read`. */
bool read_whisper_object(Source *source, JsonValue object, bool *read);

#endif
