/* The logs of Hugging Face's evaluation script: a line with an index, then a line with its text. */
#include "read/formats/readers.h"

enum { SEGMENTS_TRIED = 20 };

static bool is_index(Span line, uint64_t index) {
    uint64_t number = 0;
    return span_to_unsigned(span_trim(line), &number) && number == index;
}

/* Takes the lines before the next index. The first of them is text even if it is that very number,
   unless it is followed by more text, as it is where an empty line was lost. */
static Span take_text(Lines *lines, uint64_t index) {
    Span text = span_slice(lines->rest, 0, 0);
    Lines ahead = *lines;
    for (Span line, after = {0}; next_line(&ahead, &line); *lines = ahead) {
        uint64_t number = 0;
        bool is_next_index = span_to_unsigned(span_trim(line), &number) && number > index;
        if (line.data == text.data) {
            is_next_index = is_index(line, index + 1) &&
                            next_filled_line(&(Lines){ahead.rest, 0}, &after) &&
                            !is_all_digits(after);
        }
        if (is_next_index) {
            break;
        }
        text.size = (size_t)(line.data + line.size - text.data);
    }
    return span_trim(text);
}

/* Spoken digits in order, or a lone 0, are no log unless the file is named as one. */
bool looks_like_hf_log(const Source *source) {
    Lines lines = {source->text, 0};
    size_t count = 0;
    size_t long_texts = 0;
    bool has_words = false;
    for (Span line; count < SEGMENTS_TRIED && next_filled_line(&lines, &line); count++) {
        if (!is_index(line, count)) {
            return false;
        }
        Span text = take_text(&lines, count);
        has_words |= text.size && !is_all_digits(text);
        long_texts += span_has(text, '\n');
    }
    return count && long_texts * 3 <= count &&
           ((count > 1 && has_words) || span_starts_with(source->name, "log_"));
}

bool read_hf_log(Source *source) {
    bool ok = source_reserve_lines(source);
    Lines lines = {source->text, 0};
    for (Span line; ok && next_filled_line(&lines, &line);) {
        uint64_t index = 0;
        if (!span_to_unsigned(line, &index)) {
            return fail_source(source, lines.number,
                               "the log must start with a line that is a number, not '%s'",
                               excerpt(line).text);
        }
        Entry entry = {.id = line, .line = lines.number};
        entry.text = take_text(&lines, index);
        ok = source_add(source, &entry);
    }
    return ok && source_describe(source, "Hugging Face's log: a line with the id, then the words");
}
