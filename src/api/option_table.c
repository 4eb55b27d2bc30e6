/* Every option, declared once. */
#include "api/option_table.h"

enum {
    SCORING = COMMAND_SCORE | COMMAND_AUDIT | COMMAND_ALIGN | COMMAND_SAMPLE,
    FOLDING = SCORING | COMMAND_FREEZE,
    SELECTING = FOLDING | COMMAND_LEARN,
    READING = SELECTING | COMMAND_INSPECT,
    COUNTING = COMMAND_SCORE | COMMAND_ALIGN,
    EVERY = READING | COMMAND_VERIFY | COMMAND_COMPARE | COMMAND_CONVERT | COMMAND_TABLES
};

/* clang-format off */
/* The field of Settings that an option fills. The compiler finds its place and its type. */
#define FILLS(field) \
    _Generic(((Settings *)NULL)->field, bool: STORE_BOOL, const char *: STORE_TEXT, \
             Strings: STORE_LIST, uint64_t: STORE_COUNT, double: STORE_NUMBER, \
             unsigned: STORE_CHOICE), \
    offsetof(Settings, field)

/* An option for both sides, and then the two that overrule it for one. */
#define SIDED(name, value, kind, field, flags, commands, help) \
    {name, value, kind, FILLS(reading[0].field), \
     ((flags) & SHAPES_RESULTS) | SHAPES_REFERENCE | BOTH_SIDES, commands, "Reading", help}, \
    {"ref-" name, value, kind, FILLS(reading[SIDE_REFERENCE].field), \
     SHAPES_REFERENCE | REFERENCE_ALONE, READING, "Reading one side", \
     "--" name " for the reference alone"}, \
    {"hyp-" name, value, kind, FILLS(reading[SIDE_HYPOTHESIS].field), flags, \
     SCORING | COMMAND_INSPECT | COMMAND_LEARN, "Reading one side", "--" name " for the hypotheses alone"}

const of_option OPTIONS[] = {
    {"profile", "NAME|FILE", OPTION_PATH, FILLS(profile), SHAPES_FOLD, SELECTING | COMMAND_CONVERT,
     "Conversion", "a shipped profile, or a file of your own"},
    {"model", "FILE", OPTION_PATH, FILLS(model), 0, SELECTING | COMMAND_CONVERT, "Conversion",
     "a spelling model from `learn`, in place of the profile's"},
    {"drop-tags", NULL, OPTION_SWITCH, FILLS(drop_tags), SHAPES_REFERENCE | SHAPES_RESULTS,
     SELECTING | COMMAND_CONVERT, "Conversion", "also remove whatever stands in < > or [ ]"},
    {"markup", "NAME|FILE", OPTION_PATH, FILLS(markup), SHAPES_REFERENCE,
     SELECTING | COMMAND_CONVERT, "Conversion",
     "what is not speech: common (default), field, overlaps, none, or your own file"},
    {"stage", "NAME", OPTION_TEXT, FILLS(stage), 0, COMMAND_CONVERT, "Conversion",
     "stop after this stage (default: the last)"},
    {"side", "hyp|ref", OPTION_CHOICE, FILLS(side), 0,
     COMMAND_CONVERT | COMMAND_AUDIT | COMMAND_INSPECT, "Conversion", "which side a single file is"},
    {"trace", NULL, OPTION_SWITCH, FILLS(trace), 0, COMMAND_CONVERT, "Conversion",
     "show the rules that fire"},
    {"allow-unmapped", NULL, OPTION_SWITCH, FILLS(allow_unmapped), SHAPES_REFERENCE, COMMAND_FREEZE,
     "Conversion", "freeze a reference although it has unmapped characters"},

    {"pairs", "FILE", OPTION_PATH, FILLS(pairs), 0, COMMAND_LEARN, "Learning",
     "the same speech in the recogniser's writing, to learn a profile from"},
    {"phones", NULL, OPTION_SWITCH, FILLS(phones), 0, COMMAND_LEARN, "Learning",
     "the reference has spaces between phones, and | between words"},

    SIDED("format", "NAME", OPTION_TEXT, format, HYPOTHESIS_LAYOUT, READING,
     "the file format, when it is not recognised"),
    SIDED("encoding", "NAME", OPTION_TEXT, encoding, 0, READING | COMMAND_CONVERT,
     "a legacy encoding, such as windows-1256"),
    SIDED("id-column", "A[,B]", OPTION_TEXT, id_column, 0, READING,
     "the column or columns of the id"),
    SIDED("text-column", "COLUMN", OPTION_TEXT, text_column, HYPOTHESIS_LAYOUT, READING,
     "the column of the text, by name or by number from 1"),
    SIDED("speaker-column", "COLUMN", OPTION_TEXT, speaker_column, 0, READING,
     "the column of the speaker; or labels or none, for names that start lines"),
    SIDED("duration-column", "COLUMN", OPTION_TEXT, duration_column, 0, READING,
     "the column of the duration"),
    SIDED("start-column", "COLUMN", OPTION_TEXT, start_column, 0, READING,
     "the column of the start time"),
    SIDED("end-column", "COLUMN", OPTION_TEXT, end_column, 0, READING,
     "the column of the end time"),
    SIDED("tier", "NAME", OPTION_TEXT, tiers, HYPOTHESIS_LAYOUT, READING,
     "an ELAN or Praat tier; repeatable"),
    SIDED("sheet", "NAME", OPTION_TEXT, sheet, 0, READING, "the sheet of a workbook"),
    SIDED("quoting", "none|csv", OPTION_CHOICE, quoting, 0, READING,
     "whether quotes wrap cells or are text"),
    SIDED("duplicates", "first|last|all", OPTION_CHOICE, duplicates, SHAPES_RESULTS, READING,
     "which rows to keep when an id is repeated"),
    {"audio", "DIR", OPTION_PATH, FILLS(reading[0].audio_folder), SHAPES_FOLD | BOTH_SIDES,
     FOLDING | COMMAND_INSPECT, "Reading", "audio named by id or recording, to time and to play"},

    {"where", "COLUMN=A,B", OPTION_TEXT, FILLS(where), SHAPES_REFERENCE, SELECTING, "Selection",
     "keep reference segments with one of these values; repeatable"},
    {"ids", "FILE", OPTION_PATH, FILLS(ids_file), SHAPES_REFERENCE, SELECTING, "Selection",
     "keep the reference segments listed, one id on a line"},
    {"min-duration", "SECONDS", OPTION_NUMBER, FILLS(min_duration), SHAPES_REFERENCE, FOLDING,
     "Selection", "leave out shorter reference segments"},

    {"name", "NAME", OPTION_TEXT, FILLS(names), 0, (SCORING & ~COMMAND_SAMPLE) | COMMAND_LEARN, "Systems",
     "a name for each system in turn, or for the learned model"},
    {"strict", NULL, OPTION_SWITCH, FILLS(strict), 0, SCORING, "Systems",
     "refuse missing and extra segments"},
    {"join", "id|line|time", OPTION_CHOICE, FILLS(join), SHAPES_RESULTS, SCORING, "Systems",
     "what finds each segment's hypothesis, when the files leave it in doubt"},
    {"by-recording", NULL, OPTION_SWITCH, FILLS(by_recording), SHAPES_RESULTS, SCORING, "Systems",
     "align each recording as a whole"},
    {"time-join", "text|midpoint", OPTION_CHOICE, FILLS(time_join), SHAPES_RESULTS, SCORING,
     "Systems", "what gives a timed word its segment: the words (default), or the clock alone"},
    {"gaps", "count|ignore", OPTION_CHOICE, FILLS(gaps), SHAPES_RESULTS, SCORING, "Systems",
     "words in time that no reference segment covers: insertions, or left out"},
    {"control", "FILE", OPTION_PATH, FILLS(control), 0, COMMAND_SCORE | COMMAND_SAMPLE, "Systems",
     "a correct transcript in the hypotheses' script, or a sheet of `sample`"},
    {"control-text-column", "COLUMN", OPTION_TEXT, FILLS(control_text_column), 0, COMMAND_SCORE,
     "Systems", "the control's text column, if not that of the hypotheses"},
    {"also-ref", "FILE", OPTION_PATH, FILLS(others), 0, COMMAND_SCORE, "Systems",
     "another transcriber's reference; repeatable"},
    {"also-ref-text-column", "COLUMN", OPTION_TEXT, FILLS(other_text_column), 0, COMMAND_SCORE,
     "Systems", "their text column, if not that of the reference"},
    {"also-ref-tier", "NAME", OPTION_TEXT, FILLS(other_tiers), 0, COMMAND_SCORE, "Systems",
     "their tier, if not that of the reference; repeatable"},

    {"costs", "unit|sclite", OPTION_CHOICE, FILLS(costs), SHAPES_RESULTS, COUNTING, "Counting",
     "the costs of word edits (default: unit)"},
    {"nist", NULL, OPTION_SWITCH, FILLS(counting.sclite.nist), SHAPES_REFERENCE | SHAPES_RESULTS,
     FOLDING | COMMAND_INSPECT, "Counting",
     "sclite's defaults: costs, case folding, choices, ignored segments"},
    {"optional-words", NULL, OPTION_SWITCH, FILLS(counting.sclite.optional_words), SHAPES_RESULTS,
     COUNTING, "Counting", "a word in parentheses may be left out, as with sclite -D"},
    {"fragments", NULL, OPTION_SWITCH, FILLS(counting.sclite.fragments), SHAPES_RESULTS, COUNTING,
     "Counting", "a word cut off with a hyphen matches, as with sclite -F"},
    {"cer-no-spaces", NULL, OPTION_SWITCH, FILLS(counting.without_spaces), SHAPES_RESULTS, COUNTING,
     "Counting", "leave spaces out of CER"},
    {"cer-graphemes", NULL, OPTION_SWITCH, FILLS(counting.graphemes), SHAPES_RESULTS, COUNTING,
     "Counting", "count CER over graphemes, not code points"},
    {"no-attribution", NULL, OPTION_SWITCH, FILLS(no_attribution), SHAPES_RESULTS, COUNTING,
     "Counting", "do not split errors by cause or look for merged words"},
    {"denominator", NULL, OPTION_SWITCH, FILLS(denominator), SHAPES_RESULTS, COMMAND_SCORE,
     "Counting", "show what folding both sides at each stage would report"},

    {"by", "COLUMN", OPTION_TEXT, FILLS(by), SHAPES_RESULTS, COMMAND_SCORE, "Statistics",
     "group by a reference column (default: speaker); repeatable"},
    {"unit", "COLUMN", OPTION_TEXT, FILLS(unit), SHAPES_RESULTS, COMMAND_SCORE, "Statistics",
     "resample and permute by this column (default: segment)"},
    {"baseline", "NAME", OPTION_TEXT, FILLS(baseline), SHAPES_RESULTS, COMMAND_SCORE, "Statistics",
     "compare each system with this one only"},
    {"resamples", "N", OPTION_COUNT, FILLS(resamples), SHAPES_RESULTS, COMMAND_SCORE, "Statistics",
     "for intervals and tests (default: 1000; 0 for none)"},
    {"seed", "N", OPTION_COUNT, FILLS(seed), SHAPES_RESULTS, COMMAND_SCORE | COMMAND_SAMPLE,
     "Statistics", "the seed of whatever is drawn at random (default: 1)"},
    {"words", "N", OPTION_COUNT, FILLS(words), 0, COMMAND_SAMPLE, "Statistics",
     "about how many words of the reference to draw (default: 600)"},

    {"id", "ID", OPTION_TEXT, FILLS(shown_ids), 0, COMMAND_ALIGN, "Output",
     "show this segment; repeatable"},
    {"worst", "N", OPTION_COUNT, FILLS(worst), 0, COMMAND_ALIGN, "Output",
     "show the N segments with the most errors"},
    {"width", "N", OPTION_COUNT, FILLS(width), 0, COMMAND_ALIGN, "Output",
     "wrap at this many columns"},
    {"json", NULL, OPTION_SWITCH, FILLS(json), PRESENTS, EVERY, "Output",
     "print the result as JSON"},
    {"style", "text|markdown|latex", OPTION_CHOICE, FILLS(style), PRESENTS,
     COMMAND_SCORE | COMMAND_AUDIT | COMMAND_COMPARE, "Output", "how to print the summary"},
    {"full", NULL, OPTION_SWITCH, FILLS(full), PRESENTS, COMMAND_SCORE, "Output",
     "print the whole summary, not one screen of it"},
    {"csv", "FILE", OPTION_PATH, FILLS(csv), PRESENTS, COMMAND_SCORE, "Output",
     "write the table of segments"},
    {"out", "PATH", OPTION_PATH, FILLS(out), PRESENTS,
     COMMAND_SCORE | COMMAND_FREEZE | COMMAND_LEARN | COMMAND_SAMPLE, "Output",
     "the folder to write, or the file of a sample or a learned model"},
    {"replace", NULL, OPTION_SWITCH, FILLS(replace), PRESENTS,
     COMMAND_SCORE | COMMAND_LEARN | COMMAND_AUDIT | COMMAND_SAMPLE, "Output",
     "replace earlier output although something in it would be lost"},
    {"export", "eaf|textgrid", OPTION_CHOICE, FILLS(export), 0, COMMAND_SCORE, "Output",
     "with --out: a file for each recording, with the errors, for ELAN or Praat"},
    {"last-stage", NULL, OPTION_SWITCH, FILLS(last_stage), SHAPES_RESULTS, COMMAND_SCORE, "Output",
     "give the table of segments rows for the last stage alone"},
    {"exact-csv", NULL, OPTION_SWITCH, FILLS(exact_csv), SHAPES_RESULTS, COMMAND_SCORE, "Output",
     "CSV with no byte-order mark and no ' before formulas"},
    {"no-text", NULL, OPTION_SWITCH, FILLS(no_text), 0, COMMAND_SCORE, "Output",
     "write no transcript text, for corpora that may not be shared"},
    {"suggest", "FILE", OPTION_PATH, FILLS(suggest), 0, COMMAND_AUDIT, "Output",
     "write a profile and table with the suggested mappings"},
    {"color", "auto|always|never", OPTION_CHOICE, FILLS(colour), PRESENTS, EVERY, "Output",
     "when to use colour"},

    {"max-wer", "RATE", OPTION_TEXT, FILLS(max_wer), 0, COMMAND_SCORE, "Running",
     "exit with 3 when a system's WER is higher: 0.25 or 25%"},
    {"max-unmapped", "N", OPTION_COUNT, FILLS(max_unmapped), 0, COMMAND_SCORE | COMMAND_AUDIT,
     "Running", "exit with 3 when a system or the reference loses more characters"},
    {"threads", "N", OPTION_COUNT, FILLS(asked_threads), PRESENTS,
     READING | COMMAND_VERIFY | COMMAND_CONVERT, "Running",
     "how many to use (default: one for each processor)"},
};
/* clang-format on */

const size_t OPTION_TOTAL = COUNT_OF(OPTIONS);

/* In the order of Command's bits. */
static const char *const COMMAND_NAMES[] = {"score",   "freeze", "verify",  "audit",
                                            "compare", "align",  "convert", "inspect",
                                            "tables",  "learn",  "sample"};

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

unsigned option_choice(const of_option *option, const char *value) {
    Span rest = span_of(option->value);
    Span choice;
    for (unsigned place = 1; span_next(&rest, '|', &choice); place++) {
        if (span_is(choice, value)) {
            return place;
        }
    }
    return 0;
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

of_takes of_option_takes(const of_option *option) {
    return option->kind == OPTION_CHOICE ? OF_TAKES_TEXT : (of_takes)option->kind;
}

int of_option_repeats(const of_option *option) {
    return option->storage == STORE_LIST;
}

const char *of_option_group(const of_option *option) {
    return option->group;
}

const char *of_option_help(const of_option *option) {
    return option->help;
}
