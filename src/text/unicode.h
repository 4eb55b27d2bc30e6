/* What Unicode says of a character, and how text looks on a terminal. */
#pragma once

#include "base/buffer.h"

/* A short string held by value. */
typedef struct {
    char text[128];
} Label;

/* "U+06CA". */
Label codepoint_label(uint32_t codepoint);
/* "ARABIC LETTER WAW WITH TWO DOTS ABOVE". */
Label character_name(uint32_t codepoint);
/* The character as UTF-8. */
Label character_text(uint32_t codepoint);
/* "Arabic", "Latin", "Common" and so on. */
const char *character_script(uint32_t codepoint);

bool is_letter(uint32_t codepoint);
bool is_mark(uint32_t codepoint);
/* A combining mark or an invisible formatting character. */
bool is_mark_or_format(uint32_t codepoint);
bool is_punctuation_or_symbol(uint32_t codepoint);
bool is_right_to_left(Span text);

/* Han or kana, which a mixed error rate counts as a word by itself. */
bool is_word_character(uint32_t codepoint);
/* A letter or mark of a script that has no spaces between words. */
bool is_unspaced(uint32_t codepoint);
/* Whether the byte at `at` is a space or a tab beside such a word. */
bool is_character_space(Span text, size_t at);
/* If the text may have those, points it at a copy without them. False when memory runs out. */
bool drop_character_spaces(Span *text, Buffer *copy);

/* What a character might stand for. The first two give an empty label if Unicode has no hint. */

/* Its compatibility decomposition without marks: "e" for ë. */
Label without_marks(uint32_t codepoint);
/* The letter whose name its own starts with: "l" for ł, which is L WITH STROKE. */
Label base_by_name(uint32_t codepoint);

/* The skeleton that confusable characters share (Unicode's UTS 39), or an empty label. */
Label confusable_skeleton(uint32_t codepoint);

/* Whether ICU writes both with the same plain Latin letters. Lookalikes that it does are one letter
   on two keyboards; others only share a shape. */
bool sound_alike(const char *first, const char *second);

enum { SCRIPT_LIMIT = 256 };

/* Letters counted by script. Zero is empty. */
typedef struct {
    size_t letters[SCRIPT_LIMIT];
} ScriptTally;

void script_tally_add(ScriptTally *tally, Span text);
size_t script_tally_total(const ScriptTally *tally);
/* The letters whose script `other` has too. Those that Japanese mixes count as one script. */
size_t script_tally_shared(const ScriptTally *tally, const ScriptTally *other);
/* The script with the most letters, or NULL when there are none. */
const char *script_tally_main(const ScriptTally *tally);
/* The share of the letters that are in `script`, from 0 to 1. */
double script_tally_share(const ScriptTally *tally, const char *script);

/* The terminal columns that the text takes. */
size_t display_width(Span text);

/* A control character, or one that overrides the direction of what follows. */
bool drives_terminal(uint32_t codepoint);

/* Appends users' text for a terminal: control characters, which could drive it, appear as
   <U+001B>, and right-to-left text is isolated so that it cannot reorder its neighbours. */
void add_displayed(Buffer *out, Span text);

/* Copies a message of unknown validity into `size` bytes, cut short if need be. Control characters
   other than line feeds and tabs appear as <U+001B>, and bad bytes as U+FFFD. Allocates nothing. */
void copy_harmless(char *out, size_t size, const char *message);

/* Appends a space and the word, quoted if a shell needs that. */
void add_shell_word(Buffer *out, const char *word);
