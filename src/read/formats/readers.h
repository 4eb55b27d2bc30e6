/* The formats: choosing one, reading each, and refusing files that are in none. */
#pragma once

#include "read/source.h"

/* Whether the content looks like the format. It may only look. */
typedef bool Recogniser(const Source *source);
/* Adds the file's segments to the corpus, and sets its `ids` and `reading`. Ids that are not
   given are left empty, and are made up afterwards. */
typedef bool Reader(Source *source);

typedef enum {
    BY_LIKENESS,  /* the content counts only where the extension does not tell */
    BY_SIGNATURE, /* the content overrules the extension */
    BY_BYTES      /* likewise, and the file is not text */
} Evidence;

typedef struct {
    const char *name;
    const char *aliases, *extensions; /* with spaces between */
    Evidence evidence;
    Recogniser *recognise; /* NULL when only a name or an extension chooses it */
    Reader *read;
} Format;

/* The format that --format names. NULL, with an error, when there is none. */
const Format *format_named(const char *name, Error *error);
/* The binary format of an undecoded file, or NULL. */
const Format *format_of_bytes(const Source *source);
const Format *format_of_text(const Source *source);

/* The name of the format that picks files with that extension. */
const char *format_of_extension(Span extension);

/* Whether the extension, such as "txt", is a transcript's and says nothing of its format. */
bool is_plain_extension(Span extension);
bool is_transcript_extension(Span extension);

Recogniser looks_like_csv, looks_like_ctm, looks_like_docx, looks_like_eaf, looks_like_flextext,
    looks_like_hf_log, looks_like_icefall, looks_like_json, looks_like_ods, looks_like_srt,
    looks_like_stm, looks_like_textgrid, looks_like_trn, looks_like_tsv, looks_like_vtt,
    looks_like_xlsx, is_named_text;

Reader read_csv, read_ctm, read_docx, read_eaf, read_elan_tab, read_flextext, read_hf_log,
    read_icefall, read_json, read_json_lines, read_kaldi, read_lines, read_ods, read_srt, read_stm,
    read_textgrid, read_trn, read_tsv, read_vtt, read_whisper, read_xlsx;

/* Kaldi's `id text` or plain lines, whichever the first fields show; refuses a doubtful file. */
Reader read_headerless;

/* The corpus holds plain lines, of one file or of a whole folder. Makes their first words the ids
   if they seem to be that, and raises an ambiguity where they could be either. */
bool settle_first_words(Source *source);
/* Whether no file has words after its first line. */
bool has_one_line_per_file(const Corpus *corpus);

/* Points the source's text at a Word document's paragraphs, one to a line, for another reader. */
bool docx_take_paragraphs(Source *source);

/* Each refuses a file that is in no format that orthofold reads, and is no prose either. The first
   looks at the first bytes before they are decoded, the second for another program's signature or
   for markup round the whole text, and the third at what most lines hold, such as times or cells.
 */
bool check_not_binary(Source *source);
bool check_not_markup(Source *source);
bool check_prose(Source *source);
