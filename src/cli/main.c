/* The orthofold program: turns the command line into one library call. */
#include "cli/commands.h"
#include "cli/terminal.h"

#include <stdio.h>
#include <string.h>

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2, EXIT_THRESHOLD = 3, MIN_WIDTH = 40 };

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static of_status set_terminal_defaults(const ProgramCommand *command, const Terminal *terminal,
                                       of_options *options, of_error **error) {
    of_status status =
        of_options_set(options, "color", terminal_has_colour(terminal) ? "always" : "never", error);
    if (status == OF_OK && find_option(command, "width") && terminal_width(terminal) >= MIN_WIDTH) {
        char width[16];
        snprintf(width, sizeof width, "%u", terminal_width(terminal));
        status = of_options_set(options, "width", width, error);
    }
    return status;
}

/* Sets the option at `**words`, and moves `*words` on to its value if that is the next word. */
static of_status set_option(const ProgramCommand *command, char ***words, of_options *options,
                            of_error **error) {
    char *name = **words + 1 + ((**words)[1] == '-');
    char *value = strchr(name, '=');
    if (value) {
        *value++ = '\0';
    }
    const of_option *option = find_option(command, name);
    if (!option) {
        fprintf(stderr, "orthofold: %s has no option %s\n", command->name, **words);
        return OF_BAD_USAGE;
    }
    const char *next = (*words)[1];
    if (!value && of_option_value(option) && next && strncmp(next, "--", 2) != 0) {
        value = *++*words;
    }
    if (value && strcmp(name, "color") == 0 && strcmp(value, "auto") == 0) {
        return OF_OK;
    }
    /* Two writers of one file would overwrite each other. */
    if (value && strcmp(name, "csv") == 0 && is_redirected_output(value)) {
        return of_options_set(options, name, "-", error);
    }
    return of_options_set(options, name, value, error);
}

static of_status parse(const ProgramCommand *command, char **words, of_options *options,
                       of_error **error) {
    of_status status = OF_OK;
    bool options_ended = false;
    for (; status == OF_OK && *words; words++) {
        if (options_ended || (*words)[0] != '-' || !(*words)[1]) {
            status = of_options_add_argument(options, *words, error);
        } else if (strcmp(*words, "--") == 0) {
            options_ended = true;
        } else {
            status = set_option(command, &words, options, error);
        }
    }
    return status;
}

static int run(const ProgramCommand *command, char **words, Terminal *terminal) {
    for (char **word = words; *word && strcmp(*word, "--") != 0; word++) {
        if (asks_for_help(*word)) {
            print_command_help(command);
            return 0;
        }
    }
    of_options *options = of_options_new();
    if (!options) {
        fputs("orthofold: out of memory\n", stderr);
        return EXIT_BAD_INPUT;
    }
    terminal_attach(terminal, options);
    of_error *error = NULL;
    of_status status = set_terminal_defaults(command, terminal, options, &error);
    if (status == OF_OK) {
        status = parse(command, words, options, &error);
    }
    if (status == OF_OK) {
        status = command->run(options, NULL, &error);
    }
    if (error) {
        terminal_show_error(terminal, error);
    }
    if (status == OF_BAD_USAGE) {
        fprintf(stderr, "See `orthofold %s --help`.\n", command->name);
    }
    of_error_free(error);
    of_options_free(options);
    return status == OF_OK          ? 0
           : status == OF_BAD_USAGE ? EXIT_BAD_USAGE
           : status == OF_THRESHOLD ? EXIT_THRESHOLD
                                    : EXIT_BAD_INPUT;
}

static int dispatch(char **words, Terminal *terminal) {
    if (!words[0]) {
        fputs("orthofold: a command is needed; see `orthofold --help`\n", stderr);
        return EXIT_BAD_USAGE;
    }
    const ProgramCommand *command = find_command(words[0]);
    if (command) {
        return run(command, words + 1, terminal);
    }
    if (asks_for_help(words[0]) || strcmp(words[0], "help") == 0) {
        command = words[1] ? find_command(words[1]) : NULL;
        if (command) {
            print_command_help(command);
        } else {
            print_overview();
        }
    } else if (strcmp(words[0], "--version") == 0) {
        printf("orthofold %s\n", of_version());
    } else if (strcmp(words[0], "--completion") == 0) {
        print_bash_completion();
    } else {
        fprintf(stderr, "orthofold: there is no command '%s'; see `orthofold --help`\n", words[0]);
        return EXIT_BAD_USAGE;
    }
    return 0;
}

int main(int count, char **words) {
    Terminal terminal = {.os = os_open_terminal()};
    int status = dispatch(words + (count > 0), &terminal);
    return terminal_finish(&terminal) ? status : EXIT_BAD_INPUT;
}
