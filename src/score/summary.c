/* The parts of a summary that say what was scored, and taking the text out of them. */
#include "score/summary.h"

#include "text/unicode.h"
#include "text/utf8.h"

#include <stdio.h>

const char *const MEASURE_NAMES[] = {
    "mer", "wil", "wip", "segment_error_rate", "exact_match_rate", "length_ratio"};

double macro_average(const Summary *summary, const SystemSummary *system, size_t column,
                     size_t rate) {
    double sum = 0;
    size_t count = 0;
    for (size_t i = 0; i < summary->columns[column].group_count; i++) {
        double own = score_rate(&system->groups[column][i], rate);
        sum += isnan(own) ? 0 : own;
        count += isnan(own) ? 0 : 1;
    }
    return count ? sum / (double)count : (double)NAN;
}

bool summary_keep_log(Summary *summary, const UnmappedLog *log, UnmappedLog *kept) {
    *kept = (UnmappedLog){.total = log->total, .entries.count = log->entries.count};
    bool ok = SUMMARY_ALLOCATE(summary, kept->entries.items, log->entries.count);
    for (size_t i = 0; ok && i < log->entries.count; i++) {
        kept->entries.items[i] = log->entries.items[i];
        ok = arena_keep(&summary->arena, &kept->entries.items[i].example) &&
             arena_keep(&summary->arena, &kept->entries.items[i].example_id);
    }
    return ok;
}

bool summarise_transcript(Summary *summary, const Corpus *corpus, uint64_t tags,
                          const UnmappedLog *log, TranscriptSummary *transcript) {
    *transcript = (TranscriptSummary){.reading = corpus->reading,
                                      .duplicate_count = corpus->duplicates.count,
                                      .dropped_rows = corpus->duplicates.count,
                                      .tags = tags};
    if (!SUMMARY_ALLOCATE(summary, transcript->duplicates, corpus->duplicates.count)) {
        return false;
    }
    for (size_t i = 0; i < corpus->duplicates.count; i++) {
        const Duplicate *row = &corpus->duplicates.items[i];
        transcript->duplicates[i] =
            (DroppedRow){row->id, corpus->files.items[row->file], row->line, row->identical};
    }
    return summary_keep_log(summary, log, &transcript->unmapped);
}

static void add_durations(const Reference *reference, ReferenceSummary *about) {
    double total = 0;
    for (size_t segment = 0; reference->corpus.durations && segment < reference->count; segment++) {
        double seconds = reference_duration(reference, segment);
        total += isnan(seconds) ? 0 : seconds;
        about->timed += isnan(seconds) ? 0 : 1;
    }
    about->duration = about->timed ? round(total * 1e6) / 1e6 : (double)NAN;
}

static bool list_left_out(Summary *summary, const Corpus *corpus, LeftOut reason, IdList *list) {
    size_t count = (size_t)summary->reference.excluded_by[reason];
    Span *ids = NULL;
    if (!SUMMARY_ALLOCATE(summary, ids, count)) {
        return false;
    }
    for (size_t row = 0; corpus->left_out && list->count < count; row++) {
        if (corpus->left_out[row] == reason) {
            ids[list->count++] = segment_id(&corpus->segments.items[row]);
        }
    }
    list->items = ids;
    return true;
}

static bool add_exclusions(Summary *summary, const Corpus *corpus) {
    ReferenceSummary *about = &summary->reference;
    for (size_t row = 0; corpus->left_out && row < corpus->segments.count; row++) {
        about->excluded_by[corpus->left_out[row]]++;
    }
    return list_left_out(summary, corpus, LEFT_OUT_DURATION, &about->too_short) &&
           list_left_out(summary, corpus, LEFT_OUT_UNINTELLIGIBLE, &about->unintelligible);
}

bool summarise_reference(Summary *summary, const Profile *profile, const Reference *reference,
                         bool with_size) {
    const Corpus *corpus = &reference->corpus;
    ReferenceSummary *about = &summary->reference;
    summary->profile = *profile_info(profile);
    *about = (ReferenceSummary){.name = corpus->name,
                                .frozen = reference->frozen != NULL,
                                .hash = reference->hash,
                                .segments = reference->count,
                                .excluded = corpus->segments.count - reference->count};
    for (size_t segment = 0; with_size && segment < reference->count; segment++) {
        Span text = reference->folded[segment];
        about->words += count_words(text);
        about->chars += utf8_length(text);
        for (size_t at = 0; summary->profile.characters_are_words && at < text.size; at++) {
            about->chars -= is_character_space(text, at);
        }
    }
    about->markup = reference->conventions ? reference->conventions->heading.id : NULL;
    add_durations(reference, about);
    about->markup_on_both = !reference->old_hypothesis_rules;
    bool ok = add_exclusions(summary, corpus) &&
              summarise_transcript(summary, corpus, reference->tags, &reference->unmapped,
                                   &about->transcript);
    about->transcript.dropped_rows += reference->dropped_rows;
    return ok;
}

static void withhold_examples(UnmappedLog *log) {
    for (size_t i = 0; i < log->entries.count; i++) {
        log->entries.items[i].example = log->entries.items[i].example_id = (Span){NULL, 0};
    }
}

static void withhold_transcript(TranscriptSummary *transcript) {
    transcript->reading = NULL;
    for (size_t i = 0; i < transcript->duplicate_count; i++) {
        transcript->duplicates[i].file = NULL;
    }
    withhold_examples(&transcript->unmapped);
}

/* A column other than the speaker may be a prompt or a translation. */
static bool number_groups(Summary *summary, SystemSummary *system) {
    for (size_t column = 0; column < summary->column_count; column++) {
        const GroupColumn *about = &summary->columns[column];
        bool named = span_is_ignoring_ascii_case(span_of(about->name), COLUMN_SPEAKER);
        for (size_t i = 0; !named && i < about->group_count; i++) {
            char name[32];
            snprintf(name, sizeof name, "group %zu", i + 1);
            if (!(system->groups[column][i].name = arena_copy(&summary->arena, span_of(name)))) {
                return false;
            }
        }
    }
    return true;
}

bool summary_remove_text(Summary *summary) {
    summary->with_text = false;
    summary->reference.name = NULL;
    summary->reference.merges.items = NULL;
    withhold_transcript(&summary->reference.transcript);
    withhold_examples(&summary->control_unmapped);
    for (size_t i = 0; i < summary->transcriber_count; i++) {
        withhold_examples(&summary->transcribers[i].unmapped);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < summary->system_count; i++) {
        withhold_transcript(&summary->systems[i].transcript);
        summary->systems[i].extra.items = NULL;
        ok = number_groups(summary, &summary->systems[i]);
    }
    return ok;
}

bool summary_keep_warnings(Summary *summary, const Warnings *warnings) {
    bool ok =
        !warnings->failed && SUMMARY_ALLOCATE(summary, summary->warnings, warnings->list.count);
    for (size_t i = 0; ok && i < warnings->list.count; i++) {
        const Warning *warning = &warnings->list.items[i];
        const char *text = summary->with_text   ? warning->message
                           : warning->shareable ? warning->shareable
                                                : "a warning that quotes the corpus is withheld";
        ok = (summary->warnings[summary->warning_count++] =
                  arena_copy(&summary->arena, span_of(text))) != NULL;
    }
    return ok;
}

void summary_free(Summary *summary) {
    arena_free(&summary->arena);
    *summary = (Summary){0};
}
