/* Listing recordings that are to be aligned as wholes. */
#include "join/joining.h"

#include "corpus/limits.h"
#include "text/utf8.h"
#include "text/words.h"

/* Takes the kept segments with their words. A partial transcript's are those that it has. */
static bool gather(const Joining *joining, const Recording *written, Placement *placement,
                   bool *present) {
    bool ok = (placement->stretches = array_new(written->count, sizeof(Stretch))) != NULL;
    for (size_t i = 0; ok && i < written->count; i++) {
        uint32_t row = written->rows[i];
        Span text = joining->join->texts[row];
        if (!corpus_keeps(joining->reference, row) || (joining->options.partial && !text.data)) {
            continue;
        }
        *present |= text.data != NULL;
        for (PlacedWord word = {.place = placement->count}; ok && next_word(&text, &word.text);) {
            ok = ARRAY_PUSH(placement->words, word);
        }
        placement->stretches[placement->count++] = (Stretch){.row = row, .scored = true};
    }
    return ok || fail_memory(joining->error);
}

static bool check_size(const Joining *joining, Span name, const Placement *placement) {
    size_t words = 0;
    for (uint32_t place = 0; place < placement->count; place++) {
        words += count_words(
            segment_text(&joining->reference->segments.items[placement->stretches[place].row]));
    }
    return size_max(words, placement->words.count) <= MAX_SEGMENT_WORDS ||
           fail_input(joining->error, joining->reference->name, 0,
                      "the recording '%.*s' is past the limit of %d words for one alignment; "
                      "leave out --by-recording, or name the recordings in a column 'recording'",
                      SPAN_ARGS(utf8_head(name, 80)), MAX_SEGMENT_WORDS);
}

static bool list_whole(Joining *joining, const Recording *written) {
    Placement placement = {.whole = true};
    bool present = false;
    bool ok = gather(joining, written, &placement, &present) &&
              check_size(joining, written->name, &placement);
    if (ok && present) {
        if (ARRAY_PUSH(joining->join->unsettled, placement)) {
            return true;
        }
        ok = fail_memory(joining->error);
    }
    placement_free(&placement);
    return ok;
}

bool list_wholes(Joining *joining, const Recordings *written) {
    Recordings found = {0};
    GroupingRule grouping = {.channels = true,
                             .ignore_case = joining->options.nist,
                             .as_wholes = true,
                             .ties_by_speaker = breaks_ties_by_speaker(joining)};
    bool ok = written || recordings_group(joining->reference, grouping, &found, joining->error);
    written = written ? written : &found;
    joining->join->method = JOIN_BY_RECORDING;
    for (size_t i = 0; ok && i < written->list.count; i++) {
        const Recording *recording = &written->list.items[i];
        ok = check_overlap(joining, recording) && list_whole(joining, recording);
    }
    if (ok) {
        warn_of_restart(joining, joining->reference, &found);
    }
    recordings_free(&found);
    return ok;
}
