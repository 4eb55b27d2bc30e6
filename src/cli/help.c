/* Help and shell completion, both made from the library's list of options. */
#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

void print_overview(void) {
    puts("orthofold scores speech recognition against a fixed reference, across scripts.\n\n"
         "Usage: orthofold COMMAND [ARGUMENT...] [OPTION...]\n\nCommands:");
    for (const ProgramCommand *command = COMMANDS; command->name; command++) {
        printf("  %-9s %s\n", command->name, command->summary);
    }
    puts(
        "\n`orthofold COMMAND --help` lists a command's options. `orthofold --version` prints the\n"
        "version, and `orthofold --completion` a completion script for bash.\n\n"
        "Exit status: 0 success, 1 bad input or a failed write, 2 bad usage, 3 a limit exceeded.");
}

static int is_for_one_side(const of_option *option) {
    const char *name = of_option_name(option);
    return strncmp(name, "ref-", 4) == 0 || strncmp(name, "hyp-", 4) == 0;
}

void print_command_help(const ProgramCommand *command) {
    printf("Usage: orthofold %s %s [OPTION...]\n\n%s\n", command->name, command->arguments,
           command->description);
    const char *group = "";
    const of_option *option = NULL;
    for (size_t i = 0; (option = of_option_at(command->name, i)); i++) {
        if (is_for_one_side(option)) {
            continue;
        }
        if (strcmp(group, of_option_group(option)) != 0) {
            group = of_option_group(option);
            printf("\n%s:\n", group);
        }
        char usage[64];
        const char *value = of_option_value(option);
        snprintf(usage, sizeof usage, "--%s %s", of_option_name(option), value ? value : "");
        printf("  %-28s %s\n", usage, of_option_help(option));
    }
    if (find_option(command, "hyp-format")) {
        puts("\nFor one side alone, put ref- or hyp- before a reading option: --hyp-text-column.");
    }
}

/* Choices are in lower case; placeholders such as FILE are not. */
static void print_choices(const ProgramCommand *command, const of_option *option) {
    const char *value = of_option_value(option);
    if (value && value[0] >= 'a' && value[0] <= 'z') {
        printf("    '%s --%s') words='", command->name, of_option_name(option));
        for (; *value; value++) {
            putchar(*value == '|' ? ' ' : *value);
        }
        puts("' ;;");
    }
}

void print_bash_completion(void) {
    const of_option *option = NULL;
    puts("_orthofold() {\n"
         "    local word=${COMP_WORDS[COMP_CWORD]} words=\n"
         "    case \"${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD - 1]}\" in");
    for (const ProgramCommand *command = COMMANDS; command->name; command++) {
        for (size_t i = 0; (option = of_option_at(command->name, i)); i++) {
            print_choices(command, option);
        }
    }
    puts("    'tables tables') words='list show check diff' ;;\n"
         "    *' --profile')\n"
         "        words=$(\"${COMP_WORDS[0]}\" tables list | awk '/@/ {sub(/@.*/, \"\", $1); "
         "print $1}') ;;\n"
         "    esac\n"
         "    case \"${COMP_WORDS[1]} $word\" in");
    for (const ProgramCommand *command = COMMANDS; command->name; command++) {
        printf("    '%s -'*) words='--help", command->name);
        for (size_t i = 0; (option = of_option_at(command->name, i)); i++) {
            printf(" --%s", of_option_name(option));
        }
        puts("' ;;");
    }
    printf("    esac\n    ((COMP_CWORD > 1)) || words='--help --version");
    for (const ProgramCommand *command = COMMANDS; command->name; command++) {
        printf(" %s", command->name);
    }
    puts("'\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n}\n"
         "complete -o default -F _orthofold orthofold");
}
