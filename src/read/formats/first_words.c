/* Telling ids from first words that have digits, as years, Arabizi and tone numbers do. */
#include "read/formats/first_words.h"

#include "corpus/index.h"
#include "corpus/recordings.h"
#include "read/ids.h"
#include "read/tabular/names.h"
#include "text/tags.h"
#include "text/words.h"

/* The shapes of the first words, and the other words, are sampled in LINES_SAMPLED lines. So many
   first words as MANY_LINES do not all have a digit by chance. */
enum { LINES_SAMPLED = 500, MANY_LINES = 10, LONGEST_YEAR = 4 };

typedef struct {
    size_t lines;    /* that have a word */
    size_t numbered; /* first words with a digit */
    size_t coded;    /* with a digit, an underscore or an audio file's extension */
    const Segment *first, *first_unnumbered;
    bool several_in_a_file;
    /* The rest counts only the sample. */
    size_t sampled;
    size_t codes;           /* first words that no language has */
    size_t labels;          /* a letter first and a digit last, as in "u1" */
    size_t of_one_stem;     /* differ from the first only in their last digits */
    bool others_alike;      /* some other word is a code, or has that stem */
    size_t counted;         /* the numbers of their lines, from 0 or from 1 */
    size_t speakers;        /* end in a colon */
    size_t others, digited; /* the other words, and those with digits among other characters */
    const Segment *last_label;
    const Segment *odd_code; /* the second of two codes in a row, or one that is its file's name */
} FirstWords;

static Span first_word(const Segment *segment) {
    Span text = segment_text(segment);
    Span word = {0};
    return next_word(&text, &word) ? word : (Span){0};
}

/* "spk_1", "a.wav", "007", "si1027", "fash-cen4-b" or "1272-128104-0000", but not "1990s" or
 * "20-year-old". */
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
            (at >= start + LONGEST_YEAR && after_letter) ||
            (at > start + LONGEST_YEAR && at - start < word.size)) {
            return true;
        }
    }
    size_t hyphen = span_find(word, "-");
    bool has_parts = hyphen < word.size && span_has(span_slice(word, hyphen + 1, word.size), '-');
    return runs > 2 || (runs && has_parts && !is_digit(word.data[0])) ||
           (span_has(word, '_') && (runs || word.data[0] != '_')) ||
           without_media_extension(word).size < word.size;
}

static Span stem_of(Span word) {
    while (word.size && is_digit(word.data[word.size - 1])) {
        word.size--;
    }
    return word;
}

static void sample_line(FirstWords *found, const Segment *segment, Span file, bool *after_code) {
    Span rest = segment_text(segment);
    Span word = {0};
    next_word(&rest, &word);
    bool names_file = has_digit(word) && same_name(word, file);
    bool code = names_file || (is_code(word) && !is_tag(word));
    bool label = !is_digit(word.data[0]) && is_digit(word.data[word.size - 1]);
    found->last_label = label ? segment : found->last_label;
    if (!found->odd_code && (names_file || (code && *after_code))) {
        found->odd_code = segment;
    }
    *after_code = code;
    uint64_t number = 0;
    found->counted += span_to_unsigned(word, &number) &&
                      (number == found->sampled || number == found->sampled + 1);
    Span stem = stem_of(first_word(found->first));
    found->sampled++;
    found->of_one_stem += stem.size && span_equal(stem_of(word), stem);
    found->codes += code;
    found->labels += label;
    found->speakers += word.size > 1 && span_ends_with(word, ":") && span_trim(rest).size;
    while (next_word(&rest, &word)) {
        found->others++;
        bool digited = has_digit(word) && !is_all_digits(word);
        found->digited += digited;
        found->others_alike |= digited && (is_code(word) || span_equal(stem_of(word), stem));
    }
}

static FirstWords survey(const Corpus *corpus) {
    FirstWords found = {0};
    const Column *files = corpus_column(corpus, span_of(COLUMN_FILE));
    const Segment *last = NULL;
    bool after_code = false;
    for (size_t row = 0; row < corpus->segments.count; row++) {
        const Segment *segment = &corpus->segments.items[row];
        Span word = first_word(segment);
        if (!word.size) {
            continue;
        }
        found.first = found.first ? found.first : segment;
        if (found.lines++ < LINES_SAMPLED) {
            sample_line(&found, segment, column_value(files, row), &after_code);
        }
        bool numbered = has_digit(word);
        found.numbered += numbered;
        found.coded += numbered || span_has(word, '_') ||
                       (span_has(word, '.') && without_media_extension(word).size < word.size);
        found.first_unnumbered =
            found.first_unnumbered || numbered ? found.first_unnumbered : segment;
        found.several_in_a_file |= last && last->file == segment->file;
        last = segment;
    }
    return found;
}

/* Whether first words that all have a digit look unlike the other words. */
static bool stand_out(const FirstWords *found, bool are_clips) {
    bool others_plain = found->digited * 4 <= found->others;
    bool coded = found->codes * 2 > found->sampled ||
                 (found->of_one_stem == found->sampled && found->lines > 1);
    if (others_plain ? coded || found->labels == found->sampled : coded && !found->others_alike) {
        return true;
    }
    return !are_clips && ((found->counted == found->sampled && found->lines > 1) ||
                          (found->lines >= MANY_LINES && others_plain));
}

static bool take_ids(Source *source) {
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
    corpus->reading = KALDI_READING;
    source->plain_ids = true;
    return true;
}

/* Repeated first words may be repeated ids, or words such as years. */
static bool check_unique(Source *source) {
    const Corpus *corpus = source->corpus;
    IdIndex index;
    if (!id_index_start(&index, corpus->segments.items, corpus->segments.count, false)) {
        return fail_memory(source->error);
    }
    size_t row = id_index_add(&index, 0, corpus->segments.count);
    if (row < corpus->segments.count) {
        const Segment *again = &corpus->segments.items[row];
        uint32_t line = corpus->segments.items[id_index_find(&index, segment_id(again))].line;
        fail_source(source, again->line,
                    "the lines seem to start with ids, but '%s' is repeated, on line %u and line "
                    "%u; %s, and if they are words, give --format lines",
                    excerpt(segment_id(again)).text, line, again->line,
                    repeats_are_slips(corpus, &index, row)
                        ? "if they are ids, remove one or give --duplicates"
                        : "if they name speakers or recordings, save the file as a table");
    }
    id_index_free(&index);
    return row == corpus->segments.count;
}

static void warn_of_word(const Source *source, const Segment *segment, const char *message) {
    warn_about(source->listener,
               file_place(corpus_file(source->corpus, segment->file), segment->line).text,
               excerpt(first_word(segment)).text, "%s", message);
}

/* What plain lines hold that may be no speech. */
static void warn_of_lines(const Source *source, const FirstWords *found) {
    bool labelled = found->labels > 1 && found->labels * 4 >= found->sampled && !found->digited;
    if (found->odd_code || labelled) {
        warn_of_word(source, found->odd_code ? found->odd_code : found->last_label,
                     "some lines seem to start with ids, which count as words; give --format kaldi "
                     "if all do, or --format lines if none does. One starts with");
    } else if (found->speakers > 1 && found->speakers * 2 > found->sampled) {
        warn_about(
            source->listener, source->path, NULL,
            "most lines start with a label and a colon, which counts as a word; put speakers "
            "in a table's column, or give --format lines if the labels are spoken");
    } else if (found->several_in_a_file && count_words(segment_text(found->first)) == 1 &&
               column_meaning(first_word(found->first)).role == ROLE_TEXT) {
        warn_of_word(source, found->first,
                     "the first line counts as a word; give --format tsv if it is a header, or "
                     "--format lines if it is not");
    }
}

bool settle_first_words(Source *source) {
    const Corpus *corpus = source->corpus;
    FirstWords found = survey(corpus);
    if (!found.lines) {
        return true;
    }
    /* A file for each clip has its id in its name, and needs no other. */
    bool are_clips = (source->in_folder || source->among_lines) && !found.several_in_a_file;
    bool sure = stand_out(&found, are_clips);
    if (found.numbered == found.lines && (sure || !are_clips)) {
        if (!sure) {
            warn_of_word(source, found.first,
                         "each line's first word is read as its id, and is not scored; give "
                         "--format lines if they are words, or --format kaldi if they are ids. "
                         "The first is");
        }
        return take_ids(source) &&
               (source->options->duplicates || source->among_lines || check_unique(source));
    }
    if (found.first_unnumbered &&
        (are_clips ? found.codes * 2 > found.sampled : found.coded * 2 > found.lines)) {
        return fail_input(source->error, corpus_file(corpus, found.first_unnumbered->file),
                          found.first_unnumbered->line,
                          "cannot tell whether the lines start with ids: %zu of %zu seem to, but "
                          "this first word has no digit; give --format kaldi if they do, or "
                          "--format lines if they do not",
                          found.coded, found.lines);
    }
    warn_of_lines(source, &found);
    return true;
}
