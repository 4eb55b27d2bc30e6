/* The functions that recognise and read each format. */
#pragma once

#include "read/source.h"

/* Whether the content looks like the format. It may only look. */
typedef bool Recogniser(const Source *source);
/* Adds the file's segments to the corpus, and sets its `ids` and `reading`. Ids that are not
   given are left empty, and are made up afterwards. */
typedef bool Reader(Source *source);

Recogniser looks_like_csv, looks_like_ctm, looks_like_docx, looks_like_eaf, looks_like_flextext,
    looks_like_hf_log, looks_like_icefall, looks_like_json, looks_like_ods, looks_like_srt,
    looks_like_stm, looks_like_textgrid, looks_like_trn, looks_like_tsv, looks_like_vtt,
    looks_like_xlsx, is_named_text;

Reader read_csv, read_ctm, read_docx, read_eaf, read_elan_tab, read_flextext, read_hf_log,
    read_icefall, read_json, read_json_lines, read_kaldi, read_lines, read_ods, read_srt, read_stm,
    read_textgrid, read_trn, read_tsv, read_vtt, read_whisper, read_xlsx;

/* Kaldi's `id text` or plain lines, whichever the first fields show; refuses a doubtful file. */
Reader read_headerless;
