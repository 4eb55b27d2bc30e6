/* Messages quote users' files, whose control characters must not reach a terminal. */
#pragma once

#include "base/buffer.h"

/* Copies a message of unknown validity into `size` bytes, cut short if need be. Control characters
   other than line feeds and tabs appear as <U+001B>, and bad bytes as U+FFFD. Allocates nothing. */
void copy_harmless(char *out, size_t size, const char *message);

/* Appends a space and the word, quoted if a shell needs that. */
void add_shell_word(Buffer *out, const char *word);
