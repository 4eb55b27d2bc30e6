/* Placing the words of a hypothesis among the reference's segments by time. */
#include "join/joining.h"

#include "corpus/limits.h"
#include "text/tags.h"
#include "text/utf8.h"
#include "text/words.h"

#include <math.h>

/* Words with guessed times are searched utterance by utterance, and a longer one piece by piece. */
enum { PIECE_SECONDS = 60 };

/* The hypothesis segment whose words are being placed. */
typedef struct {
    uint32_t row;
    double start, end;
    Span speaker;
    uint32_t *turn; /* under sclite's rule, the stretch that is taking words */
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
    bool in_time_order =
        written->timed && (written->restart == NOT_FOUND || !joining->options.by_recording);
    for (size_t place = 0; in_time_order && place < written->count; place++) {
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

static bool lay_out(Joining *joining, const Recording *written, Placement *line) {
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
                           .row = row,
                           .scored = corpus_keeps(reference, row),
                           .speaker = column_value(speakers, row),
                           .has_speech = corpus_has_speech(reference, row),
                           .longer = place - 1,
                           .latest = place,
                           .owner = NOT_FOUND};
        /* What cannot be made out is speech, though it may be written as a tag. */
        stretch.claims =
            !stretch.scored && (stretch.has_speech || reference->left_out[row] >= LEFT_OUT_IGNORED);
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

/* The stretch that holds the time and suits best, or else the nearest. */
static uint32_t place_nearest(Placement *line, const Utterance *utterance, Span word, double time) {
    Stretch *stretches = line->stretches;
    uint32_t started = placement_started(line, time);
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
static uint32_t place_in_turn(const Placement *line, uint32_t *turn, double time) {
    while (*turn + 1 < line->count && time >= (double)(float)line->stretches[*turn].end) {
        ++*turn;
    }
    return *turn;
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
    return joining->options.time_join != TIME_JOIN_TEXT &&
           span_is(span_of(joining->hypothesis->format), "ctm") &&
           (joining->options.nist || corpus_column(joining->reference, span_of(COLUMN_CHANNEL)));
}

TimeJoin time_join_of(const Joining *joining) {
    JoinOptions options = joining->options;
    return follows_sclite(joining)                ? TIME_JOIN_SCLITE
           : options.nist || options.by_recording ? TIME_JOIN_MIDPOINT
           : options.time_join                    ? options.time_join
                                                  : TIME_JOIN_TEXT;
}

/* `share` says how far into the utterance the word's middle is. */
static void guess_time(PlacedWord *word, const Utterance *utterance, double share) {
    double length = utterance->end - utterance->start;
    double pieces = fmax(ceil(length / PIECE_SECONDS), 1);
    word->start = word->order = utterance->start;
    word->end = utterance->end;
    word->time = utterance->start + share * length;
    word->order += floor(share * pieces) / pieces * length;
}

/* Appends the utterance's words. Those with no times of their own share its span by their lengths.
 */
static bool time_utterance(Joining *joining, Placement *line, const Utterance *utterance) {
    const Corpus *hypothesis = joining->hypothesis;
    const WordTime *times = hypothesis->word_times ? hypothesis->word_times[utterance->row] : NULL;
    Span text = segment_text(&hypothesis->segments.items[utterance->row]);
    size_t total = 0;
    for (Span rest = text, word; !times && next_word(&rest, &word);) {
        total += utf8_length(word) + 1;
    }
    if (total && isnan(utterance->start)) {
        return refuse_untimed(hypothesis, utterance->row, joining->error);
    }
    PlacedWord word = {.order = -INFINITY, .utterance = utterance->row, .claimant = NOT_FOUND};
    size_t taken = 0;
    for (size_t done = 0, length = 0;
         (taken = next_word_or_tag(&text, joining->options.tags, &word.text)); done += length) {
        length = utf8_length(word.text) + 1;
        word.number = (uint32_t)line->words.count;
        word.guessed = !times && length < total;
        if (times) {
            word.start = fmin(times->start, times->end);
            word.end = fmax(times->start, times->end);
            word.time = times->middle;
            times += taken;
            word.order = fmax(word.order, word.start);
        } else {
            guess_time(&word, utterance, ((double)done + (double)length / 2) / (double)total);
        }
        if (!ARRAY_PUSH(line->words, word)) {
            return fail_memory(joining->error);
        }
    }
    return true;
}

/* Where the text decides, a guessed time is no evidence. */
static void count_stray(Joining *joining, const Placement *line, const PlacedWord *word,
                        TimeJoin rule) {
    double distance = rule == TIME_JOIN_TEXT && word->guessed
                          ? placement_distance(line, word->start, word->end)
                          : placement_distance(line, word->time, word->time);
    joining->strays.of++;
    if (distance > STRAY_SECONDS && !joining->strays.count++) {
        joining->strays.row = word->utterance;
        joining->strays.time = word->time;
    }
}

static bool place_utterance(Joining *joining, Placement *line, const Utterance *utterance,
                            TimeJoin rule) {
    size_t first = line->words.count;
    int depth = 0;
    uint32_t place = 0;
    if (!time_utterance(joining, line, utterance)) {
        return false;
    }
    for (size_t i = first; i < line->words.count; i++) {
        PlacedWord *word = &line->words.items[i];
        if (depth <= 0) {
            place = rule == TIME_JOIN_SCLITE
                        ? place_in_turn(line, utterance->turn, word->time)
                        : place_nearest(line, utterance, word->text, word->time);
            depth = 0;
        }
        word->place = place;
        count_stray(joining, line, word, rule);
        depth += joining->options.nist ? brace_balance(word->text) : 0;
    }
    return true;
}

/* An utterance with no end lasts until the next one, or until the reference ends. */
static double utterance_end(const Corpus *hypothesis, const Recording *spoken, size_t index,
                            const Placement *line) {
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
                 Placement *placement) {
    const Corpus *hypothesis = joining->hypothesis;
    TimeJoin rule = time_join_of(joining);
    /* A diariser's names mean nothing, so they do not even settle the text's ties. */
    const Column *speakers =
        rule == TIME_JOIN_TEXT ? NULL : corpus_column(hypothesis, span_of(COLUMN_SPEAKER));
    uint32_t turn = 0;
    placement->stretches = array_new(written->count, sizeof(Stretch));
    placement->count = (uint32_t)written->count;
    placement->ignore_gaps = joining->options.ignore_gaps;
    bool ok = (placement->stretches || fail_memory(joining->error)) &&
              lay_out(joining, written, placement) &&
              (rule == TIME_JOIN_SCLITE || check_overlap(joining, written));
    for (size_t i = 0; ok && i < spoken->count; i++) {
        uint32_t row = spoken->rows[i];
        Utterance utterance = {row, hypothesis->starts[row],
                               utterance_end(hypothesis, spoken, i, placement),
                               column_value(speakers, row), &turn};
        ok = place_utterance(joining, placement, &utterance, rule);
    }
    ok = ok && (!joining->options.partial || mark_absent(placement) || fail_memory(joining->error));
    if (ok) {
        mark_unscored_words(placement, rule);
    }
    return ok;
}
