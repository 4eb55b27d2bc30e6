/* Looking into a corpus, and freeing it. */
#include "corpus/corpus.h"

#include "corpus/index.h"
#include "corpus/limits.h"
#include "text/name.h"
#include "text/utf8.h"
#include "text/words.h"

const Column *corpus_column(const Corpus *corpus, Span name) {
    const Column *loose = NULL;
    for (size_t i = 0; i < corpus->columns.count; i++) {
        const Column *column = &corpus->columns.items[i];
        if (same_name(name, span_of(column->name))) {
            return column;
        }
        if (!loose && similar_name(name, span_of(column->name))) {
            loose = column;
        }
    }
    return loose;
}

const char *corpus_file(const Corpus *corpus, uint32_t file) {
    return file < corpus->files.count ? corpus->files.items[file] : corpus->name;
}

bool corpus_check_size(const Corpus *corpus, const Segment *segment, Span text, Error *error) {
    if (text.size / 2 < MAX_SEGMENT_WORDS ||
        (text.size <= MAX_LINE_BYTES && count_words(text) <= MAX_SEGMENT_WORDS)) {
        return true;
    }
    return fail_input(error, corpus_file(corpus, segment->file), segment->line,
                      "the text for '%.*s' is past the limit of %d words or %d MiB in a segment; "
                      "split it into shorter segments",
                      SPAN_ARGS(utf8_head(segment_id(segment), 80)), MAX_SEGMENT_WORDS,
                      MAX_LINE_BYTES / MEBIBYTE);
}

void corpus_free(Corpus *corpus) {
    for (size_t i = 0; i < corpus->columns.count; i++) {
        free(corpus->columns.items[i].values);
    }
    free(corpus->columns.items);
    free(corpus->segments.items);
    free(corpus->starts);
    free(corpus->ends);
    free(corpus->durations);
    free(corpus->word_times);
    free(corpus->left_out);
    if (corpus->index) {
        id_index_free(corpus->index);
    }
    free(corpus->duplicates.items);
    strings_free(&corpus->files);
    strings_free(&corpus->blocks);
    arena_free(&corpus->arena);
    *corpus = (Corpus){0};
}
