/* How each file was read and joined, and its unmapped characters. */
#include "report/text/coverage.h"

enum { SHORT_CHARACTERS = 3 };

const char *const LEFT_OUT_REASONS[] = {[LEFT_OUT_WHERE] = "by --where",
                                        [LEFT_OUT_IDS] = "by --ids",
                                        [LEFT_OUT_DURATION] = "as too short",
                                        [LEFT_OUT_IGNORED] = "as marked to be ignored",
                                        [LEFT_OUT_UNINTELLIGIBLE] = "as unintelligible",
                                        [LEFT_OUT_TIER] = "on a tier that was not chosen",
                                        [LEFT_OUT_LEARNED] =
                                            "as text that the profile learned from"};

static void add_unmapped_rows(const UnmappedLog *log, const char *name, bool full,
                              Document *document) {
    size_t shown = full ? log->entries.count : size_min(log->entries.count, SHORT_CHARACTERS);
    for (size_t i = 0; i < shown; i++) {
        const UnmappedEntry *entry = &log->entries.items[i];
        document_text_cell(document, i ? "" : name);
        document_text_cell(document, codepoint_label(entry->codepoint).text);
        document_text_cell(document, character_name(entry->codepoint).text);
        document_count_cell(document, entry->count);
        document_cell(document, "%.*s", SPAN_ARGS(entry->example));
    }
    if (shown < log->entries.count) {
        document_text_cell(document, "");
        document_text_cell(document, "");
        document_cell(document, "and %zu more; `orthofold audit` lists them",
                      log->entries.count - shown);
        document_text_cell(document, "");
        document_text_cell(document, "");
    }
}

void describe_unmapped(const Summary *summary, bool full, Document *document) {
    uint64_t total = summary->reference.transcript.unmapped.total;
    for (size_t i = 0; i < summary->system_count; i++) {
        total += summary->systems[i].transcript.unmapped.total;
    }
    if (!total) {
        return;
    }
    document_heading(document, "Unmapped characters");
    document_table(document, "In|Code point|Name|>Count|Example");
    add_unmapped_rows(&summary->reference.transcript.unmapped, "reference", full, document);
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        add_unmapped_rows(&system->transcript.unmapped, system->name, full, document);
    }
}

static void add_if_any(Buffer *line, uint64_t count, const char *what) {
    if (count) {
        buffer_format(line, "; %s %s", as_count(count).text, what);
    }
}

static void describe_file(const TranscriptSummary *transcript, Buffer *line, Document *document) {
    uint64_t identical = 0;
    for (size_t i = 0; i < transcript->duplicate_count; i++) {
        identical += transcript->duplicates[i].identical;
    }
    add_if_any(line, identical, "repeated and identical, dropped");
    add_if_any(line, transcript->duplicate_count - identical, "repeated and conflicting, dropped");
    add_if_any(line, transcript->dropped_rows - transcript->duplicate_count,
               "repeated, dropped before freezing");
    add_if_any(line, transcript->tags, transcript->tags == 1 ? "tag dropped" : "tags dropped");
    if (transcript->reading) {
        buffer_format(line, "; read as %s", transcript->reading);
    }
    document_verbatim(document, "%s.", buffer_text(line));
    document_take_scratch(document, line);
}

void describe_coverage(const Summary *summary, Document *document) {
    const ReferenceSummary *reference = &summary->reference;
    Buffer line = {0};
    document_heading(document, "Coverage");
    buffer_format(&line, "reference: %s segment%s", as_count(reference->segments).text,
                  plural(reference->segments));
    for (size_t reason = KEPT + 1; reason < COUNT_OF(LEFT_OUT_REASONS); reason++) {
        if (reference->excluded_by[reason]) {
            buffer_format(&line, "; %s excluded %s", as_count(reference->excluded_by[reason]).text,
                          LEFT_OUT_REASONS[reason]);
        }
    }
    describe_file(&reference->transcript, &line, document);
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        buffer_format(&line, "%s: %s joined by %s", system->name,
                      as_count(reference->segments - system->missing.count).text,
                      system->joined_by);
        add_if_any(&line, system->missing.count, "missing");
        add_if_any(&line, system->extra.count, "extra");
        add_if_any(&line, system->excluded, "excluded");
        if (system->gaps.words) {
            buffer_format(&line, "; %s word%s in %.1f s of gaps, %s",
                          as_count(system->gaps.words).text, plural(system->gaps.words),
                          system->gaps.seconds, system->gaps.ignored ? "left out" : "counted");
        }
        describe_file(&system->transcript, &line, document);
    }
}
