/* Reading a Kaldi data folder. `names` are those of the folder's files. */
#pragma once

#include "read/source.h"

bool is_kaldi_folder(const Strings *names);
bool read_kaldi_folder(Source *source, const Strings *names);
