/* Writing options back as the words of a shell command. */
#pragma once

#include "api/options.h"
#include "text/message.h"

/* Appends each given option that is `shown`, with its values. */
void add_shell_options(const of_options *options, bool (*shown)(const of_option *option),
                       Buffer *out);
