/* The sentence on loops and scripts. */
#include "report/text/flags.h"

void note_system_flags(const SystemSummary *system, Buffer *out) {
    uint64_t looping = system->by_flag[FLAG_LOOP].segments;
    uint64_t foreign = system->by_flag[FLAG_SCRIPT].segments;
    double without = totals_rate(system->by_flag[FLAG_NONE].words);
    if (!looping && !foreign) {
        return;
    }
    buffer_format(out, "%sIn %s, ", out->size ? " " : "", system->name);
    if (looping) {
        buffer_format(out, "%s %s", as_count(looping).text,
                      looping == 1 ? "segment loops" : "segments loop");
    }
    if (foreign) {
        buffer_format(out, "%s%s %s in another script", looping ? " and " : "",
                      as_count(foreign).text, foreign == 1 ? "segment is" : "segments are");
    }
    if (!isnan(without)) {
        buffer_format(out, "; without %s, WER is %s%%", looping + foreign == 1 ? "it" : "them",
                      as_percent(without).text);
    }
    buffer_add_byte(out, '.');
}

void note_flags(const Summary *summary, Buffer *out) {
    for (size_t i = 0; i < summary->system_count; i++) {
        note_system_flags(&summary->systems[i], out);
    }
}
