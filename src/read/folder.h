/* Reading a folder as one corpus. */
#ifndef ORTHOFOLD_READ_FOLDER_H
#define ORTHOFOLD_READ_FOLDER_H

#include "read/source.h"

/* Reads all transcripts below `source->path`, or a Kaldi data folder. */
bool read_folder(Source *source);

#endif
