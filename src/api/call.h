/* What every command's public function shares: its settings, the C locale, output, and turning the
   outcome into a status. */
#pragma once

#include "api/ambiguities.h"
#include "api/options.h"
#include "base/output.h"
#include "base/stream.h"
#include "base/warnings.h"
#include "report/text/document.h"
#include "score/scorer.h"

typedef struct {
    const of_options *options; /* as they were typed, for the outputs that record them */
    Settings settings;
    const Argument *arguments;
    size_t argument_count;
    Scorer *scorer; /* it has no profile until one is opened, unless it is a kept one */
    Listener listener;
    Warnings warnings;       /* all that the listener has been given */
    Ambiguities ambiguities; /* likewise */
    size_t argument;         /* the one that is being read or joined, which an ambiguity is about */
    bool scores; /* ambiguities wait for the scores; otherwise reading a transcript settles them */
    Stream output;    /* what the command prints; flushed when it ends */
    cJSON *result;    /* an object with "format", for the command to fill */
    JsonBuilder json; /* checked when the command ends */
    /* Someone will read `result`, so a command that can do without must fill it too. */
    bool result_wanted;
    /* People will read `output`. Under --json it is false, and `result` is printed instead. */
    bool text_wanted;
    Strings inputs; /* every file that was read, so that none is overwritten */
    Error *error;
} Call;

typedef bool CommandBody(Call *call);

/* Runs a command. A body that fails with STATUS_THRESHOLD still has its results delivered. */
of_status call_run(Command command, CommandBody *body, const of_options *options, char **json,
                   of_error **error);
/* The same with a scorer that outlives the call: an of_scorer, which starts with its Scorer. */
of_status call_run_kept(void *scorer, Command command, CommandBody *body, const of_options *options,
                        char **json, of_error **error);

/* Fails as bad usage unless there are `least` to `most` arguments. `usage` is like
   "score REF HYP...". */
bool call_expect_arguments(Call *call, size_t least, size_t most, const char *usage);

/* Gives the scorer the profile that the settings name, or "plain", unless it has one. */
bool call_open_profile(Call *call);

/* Prints the document, if text is wanted, in the style that the settings ask for, and frees it. */
void call_show(Call *call, Document *document);

/* The `ambiguity` of a listener whose context starts with a Call. */
void call_hold_ambiguity(void *call, const Error *question, size_t words);

/* Adds paths to `inputs`. */
bool call_note_inputs(Call *call, const Strings *paths);

/* Commits files that users edit. Only --replace lets one take the place of a different file. */
bool call_commit_editable(Call *call, Outputs *outputs, const char *remedy);
