/* The formats, and telling which one a file is in. */
#include "read/formats/readers.h"

/* The first that recognises the content, or that has the extension, wins. */
static const Format FORMATS[] = {
    {"docx", "word", "docx docm", BY_BYTES, looks_like_docx, read_docx},
    {"ods", "", "ods", BY_BYTES, looks_like_ods, read_ods},
    {"xlsx", "excel", "xlsx xlsm", BY_BYTES, looks_like_xlsx, read_xlsx},
    {"eaf", "elan", "eaf", BY_SIGNATURE, looks_like_eaf, read_eaf},
    {"flextext", "flex", "flextext", BY_SIGNATURE, looks_like_flextext, read_flextext},
    {"textgrid", "praat", "textgrid", BY_SIGNATURE, looks_like_textgrid, read_textgrid},
    {"vtt", "webvtt", "vtt", BY_SIGNATURE, looks_like_vtt, read_vtt},
    {"srt", "", "srt", BY_LIKENESS, looks_like_srt, read_srt},
    {"icefall", "recogs", "", BY_SIGNATURE, looks_like_icefall, read_icefall},
    {"kaldi", "", "", BY_SIGNATURE, is_named_text, read_kaldi},
    {"hf-log", "", "", BY_LIKENESS, looks_like_hf_log, read_hf_log},
    {"json", "nemo", "json", BY_LIKENESS, looks_like_json, read_json},
    {"jsonl", "ndjson", "jsonl ndjson", BY_LIKENESS, NULL, read_json_lines},
    {"stm", "", "stm", BY_LIKENESS, looks_like_stm, read_stm},
    {"ctm", "", "ctm", BY_LIKENESS, looks_like_ctm, read_ctm},
    {"trn", "", "trn", BY_LIKENESS, looks_like_trn, read_trn},
    {"tsv", "", "tsv tab", BY_LIKENESS, looks_like_tsv, read_tsv},
    {"csv", "", "csv", BY_LIKENESS, looks_like_csv, read_csv},
    {"commonvoice", "common-voice", "tsv", BY_LIKENESS, NULL, read_tsv},
    {"fleurs", "", "tsv", BY_LIKENESS, NULL, read_tsv},
    {"elan-tab", "elan_tab elan-tsv", "tsv csv", BY_LIKENESS, NULL, read_elan_tab},
    {"whisper", "", "json", BY_LIKENESS, NULL, read_whisper},
    {"lines", "plain text txt", "", BY_LIKENESS, NULL, read_lines},
};

static const Format HEADERLESS = {"lines",     "",   "txt lab ref hyp",
                                  BY_LIKENESS, NULL, read_headerless};

const Format *format_named(const char *name, Error *error) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (place_in_list(FORMATS[i].name, span_of(name)) ||
            place_in_list(FORMATS[i].aliases, span_of(name))) {
            return &FORMATS[i];
        }
    }
    fail_usage(error, "unknown format '%s'; the formats are %s", name, FORMATS[0].name);
    for (size_t i = 1; i < COUNT_OF(FORMATS); i++) {
        fail_usage(error, "%s, %s", error->message, FORMATS[i].name);
    }
    return NULL;
}

static const Format *recognised(const Source *source, Evidence evidence) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        const Format *format = &FORMATS[i];
        if (format->evidence == evidence && format->recognise && format->recognise(source)) {
            return format;
        }
    }
    return NULL;
}

static const Format *with_extension(Span extension) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (place_in_list(FORMATS[i].extensions, extension)) {
            return &FORMATS[i];
        }
    }
    return NULL;
}

const Format *format_of_bytes(const Source *source) {
    return recognised(source, BY_BYTES);
}

const Format *format_of_text(const Source *source) {
    const Format *format = recognised(source, BY_SIGNATURE);
    format = format ? format : with_extension(source->extension);
    format = format ? format : recognised(source, BY_LIKENESS);
    return format ? format : &HEADERLESS;
}

const char *format_of_extension(Span extension) {
    const Format *format = with_extension(extension);
    return (format ? format : &HEADERLESS)->name;
}

bool is_plain_extension(Span extension) {
    return place_in_list(HEADERLESS.extensions, extension);
}

bool is_transcript_extension(Span extension) {
    return with_extension(extension) || is_plain_extension(extension);
}
