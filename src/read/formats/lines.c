/* Files with no header: plain lines, and Kaldi's `id text`. The first words tell them apart, but
   words may have digits too: years, Arabizi and tone numbers do. */
#include "corpus/recordings.h"
#include "read/formats/readers.h"
#include "read/labels/labels.h"
#include "read/tabular/names.h"
#include "read/times.h"
#include "text/utf8.h"
#include "text/words.h"

/* From MANY_LINES lines on, it is no chance that every first word has a digit. */
enum { LINES_SAMPLED = 200, MANY_LINES = 10, YEAR_DIGITS = 4, SHORTEST_STEM = 3 };

/* Lines with a word, spread evenly over the corpus, and each cut after its first word. */
typedef struct {
    Span words[LINES_SAMPLED], rests[LINES_SAMPLED];
    size_t rows[LINES_SAMPLED];
    size_t count;
    Span stem; /* what all the first words start with, less any digits at its end */
} LineSample;

typedef enum { WORDS, LIKELY_WORDS, LIKELY_IDS, IDS } Verdict;

/* The forms that a word may have. It may have several. */
typedef enum {
    FORM_CODE,
    FORM_IN_SERIES,
    FORM_LIKE_ID,     /* a code, or a letter first and a digit last, as in "b2" */
    FORM_POSSIBLE_ID, /* a code, or anything with a digit or a hyphen */
    FORM_NUMBER_WORD,
    FORM_CLOCK
} WordForm;

static void take_sample(const Corpus *corpus, LineSample *sample) {
    size_t step = corpus->segments.count / LINES_SAMPLED + 1;
    for (size_t row = 0; row < corpus->segments.count; row++) {
        size_t at = sample->count;
        sample->rests[at] = segment_text(&corpus->segments.items[row]);
        if (!next_word(&sample->rests[at], &sample->words[at])) {
            continue;
        }
        Span word = sample->words[at];
        size_t same = 0;
        while (same < size_min(word.size, sample->stem.size) &&
               word.data[same] == sample->stem.data[same]) {
            same++;
        }
        sample->stem = at ? span_slice(word, 0, same) : word;
        sample->rows[sample->count++] = row;
        row += step - 1;
    }
    while (sample->stem.size && is_digit(sample->stem.data[sample->stem.size - 1])) {
        sample->stem.size--;
    }
}

/* What no language has: "spk_1", "a.wav", "007", "si1027", "fash-cen4-b" or "1272-128104-0000". Not
   "1990s", "20-year-old" or "[NO_SPEECH]". */
static bool is_code(Span word) {
    size_t runs = 0;
    for (size_t at = 0; at < word.size; at++) {
        size_t start = at;
        while (at < word.size && is_digit(word.data[at])) {
            at++;
        }
        bool in_number = start && strchr(".,:", word.data[start - 1]);
        bool after_letter = start && lower_ascii(word.data[start - 1]) >= 'a';
        runs += at > start && !in_number;
        if ((at > start + 1 && word.data[start] == '0' && !in_number) ||
            (at >= start + YEAR_DIGITS && after_letter) ||
            (at > start + YEAR_DIGITS && at - start < word.size)) {
            return true;
        }
    }
    size_t hyphen = span_find(word, "-");
    bool has_parts = hyphen < word.size && span_has(span_slice(word, hyphen + 1, word.size), '-');
    return runs > 2 || (runs && has_parts && !is_digit(word.data[0])) ||
           (span_has(word, '_') && !strchr("_[<({", word.data[0])) ||
           without_media_extension(word).size < word.size;
}

/* The stem and a number, as "u7" is; or a longer stem and what no word ends in: "uttA", "utt-b". */
static bool is_in_series(Span word, Span stem) {
    if (!stem.size || word.size <= stem.size || !span_equal(span_slice(word, 0, stem.size), stem)) {
        return false;
    }
    char last = stem.data[stem.size - 1];
    char next = word.data[stem.size];
    bool turns_capital = last >= 'a' && last <= 'z' && next >= 'A' && next <= 'Z';
    return is_all_digits(span_slice(word, stem.size, word.size)) ||
           (stem.size >= SHORTEST_STEM && (turns_capital || strchr("-./", last)));
}

/* A year, or a number and then letters, as in "2nd", "20-year-old" and Arabizi's "3andi". */
static bool is_number_word(Span word) {
    uint64_t year = 0;
    return span_to_unsigned(word, &year)
               ? year >= 1500 && year < 2100
               : is_digit(word.data[0]) && word.size > 2 && !is_code(word) &&
                     !is_digit(word.data[word.size - 1]) && !is_digit(word.data[word.size - 2]);
}

static bool has_form(const LineSample *sample, Span word, WordForm form) {
    double time = 0;
    switch (form) {
    case FORM_CODE:
        return is_code(word);
    case FORM_IN_SERIES:
        return is_in_series(word, sample->stem);
    case FORM_LIKE_ID:
        return is_code(word) || (!is_digit(word.data[0]) && is_digit(word.data[word.size - 1]));
    case FORM_POSSIBLE_ID:
        return is_code(word) || has_digit(word) || span_has(word, '-');
    case FORM_NUMBER_WORD:
        return is_number_word(word);
    default:
        return span_has(word, ':') && parse_time(word, &time);
    }
}

static size_t count_first_words(const LineSample *sample, WordForm form) {
    size_t count = 0;
    for (size_t i = 0; i < sample->count; i++) {
        count += has_form(sample, sample->words[i], form);
    }
    return count;
}

static bool all_first_words(const LineSample *sample, WordForm form) {
    return count_first_words(sample, form) == sample->count;
}

/* Whether a quarter of the other words mix digits and letters, as with tone numbers, and one of
   them has the form too. The form is then no sign of an id. */
static bool is_ordinary(const LineSample *sample, WordForm form) {
    size_t others = 0;
    size_t mixed = 0;
    bool any = false;
    for (size_t i = 0; i < sample->count; i++) {
        for (Span rest = sample->rests[i], word; next_word(&rest, &word); others++) {
            bool mixes = has_digit(word) && !is_all_digits(word);
            mixed += mixes;
            any |= mixes && has_form(sample, word, form);
        }
    }
    return any && mixed * 4 > others;
}

static bool are_line_numbers(const LineSample *sample) {
    uint64_t number = 0;
    for (size_t i = 0; i < sample->count; i++) {
        if (!span_to_unsigned(sample->words[i], &number) || number - sample->rows[i] > 1) {
            return false;
        }
    }
    return sample->count > 1;
}

static bool are_unique(const LineSample *sample) {
    for (size_t i = 0; i < sample->count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (span_equal(sample->words[i], sample->words[j])) {
                return false;
            }
        }
    }
    return true;
}

/* Kaldi demands it of ids. */
static bool are_sorted(const LineSample *sample) {
    for (size_t i = 1; i < sample->count; i++) {
        if (span_compare(sample->words[i - 1], sample->words[i]) > 0) {
            return false;
        }
    }
    return true;
}

/* Whether the first words have a form that only ids have, or that the other words lack. */
static bool are_evident_ids(const LineSample *sample) {
    size_t count = sample->count;
    size_t codes = count_first_words(sample, FORM_CODE);
    if (codes == count || (codes * 2 > count && all_first_words(sample, FORM_POSSIBLE_ID) &&
                           !is_ordinary(sample, FORM_CODE))) {
        return true;
    }
    if (count > 1 && all_first_words(sample, FORM_IN_SERIES) &&
        (count >= MANY_LINES || !is_ordinary(sample, FORM_IN_SERIES))) {
        return true;
    }
    /* A line or two may start with "mp3" or "B12", but their ids would count from 0 or 1. */
    Span first = sample->words[0];
    return (count > 2 || span_ends_with(first, "0") || span_ends_with(first, "1")) &&
           all_first_words(sample, FORM_LIKE_ID) && !is_ordinary(sample, FORM_POSSIBLE_ID);
}

/* `are_clips`: each file is one line, which has its id in the file's name and needs no other. */
static Verdict judge(const LineSample *sample, bool are_clips) {
    size_t count = sample->count;
    if (all_first_words(sample, FORM_CLOCK)) {
        return WORDS;
    }
    if (are_evident_ids(sample) || (!are_clips && are_line_numbers(sample))) {
        return IDS;
    }
    size_t likely = count_first_words(sample, are_clips ? FORM_CODE : FORM_LIKE_ID);
    if (likely ? is_ordinary(sample, FORM_POSSIBLE_ID) : count == 1) {
        return count > 2 && are_sorted(sample) && are_unique(sample) ? LIKELY_IDS : WORDS;
    }
    if (!are_clips && all_first_words(sample, FORM_POSSIBLE_ID) && are_unique(sample)) {
        if (all_first_words(sample, FORM_NUMBER_WORD)) {
            return count < MANY_LINES ? WORDS : LIKELY_WORDS;
        }
        return count < MANY_LINES ? LIKELY_IDS : IDS;
    }
    if (likely > 1 && likely * 4 >= count) {
        return likely * 2 > count ? LIKELY_IDS : LIKELY_WORDS;
    }
    bool alike = utf8_length(sample->stem) >= SHORTEST_STEM && count > 2;
    return !are_clips && alike && are_unique(sample) ? LIKELY_IDS : WORDS;
}

static bool take_first_words(Source *source) {
    Corpus *corpus = source->corpus;
    bool *blank = array_new(corpus->segments.count, sizeof *blank);
    if (!blank) {
        return fail_memory(source->error);
    }
    for (size_t row = 0; row < corpus->segments.count; row++) {
        Segment *segment = &corpus->segments.items[row];
        Span text = segment_text(segment);
        Span id = {0};
        blank[row] = !next_word(&text, &id);
        text = span_trim(text);
        *segment = (Segment){id.data,           text.data ? text.data : "",
                             (uint32_t)id.size, (uint32_t)text.size,
                             segment->line,     segment->file};
    }
    corpus_drop(corpus, blank);
    free(blank);
    corpus->ids = IDS_GIVEN;
    corpus->format = "kaldi";
    corpus->reading = "Kaldi text: an id, then the words";
    source->plain_ids = true;
    return true;
}

static void offer_reading(const Source *source, const LineSample *sample, bool as_ids,
                          Error *question) {
    Span line = segment_text(&source->corpus->segments.items[sample->rows[0]]);
    if (as_ids) {
        offer_source(source, question, "format", span_of("kaldi"), "the id '%s', then '%s'",
                     excerpt(sample->words[0]).text, excerpt(sample->rests[0]).text);
    } else {
        offer_source(source, question, "format", span_of("lines"), "the words '%s'",
                     excerpt(line).text);
    }
}

static void report_ambiguities(const Source *source, const LineSample *sample, Verdict verdict) {
    size_t lines = source->corpus->segments.count;
    Error question;
    if (verdict != WORDS) {
        fail_input(&question, source->path, 0, "cannot tell whether the lines start with ids");
        offer_reading(source, sample, verdict == LIKELY_IDS, &question);
        offer_reading(source, sample, verdict != LIKELY_IDS, &question);
        /* Ids also change which lines meet, so every word may move. */
        report_ambiguity(source->listener, &question, SIZE_MAX);
    } else if (lines > 1 && !source->among_lines && !span_trim(sample->rests[0]).size &&
               column_meaning(sample->words[0]).role == ROLE_TEXT) {
        fail_input(&question, source->path, 1, "the first line may be a header");
        offer_reading(source, sample, false, &question);
        offer_source(source, &question, "format", span_of("tsv"), "a header, and then the words");
        report_ambiguity(source->listener, &question, 1);
    }
}

bool has_one_line_per_file(const Corpus *corpus) {
    for (size_t row = 1; row < corpus->segments.count; row++) {
        const Segment *segment = &corpus->segments.items[row];
        if (segment->file == segment[-1].file && span_trim(segment_text(segment)).size) {
            return false;
        }
    }
    return true;
}

bool settle_first_words(Source *source) {
    const Corpus *corpus = source->corpus;
    /* Where labels have started the lines, what follows them is speech. */
    if (corpus->starts || corpus_column(corpus, span_of(COLUMN_SPEAKER))) {
        return true;
    }
    LineSample sample = {0};
    take_sample(corpus, &sample);
    bool are_clips = (source->in_folder || source->among_lines) && has_one_line_per_file(corpus);
    Verdict verdict = sample.count ? judge(&sample, are_clips) : WORDS;
    if (is_named_text(source) && verdict != IDS) {
        verdict = verdict == LIKELY_IDS || are_sorted(&sample) ? IDS : LIKELY_IDS;
    }
    if (verdict != IDS && sample.count) {
        report_ambiguities(source, &sample, verdict);
    }
    source->guessed_ids = verdict >= LIKELY_IDS;
    return verdict < LIKELY_IDS || take_first_words(source);
}

bool is_named_text(const Source *source) {
    return span_is(source->name, "text");
}

bool read_lines(Source *source) {
    source->corpus->ids = IDS_LINES;
    source->corpus->format = "lines";
    bool ok = source_reserve_lines(source);
    Lines lines = {source->text, 0};
    for (Span line; ok && next_line(&lines, &line);) {
        ok = source_add(source, &(Entry){.text = line, .line = lines.number});
    }
    if (source->in_folder && !source->text.size) {
        ok = ok && source_add(source, &(Entry){.line = 1});
    }
    return ok && source_describe(source, "plain lines");
}

bool read_kaldi(Source *source) {
    return read_lines(source) &&
           (source->options->format ? take_first_words(source) : settle_first_words(source));
}

/* A line of digits before every line of words. */
static bool is_numbered(Span text) {
    Lines lines = {text, 0};
    size_t count = 0;
    for (Span line; next_filled_line(&lines, &line); count++) {
        if (is_all_digits(line) != (count % 2 == 0)) {
            return false;
        }
    }
    return count >= 4;
}

bool read_headerless(Source *source) {
    if (looks_like_srt(source)) {
        source->corpus->format = "srt";
        return read_srt(source);
    }
    if (is_numbered(source->text)) {
        source->other_formats = "hf-log lines";
        return fail_source(source, 0, "every other line is a number, which may be an id");
    }
    return check_prose(source) && read_lines(source) && take_labels(source) &&
           (source->among_lines || settle_first_words(source));
}
