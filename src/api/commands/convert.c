/* The command `convert`: a profile's steps applied to each line of a text. */
#include "profile/convert.h"
#include "api/call.h"
#include "api/input.h"
#include "base/file.h"
#include "reference/unmapped.h"
#include "text/encoding.h"
#include "text/unicode.h"
#include "text/words.h"

typedef struct {
    Call *call;
    const Profile *profile;
    Converter *converter;
    size_t stage_count; /* how many stages to run; 0 for the reference's side */
    bool traces;
    Conventions *conventions; /* or NULL */
    Buffer input, spoken, trace;
    size_t unintelligible, first_unintelligible; /* lines */
    ARRAY(Lost) lost;
    UnmappedLog log;
    cJSON *lines, *trace_lines;
} Conversion;

static bool choose_stage(Conversion *conversion) {
    Call *call = conversion->call;
    const ProfileInfo *info = profile_info(conversion->profile);
    const char *stage = call->settings.stage;
    if (call->settings.side == SIDE_CHOSEN_REFERENCE) {
        return !stage || fail_usage(call->error, "only the hypothesis has stages; leave out "
                                                 "--stage or --side ref");
    }
    Buffer names = {0};
    for (size_t i = 0; i < info->stage_count; i++) {
        buffer_format(&names, "%s%s", i ? ", " : "", info->stage_names[i]);
        if (!stage || strcmp(stage, info->stage_names[i]) == 0) {
            conversion->stage_count = i + 1;
        }
    }
    bool ok = buffer_check(&names, call->error) &&
              (conversion->stage_count ||
               fail_usage(call->error, "the profile %s has no stage '%s'; its stages are %s",
                          info->id, stage, buffer_text(&names)));
    buffer_free(&names);
    return ok;
}

static bool read_input(Conversion *conversion) {
    Call *call = conversion->call;
    const char *encoding = call->settings.reading[SIDE_HYPOTHESIS].encoding;
    const Argument *argument = call->argument_count ? call->arguments : NULL;
    Buffer *input = &conversion->input;
    const char *name = argument ? argument->name : "-";
    if (!argument || argument->kind == ARGUMENT_TEXT) {
        if (!file_read(name, input, call->error)) {
            return false;
        }
    } else if (argument->kind == ARGUMENT_BYTES) {
        buffer_add(input, argument->bytes);
    } else {
        encoding = NULL;
    }
    /* A segment is one line, whatever line ends it holds. */
    for (size_t i = 0; argument && i < argument->segments.count; i++) {
        for (const char *at = argument->segments.texts[i]; *at; at++) {
            buffer_add_byte(input, (char)(*at == '\n' || *at == '\r' ? ' ' : *at));
        }
        buffer_add_byte(input, '\n');
    }
    if (!buffer_check(input, call->error)) {
        return false;
    }
    bool ok = decode_text(input, encoding, name, &call->listener, call->error);
    if (!ok) {
        offer_encodings(buffer_span(input), "encoding", call->error);
    }
    return ok;
}

static bool convert_text(Conversion *conversion, Span text, Span *converted, LostList *lost) {
    Error *error = conversion->call->error;
    if (!conversion->stage_count) {
        ConvertedReference reference = {0};
        bool ok = convert_reference(conversion->converter, text, false, &reference, error);
        *converted = reference.folded;
        *lost = reference.lost;
        return ok;
    }
    ConvertedHypothesis hypothesis;
    if (!convert_hypothesis(conversion->converter, text, false, &hypothesis, error)) {
        return false;
    }
    conversion->lost.count = 0;
    for (size_t i = 0; i < hypothesis.lost.count; i++) {
        if (hypothesis.lost.items[i].stage < conversion->stage_count &&
            !ARRAY_PUSH(conversion->lost, hypothesis.lost.items[i])) {
            return fail_memory(error);
        }
    }
    *converted = hypothesis.stages[conversion->stage_count - 1];
    *lost = (LostList){conversion->lost.items, conversion->lost.count};
    return true;
}

/* A line that `score` would leave out becomes empty, so that the others keep their numbers. */
static bool take_spoken(Conversion *conversion, Span *line, size_t number) {
    Removed removed;
    bool ok = remove_markup(conversion->conventions, line, &conversion->spoken, &removed,
                            conversion->call->error);
    if (removed.unintelligible && !conversion->stage_count) {
        line->size = 0;
        conversion->first_unintelligible =
            conversion->unintelligible++ ? conversion->first_unintelligible : number + 1;
    }
    return ok;
}

static bool convert_line(Conversion *conversion, Span line, size_t number) {
    Call *call = conversion->call;
    Span converted;
    LostList lost;
    if (line.size >= UINT32_MAX) {
        return fail_input(call->error, NULL, number + 1, "a line is over 4 GB long; split it");
    }
    buffer_clear(&conversion->trace);
    if (!take_spoken(conversion, &line, number) ||
        !convert_text(conversion, line, &converted, &lost) ||
        (conversion->traces && !profile_trace(conversion->profile, line, conversion->stage_count,
                                              &conversion->trace, call->error))) {
        return false;
    }
    if (lost.count && !unmapped_add(&conversion->log, lost, number, span_of(""))) {
        return fail_memory(call->error);
    }
    if (call->result_wanted) {
        json_put_span(&call->json, conversion->lines, NULL, converted);
        if (conversion->traces) {
            json_put_span(&call->json, conversion->trace_lines, NULL,
                          buffer_span(&conversion->trace));
        }
    }
    if (call->text_wanted) {
        buffer_add(&call->output.buffer, converted);
        buffer_add_byte(&call->output.buffer, '\n');
        buffer_add(&call->output.buffer, buffer_span(&conversion->trace));
    }
    return stream_step(&call->output, call->error);
}

static bool report_unmapped(Conversion *conversion) {
    enum { MOST_NAMED = 5 };
    Call *call = conversion->call;
    UnmappedLog *log = &conversion->log;
    unmapped_sort(log);
    unmapped_to_json(
        log, conversion->stage_count ? profile_info(conversion->profile)->stage_names : NULL,
        &call->json, call->result);
    Buffer list = {0};
    for (size_t i = 0; i < size_min(log->entries.count, MOST_NAMED); i++) {
        const UnmappedEntry *entry = &log->entries.items[i];
        buffer_format(&list, "%s%s %s (%s)", i ? ", " : "", codepoint_label(entry->codepoint).text,
                      character_name(entry->codepoint).text, as_count(entry->count).text);
    }
    bool ok = buffer_check(&list, call->error) && stream_flush(&call->output, call->error);
    if (ok && log->total) {
        warn(&call->listener, "%s unmapped character%s: %s%s", as_count(log->total).text,
             plural(log->total), buffer_text(&list),
             log->entries.count > MOST_NAMED ? ", and others that --json lists" : "");
    }
    buffer_free(&list);
    return ok;
}

static bool convert_lines(Conversion *conversion) {
    Call *call = conversion->call;
    const ProfileInfo *info = profile_info(conversion->profile);
    json_put_text(&call->json, call->result, "profile", info->id);
    json_put_text(&call->json, call->result, "stage",
                  conversion->stage_count ? info->stage_names[conversion->stage_count - 1] : NULL);
    conversion->lines = json_put_array(&call->json, call->result, "lines");
    if (conversion->traces) {
        conversion->trace_lines = json_put_array(&call->json, call->result, "traces");
    }
    Span rest = buffer_span(&conversion->input);
    Span line;
    for (size_t number = 0; rest.size && span_next(&rest, '\n', &line); number++) {
        if (!convert_line(conversion, line, number)) {
            return false;
        }
    }
    if (conversion->unintelligible) {
        warn_about(&call->listener, NULL, NULL,
                   "%zu line%s marked as unintelligible and left empty; the first is line %zu",
                   conversion->unintelligible, plural(conversion->unintelligible),
                   conversion->first_unintelligible);
    }
    return report_unmapped(conversion);
}

static bool run_convert(Call *call) {
    if (!call_expect_arguments(call, 0, 1, "convert [FILE] --profile P")) {
        return false;
    }
    if (!call->settings.profile) {
        return fail_usage(call->error, "convert needs --profile; `orthofold tables list` names "
                                       "the shipped profiles");
    }
    /* The text may be wanted for itself, so nothing is taken out of it unasked. */
    call->settings.markup = call->settings.markup ? call->settings.markup : NO_MARKUP;
    Conversion conversion = {.call = call, .traces = call->settings.trace};
    const Workspace *workspace =
        call_open_profile(call) ? scorer_workspace(call->scorer, 0, call->error) : NULL;
    if (!workspace) {
        return false;
    }
    conversion.profile = call->scorer->profile;
    conversion.converter = workspace->converter;
    bool ok = choose_stage(&conversion) && call_open_conventions(call, &conversion.conventions) &&
              read_input(&conversion) && convert_lines(&conversion);
    conventions_free(conversion.conventions);
    buffer_free(&conversion.input);
    buffer_free(&conversion.spoken);
    buffer_free(&conversion.trace);
    free(conversion.lost.items);
    unmapped_free(&conversion.log);
    return ok;
}

of_status of_convert(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_CONVERT, run_convert, options, json, error);
}

of_status of_scorer_convert(of_scorer *scorer, const of_options *options, char **json,
                            of_error **error) {
    return call_run_kept(scorer, COMMAND_CONVERT, run_convert, options, json, error);
}
