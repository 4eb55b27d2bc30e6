/* Conventions: which signs in a transcript are markup and not speech, and what becomes of them. */
#pragma once

#include "base/buffer.h"
#include "base/hash.h"
#include "table/lines.h"

/* The shipped conventions that apply by default, and those that --drop-tags adds. */
#define COMMON_MARKUP "common"
#define TAGS_MARKUP "tags@1"
/* What --markup takes for no conventions. */
#define NO_MARKUP "none"

/* In the order in which they are tried at each place in a text. */
typedef enum {
    MARK_UNINTELLIGIBLE,
    MARK_UNINTELLIGIBLE_NOTE,
    MARK_DROP,
    MARK_NOTE,
    MARK_COMMENT,
    MARK_PAUSE,
    MARK_CLEAR_PAUSE,
    MARK_LANGUAGE_TAG,
    MARK_TAG,
    /* From here on, signs are in or beside words that stay, and are not counted. */
    MARK_LANGUAGE_SUFFIX,
    MARK_ZERO,
    MARK_JOIN,
    MARK_LENGTH,
    MARK_UNWRAP,
    /* These two are not tried: what a note may hold, and brackets that are no tag or comment. */
    MARK_NAME,
    MARK_SPEECH,
    MARK_KIND_COUNT
} MarkKind;

/* The keyword of each in a file. */
extern const char *const MARK_KEYWORDS[MARK_KIND_COUNT];

typedef struct {
    MarkKind kind;
    Span sign;
    Span closer; /* empty unless the kind has a pair of signs */
} MarkRule;

/* Whether it would take letters for brackets, where < and > are letters. */
static inline bool takes_any_angles(const MarkRule *rule) {
    return span_is(rule->sign, "<") && (rule->kind == MARK_TAG || rule->kind == MARK_UNWRAP);
}

typedef struct {
    Span written, spoken;
    size_t line;
} MarkExample;

/* A segment of more words is scored although part of it is unintelligible: leaving it out would
   lose more than the few words that may be charged for that part. */
enum { LONGEST_UNINTELLIGIBLE = 30 };

/* How releases 1.0 and 1.1 dropped tags. References that they froze with --drop-tags, and results
   scored against those, need these rules to give their figures. */
typedef enum {
    TAGS_KEPT,
    TAGS_ANYWHERE, /* format 2: also with spaces or glued to a word, and never a Buckwalter word */
    TAGS_WHOLE_WORDS /* format 1: every word in angle or square brackets */
} TagRule;

typedef struct {
    /* Of the file that was named. `source` is NULL when there was none. */
    Heading heading;
    const LoadedFile *source;
    Digest hash;
    ARRAY(MarkRule) rules; /* by kind, and the longest sign first */
    ARRAY(MarkExample) examples;
    bool starts_sign[256];   /* by byte */
    bool drops_tags;         /* TAGS_MARKUP was added */
    bool angles_are_letters; /* so that < and > make no tag, and are not unwrapped */
    size_t longest_unintelligible;
    TagRule old_tags; /* of a reference that was frozen before format 3 */
    Loader loader;
} Conventions;

/* Whether the rule's brackets are letters here. */
static inline bool is_lettered(const Conventions *conventions, const MarkRule *rule) {
    return conventions->angles_are_letters && takes_any_angles(rule);
}

/* Each gives NULL on failure. */

/* With no rules. */
Conventions *conventions_new(Error *error);
/* `name` is a shipped name or a path. */
Conventions *conventions_open(const char *name, Error *error);
/* Copies the content of a file that was kept as `name` in `folder`. */
Conventions *conventions_open_stored(const char *folder, const char *name, Span content,
                                     Error *error);

/* Adds the rules of TAGS_MARKUP. */
bool conventions_drop_tags(Conventions *conventions, Error *error);
/* Accepts NULL. */
void conventions_free(Conventions *conventions);

/* Whether the file has a line that only conventions have. */
bool looks_like_conventions(const LoadedFile *source);

/* Runs the examples, and adds their number to `*passed`. */
bool conventions_check(const Conventions *conventions, size_t *passed, Error *error);

/* What was taken out of a text. */
typedef struct {
    uint64_t tags;       /* tags, comments and pauses */
    bool unintelligible; /* it marks unintelligible speech, and is short enough to be left out */
} Removed;

/* Points `*text` at the text less its markup, which is kept in `scratch`, unless it has none.
   `conventions` and `removed` may be NULL. */
bool remove_markup(const Conventions *conventions, Span *text, Buffer *scratch, Removed *removed,
                   Error *error);

/* As next_word, but a tag or comment with spaces in it stays whole. Returns the number of
   words that it took. `conventions` may be NULL. */
size_t next_word_or_mark(Span *rest, const Conventions *conventions, Span *unit);

/* The parts of remove_markup. */

/* How far, in bytes, the sign that closes a comment or a language tag is looked for. */
enum { LONGEST_COMMENT = 4096 };

/* Where the tag, note, comment or pause that opens at `at` ends, or 0 if the rule finds none. */
size_t bracketed_end(const Conventions *conventions, const MarkRule *rule, Span text, size_t at);

/* Drops the tags in place, and returns their number. */
size_t drop_old_tags(TagRule rule, Buffer *text);
