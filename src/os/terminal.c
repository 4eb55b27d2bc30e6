/* What the program's standard output leads to. */
#include "os/os.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

OsTerminal os_open_terminal(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    const char *kind = getenv("TERM");
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    return (OsTerminal){.shows_colour = isatty(STDOUT_FILENO) && kind && strcmp(kind, "dumb") != 0,
                        .shows_errors = isatty(STDERR_FILENO),
                        .width = size.ws_col};
}
