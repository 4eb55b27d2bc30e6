/* The paragraphs of a paper that say how its scores were computed. */
#include "report/text/describe.h"

#include <unicode/uchar.h>

enum { LISTED_CHARACTERS = 60 };

void add_reference_size(const ReferenceSummary *reference, Buffer *out) {
    buffer_format(out, "%s segment%s, %s word%s and %s character%s",
                  as_count(reference->segments).text, plural(reference->segments),
                  as_count(reference->words).text, plural(reference->words),
                  as_count(reference->chars).text, plural(reference->chars));
}

void add_reference_duration(const ReferenceSummary *reference, Buffer *out) {
    if (!isfinite(reference->duration)) {
        return;
    }
    uint64_t tenths = (uint64_t)llround(fmin(fabs(reference->duration), 1e15) * 10);
    buffer_format(out, ", %s.%u s", as_count(tenths / 10).text, (unsigned)(tenths % 10));
    if (reference->timed < reference->segments) {
        buffer_format(out, " in the %s with a known duration", as_count(reference->timed).text);
    }
}

static void add_conversion(const ProfileInfo *profile, Buffer *out) {
    buffer_format(out, " Text was prepared by the profile %s", profile->label);
    /* The first file is the profile itself. */
    for (size_t i = 1; i < profile->file_count; i++) {
        buffer_format(out, "%s%s%s", i > 1 ? ", " : " (", profile->files[i].name,
                      i + 1 == profile->file_count ? ")" : "");
    }
    if (profile->stage_count > 1) {
        buffer_format(out,
                      ". Each of its %zu stages was scored against the same folded reference, "
                      "and the last, %s, is the result",
                      profile->stage_count, profile->stage_names[profile->stage_count - 1]);
    }
    buffer_add_byte(out, '.');
}

/* Lists the characters that the fold removes, or those that it rewrites. */
static void add_folded(const FoldSummary *fold, bool removed, Buffer *out) {
    size_t listed = 0;
    for (size_t i = 0; i < fold->count; i++) {
        FoldedCharacter change = fold->changed[i];
        if (removed == !change.folded.size && !(change.capital && fold->ignores_case) &&
            listed++ < LISTED_CHARACTERS) {
            buffer_add_text(out, removed ? (listed > 1 ? " " : " It removes ")
                                         : (listed > 1 ? ", " : " It writes "));
            buffer_add_text(out, u_isgraph((UChar32)change.codepoint) &&
                                         !(U_GET_GC_MASK((UChar32)change.codepoint) &
                                           (U_GC_M_MASK | U_GC_CF_MASK))
                                     ? character_text(change.codepoint).text
                                     : codepoint_label(change.codepoint).text);
            buffer_format(out, "%s%.*s", removed ? "" : " as ", SPAN_ARGS(change.folded));
        }
    }
    if (listed > LISTED_CHARACTERS) {
        buffer_format(out, " and %zu more", listed - LISTED_CHARACTERS);
    }
    buffer_add_text(out, !listed ? "" : removed ? " from the reference." : ".");
}

static void add_counting(Counting counting, Buffer *out) {
    ScliteRules rules = counting.sclite;
    buffer_format(out,
                  " Rates are pooled over all segments. Words were aligned %s%s%s, and CER counts "
                  "%s, %s spaces.",
                  rules.nist    ? "by the rules of NIST's sclite"
                  : rules.costs ? "at sclite's costs"
                                : "at unit costs",
                  rules.optional_words ? ", with optional words forgiven" : "",
                  rules.fragments ? ", with fragments matching" : "",
                  counting.graphemes ? "graphemes" : "code points",
                  counting.without_spaces ? "without" : "with");
}

static void add_joins(const Summary *summary, Buffer *out) {
    for (size_t i = 0; i < summary->system_count; i++) {
        const char *rule = summary->systems[i].time_join;
        if (rule) {
            buffer_format(
                out, " Each word of %s was given to a reference segment %s.",
                summary->systems[i].name,
                strcmp(rule, time_join_name(TIME_JOIN_TEXT)) == 0
                    ? "within 5 s of it, in the segments' order and at the least total error"
                    : "by its midpoint in time");
        }
    }
}

/* Adds "3 segments were ..." to a list of what was left out of one transcript. */
static void add_loss(Buffer *out, size_t *listed, const char *owner, uint64_t count,
                     const char *noun, const char *fate) {
    if (count) {
        buffer_format(out, "%s%s%s%s %s%s %s %s", *listed ? "; " : " Of ", *listed ? "" : owner,
                      *listed ? "" : ", ", as_count(count).text, noun, plural(count),
                      count == 1 ? "was" : "were", fate);
        ++*listed;
    }
}

static void add_dropped(Buffer *out, size_t *listed, const char *owner,
                        const TranscriptSummary *transcript) {
    add_loss(out, listed, owner, transcript->dropped_rows, "row", "dropped for a repeated id");
    add_loss(out, listed, owner, transcript->tags, "tag", "dropped");
    add_loss(out, listed, owner, transcript->unmapped.total, "character",
             "not covered by the tables");
    buffer_add_text(out, *listed ? "." : "");
}

static void add_exclusions(const Summary *summary, Buffer *out) {
    static const char *const FATES[COUNT_OF(summary->reference.excluded_by)] = {
        [LEFT_OUT_WHERE] = "excluded by the value of a column",
        [LEFT_OUT_IDS] = "excluded by a list of ids",
        [LEFT_OUT_DURATION] = "excluded as too short",
        [LEFT_OUT_IGNORED] = "excluded as marked to be ignored",
        [LEFT_OUT_UNINTELLIGIBLE] = "excluded as unintelligible",
        [LEFT_OUT_TIER] = "excluded with a tier that was not chosen",
        [LEFT_OUT_LEARNED] = "excluded as text that the profile was learned from"};
    const ReferenceSummary *reference = &summary->reference;
    size_t listed = 0;
    buffer_add_text(out, reference->excluded ? "" : " No segment was excluded.");
    for (size_t reason = KEPT + 1; reason < COUNT_OF(FATES); reason++) {
        add_loss(out, &listed, "the reference", reference->excluded_by[reason], "further segment",
                 FATES[reason]);
    }
    add_dropped(out, &listed, "the reference", &reference->transcript);
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        listed = 0;
        add_loss(out, &listed, system->name, system->missing.count, "segment",
                 "missing and scored as empty");
        add_loss(out, &listed, system->name, system->extra.count, "segment",
                 "not in the reference and left out");
        add_loss(out, &listed, system->name, system->excluded, "segment",
                 "left out with those of the reference");
        add_loss(out, &listed, system->name, system->gaps.words, "word",
                 system->gaps.ignored ? "in untranscribed time and left out"
                                      : "outside every reference segment and scored");
        add_dropped(out, &listed, system->name, &system->transcript);
    }
}

void describe_methods(const Summary *summary, Document *document) {
    Buffer *out = &document->text;
    document_heading(document, "Methods");
    buffer_format(out,
                  "Word and character error rates (WER and CER) were computed with orthofold %s "
                  "against a reference of ",
                  summary->version);
    add_reference_size(&summary->reference, out);
    add_reference_duration(&summary->reference, out);
    buffer_format(out, " (SHA-256 %.16s).", summary->reference.hash.hex);
    if (summary->reference.markup) {
        buffer_format(out, " Markup that is not speech was removed from %s by the conventions %s.",
                      summary->reference.markup_on_both ? "both sides" : "it",
                      summary->reference.markup);
    }
    add_conversion(&summary->profile, out);
    add_joins(summary, out);
    add_counting(summary->counting, out);
    add_exclusions(summary, out);
    buffer_add_text(out, summary->intervals.resamples ? " " : " No intervals were computed.");
    note_intervals(summary, out);
    document_note(document, add_own_script_method, summary);
    if (summary->fold.count) {
        buffer_format(out, "The fold merges spellings%s.",
                      summary->fold.ignores_case ? ", and ignores case" : "");
        add_folded(&summary->fold, false, out);
        add_folded(&summary->fold, true, out);
        document_end(document, PASSAGE_VERBATIM);
    }
}
