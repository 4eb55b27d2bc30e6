/* Mending the words that pieces cut, and finding the time of each word. */
#include "read/formats/json/pieces.h"

#include "read/times.h"
#include "text/utf8.h"
#include "text/words.h"

#include <unicode/uchar.h>

/* One piece in this many starts with a space, even where each is a letter. */
enum { PIECES_TO_A_SPACE = 12 };
enum { LONGEST_UNSPACED_WORD = 4 };

static const double SHORTEST_PAUSE = 0.3;
static const double TICKS_PER_SECOND = 1e7; /* Azure's */

static bool is_written_with_spaces(Span word) {
    size_t at = 0;
    UChar32 first = word.data && word.size ? (UChar32)utf8_next(word, &at) : ' ';
    int32_t kind = u_getIntPropertyValue(first, UCHAR_LINE_BREAK);
    return kind != U_LB_IDEOGRAPHIC && kind != U_LB_COMPLEX_CONTEXT &&
           kind != U_LB_CONDITIONAL_JAPANESE_STARTER;
}

/* Takes a piece's words off the text, which may have punctuation that they lack. `*spaced` says
   whether a space stood before them. */
static bool take_piece(Span *text, Span piece, bool *spaced) {
    *spaced = false;
    bool first = true;
    for (Span word; next_word(&piece, &word); first = false) {
        while (text->size < word.size || !span_equal(span_slice(*text, 0, word.size), word)) {
            size_t at = 0;
            uint32_t next = text->data && text->size ? utf8_next(*text, &at) : 0;
            if (!is_white_space(next) && !u_ispunct((UChar32)next)) {
                return false;
            }
            *spaced |= first && is_white_space(next);
            *text = span_slice(*text, at, text->size);
        }
        *text = span_slice(*text, word.size, text->size);
    }
    return true;
}

static bool spells(Span text, const TimedPiece *pieces, size_t count) {
    bool spaced = false;
    for (size_t i = 0; i < count; i++) {
        if (!take_piece(&text, pieces[i].text, &spaced)) {
            return false;
        }
    }
    return true;
}

static bool have_own_spaces(const TimedPiece *pieces, size_t count, bool may_cut_words) {
    size_t spaced = 0;
    for (size_t i = 0; i < count; i++) {
        if (!may_cut_words && count_words(pieces[i].text) > 1) {
            return false;
        }
        spaced += span_starts_with(pieces[i].text, " ");
    }
    return spaced * PIECES_TO_A_SPACE >= count;
}

/* In a script with no spaces the text would make one word of a whole recording, so there only
   short pieces join, and not across a pause. */
static bool may_continue(const TimedPiece *piece, bool by_text) {
    return is_written_with_spaces(piece->text) ||
           (by_text && utf8_length(piece->text) <= LONGEST_UNSPACED_WORD &&
            !(piece->start - piece[-1].end >= SHORTEST_PAUSE));
}

/* Each piece's text has the size that it takes in `joined`. */
static void share_words(TimedPiece *pieces, size_t count, Span joined) {
    size_t from = 0;
    size_t to = 0;
    for (size_t i = 0, owner = 0; i < count; i++) {
        to += pieces[i].text.size;
        bool is_taken = pieces[i].text.size ? to <= from : !pieces[i].text.data;
        size_t end = size_max(from, to);
        while (end > from && end < joined.size && joined.data[end] != ' ') {
            end++;
        }
        pieces[i].text = span_trim(span_slice(joined, from, end));
        from = end;
        owner = pieces[i].text.size ? i : owner;
        if (is_taken) {
            pieces[owner].end = fmax(pieces[owner].end, pieces[i].end);
            pieces[i].text.data = NULL;
        }
    }
}

bool join_pieces(Source *source, TimedPiece *pieces, size_t count, Span text, bool may_cut_words,
                 Span *joined) {
    bool by_text = spells(text, pieces, count);
    bool by_spaces = !by_text && have_own_spaces(pieces, count, may_cut_words);
    Buffer all = {0};
    bool after_space = false;
    for (size_t i = 0; i < count; i++) {
        Span written = pieces[i].text;
        Span words = trim_white_space(written);
        bool spaced =
            by_spaces ? after_space || words.data != written.data : !pieces[i].is_punctuation;
        if (by_text) {
            take_piece(&text, words, &spaced);
        }
        size_t before = all.size;
        if (before && words.size && (spaced || !may_continue(&pieces[i], by_text))) {
            buffer_add_byte(&all, ' ');
        }
        join_words(words, &all);
        after_space = written.size ? span_ends_with(written, " ") : after_space;
        pieces[i].text.size = all.size - before;
    }
    bool ok = source_keep(source, &all, joined);
    buffer_free(&all);
    if (ok) {
        share_words(pieces, count, *joined);
    }
    return ok;
}

static size_t count_letters(Span text) {
    size_t letters = 0;
    for (Span word; next_word(&text, &word);) {
        letters += utf8_length(word);
    }
    return letters;
}

/* Each word gets the span of the pieces that hold its letters. Where the pieces lack some, such
   as punctuation, the two are matched in proportion. */
static void time_words(Span text, const TimedPiece *piece, size_t count, double per_second,
                       WordTime *times) {
    const TimedPiece *last = piece + count - 1;
    size_t letters = 0;
    for (size_t i = 0; i < count; i++) {
        letters += count_letters(piece[i].text);
    }
    double scale = (double)letters / (double)size_max(count_letters(text), 1);
    double passed = (double)count_letters(piece->text);
    double done = 0;
    for (Span word; next_word(&text, &word);) {
        while (piece < last && passed <= (done + 0.5) * scale) {
            passed += (double)count_letters((++piece)->text);
        }
        double start = piece->start / per_second;
        done += (double)utf8_length(word);
        while (piece < last && passed <= (done - 0.5) * scale) {
            passed += (double)count_letters((++piece)->text);
        }
        double end = piece->end / per_second;
        *times++ = (WordTime){start, (start + end) / 2, end};
    }
}

/* A recogniser's segment may run on through any silence, so slow seconds are still seconds. */
static bool find_unit(Source *source, const TimedPieces *pieces, double *per_second) {
    double total = 0;
    size_t words = 0;
    bool whole = true;
    for (size_t i = 0; i < pieces->count; i++) {
        const TimedPiece *piece = &pieces->items[i];
        if (!piece->in_seconds && piece->text.size && piece->end > piece->start) {
            total += piece->end - piece->start;
            words += count_paced_words(piece->text);
            whole &= piece->end == floor(piece->end);
        }
    }
    *per_second = units_per_second(total, words, whole);
    double pace = total / (double)size_max(words, 1);
    if (whole && pace > TICKS_PER_SECOND / 8 && pace < TICKS_PER_SECOND * 3) {
        *per_second = TICKS_PER_SECOND;
        return true;
    }
    if (*per_second == 0 && pace < 1000) {
        *per_second = 1;
    }
    return (*per_second > 0 && pace < 1e5) ||
           fail_source(source, 0,
                       "the unit of the times is unknown: a word takes %.0f, which fits neither "
                       "seconds nor milliseconds; save the result as SRT",
                       pace);
}

bool add_pieces(Source *source, const TimedPieces *segments, const TimedPieces *words) {
    double unit = 1;
    bool ok = find_unit(source, words->count ? words : segments, &unit);
    for (size_t i = 0; ok && i < segments->count; i++) {
        const TimedPiece *segment = &segments->items[i];
        double per_second = segment->in_seconds ? 1 : unit;
        Entry entry = {.text = segment->text,
                       .speaker = segment->speaker,
                       .timed = true,
                       .start = segment->start / per_second,
                       .end = segment->end / per_second,
                       .line = segment->line};
        if (segment->word_count) {
            const TimedPiece *first = &words->items[segment->first_word];
            WordTime *times =
                arena_allocate(&source->corpus->arena, count_words(entry.text) * sizeof *times);
            if (!times) {
                return fail_memory(source->error);
            }
            time_words(entry.text, first, segment->word_count, first->in_seconds ? 1 : unit, times);
            entry.word_times = times;
        }
        ok = !entry.text.data || source_add(source, &entry);
    }
    return ok && source_describe(source, "a recogniser's JSON%s%s",
                                 source->corpus->word_times ? " with word times" : "",
                                 unit == TICKS_PER_SECOND ? ", times in ticks"
                                 : unit > 1               ? ", times in milliseconds"
                                                          : "");
}
