/* Mending the words that fragments cut, and finding the time of each word. */
#include "read/formats/json/json.h"

#include "read/times.h"
#include "text/utf8.h"
#include "text/words.h"

#include <unicode/uchar.h>

/* One fragment in this many starts with a space, even where each is a letter. */
enum { FRAGMENTS_TO_A_SPACE = 12 };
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

/* Takes a fragment's words off the text, which may have punctuation that they lack. `*spaced` says
   whether a space stood before them. */
static bool take_fragment(Span *text, Span fragment, bool *spaced) {
    *spaced = false;
    bool first = true;
    for (Span word; next_word(&fragment, &word); first = false) {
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

/* Whether the text is these fragments in a row, apart from spaces and punctuation. */
static bool make_up(Span text, const TimedText *fragments, size_t count) {
    bool spaced = false;
    for (size_t i = 0; i < count; i++) {
        if (!take_fragment(&text, fragments[i].text, &spaced)) {
            return false;
        }
    }
    return true;
}

static bool have_own_spaces(const TimedText *fragments, size_t count, bool may_cut_words) {
    size_t spaced = 0;
    for (size_t i = 0; i < count; i++) {
        if (!may_cut_words && count_words(fragments[i].text) > 1) {
            return false;
        }
        spaced += span_starts_with(fragments[i].text, " ");
    }
    return spaced * FRAGMENTS_TO_A_SPACE >= count;
}

/* In a script with no spaces the text would make one word of a whole recording, so there only
   short fragments join, and not across a pause. */
static bool may_continue(const TimedText *fragment, bool by_text) {
    return is_written_with_spaces(fragment->text) ||
           (by_text && utf8_length(fragment->text) <= LONGEST_UNSPACED_WORD &&
            !(fragment->start - fragment[-1].end >= SHORTEST_PAUSE));
}

/* Points each fragment at the words of `joined` that start in it. On entry, its text has the size
   that it takes there. One that only ends an earlier fragment's word gets NULL, and lengthens that
   fragment. */
static void assign_words(TimedText *fragments, size_t count, Span joined) {
    size_t from = 0;
    size_t to = 0;
    for (size_t i = 0, owner = 0; i < count; i++) {
        to += fragments[i].text.size;
        bool is_taken = fragments[i].text.size ? to <= from : !fragments[i].text.data;
        size_t end = size_max(from, to);
        while (end > from && end < joined.size && joined.data[end] != ' ') {
            end++;
        }
        fragments[i].text = span_trim(span_slice(joined, from, end));
        from = end;
        owner = fragments[i].text.size ? i : owner;
        if (is_taken) {
            fragments[owner].end = fmax(fragments[owner].end, fragments[i].end);
            fragments[i].text.data = NULL;
        }
    }
}

bool join_fragments(Source *source, TimedText *fragments, size_t count, Span text,
                    bool may_cut_words, Span *joined) {
    bool by_text = make_up(text, fragments, count);
    bool by_spaces = !by_text && have_own_spaces(fragments, count, may_cut_words);
    Buffer all = {0};
    bool after_space = false;
    for (size_t i = 0; i < count; i++) {
        Span written = fragments[i].text;
        Span words = trim_white_space(written);
        bool spaced =
            by_spaces ? after_space || words.data != written.data : !fragments[i].is_punctuation;
        if (by_text) {
            take_fragment(&text, words, &spaced);
        }
        size_t before = all.size;
        if (before && words.size && (spaced || !may_continue(&fragments[i], by_text))) {
            buffer_add_byte(&all, ' ');
        }
        join_words(words, &all);
        after_space = written.size ? span_ends_with(written, " ") : after_space;
        fragments[i].text.size = all.size - before;
    }
    bool ok = source_keep(source, &all, joined);
    buffer_free(&all);
    if (ok) {
        assign_words(fragments, count, *joined);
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

/* Each word gets the span of the fragments that hold its letters. Where the fragments lack some,
   such as punctuation, the two are matched in proportion. */
static void time_words(Span text, const TimedText *fragment, size_t count, double per_second,
                       WordTime *times) {
    const TimedText *last = fragment + count - 1;
    size_t letters = 0;
    for (size_t i = 0; i < count; i++) {
        letters += count_letters(fragment[i].text);
    }
    double scale = (double)letters / (double)size_max(count_letters(text), 1);
    double passed = (double)count_letters(fragment->text);
    double done = 0;
    for (Span word; next_word(&text, &word);) {
        while (fragment < last && passed <= (done + 0.5) * scale) {
            passed += (double)count_letters((++fragment)->text);
        }
        double start = fragment->start / per_second;
        done += (double)utf8_length(word);
        while (fragment < last && passed <= (done - 0.5) * scale) {
            passed += (double)count_letters((++fragment)->text);
        }
        double end = fragment->end / per_second;
        *times++ = (WordTime){start, (start + end) / 2, end};
    }
}

/* A recogniser's segment may run on through any silence, so slow seconds are still seconds. */
static bool find_unit(Source *source, const TimedTexts *fragments, double *per_second) {
    double total = 0;
    size_t words = 0;
    bool whole = true;
    for (size_t i = 0; i < fragments->count; i++) {
        const TimedText *fragment = &fragments->items[i];
        if (!fragment->in_seconds && fragment->text.size && fragment->end > fragment->start) {
            total += fragment->end - fragment->start;
            words += count_paced_words(fragment->text);
            whole &= fragment->end == floor(fragment->end);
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

bool add_timed_texts(Source *source, const TimedTexts *segments, const TimedTexts *words) {
    double unit = 1;
    bool ok = find_unit(source, words->count ? words : segments, &unit);
    for (size_t i = 0; ok && i < segments->count; i++) {
        const TimedText *segment = &segments->items[i];
        double per_second = segment->in_seconds ? 1 : unit;
        Entry entry = {.text = segment->text,
                       .speaker = segment->speaker,
                       .timed = true,
                       .start = segment->start / per_second,
                       .end = segment->end / per_second,
                       .line = segment->line};
        if (segment->word_count) {
            const TimedText *first = &words->items[segment->first_word];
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
    const char *stated = unit == TICKS_PER_SECOND ? ", times in ticks" : ", times in milliseconds";
    return ok && source_describe(source, "a recogniser's JSON%s%s",
                                 source->corpus->word_times ? " with word times" : "",
                                 unit > 1 ? stated : "");
}
