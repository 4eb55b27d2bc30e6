/* The list of commands. */
#include "cli/commands.h"

#include <string.h>

const ProgramCommand COMMANDS[] = {
    {"score", "REF HYP...", "score systems against a reference",
     "Prints WER and CER for every system at every stage of the profile, and splits the word\n"
     "errors between the pipeline and the recogniser. REF is a transcript, a folder of them or a\n"
     "frozen reference. The default profile is the frozen reference's, or else plain.",
     of_score},
    {"sample", "REF [HYP] --out FILE", "draw segments at random, to check or to learn from",
     "Writes a CSV sheet with the reference, the hypothesis as a draft, and a blank column 'text'\n"
     "for the correct words in the recogniser's script. Completed, or only its first rows, it is\n"
     "the --control of `score` or the --pairs of `learn`. It needs no profile. With --control,\n"
     "the new sheet keeps the texts of an earlier one.",
     of_sample},
    {"freeze", "REF --profile P --out DIR", "fold a reference once and pin it",
     "Writes a folder with the folded reference, its source and its tables, each under a hash.",
     of_freeze},
    {"verify", "DIR", "check a frozen reference or a results folder",
     "Checks every hash. A results folder is also scored again, and what differs is named. The\n"
     "folder may be in a ZIP file.",
     of_verify},
    {"audit", "REF HYP... | FILE --side hyp|ref", "show what the tables missed, and what it cost",
     "Lists the unmapped characters by the word errors that they cost, in context, with a\n"
     "suggested mapping and its evidence.",
     of_audit},
    {"compare", "DIR DIR", "show what changed between two results folders",
     "Shows the tables that differ, the change in reference size, edits, rates and unmapped\n"
     "characters, and the segments that moved.",
     of_compare},
    {"align", "REF HYP", "look at segments word by word",
     "Shows the worst segments, or those named, with each stage and the cause of each error.",
     of_align},
    {"convert", "[FILE] --profile P", "convert text, line in and line out",
     "Applies a profile's steps to each line of FILE, or of standard input.", of_convert},
    {"inspect", "FILE", "show how a file is understood",
     "Shows the format, columns, segments and words that are found in a transcript.", of_inspect},
    {"tables", "list | show NAME | check [NAME...] | diff NAME NAME",
     "list, show, check and compare tables and profiles",
     "NAME is a shipped table or profile, with or without a version, or a file of your own.",
     of_tables},
    {"learn", "REF --pairs FILE --out DIR", "learn a spelling from examples",
     "Learns a profile from the same speech in two writings; --profile names one to start from. "
     "`learn TEXT... --profile P --out FILE` instead adapts a Kurdish profile's model to text in "
     "the reference's script, for use with --model.",
     of_learn},
    {NULL, NULL, NULL, NULL, NULL}};

const ProgramCommand *find_command(const char *name) {
    for (const ProgramCommand *command = COMMANDS; command->name; command++) {
        if (strcmp(command->name, name) == 0) {
            return command;
        }
    }
    return NULL;
}

const of_option *find_option(const ProgramCommand *command, const char *name) {
    const of_option *option = NULL;
    for (size_t i = 0; (option = of_option_at(command->name, i)); i++) {
        if (strcmp(of_option_name(option), name) == 0) {
            break;
        }
    }
    return option;
}
