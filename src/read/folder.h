/* Reading a folder as one corpus. */
#pragma once

#include "read/source.h"

/* Reads all transcripts below `source->path`, or a Kaldi data folder. */
bool read_folder(Source *source);
