/* Results of Whisper, WhisperX, faster-whisper, whisper.cpp and the Transformers pipeline. */
#include "read/formats/json/whisper.h"

#include "read/times.h"
#include "text/utf8.h"
#include "text/words.h"

#include <unicode/uchar.h>

/* Of a segment that is copied to be continued. Whisper writes far less in its 30 s. */
enum { LONGEST_CUT_TEXT = 2048 };

enum { TEXT, WORD, START, END, TIMESTAMP, OFFSETS, SPEAKER, WORDS, ID, FIELDS };

static const char *const KEYS[FIELDS + 1] = {"text",    "word",    "start", "end", "timestamp",
                                             "offsets", "speaker", "words", "id"};

/* An entry of "words", which need not be a word between spaces. */
typedef struct {
    size_t letters; /* characters other than white space, up to its end */
    double start, end;
} TimedPiece;

typedef struct {
    Source *source;
    ARRAY(TimedPiece) pieces;
    bool cuts_words; /* as whisper.cpp does with --max-len */
    bool spaced;     /* some segment has started with a space */
    size_t open_row; /* plus one, of the segment whose last word the next may continue; or 0 */
} Whisper;

static double time_of(JsonValue value) {
    double time = NAN;
    return value.kind != JSON_NULL && parse_time(value.text, &time) ? time : NAN;
}

/* The times are "start" and "end", or "timestamp": [start, end], or "offsets" in milliseconds. */
static bool read_times(Source *source, const JsonValue *fields, double *start, double *end) {
    JsonValue pair[2] = {fields[START], fields[END]};
    bool in_offsets = !pair[0].kind && fields[OFFSETS].kind == JSON_OBJECT;
    if (in_offsets &&
        !json_pick(source, fields[OFFSETS], (const char *const[]){"from", "to", NULL}, pair)) {
        return false;
    }
    if (!pair[0].kind && fields[TIMESTAMP].kind == JSON_ARRAY) {
        JsonScanner scanner = json_inside(source, fields[TIMESTAMP]);
        for (size_t i = 0; i < 2 && json_has_item(&scanner); i++) {
            json_take(&scanner, &pair[i]);
        }
    }
    *start = time_of(pair[0]) / (in_offsets ? 1000 : 1);
    *end = time_of(pair[1]) / (in_offsets ? 1000 : 1);
    return true;
}

static size_t count_letters(Span text) {
    size_t letters = 0;
    for (Span word; next_word(&text, &word);) {
        letters += utf8_length(word);
    }
    return letters;
}

/* A piece with no time, such as a numeral in WhisperX, takes the end of the one before. */
static bool read_pieces(Whisper *whisper, JsonValue words, double start, bool *timed) {
    Source *source = whisper->source;
    JsonScanner scanner = json_inside(source, words);
    TimedPiece piece = {0, start, start};
    JsonValue fields[FIELDS];
    for (JsonValue item; json_has_item(&scanner) && json_take(&scanner, &item);) {
        double before = piece.end;
        Span text = {0};
        if (!json_pick(source, item, KEYS, fields) ||
            !read_times(source, fields, &piece.start, &piece.end) ||
            !json_decode(source, fields[fields[WORD].kind ? WORD : TEXT], &text)) {
            return false;
        }
        *timed |= !isnan(piece.start);
        piece.start = isnan(piece.start) ? before : piece.start;
        piece.end = isnan(piece.end) ? piece.start : piece.end;
        piece.letters += count_letters(text);
        if (!ARRAY_PUSH(whisper->pieces, piece)) {
            return fail_memory(source->error);
        }
    }
    return !scanner.failed;
}

/* Each word gets the span of the pieces that hold its letters. Where the pieces lack some, such
   as punctuation, the two are matched in proportion. */
static bool time_words(Whisper *whisper, Entry *entry) {
    const TimedPiece *pieces = whisper->pieces.items;
    size_t last = whisper->pieces.count - 1;
    WordTime *times =
        arena_allocate(&whisper->source->corpus->arena, count_words(entry->text) * sizeof *times);
    if (!times) {
        return fail_memory(whisper->source->error);
    }
    entry->word_times = times;
    double scale = (double)pieces[last].letters / (double)size_max(count_letters(entry->text), 1);
    double done = 0;
    size_t at = 0;
    for (Span rest = entry->text, word; next_word(&rest, &word);) {
        while (at < last && (double)pieces[at].letters <= (done + 0.5) * scale) {
            at++;
        }
        double start = pieces[at].start;
        done += (double)utf8_length(word);
        while (at < last && (double)pieces[at].letters <= (done - 0.5) * scale) {
            at++;
        }
        *times++ = (WordTime){start, (start + pieces[at].end) / 2, pieces[at].end};
    }
    return true;
}

static bool is_written_with_spaces(Span word) {
    size_t at = 0;
    int32_t kind = u_getIntPropertyValue((UChar32)utf8_next(word, &at), UCHAR_LINE_BREAK);
    return kind != U_LB_IDEOGRAPHIC && kind != U_LB_COMPLEX_CONTEXT &&
           kind != U_LB_CONDITIONAL_JAPANESE_STARTER;
}

/* Moves the start of a text that has no space before it to the end of the word that it continues.
 */
static bool mend_cut_word(Whisper *whisper, Span *text) {
    Corpus *corpus = whisper->source->corpus;
    Span rest = *text;
    Span word = {0};
    bool has_word = next_word(&rest, &word);
    bool ends_open =
        has_word && span_trim(*text).data + span_trim(*text).size == text->data + text->size;
    size_t open_row = corpus->segments.count + 1;
    Segment *before = whisper->open_row ? &corpus->segments.items[whisper->open_row - 1] : NULL;
    whisper->spaced |= span_starts_with(*text, " ");
    if (before && whisper->spaced && has_word && word.data == text->data &&
        before->text_size < LONGEST_CUT_TEXT && is_written_with_spaces(word)) {
        char *whole = arena_allocate(&corpus->arena, before->text_size + word.size);
        if (!whole) {
            return fail_memory(whisper->source->error);
        }
        memcpy(whole, before->text, before->text_size);
        memcpy(whole + before->text_size, word.data, word.size);
        before->text = whole;
        before->text_size += (uint32_t)word.size;
        open_row = rest.size ? open_row : whisper->open_row;
        *text = rest;
    } else if (!text->size) {
        return true;
    }
    whisper->open_row = ends_open ? open_row : 0;
    return true;
}

static bool read_segment(Whisper *whisper, JsonValue item) {
    Source *source = whisper->source;
    JsonValue fields[FIELDS];
    Entry entry = {.timed = true, .line = item.line};
    if (!json_pick(source, item, KEYS, fields) ||
        !read_times(source, fields, &entry.start, &entry.end)) {
        return false;
    }
    JsonValue text = fields[fields[TEXT].kind ? TEXT : WORD];
    if (text.kind != JSON_STRING && text.kind != JSON_NULL) {
        return fail_source(source, item.line, "the segment '%s' has no \"text\" string",
                           excerpt(item.text).text);
    }
    bool timed = false;
    whisper->pieces.count = 0;
    if (!json_decode(source, text, &entry.text) ||
        (fields[SPEAKER].kind && !json_decode(source, fields[SPEAKER], &entry.speaker)) ||
        (fields[WORDS].kind == JSON_ARRAY && !isnan(entry.start) &&
         !read_pieces(whisper, fields[WORDS], entry.start, &timed))) {
        return false;
    }
    if (whisper->cuts_words && !mend_cut_word(whisper, &entry.text)) {
        return false;
    }
    entry.text = span_trim(entry.text);
    return (!timed || time_words(whisper, &entry)) && source_add(source, &entry);
}

/* Whisper's segments have times, and numbers where records would have ids. */
static bool holds_segments(Source *source, JsonValue list, bool *holds) {
    *holds = list.kind == JSON_ARRAY;
    JsonScanner scanner = *holds ? json_inside(source, list) : (JsonScanner){0};
    JsonValue first;
    if (!*holds || !json_has_item(&scanner) || !json_take(&scanner, &first)) {
        return true;
    }
    JsonValue fields[FIELDS];
    if (!json_pick(source, first, KEYS, fields)) {
        return false;
    }
    *holds = (fields[START].kind || fields[TIMESTAMP].kind || fields[OFFSETS].kind) &&
             (fields[ID].kind != JSON_STRING || is_all_digits(fields[ID].text));
    return true;
}

/* Where the segments have no word, the result's own "text" is one more, which has no time. */
static bool read_whole_text(Source *source, JsonValue object) {
    const Corpus *corpus = source->corpus;
    for (size_t row = 0; row < corpus->segments.count; row++) {
        if (corpus->segments.items[row].text_size) {
            return true;
        }
    }
    JsonValue fields[FIELDS];
    Entry entry = {.timed = true, .start = NAN, .end = NAN, .line = object.line};
    if (!json_pick(source, object, KEYS, fields) ||
        (fields[TEXT].kind == JSON_STRING && !json_decode(source, fields[TEXT], &entry.text))) {
        return false;
    }
    entry.text = trim_white_space(entry.text);
    if (!entry.text.size) {
        return true;
    }
    warn_about(source->listener, source->path, NULL,
               "no segment has a word, so \"text\" is read, which has no times");
    return source_add(source, &entry);
}

bool read_whisper_object(Source *source, JsonValue object, bool *read) {
    static const char *const LISTS[] = {"segments", "transcription", "chunks", NULL};
    JsonValue lists[COUNT_OF(LISTS)];
    bool ok = json_pick(source, object, LISTS, lists);
    size_t found = 0;
    for (*read = false; ok && !*read && LISTS[found]; found++) {
        ok = holds_segments(source, lists[found], read);
    }
    if (!ok || !*read) {
        return ok;
    }
    Whisper whisper = {.source = source,
                       .cuts_words = strcmp(LISTS[found - 1], "transcription") == 0};
    JsonScanner scanner = json_inside(source, lists[found - 1]);
    source->corpus->ids = IDS_MADE;
    source->corpus->format = "whisper";
    for (JsonValue item; ok && json_has_item(&scanner) && json_take(&scanner, &item);) {
        ok = read_segment(&whisper, item);
    }
    free(whisper.pieces.items);
    return ok && !scanner.failed && read_whole_text(source, object) &&
           source_describe(source, "Whisper JSON%s",
                           source->corpus->word_times ? " with word times" : "");
}
