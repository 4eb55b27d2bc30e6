/* The program's commands, and their help. */
#pragma once

#include "orthofold.h"

typedef struct {
    const char *name;
    const char *arguments;
    const char *summary;
    const char *description;
    of_status (*run)(const of_options *options, char **json, of_error **error);
} ProgramCommand;

/* The last entry's name is NULL. */
extern const ProgramCommand COMMANDS[];

/* NULL when there is none. */
const ProgramCommand *find_command(const char *name);
const of_option *find_option(const ProgramCommand *command, const char *name);

void print_overview(void);
void print_command_help(const ProgramCommand *command);
void print_bash_completion(void);
