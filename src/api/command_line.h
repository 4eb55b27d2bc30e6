/* Writing options back as the words of a shell command. */
#ifndef ORTHOFOLD_API_COMMAND_LINE_H
#define ORTHOFOLD_API_COMMAND_LINE_H

#include "api/options.h"
#include "text/message.h"

/* Appends each given option that is `shown`, with its values. */
void add_shell_options(const of_options *options, bool (*shown)(const of_option *option),
                       Buffer *out);

#endif
