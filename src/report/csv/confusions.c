/* A row for each distinct error of each system. */
#include "report/csv/confusions.h"

#include "text/utf8.h"

/* Spaces and marks cannot be seen in a spreadsheet, so characters are also named by number. */
static void write_codepoints(Csv *csv, Span text, Buffer *scratch) {
    buffer_clear(scratch);
    for (size_t at = 0; at < text.size;) {
        buffer_add_text(scratch, at ? " " : "");
        buffer_add_text(scratch, codepoint_label(utf8_next(text, &at)).text);
    }
    csv_text(csv, buffer_span(scratch));
}

static bool write_list(const Scoring *scoring, const char *system, bool of_chars,
                       ConfusionList list, Csv *csv, Error *error) {
    Buffer scratch = {0};
    bool written = true;
    for (size_t i = 0; written && i < list.count; i++) {
        const Confusion *confusion = &list.items[i];
        csv_text(csv, span_of(system));
        csv_text(csv, span_of(of_chars ? "char" : "word"));
        csv_text(csv, span_of(EDIT_NAMES[confusion->edit]));
        csv_text(csv, confusion->reference);
        csv_text(csv, confusion->hypothesis);
        csv_count(csv, confusion->count);
        write_codepoints(csv, of_chars ? confusion->reference : span_of(""), &scratch);
        write_codepoints(csv, of_chars ? confusion->hypothesis : span_of(""), &scratch);
        csv_text(csv, reference_id(&scoring->reference, confusion->first_segment));
        written = buffer_check(&scratch, error) && csv_end_row(csv, error);
    }
    buffer_free(&scratch);
    return written;
}

bool write_confusions_csv(const Scoring *scoring, const Confusions *confusions, Csv *csv,
                          Error *error) {
    csv_start(csv, "system,unit,edit,ref,hyp,count,ref_codepoints,hyp_codepoints,example_id");
    for (size_t system = 0; system < scoring->systems.count; system++) {
        const char *name = scoring->systems.items[system].name;
        for (int of_chars = 0; of_chars <= 1; of_chars++) {
            if (!write_list(scoring, name, of_chars, confusions_of(confusions, system, of_chars),
                            csv, error)) {
                return false;
            }
        }
    }
    return stream_step(csv->stream, error);
}
