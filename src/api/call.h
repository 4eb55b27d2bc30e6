/* What every command's public function shares: checking options, the C locale, output, and
   turning the outcome into a status. */
#ifndef ORTHOFOLD_API_CALL_H
#define ORTHOFOLD_API_CALL_H

#include "api/options.h"
#include "base/stream.h"
#include "read/read.h"
#include "report/text/document.h"

enum { RESULT_FORMAT = 1 };

typedef struct {
    const of_options *options;
    Listener listener;
    Stream output;    /* what the command prints; flushed when it ends */
    cJSON *result;    /* an object with "format", for the command to fill */
    JsonBuilder json; /* checked when the command ends */
    /* Someone will read `result`, so a command that streams must fill it too. */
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

/* Fails as bad usage unless there are `least` to `most` arguments. `usage` is like
   "score REF HYP...". */
bool call_expect_arguments(Call *call, size_t least, size_t most, const char *usage);

/* Prints the document, if text is wanted, in the style that --style and --color ask for. */
void call_show(Call *call, const Document *document);

/* Adds paths to `inputs`. */
bool call_note_inputs(Call *call, const Strings *paths);

/* The reading options for one side: "--ref-x" or "--hyp-x", or else "--x". They borrow from the
   call's options. */
ReadOptions call_read_options(const Call *call, Side side);

/* Reads a transcript argument of any kind and notes its files as inputs. The caller frees the
   corpus, also after a failure. */
bool call_read_corpus(Call *call, const Argument *argument, const ReadOptions *options,
                      Corpus *corpus);

/* Marks the segments that --where, --ids, --min-duration and --nist leave out. `with_audio` reads
   the durations that are still unknown first. */
bool call_select(Call *call, Corpus *corpus, bool with_audio);

#endif
