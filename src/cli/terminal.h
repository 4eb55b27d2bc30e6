/* Where the library's output, warnings, progress and errors appear. */
#pragma once

#include "orthofold.h"
#include "os/os.h"

typedef struct {
    OsTerminal os;
    double started, drawn; /* seconds */
    bool bar_showing;
    int write_error; /* errno of a failed write to standard output, or 0 */
} Terminal;

void terminal_attach(Terminal *terminal, of_options *options);
void terminal_show_error(Terminal *terminal, const of_error *error);

/* Flushes standard output. False, after saying why, when anything written to it was lost. */
bool terminal_finish(Terminal *terminal);

/* Whether standard output goes to a regular file, and `path` leads there too. */
bool is_redirected_output(const char *path);

bool terminal_has_colour(const Terminal *terminal);
/* 0 when it is unknown. */
unsigned terminal_width(const Terminal *terminal);
