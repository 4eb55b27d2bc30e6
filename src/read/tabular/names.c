/* The usual names of columns. */
#include "read/tabular/names.h"

#include "read/source.h"

enum { LONGEST_NAME = 32 };

static const char *const NAMES[] = {
    [ROLE_NONE] = "",
    [ROLE_ID] = "id uttid utteranceid segmentid segid sampleid audioid clipid key utt uid",
    [ROLE_PATH] = "audiofilepath audiofilename audiopath audiofile path filepath filename wavpath "
                  "wavfilename wavfile wav audio clip file",
    [ROLE_NUMBER] = "segment seg sentenceid sentid item number index idx no nr",
    [ROLE_REFERENCE] = "reference ref reftext referencetext groundtruth truth gold target",
    [ROLE_HYPOTHESIS] = "hypothesis hyp hyptext hypothesistext predtext prediction pred predicted "
                        "predictedtext asr asrtext asroutput output",
    [ROLE_TEXT] = "text sentence transcript transcription",
    [ROLE_SPARE_TEXT] = "normalizedtext normalisedtext rawtext rawtranscription utterance "
                        "annotation words wrd txt content",
    [ROLE_SPEAKER] = "speaker speakerid spk spkid spkr clientid participant speakername talker",
    [ROLE_RECORDING] = "recording recordingid reco recoid recid",
    [ROLE_CHANNEL] = "channel",
    [ROLE_START] = "start starttime starttimestamp begin begintime onset tmin xmin",
    [ROLE_END] = "end endtime endtimestamp stop stoptime tmax xmax",
    [ROLE_DURATION] = "duration dur audioduration",
    [ROLE_OFFSET] = "offset",
    [ROLE_RANGE] = "timestamp timestamps timecode timerange time times",
    [ROLE_TIER] = "tier tiername",
    [ROLE_OTHER] = "gender sex age accent accents language lang locale split wer cer confidence "
                   "score notes note comment comments upvotes downvotes textfilepath",
};

static const struct {
    const char *suffix;
    Unit unit;
} UNITS[] = {
    {"hhmmssms", UNIT_SECONDS},  {"ssmsec", UNIT_SECONDS},  {"milliseconds", UNIT_MILLISECONDS},
    {"msec", UNIT_MILLISECONDS}, {"ms", UNIT_MILLISECONDS}, {"seconds", UNIT_SECONDS},
    {"secs", UNIT_SECONDS},      {"sec", UNIT_SECONDS},     {"s", UNIT_SECONDS},
    {"16khz", UNIT_16_KHZ},      {"pal", UNIT_FRAMES},      {"ntsc", UNIT_FRAMES}};

static Meaning look_up(Span key, Role first, Role last) {
    for (Role role = first; role <= last; role++) {
        size_t rank = place_in_list(NAMES[role], key);
        if (rank) {
            return (Meaning){role, rank, UNIT_UNKNOWN};
        }
    }
    return (Meaning){0};
}

Meaning column_meaning(Span name) {
    char letters[LONGEST_NAME];
    Span key = {letters, 0};
    name = trim_name(name);
    for (size_t i = 0; i < name.size && key.size < sizeof letters; i++) {
        char byte = lower_ascii(name.data[i]);
        if ((byte >= 'a' && byte <= 'z') || is_digit(byte) || (uint8_t)byte >= 0x80) {
            letters[key.size++] = byte;
        }
    }
    Meaning meaning = key.size < sizeof letters ? look_up(key, ROLE_ID, ROLE_OTHER) : (Meaning){0};
    if (!meaning.role && span_starts_with(key, "predtext")) {
        meaning.role = ROLE_HYPOTHESIS;
    }
    for (size_t i = 0; !meaning.role && i < COUNT_OF(UNITS); i++) {
        if (span_ends_with(key, UNITS[i].suffix)) {
            meaning = look_up(span_slice(key, 0, key.size - strlen(UNITS[i].suffix)), ROLE_START,
                              ROLE_RANGE);
            meaning.unit = meaning.role ? UNITS[i].unit : UNIT_UNKNOWN;
        }
    }
    return meaning;
}

static bool is_named_in(const char *option, Span cell) {
    Span rest = span_of(option);
    if (rest.size && !is_all_digits(rest) && similar_name(rest, cell)) {
        return true;
    }
    for (Span name; span_next(&rest, ',', &name);) {
        if (name.size && !is_all_digits(span_trim(name)) && similar_name(name, cell)) {
            return true;
        }
    }
    return false;
}

bool names_text(Span cell, const ReadOptions *options) {
    Role role = column_meaning(cell).role;
    return (role >= ROLE_REFERENCE && role <= ROLE_SPARE_TEXT) ||
           is_named_in(options->text_column, cell);
}

bool is_column_name(Span cell, const ReadOptions *options) {
    /* "time" is too common a word to show a header. */
    Role role = column_meaning(cell).role;
    return (role && role != ROLE_RANGE) || is_named_in(options->text_column, cell) ||
           is_named_in(options->id_column, cell) || is_named_in(options->speaker_column, cell) ||
           is_named_in(options->duration_column, cell) ||
           is_named_in(options->start_column, cell) || is_named_in(options->end_column, cell);
}
