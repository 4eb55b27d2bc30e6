/* Placing the words of a hypothesis among the reference's segments by time. */
#include "join/joining.h"

#include "corpus/limits.h"
#include "text/utf8.h"
#include "text/words.h"

#include <math.h>

/* A reference segment on the time line. */
typedef struct {
    double start, end;
    Span speaker;
    bool has_speech;
    uint32_t longer; /* the nearest earlier stretch that ends later, or NOT_FOUND */
    uint32_t latest; /* of the stretches up to this one, that which ends last */
    uint32_t owner;  /* the hypothesis segment that last put a word here, or NOT_FOUND */
} Stretch;

typedef struct {
    Stretch *stretches;
    uint32_t count;
    uint32_t turn; /* under sclite's rule, the stretch that is taking words */
} TimeLine;

/* The hypothesis segment whose words are being placed. */
typedef struct {
    uint32_t row;
    double start, end;
    Span speaker;
} Utterance;

static bool refuse_untimed(const Corpus *corpus, size_t row, Error *error) {
    const Segment *segment = &corpus->segments.items[row];
    return fail_input(error, corpus_file(corpus, segment->file), segment->line,
                      "the segment '%.*s' has no time, which a join by time needs; give it one, or "
                      "give --by-recording",
                      SPAN_ARGS(utf8_head(segment_id(segment), 80)));
}

/* An unknown end is the end of the recording. */
static double end_of(const Corpus *corpus, size_t row) {
    return corpus->ends && !isnan(corpus->ends[row]) ? corpus->ends[row] : INFINITY;
}

bool check_overlap(Joining *joining, const Recording *written) {
    const Corpus *reference = joining->reference;
    double open[MAX_OVERLAP];
    size_t count = 0;
    for (size_t place = 0; written->timed && place < written->count; place++) {
        uint32_t row = written->rows[place];
        size_t still = 0;
        for (size_t i = 0; i < count; i++) {
            if (open[i] > reference->starts[row]) {
                open[still++] = open[i];
            }
        }
        if (still == MAX_OVERLAP) {
            const Segment *segment = &reference->segments.items[row];
            return fail_input(joining->error, corpus_file(reference, segment->file), segment->line,
                              "more than %d segments overlap at %.3f s, so they cannot be of one "
                              "recording; name each one's recording in a column 'recording'",
                              MAX_OVERLAP, reference->starts[row]);
        }
        open[still] = end_of(reference, row);
        count = still + !isinf(open[still]);
    }
    return true;
}

static bool lay_out(Joining *joining, const Recording *written, TimeLine *line) {
    const Corpus *reference = joining->reference;
    const Column *speakers = corpus_column(reference, span_of(COLUMN_SPEAKER));
    Stretch *stretches = line->stretches;
    for (uint32_t place = 0; place < line->count; place++) {
        uint32_t row = written->rows[place];
        if (isnan(reference->starts[row])) {
            return refuse_untimed(reference, row, joining->error);
        }
        Stretch stretch = {.start = reference->starts[row],
                           .end = end_of(reference, row),
                           .speaker = column_value(speakers, row),
                           .has_speech = corpus_has_speech(reference, row),
                           .longer = place - 1,
                           .latest = place,
                           .owner = NOT_FOUND};
        if (isinf(stretch.end) && place + 1 < line->count) {
            stretch.end = reference->starts[written->rows[place + 1]];
        }
        while (stretch.longer != NOT_FOUND && stretches[stretch.longer].end <= stretch.end) {
            stretch.longer = stretches[stretch.longer].longer;
        }
        if (stretch.longer != NOT_FOUND) {
            stretch.latest = stretches[place - 1].latest;
        }
        stretches[place] = stretch;
    }
    return true;
}

/* How well a stretch suits a word of an utterance: the speaker counts most, then having speech
   unless the word is a tag, then the share of their time that they have in common, then who has
   put words there. */
static double suitability(const Stretch *stretch, const Utterance *utterance, Span word) {
    double common = fmin(stretch->end, utterance->end) - fmax(stretch->start, utterance->start);
    double whole = fmax(stretch->end, utterance->end) - fmin(stretch->start, utterance->start);
    double score = whole > 0 ? fmax(common, 0) / whole : 1;
    if (stretch->speaker.size && span_equal(stretch->speaker, utterance->speaker)) {
        score += 4;
    }
    if (stretch->has_speech && !is_tag(word)) {
        score += 2;
    }
    return score + (stretch->owner == utterance->row ? 2e-9 : (stretch->owner == NOT_FOUND) * 1e-9);
}

static uint32_t count_started(const TimeLine *line, double time) {
    uint32_t low = 0;
    uint32_t high = line->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (line->stretches[middle].start <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The stretch that holds the time and suits best, or else the nearest. */
static uint32_t place_nearest(TimeLine *line, const Utterance *utterance, Span word, double time) {
    Stretch *stretches = line->stretches;
    uint32_t started = count_started(line, time);
    uint32_t best = NOT_FOUND;
    double best_score = -1;
    size_t seen = 0;
    for (uint32_t place = started - 1; place != NOT_FOUND && seen <= MAX_OVERLAP;) {
        const Stretch *stretch = &stretches[place];
        if (stretch->end < time) {
            place = stretch->longer;
            continue;
        }
        /* A time on a boundary belongs to the stretch that starts there. */
        bool over = stretch->end == time && stretch->start < time;
        double score = over ? -1 : suitability(stretch, utterance, word);
        if (score >= best_score) {
            best = place;
            best_score = score;
        }
        place--;
        seen++;
    }
    if (best == NOT_FOUND) {
        best = started ? stretches[started - 1].latest : 0;
        if (started < line->count && stretches[started].start - time < time - stretches[best].end) {
            best = started;
        }
    }
    stretches[best].owner = utterance->row;
    return best;
}

/* sclite's rule: each segment in turn takes words until one is not before its end. sclite holds
   that end in single precision, which decides the words that fall exactly on it. */
static uint32_t place_in_turn(TimeLine *line, double time) {
    while (line->turn + 1 < line->count && time >= (double)(float)line->stretches[line->turn].end) {
        line->turn++;
    }
    return line->turn;
}

static bool is_stray(const TimeLine *line, uint32_t place, double time) {
    const Stretch *stretches = line->stretches;
    if (time >= stretches[place].start && time <= stretches[place].end) {
        return false;
    }
    uint32_t started = count_started(line, time);
    return (!started || time - stretches[stretches[started - 1].latest].end > STRAY_SECONDS) &&
           (started == line->count || stretches[started].start - time > STRAY_SECONDS);
}

/* How the word changes the depth of NIST's choices. */
static int brace_balance(Span word) {
    int balance = 0;
    for (size_t i = 0; i < word.size; i++) {
        balance += (word.data[i] == '{') - (word.data[i] == '}');
    }
    return balance;
}

bool follows_sclite(const Joining *joining) {
    return span_is(span_of(joining->hypothesis->format), "ctm") &&
           (joining->options.nist || corpus_column(joining->reference, span_of(COLUMN_CHANNEL)));
}

/* Words with no times of their own share the utterance's span by their lengths. */
static bool place_utterance(Joining *joining, TimeLine *line, const Utterance *utterance,
                            PlacedWords *words) {
    const Corpus *hypothesis = joining->hypothesis;
    const WordTime *times = hypothesis->word_times ? hypothesis->word_times[utterance->row] : NULL;
    Span text = segment_text(&hypothesis->segments.items[utterance->row]);
    bool in_turn = follows_sclite(joining);
    size_t total = 0;
    for (Span rest = text, word; !times && next_word(&rest, &word);) {
        total += utf8_length(word) + 1;
    }
    if (total && isnan(utterance->start)) {
        return refuse_untimed(hypothesis, utterance->row, joining->error);
    }
    size_t done = 0;
    int depth = 0;
    uint32_t place = 0;
    for (Span word; next_word(&text, &word);) {
        size_t length = utf8_length(word) + 1;
        double share = times ? 0 : ((double)done + (double)length / 2) / (double)total;
        double time = times ? (times++)->middle
                            : utterance->start + share * (utterance->end - utterance->start);
        done += length;
        if (depth <= 0) {
            place =
                in_turn ? place_in_turn(line, time) : place_nearest(line, utterance, word, time);
            depth = 0;
        }
        if (is_stray(line, place, time) && !joining->strays.count++) {
            joining->strays.row = utterance->row;
            joining->strays.time = time;
        }
        depth += joining->options.nist ? brace_balance(word) : 0;
        if (!ARRAY_PUSH(*words, (PlacedWord){word, place})) {
            return fail_memory(joining->error);
        }
    }
    return true;
}

/* An utterance with no end lasts until the next one, or until the reference ends. */
static double utterance_end(const Corpus *hypothesis, const Recording *spoken, size_t index,
                            const TimeLine *line) {
    double end = end_of(hypothesis, spoken->rows[index]);
    if (isinf(end)) {
        end = index + 1 < spoken->count
                  ? hypothesis->starts[spoken->rows[index + 1]]
                  : line->stretches[line->stretches[line->count - 1].latest].end;
    }
    double start = hypothesis->starts[spoken->rows[index]];
    return isfinite(end) && end > start ? end : start;
}

bool place_words(Joining *joining, const Recording *written, const Recording *spoken,
                 PlacedWords *words) {
    const Corpus *hypothesis = joining->hypothesis;
    const Column *speakers = corpus_column(hypothesis, span_of(COLUMN_SPEAKER));
    TimeLine line = {array_new(written->count, sizeof(Stretch)), (uint32_t)written->count, 0};
    bool ok = (line.stretches || fail_memory(joining->error)) && lay_out(joining, written, &line) &&
              (follows_sclite(joining) || check_overlap(joining, written));
    for (size_t i = 0; ok && i < spoken->count; i++) {
        uint32_t row = spoken->rows[i];
        Utterance utterance = {row, hypothesis->starts[row],
                               utterance_end(hypothesis, spoken, i, &line),
                               column_value(speakers, row)};
        ok = place_utterance(joining, &line, &utterance, words);
    }
    free(line.stretches);
    return ok;
}
