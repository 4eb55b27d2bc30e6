/* Writing options back as the words of a shell command. */
#ifndef ORTHOFOLD_API_COMMAND_LINE_H
#define ORTHOFOLD_API_COMMAND_LINE_H

#include "api/options.h"

/* Appends a space and the word, quoted if a shell needs that. */
void add_shell_word(Buffer *out, const char *word);

/* Appends each given option that is `shown`, with its values. */
void add_shell_options(const of_options *options, bool (*shown)(const of_option *option),
                       Buffer *out);

#endif
