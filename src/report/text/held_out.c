/* The sentence that `learn` and `score` share. */
#include "report/text/held_out.h"

void add_held_out(const HeldOut *figures, Buffer *out) {
    if (figures->words) {
        buffer_format(out,
                      "On %s held-out words, a correct transcript scored %s%% WER, of which %s "
                      "points were called recognition; %s%% of planted one-letter errors were "
                      "forgiven.",
                      as_count(figures->words).text, as_percent(figures->wer).text,
                      as_percent(figures->recognition).text, as_percent(figures->forgiven).text);
    }
}

void note_held_out(const Summary *summary, Buffer *out) {
    buffer_add_text(out, summary->profile.held_out.words ? "This profile was learned. " : "");
    add_held_out(&summary->profile.held_out, out);
}
