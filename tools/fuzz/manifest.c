/* Fuzzes the files of frozen references and results folders, through verify, compare and score.

   An input is a folder: each file is a form feed, its name, a newline and its content. So that
   changes get past the hashes, #NAME# stands for the hash of an earlier file. */
#include "fuzz.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "orthofold.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const FOLDERS[] = {"profile", "hypotheses", "reference", "reference/profile"};
static const char *const NAMES[] = {"reference.tsv",
                                    "source.tsv",
                                    "forms.tsv",
                                    "profile/profile.json",
                                    "manifest.json",
                                    "SHA256SUMS",
                                    "summary.json",
                                    "summary.md",
                                    "segments.csv",
                                    "systems.csv",
                                    "groups.csv",
                                    "unmapped.csv",
                                    "hypotheses/h.jsonl",
                                    "reference/reference.tsv",
                                    "reference/source.tsv",
                                    "reference/forms.tsv",
                                    "reference/profile/profile.json",
                                    "reference/manifest.json",
                                    "reference/SHA256SUMS"};

static char home[] = "/tmp/orthofold-fuzz-XXXXXX";

static const char *place(const char *name) {
    static char path[128];
    snprintf(path, sizeof path, "%s/%s", home, name);
    return path;
}

static void remove_files(void) {
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        unlink(place(NAMES[i]));
    }
}

static void remove_home(void) {
    remove_files();
    for (size_t i = COUNT_OF(FOLDERS); i-- > 0;) {
        rmdir(place(FOLDERS[i]));
    }
    rmdir(home);
}

static void make_home(void) {
    if (!mkdtemp(home) || atexit(remove_home) != 0) {
        abort();
    }
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        mkdir(place(FOLDERS[i]), 0700);
    }
}

static size_t find_name(Span name) {
    size_t index = 0;
    while (index < COUNT_OF(NAMES) && !span_is(name, NAMES[index])) {
        index++;
    }
    return index;
}

static void write_file(size_t index, Span text, Digest *digests) {
    Buffer content = {0};
    for (Span piece; span_next(&text, '#', &piece);) {
        size_t named = find_name(piece);
        buffer_add(&content, named < COUNT_OF(NAMES) ? span_of(digests[named].hex) : piece);
    }
    digests[index] = digest_of(buffer_span(&content));
    FILE *file = fopen(place(NAMES[index]), "wb");
    if (!file || fwrite(buffer_span(&content).data, 1, content.size, file) != content.size ||
        fclose(file) != 0) {
        abort();
    }
    buffer_free(&content);
}

static int discard(void *context, const char *bytes, size_t size) {
    (void)context, (void)bytes, (void)size;
    return 0;
}

static void run_commands(void) {
    static const char HYPOTHESIS[] = "id\ttext\nu1\tab c\nu2\td\n";
    of_options *options[2] = {of_options_new(), of_options_new()};
    for (size_t i = 0; i < 2; i++) {
        of_options_on_output(options[i], discard, NULL);
        of_options_add_argument(options[i], home, NULL);
    }
    of_verify(options[0], NULL, NULL);
    of_options_add_argument(options[0], home, NULL);
    of_compare(options[0], NULL, NULL);
    of_options_add_bytes(options[1], "h.tsv", HYPOTHESIS, strlen(HYPOTHESIS), NULL);
    of_options_set(options[1], "threads", "1", NULL);
    of_options_set(options[1], "resamples", "0", NULL);
    of_score(options[1], NULL, NULL);
    of_options_free(options[0]);
    of_options_free(options[1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (span_ends_with(span_of(home), "XXXXXX")) {
        make_home();
    }
    remove_files();
    Digest digests[COUNT_OF(NAMES)] = {0};
    Span rest = {(const char *)data, size};
    for (Span file, name; span_next(&rest, '\f', &file);) {
        if (span_next(&file, '\n', &name) && find_name(name) < COUNT_OF(NAMES)) {
            write_file(find_name(name), file, digests);
        }
    }
    run_commands();
    return 0;
}
