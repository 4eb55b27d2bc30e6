/* Quoting options for a shell. */
#include "api/command_line.h"

void add_shell_options(const of_options *options, bool (*shown)(const of_option *option),
                       Buffer *out) {
    for (size_t i = 0; i < OPTION_TOTAL; i++) {
        for (size_t j = 0; j < options->values[i].count && shown(&OPTIONS[i]); j++) {
            buffer_format(out, " --%s", OPTIONS[i].name);
            if (OPTIONS[i].kind != OPTION_SWITCH) {
                add_shell_word(out, options->values[i].items[j]);
            }
        }
    }
}
