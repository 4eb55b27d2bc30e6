/* Standard output, standard error and the progress bar. */
#include "cli/terminal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { BAR_WIDTH = 30 };
static const double QUIET_SECONDS = 1;
static const double REDRAW_SECONDS = 0.1;

static double seconds_now(void) {
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void clear_bar(Terminal *terminal) {
    if (terminal->bar_showing) {
        fputs("\r\033[K", stderr);
        terminal->bar_showing = false;
    }
}

static void show_progress(void *context, const char *task, size_t done, size_t total) {
    Terminal *terminal = context;
    double now = seconds_now();
    if (done >= total) {
        clear_bar(terminal);
    } else if (now - terminal->started >= QUIET_SECONDS &&
               now - terminal->drawn >= REDRAW_SECONDS) {
        double share = (double)done / (double)total;
        char bar[BAR_WIDTH + 1] = {0};
        memset(bar, ' ', BAR_WIDTH);
        memset(bar, '#', (size_t)(share * BAR_WIDTH));
        fprintf(stderr, "\r\033[K%s [%s] %3.0f%%", task, bar, share * 100);
        terminal->drawn = now;
        terminal->bar_showing = true;
    }
}

static int show_output(void *context, const char *bytes, size_t size) {
    Terminal *terminal = context;
    clear_bar(terminal);
    if (fwrite(bytes, 1, size, stdout) != size || fflush(stdout) != 0) {
        terminal->write_error = errno;
    }
    return terminal->write_error;
}

/* The library makes its messages harmless, but gives a file's name as it is. */
static void put_safely(const char *text) {
    while (*text) {
        size_t size = 0;
        while ((unsigned char)text[size] >= ' ' || text[size] == '\n' || text[size] == '\t') {
            size++;
        }
        fwrite(text, 1, size, stderr);
        text += size;
        if (*text) {
            fprintf(stderr, "<U+%04X>", (unsigned)*text++);
        }
    }
}

static void show_warning(void *context, const char *message) {
    clear_bar(context);
    fputs("orthofold: warning: ", stderr);
    fprintf(stderr, "%s\n", message);
}

void terminal_attach(Terminal *terminal, of_options *options) {
    terminal->started = seconds_now();
    of_options_on_output(options, show_output, terminal);
    of_options_on_warning(options, show_warning, terminal);
    if (terminal->os.shows_errors) {
        of_options_on_progress(options, show_progress, terminal);
    }
}

void terminal_show_error(Terminal *terminal, const of_error *error) {
    clear_bar(terminal);
    if (terminal->write_error) {
        return; /* terminal_finish knows the reason */
    }
    fputs("orthofold: ", stderr);
    if (of_error_file(error)) {
        put_safely(of_error_file(error));
        if (of_error_line(error)) {
            fprintf(stderr, ":%zu", of_error_line(error));
        }
        fputs(": ", stderr);
    }
    fprintf(stderr, "%s\n", of_error_message(error));
}

bool terminal_finish(Terminal *terminal) {
    clear_bar(terminal);
    if (!terminal->write_error && (fflush(stdout) != 0 || ferror(stdout))) {
        terminal->write_error = errno ? errno : EIO;
    }
    if (terminal->write_error) {
        fprintf(stderr, "orthofold: cannot write to standard output: %s\n",
                strerror(terminal->write_error));
    }
    return !terminal->write_error;
}

bool is_redirected_output(const char *path) {
    OsStatus output = os_status(NULL, OS_STANDARD_OUTPUT);
    OsStatus named = os_status(path, -1);
    return output.kind == OS_FILE && named.kind == OS_FILE && output.device == named.device &&
           output.inode == named.inode;
}

bool terminal_has_colour(const Terminal *terminal) {
    const char *refused = getenv("NO_COLOR");
    return terminal->os.shows_colour && !(refused && refused[0]);
}

unsigned terminal_width(const Terminal *terminal) {
    const char *columns = getenv("COLUMNS");
    return terminal->os.width || !columns ? terminal->os.width
                                          : (unsigned)strtoul(columns, NULL, 10);
}
