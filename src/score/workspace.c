/* Opening and using a workspace. */
#include "score/workspace.h"

bool workspace_open(Workspace *workspace, const Scoring *scoring, size_t threads, Error *error) {
    workspace->scoring = scoring;
    workspace->measurer = measurer_new(scoring->settings.counting, threads);
    if (!workspace->measurer) {
        return fail_memory(error);
    }
    workspace->converter = converter_new(scoring->profile, error);
    return workspace->converter != NULL;
}

void workspace_close(Workspace *workspace) {
    converter_free(workspace->converter);
    measurer_free(workspace->measurer);
    attributor_free(&workspace->attributor);
    buffer_free(&workspace->untagged);
    free(workspace->path.items);
    *workspace = (Workspace){0};
}

bool workspace_take(Workspace *workspace, Span text, Error *error) {
    workspace->text = text.data ? text : span_of("");
    workspace->tags = 0;
    return take_untagged(&workspace->text, workspace->scoring->reference.drop_tags,
                         &workspace->untagged, &workspace->tags, error);
}

bool workspace_convert(Workspace *workspace, Span text, Error *error) {
    /* Every pass asks alike, so that each word is converted once. */
    bool with_spelling = scoring_attributes(workspace->scoring);
    return workspace_take(workspace, text, error) &&
           convert_hypothesis(workspace->converter, workspace->text, with_spelling,
                              &workspace->converted, error);
}

bool workspace_attribution_input(Workspace *workspace, size_t segment, bool with_readings,
                                 AttributionInput *input, Error *error) {
    const Reference *reference = &workspace->scoring->reference;
    with_readings = with_readings && profile_info(workspace->scoring->profile)->has_readings;
    *input = (AttributionInput){
        .folded = reference->folded[segment],
        .matching = (reference->matching ? reference->matching : reference->folded)[segment],
        .readings = with_readings ? &workspace->readings : NULL,
        .path = &workspace->path};
    return converter_headline_symbols(workspace->converter, workspace->text, &input->headline,
                                      error) &&
           (!with_readings || converter_reading_symbols(workspace->converter, workspace->text,
                                                        &workspace->readings, error));
}

bool fail_in_segment(const Scoring *scoring, const System *system, size_t segment, Error *error) {
    if (error->status != STATUS_BAD_INPUT || error->file[0]) {
        return false;
    }
    const Corpus *corpus = &scoring->reference.corpus;
    const Segment *place = &corpus->segments.items[reference_row(&scoring->reference, segment)];
    return fail_input(error, corpus->files.items[place->file], place->line,
                      "segment '%.*s' against %s: %s", SPAN_ARGS(segment_id(place)), system->name,
                      error->message);
}
