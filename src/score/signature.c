/* Everything that a number depends on, in one line. */
#include "score/scoring.h"

#include <unicode/uchar.h>
#include <utf8proc.h>

enum { HASH_DIGITS = 16 };

static void add_flag(Buffer *out, bool set, const char *text) {
    buffer_add_text(out, set ? text : "");
}

static void add_counting(const Scoring *scoring, Buffer *out) {
    const Settings *settings = &scoring->settings;
    const Conventions *conventions = scoring->reference.conventions;
    ScliteRules rules = settings->counting.sclite;
    const char *duplicates = settings->reading[SIDE_HYPOTHESIS].duplicates;
    buffer_add_text(out, rules.costs || rules.nist ? "|costs:sclite" : "|costs:unit");
    add_flag(out, rules.nist, "|nist");
    add_flag(out, rules.optional_words, "|optional-words");
    add_flag(out, rules.fragments, "|fragments");
    buffer_add_text(out, settings->counting.graphemes ? "|cer:graphemes" : "|cer:codepoints");
    add_flag(out, settings->counting.without_spaces, ",no-spaces");
    if (conventions) {
        add_flag(out, conventions->drops_tags, "|drop-tags:" TAGS_MARKUP);
        add_flag(out, conventions->old_tags, "|drop-tags");
        add_flag(out, conventions->old_tags == TAGS_ANYWHERE, ":anywhere");
    }
    if (conventions && conventions->source) {
        buffer_format(out, "|markup:%s,%.*s", conventions->heading.id, HASH_DIGITS / 2,
                      conventions->hash.hex);
    }
    add_flag(out, settings->by_recording, "|by-recording");
    if (duplicates) {
        buffer_format(out, "|duplicates:%s", duplicates);
    }
    if (settings->resamples) {
        buffer_format(out, "|resamples:%llu|seed:%llu|unit:%s",
                      (unsigned long long)settings->resamples, (unsigned long long)settings->seed,
                      scoring->unit ? scoring->unit->column : "segment");
    }
}

static void add_join(const Scoring *scoring, Buffer *out) {
    unsigned rules = 0;
    bool ignored_gaps = false;
    for (size_t i = 0; i < scoring_scored_count(scoring) + scoring->others.count; i++) {
        rules |= 1U << scoring->systems.items[i].join.time_join;
        ignored_gaps |= scoring->systems.items[i].join.gaps.ignored;
    }
    const char *before = SIGNATURE_TIME_JOIN;
    for (TimeJoin rule = TIME_JOIN_TEXT; rule <= TIME_JOIN_SCLITE; rule++) {
        if (rules & 1U << rule) {
            buffer_format(out, "%s%s", before, time_join_name(rule));
            before = ",";
        }
    }
    add_flag(out, ignored_gaps, SIGNATURE_GAPS "ignore");
}

/* Unicode never changes the NFC of a character that it has assigned, so NFC alone needs no version.
   Case, categories and graphemes do change. */
static void add_versions(const Scoring *scoring, const char *version, Buffer *out) {
    const ProfileInfo *info = scoring_profile(scoring);
    buffer_format(out, SIGNATURE_VERSION "%s", version);
    if (info->folds) {
        UVersionInfo unicode;
        u_getUnicodeVersion(unicode);
        buffer_format(out, "|unicode:%d.%d", unicode[0], unicode[1]);
    }
    if (scoring->settings.counting.graphemes) {
        buffer_format(out, "|graphemes:%s", utf8proc_unicode_version());
    }
    if (info->icu_version) {
        buffer_format(out, "|icu:%s", info->icu_version);
    }
}

void add_signature(const Scoring *scoring, const char *version, Buffer *out) {
    const ProfileInfo *info = scoring_profile(scoring);
    buffer_format(out, "ref:%.*s|profile:%s|tables:%.*s", HASH_DIGITS, scoring->reference.hash.hex,
                  info->id, HASH_DIGITS, info->hash.hex);
    if (info->model) {
        buffer_format(out, "|model:%s,%.*s", info->model, HASH_DIGITS / 2, info->model_hash.hex);
    }
    add_counting(scoring, out);
    add_join(scoring, out);
    add_versions(scoring, version, out);
}
