/* Every option, declared once. */
#include "api/option_table.h"

enum {
    SCORING = COMMAND_SCORE | COMMAND_AUDIT | COMMAND_ALIGN,
    FOLDING = SCORING | COMMAND_FREEZE,
    SELECTING = FOLDING | COMMAND_LEARN,
    READING = SELECTING | COMMAND_INSPECT,
    COUNTING = COMMAND_SCORE | COMMAND_ALIGN,
    EVERY = READING | COMMAND_VERIFY | COMMAND_COMPARE | COMMAND_CONVERT | COMMAND_TABLES
};

/* clang-format off */
#define SIDED(name, value, kind, flags, commands, help) \
    {name, value, kind, (flags) | SHAPES_REFERENCE, commands, "Reading", help}, \
    {"ref-" name, value, kind, ((flags) & REPEATABLE) | SHAPES_REFERENCE, READING, \
     "Reading one side", "--" name " for the reference alone"}, \
    {"hyp-" name, value, kind, flags, SCORING | COMMAND_INSPECT, "Reading one side", \
     "--" name " for the hypotheses alone"}

const of_option OPTIONS[] = {
    {"profile", "NAME|FILE", OPTION_PATH, 0, SELECTING | COMMAND_CONVERT, "Conversion",
     "a shipped profile, or a file of your own"},
    {"model", "FILE", OPTION_PATH, 0, SELECTING | COMMAND_CONVERT, "Conversion",
     "a spelling model from `learn`, in place of the profile's"},
    {"drop-tags", NULL, OPTION_SWITCH, SHAPES_REFERENCE | SHAPES_RESULTS,
     SELECTING | COMMAND_CONVERT, "Conversion", "remove tokens such as <unk> and [noise] first"},
    {"stage", "NAME", OPTION_TEXT, 0, COMMAND_CONVERT, "Conversion",
     "stop after this stage (default: the last)"},
    {"side", "hyp|ref", OPTION_CHOICE, 0, COMMAND_CONVERT | COMMAND_AUDIT, "Conversion",
     "whose steps to apply to a single file"},
    {"trace", NULL, OPTION_SWITCH, 0, COMMAND_CONVERT, "Conversion", "show the rules that fire"},
    {"allow-unmapped", NULL, OPTION_SWITCH, SHAPES_REFERENCE, COMMAND_FREEZE, "Conversion",
     "freeze a reference although it has unmapped characters"},

    SIDED("format", "NAME", OPTION_TEXT, 0, READING, "the file format, when it is not recognised"),
    SIDED("encoding", "NAME", OPTION_TEXT, 0, READING | COMMAND_CONVERT,
          "a legacy encoding, such as windows-1256"),
    SIDED("id-column", "A[,B]", OPTION_TEXT, 0, READING, "the column or columns of the id"),
    SIDED("text-column", "COLUMN", OPTION_TEXT, 0, READING,
          "the column of the text, by name or by number from 1"),
    SIDED("speaker-column", "COLUMN", OPTION_TEXT, 0, READING, "the column of the speaker"),
    SIDED("duration-column", "COLUMN", OPTION_TEXT, 0, READING, "the column of the duration"),
    SIDED("tier", "NAME", OPTION_TEXT, REPEATABLE, READING, "an ELAN or Praat tier; repeatable"),
    SIDED("sheet", "NAME", OPTION_TEXT, 0, READING, "the sheet of a workbook"),
    SIDED("quoting", "none|csv", OPTION_CHOICE, 0, READING, "whether quotes wrap cells or are text"),
    SIDED("duplicates", "first|last", OPTION_CHOICE, SHAPES_RESULTS, READING,
          "which row to keep when an id is repeated"),
    {"audio", "DIR", OPTION_PATH, 0, FOLDING | COMMAND_INSPECT, "Reading",
     "take durations from audio files named by id"},

    {"where", "COLUMN=A,B", OPTION_TEXT, REPEATABLE | SHAPES_REFERENCE, SELECTING, "Selection",
     "keep reference segments with one of these values; repeatable"},
    {"ids", "FILE", OPTION_PATH, SHAPES_REFERENCE, SELECTING, "Selection",
     "keep the reference segments listed, one id on a line"},
    {"min-duration", "SECONDS", OPTION_NUMBER, SHAPES_REFERENCE, FOLDING, "Selection",
     "leave out shorter reference segments"},

    {"name", "NAME", OPTION_TEXT, REPEATABLE, SCORING | COMMAND_LEARN, "Systems",
     "a name for each system in turn, or for the learned model"},
    {"strict", NULL, OPTION_SWITCH, 0, SCORING, "Systems",
     "refuse missing and extra segments"},
    {"by-recording", NULL, OPTION_SWITCH, SHAPES_RESULTS, SCORING, "Systems",
     "align each recording as a whole"},
    {"control", "FILE", OPTION_PATH, 0, COMMAND_SCORE, "Systems",
     "a correct transcript in the hypotheses' script"},
    {"control-text-column", "COLUMN", OPTION_TEXT, 0, COMMAND_SCORE, "Systems",
     "the control's text column, if not that of the hypotheses"},
    {"also-ref", "FILE", OPTION_PATH, REPEATABLE, COMMAND_SCORE, "Systems",
     "another transcriber's reference; repeatable"},
    {"also-ref-text-column", "COLUMN", OPTION_TEXT, 0, COMMAND_SCORE, "Systems",
     "their text column, if not that of the reference"},
    {"also-ref-tier", "NAME", OPTION_TEXT, REPEATABLE, COMMAND_SCORE, "Systems",
     "their tier, if not that of the reference; repeatable"},

    {"costs", "unit|sclite", OPTION_CHOICE, SHAPES_RESULTS, COUNTING, "Counting",
     "the costs of word edits (default: unit)"},
    {"nist", NULL, OPTION_SWITCH, SHAPES_REFERENCE | SHAPES_RESULTS,
     FOLDING | COMMAND_INSPECT, "Counting",
     "sclite's defaults: costs, case folding, choices, ignored segments"},
    {"optional-words", NULL, OPTION_SWITCH, SHAPES_RESULTS, COUNTING, "Counting",
     "a word in parentheses may be left out, as with sclite -D"},
    {"fragments", NULL, OPTION_SWITCH, SHAPES_RESULTS, COUNTING, "Counting",
     "a word cut off with a hyphen matches, as with sclite -F"},
    {"cer-no-spaces", NULL, OPTION_SWITCH, SHAPES_RESULTS, COUNTING, "Counting",
     "leave spaces out of CER"},
    {"cer-graphemes", NULL, OPTION_SWITCH, SHAPES_RESULTS, COUNTING, "Counting",
     "count CER over graphemes, not code points"},
    {"no-attribution", NULL, OPTION_SWITCH, SHAPES_RESULTS, COUNTING, "Counting",
     "do not split errors by cause or look for merged words"},
    {"denominator", NULL, OPTION_SWITCH, SHAPES_RESULTS, COMMAND_SCORE, "Counting",
     "show what folding both sides at each stage would report"},

    {"by", "COLUMN", OPTION_TEXT, REPEATABLE | SHAPES_RESULTS, COMMAND_SCORE, "Statistics",
     "group by a reference column (default: speaker); repeatable"},
    {"unit", "COLUMN", OPTION_TEXT, SHAPES_RESULTS, COMMAND_SCORE, "Statistics",
     "resample and permute by this column (default: segment)"},
    {"baseline", "NAME", OPTION_TEXT, SHAPES_RESULTS, COMMAND_SCORE, "Statistics",
     "compare each system with this one only"},
    {"resamples", "N", OPTION_COUNT, SHAPES_RESULTS, COMMAND_SCORE, "Statistics",
     "for intervals and tests (default: 1000; 0 for none)"},
    {"seed", "N", OPTION_COUNT, SHAPES_RESULTS, COMMAND_SCORE, "Statistics",
     "the seed of the resampling (default: 1)"},

    {"id", "ID", OPTION_TEXT, REPEATABLE, COMMAND_ALIGN, "Output", "show this segment; repeatable"},
    {"worst", "N", OPTION_COUNT, 0, COMMAND_ALIGN, "Output",
     "show the N segments with the most errors"},
    {"width", "N", OPTION_COUNT, 0, COMMAND_ALIGN, "Output", "wrap at this many columns"},
    {"json", NULL, OPTION_SWITCH, 0, EVERY, "Output", "print the result as JSON"},
    {"style", "text|markdown|latex", OPTION_CHOICE, 0,
     COMMAND_SCORE | COMMAND_AUDIT | COMMAND_COMPARE, "Output", "how to print the summary"},
    {"csv", "FILE", OPTION_PATH, 0, COMMAND_SCORE, "Output", "write the table of segments"},
    {"out", "PATH", OPTION_PATH, 0, COMMAND_SCORE | COMMAND_FREEZE | COMMAND_LEARN, "Output",
     "the folder to write, or the file of a learned model"},
    {"exact-csv", NULL, OPTION_SWITCH, SHAPES_RESULTS, COMMAND_SCORE, "Output",
     "CSV with no byte-order mark and no ' before formulas"},
    {"no-text", NULL, OPTION_SWITCH, 0, COMMAND_SCORE, "Output",
     "write no transcript text, for corpora that may not be shared"},
    {"suggest", "FILE", OPTION_PATH, 0, COMMAND_AUDIT, "Output",
     "write a profile and table with the suggested mappings"},
    {"color", "auto|always|never", OPTION_CHOICE, 0, EVERY, "Output", "when to use colour"},

    {"max-wer", "RATE", OPTION_TEXT, 0, COMMAND_SCORE, "Running",
     "exit with 3 when a system's WER is higher: 0.25 or 25%"},
    {"max-unmapped", "N", OPTION_COUNT, 0, COMMAND_SCORE | COMMAND_AUDIT, "Running",
     "exit with 3 when a system or the reference loses more characters"},
    {"threads", "N", OPTION_COUNT, 0, READING | COMMAND_VERIFY | COMMAND_CONVERT, "Running",
     "how many to use (default: one for each processor)"},
};
/* clang-format on */

const size_t OPTION_TOTAL = COUNT_OF(OPTIONS);

/* In the order of Command's bits. */
static const char *const COMMAND_NAMES[] = {"score", "freeze",  "verify",  "audit",  "compare",
                                            "align", "convert", "inspect", "tables", "learn"};

const char *command_name(Command command) {
    return COMMAND_NAMES[__builtin_ctz(command)];
}

const of_option *option_find(const char *name) {
    for (size_t i = 0; i < OPTION_TOTAL; i++) {
        if (strcmp(OPTIONS[i].name, name) == 0) {
            return &OPTIONS[i];
        }
    }
    return NULL;
}

const of_option *of_option_at(const char *command, size_t index) {
    unsigned bit = 0;
    for (size_t i = 0; command && i < COUNT_OF(COMMAND_NAMES); i++) {
        bit |= strcmp(COMMAND_NAMES[i], command) == 0 ? 1U << i : 0;
    }
    for (size_t i = 0; i < OPTION_TOTAL; i++) {
        if ((OPTIONS[i].commands & bit) && index-- == 0) {
            return &OPTIONS[i];
        }
    }
    return NULL;
}

const char *of_option_name(const of_option *option) {
    return option->name;
}

const char *of_option_value(const of_option *option) {
    return option->value;
}

const char *of_option_group(const of_option *option) {
    return option->group;
}

const char *of_option_help(const of_option *option) {
    return option->help;
}
