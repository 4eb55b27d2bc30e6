/* How results name their own files, and refer to audio and other files outside them. */
#pragma once

#include "base/buffer.h"
#include "base/dictionary.h"

/* In a results folder: where links lead when the audio is not near it. */
#define AUDIO_FOLDER "audio"

/* Escapes every byte but ASCII letters, digits and -._~/ */
void add_url_escaped(Buffer *out, Span text);

/* Appends the way from the folder `from`, which need not exist yet, to `path` in `folder`. It names
   every folder on that way. */
void add_relative_path(Buffer *out, Span from, Span folder, Span path);

/* Appends a relative path from `results`, which need not exist yet, to the file `path`. It names no
   folder but `audio`, which is --audio or NULL, and those in it. Where the true path would, it
   leads into AUDIO_FOLDER instead. */
void add_audio_link(Buffer *out, const char *results, const char *audio, const char *path);

/* Appends "subfolder/name" and `ending`, made safe and different from the earlier ones in `taken`,
   also where a file system ignores case. False when memory runs out. */
bool choose_file_name(Dictionary *taken, const char *subfolder, Span name, const char *ending,
                      Buffer *path);
