/* NIST's trn, STM and CTM, as sclite reads them. */
#include "read/formats/readers.h"
#include "read/times.h"
#include "text/words.h"

enum { LINES_TRIED = 500 };

/* To sclite, a line whose stars are indented is no comment. */
static bool is_star_comment(Span line) {
    return span_starts_with(line, "**");
}

/* The next line that is neither blank nor a comment, trimmed. */
static bool next_nist_line(Lines *lines, Span *line) {
    for (Span whole; next_line(lines, &whole);) {
        *line = trim_white_space(whole);
        if (line->size && !span_starts_with(*line, ";;") && !is_star_comment(whole)) {
            return true;
        }
    }
    return false;
}

/* Whether there are such lines, and the first hundreds of them all fit. */
static bool nist_lines_fit(const Source *source, bool (*fits)(Span line)) {
    Lines lines = {source->text, 0};
    size_t count = 0;
    for (Span line; count < LINES_TRIED && next_nist_line(&lines, &line); count++) {
        if (!fits(line)) {
            return false;
        }
    }
    return count > 0;
}

/* trn: the words of a segment, then its id in parentheses. */

static bool split_trn(Span line, Entry *entry) {
    size_t open = line.size;
    while (open && line.data[open - 1] != '(') {
        open--;
    }
    if (!open || !span_ends_with(line, ")")) {
        return false;
    }
    entry->text = span_trim(span_slice(line, 0, open - 1));
    /* Sphinx writes a score after the id. */
    Span inside = span_trim(span_slice(line, open, line.size - 1));
    Span rest = inside;
    double score = 0;
    if (!next_field(&rest, &entry->id) || !span_to_double(span_trim(rest), &score)) {
        entry->id = inside;
    }
    return inside.size > 0;
}

/* A remark such as "(laughs)" may end every line of a short file, but it is no code. */
static bool fits_trn(Span line) {
    Entry entry = {0};
    return split_trn(line, &entry) && !span_has(entry.id, ' ') &&
           (has_digit(entry.id) || span_has(entry.id, '_') || span_has(entry.id, '-'));
}

bool looks_like_trn(const Source *source) {
    return nist_lines_fit(source, fits_trn);
}

/* A comment may look just like a segment whose first word is starred out. */
static void note_ambiguous_starred_segments(const Source *source) {
    Lines lines = {source->text, 0};
    for (Span line; !source->options->nist && next_line(&lines, &line);) {
        if (is_star_comment(line) && span_ends_with(span_trim(line), ")")) {
            note_ambiguity(
                source, lines.number, count_words(line),
                "a line that starts with ** is a comment to sclite, but this one ends in "
                "an id; put a space before a segment, and ;; before a comment");
        }
    }
}

bool read_trn(Source *source) {
    bool ok = source_reserve_lines(source);
    Lines lines = {source->text, 0};
    for (Span line; ok && next_nist_line(&lines, &line);) {
        Entry entry = {.line = lines.number};
        ok = split_trn(line, &entry)
                 ? source_add(source, &entry)
                 : fail_source(source, lines.number,
                               "a line of trn must end in its id in parentheses: 'words (id)'");
    }
    note_ambiguous_starred_segments(source);
    return ok && source_describe(source, "NIST trn: the words, then the id in parentheses");
}

/* STM: a line for each segment, with its recording, speaker and times. */

static bool split_stm(Span line, Entry *entry) {
    Span start = {0};
    Span end = {0};
    if (!next_field(&line, &entry->recording) || !next_field(&line, &entry->channel) ||
        !next_field(&line, &entry->speaker) || !next_field(&line, &start) ||
        !next_field(&line, &end) || !parse_time(start, &entry->start) ||
        !parse_time(end, &entry->end)) {
        return false;
    }
    entry->text = span_trim(line);
    return true;
}

static bool fits_stm(Span line) {
    Entry entry = {0};
    return !span_has(line, '\t') && split_stm(line, &entry) && entry.channel.size <= 2 &&
           entry.start <= entry.end &&
           span_has(span_slice(line, (size_t)(entry.speaker.data - line.data),
                               (size_t)(entry.text.data - line.data)),
                    '.');
}

bool looks_like_stm(const Source *source) {
    return nist_lines_fit(source, fits_stm);
}

/* A label needs its closing bracket, because words in Buckwalter start with "<" too. */
static Span take_label(Span *text) {
    Span rest = *text;
    Span label = {0};
    if (!next_field(&rest, &label) || !span_starts_with(label, "<") ||
        !span_ends_with(label, ">")) {
        return (Span){0};
    }
    *text = span_trim(rest);
    return span_slice(label, 1, label.size - 1);
}

bool read_stm(Source *source) {
    source->corpus->ids = IDS_MADE;
    bool ok = source_reserve_lines(source);
    Lines lines = {source->text, 0};
    for (Span line; ok && next_nist_line(&lines, &line);) {
        Entry entry = {.timed = true, .line = lines.number};
        if (!split_stm(line, &entry)) {
            return fail_source(source, lines.number,
                               "a line of STM must be 'file channel speaker start end words', with "
                               "the times in seconds");
        }
        Span label = take_label(&entry.text);
        ok = source_add(source, &entry) &&
             (!label.size ||
              source_set(source, "labels", source->corpus->segments.count - 1, label));
    }
    return ok && source_describe(source, "NIST STM");
}

/* CTM: a line for each word. Each channel of each recording becomes one segment. */

typedef enum { ROW_WORD, ROW_BEGIN, ROW_OR, ROW_END } RowKind;

typedef struct {
    Span recording, channel, word;
    RowKind kind;
    double start, duration;
} CtmRow;

/* A word, or a whole choice, whose `middle` is the latest of its words'. */
typedef struct {
    Span text;
    double start, end, middle;
    uint32_t track;
    uint32_t line;
} TimedWord;

typedef struct {
    Source *source;
    Dictionary keys;
    ARRAY(Entry) tracks; /* one for each channel of each recording, numbered as `keys` */
    ARRAY(TimedWord) items;
    Buffer scratch;
    /* The choice that is open. */
    TimedWord choice;
    Buffer choice_text;
    size_t depth;
    size_t skipped_depth; /* without --nist: of the choice whose later alternatives are skipped */
    bool is_empty;        /* the alternative has no word yet */
    size_t choice_words, first_choice_line;
} Ctm;

static bool split_ctm(Span line, CtmRow *row, Span *rest) {
    Span start = {0};
    Span duration = {0};
    if (!next_field(&line, &row->recording) || !next_field(&line, &row->channel) ||
        !next_field(&line, &start) || !next_field(&line, &duration) ||
        !next_field(&line, &row->word)) {
        return false;
    }
    *rest = line;
    row->kind = row->word.data[0] == '<'
                    ? (RowKind)place_in_list("<alt_begin> <alt> <alt_end>", row->word)
                    : ROW_WORD;
    return row->kind != ROW_WORD ||
           (parse_time(start, &row->start) && parse_time(duration, &row->duration));
}

/* Of what follows the word, which must not be a second word. */
static bool is_confidence_or_nothing(Span rest) {
    Span field = {0};
    double confidence = 0;
    return !next_field(&rest, &field) || parse_time(field, &confidence) ||
           place_in_list("na <na> nan -inf inf *", field);
}

/* With tabs it is more likely ELAN's export, whose columns are much the same. */
static bool fits_ctm(Span line) {
    CtmRow row = {0};
    Span rest = {0};
    return !span_has(line, '\t') && split_ctm(line, &row, &rest) && row.channel.size <= 2 &&
           is_confidence_or_nothing(rest) &&
           (row.kind != ROW_WORD ||
            span_has((Span){row.channel.data, (size_t)(row.word.data - row.channel.data)}, '.'));
}

bool looks_like_ctm(const Source *source) {
    return nist_lines_fit(source, fits_ctm);
}

static bool find_track(Ctm *ctm, const CtmRow *row, size_t line, uint32_t *track) {
    buffer_clear(&ctm->scratch);
    buffer_add(&ctm->scratch, row->recording);
    buffer_add_byte(&ctm->scratch, ' ');
    buffer_add(&ctm->scratch, row->channel);
    for (size_t i = 0; ctm->source->options->nist && i < ctm->scratch.size; i++) {
        ctm->scratch.data[i] = lower_ascii(ctm->scratch.data[i]);
    }
    *track =
        ctm->scratch.failed ? NOT_FOUND : dictionary_add(&ctm->keys, buffer_span(&ctm->scratch));
    Entry entry = {
        .recording = row->recording, .channel = row->channel, .timed = true, .line = line};
    return (*track != NOT_FOUND &&
            (*track < ctm->tracks.count || ARRAY_PUSH(ctm->tracks, entry))) ||
           fail_memory(ctm->source->error);
}

static bool add_item(Ctm *ctm, TimedWord item) {
    return ARRAY_PUSH(ctm->items, item) || fail_memory(ctm->source->error);
}

/* A word of a CTM is one word, so under --nist its signs must not be read as a choice's. */
static bool escape_signs(Ctm *ctm, Span *word) {
    if (!span_has(*word, '{') && !span_has(*word, '}') && !(ctm->depth && span_has(*word, '/'))) {
        return true;
    }
    buffer_clear(&ctm->scratch);
    for (size_t i = 0; i < word->size; i++) {
        buffer_add_text(&ctm->scratch, strchr("{/}", word->data[i]) ? "\\" : "");
        buffer_add_byte(&ctm->scratch, word->data[i]);
    }
    return source_keep(ctm->source, &ctm->scratch, word);
}

static bool add_word(Ctm *ctm, const CtmRow *row, TimedWord item) {
    item.text = row->word;
    item.start = row->start;
    item.end = row->start + fmax(row->duration, 0);
    item.middle = row->start + row->duration / 2;
    if (ctm->source->options->nist && !escape_signs(ctm, &item.text)) {
        return false;
    }
    ctm->choice_words += ctm->depth > 0;
    if (!ctm->depth || !ctm->source->options->nist) {
        return ctm->skipped_depth || (ctm->depth && span_is(item.text, "@")) || add_item(ctm, item);
    }
    buffer_format(&ctm->choice_text, " %.*s", SPAN_ARGS(item.text));
    ctm->choice.start = fmin(ctm->choice.start, item.start);
    ctm->choice.end = fmax(ctm->choice.end, item.end);
    ctm->choice.middle = fmax(ctm->choice.middle, item.middle);
    ctm->is_empty = false;
    return true;
}

static void open_choice(Ctm *ctm, TimedWord item) {
    ctm->first_choice_line = ctm->first_choice_line ? ctm->first_choice_line : item.line;
    if (!ctm->depth++) {
        ctm->choice = item;
        buffer_clear(&ctm->choice_text);
    }
    buffer_add_text(&ctm->choice_text, ctm->depth > 1 ? " {" : "{");
    ctm->is_empty = true;
}

static bool add_row(Ctm *ctm, const CtmRow *row, size_t line) {
    TimedWord item = {.start = NAN, .end = NAN, .middle = NAN, .line = (uint32_t)line};
    if (!find_track(ctm, row, line, &item.track)) {
        return false;
    }
    if (ctm->depth ? item.track != ctm->choice.track : row->kind > ROW_BEGIN) {
        return fail_source(ctm->source, line,
                           "a choice must run from <ALT_BEGIN> to <ALT_END> within one channel");
    }
    if (row->kind == ROW_WORD) {
        return add_word(ctm, row, item);
    }
    if (row->kind == ROW_BEGIN) {
        open_choice(ctm, item);
        return true;
    }
    buffer_format(&ctm->choice_text, "%s %c", ctm->is_empty ? " @" : "",
                  row->kind == ROW_OR ? '/' : '}');
    ctm->is_empty = row->kind == ROW_OR;
    if (row->kind == ROW_OR) {
        ctm->skipped_depth = ctm->skipped_depth ? ctm->skipped_depth : ctm->depth;
        return true;
    }
    ctm->skipped_depth = ctm->skipped_depth == ctm->depth ? 0 : ctm->skipped_depth;
    return --ctm->depth || isnan(ctm->choice.middle) ||
           (source_keep(ctm->source, &ctm->choice_text, &ctm->choice.text) &&
            add_item(ctm, ctm->choice));
}

static int compare_in_file_order(const void *first, const void *second) {
    const TimedWord *a = first;
    const TimedWord *b = second;
    if (a->track != b->track) {
        return a->track < b->track ? -1 : 1;
    }
    return (a->line > b->line) - (a->line < b->line);
}

static int compare_in_time_order(const void *first, const void *second) {
    const TimedWord *a = first;
    const TimedWord *b = second;
    if (a->track == b->track && a->start != b->start) {
        return a->start < b->start ? -1 : 1;
    }
    return compare_in_file_order(first, second);
}

static bool add_track(Ctm *ctm, Entry entry, const TimedWord *items, size_t count) {
    Source *source = ctm->source;
    size_t words = 0;
    buffer_clear(&ctm->scratch);
    entry.start = count ? items[0].start : 0;
    entry.end = entry.start;
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(&ctm->scratch, i ? " " : "");
        buffer_add(&ctm->scratch, items[i].text);
        words += count_words(items[i].text);
        entry.start = fmin(entry.start, items[i].start);
        entry.end = fmax(entry.end, items[i].end);
    }
    WordTime *times = arena_allocate(&source->corpus->arena, words * sizeof *times);
    if (!times) {
        return fail_memory(source->error);
    }
    entry.word_times = times;
    for (size_t i = 0; i < count; i++) {
        for (size_t left = count_words(items[i].text); left; left--) {
            *times++ = (WordTime){items[i].start, items[i].middle, items[i].end};
        }
    }
    entry.id = entry.recording;
    return source_keep(source, &ctm->scratch, &entry.text) && source_add(source, &entry);
}

/* Where no recording has two channels, its name is an id, as it is in Kaldi's CTM of utterances. */
static bool choose_ids(Ctm *ctm) {
    Dictionary names = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < ctm->tracks.count; i++) {
        ok = dictionary_add(&names, ctm->tracks.items[i].recording) != NOT_FOUND;
    }
    ctm->source->corpus->ids = names.keys.count == ctm->tracks.count ? IDS_GIVEN : IDS_MADE;
    dictionary_free(&names);
    return ok || fail_memory(ctm->source->error);
}

static bool read_rows(Ctm *ctm) {
    Lines lines = {ctm->source->text, 0};
    for (Span line, rest; next_nist_line(&lines, &line);) {
        CtmRow row = {0};
        if (!split_ctm(line, &row, &rest) || !is_confidence_or_nothing(rest)) {
            return fail_source(ctm->source, lines.number,
                               "a line of CTM must be 'file channel start duration word', with the "
                               "times in seconds and perhaps a confidence after");
        }
        if (!add_row(ctm, &row, lines.number)) {
            return false;
        }
    }
    return !ctm->depth ||
           fail_source(ctm->source, ctm->choice.line, "<ALT_BEGIN> has no <ALT_END>");
}

static void note_ambiguous_choices(const Ctm *ctm) {
    if (ctm->choice_words && !ctm->source->options->nist) {
        Error question;
        fail_input(&question, ctm->source->path, ctm->first_choice_line,
                   "the file has choices, of which only the first alternative would be read");
        error_offer(&question, "nist", span_of(""), "the best alternative counts, as in sclite");
        report_ambiguity(ctm->source->listener, &question, ctm->choice_words);
    }
}

bool read_ctm(Source *source) {
    Ctm ctm = {.source = source};
    bool ok = (ARRAY_RESERVE(ctm.items, 1) || fail_memory(source->error)) && read_rows(&ctm) &&
              buffer_check(&ctm.choice_text, source->error) && choose_ids(&ctm);
    note_ambiguous_choices(&ctm);
    /* sclite takes the words as the file has them, even where their times are out of order. */
    array_sort(ctm.items.items, ctm.items.count, sizeof *ctm.items.items,
               source->options->nist ? compare_in_file_order : compare_in_time_order);
    for (size_t track = 0, from = 0, to = 0; ok && track < ctm.tracks.count; track++, from = to) {
        while (to < ctm.items.count && ctm.items.items[to].track == track) {
            to++;
        }
        ok = add_track(&ctm, ctm.tracks.items[track], ctm.items.items + from, to - from);
    }
    dictionary_free(&ctm.keys);
    free(ctm.tracks.items);
    free(ctm.items.items);
    buffer_free(&ctm.scratch);
    buffer_free(&ctm.choice_text);
    return ok && source_describe(source, "NIST CTM, a segment for each recording and channel");
}
