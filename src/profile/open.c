/* Opening a profile, and summing up what it is. */
#include "base/file.h"
#include "base/json.h"
#include "profile/record.h"
#include "text/encoding.h"

#include <stdio.h>

static const char PROFILE_FILE[] = "profile.json";
/* A model that takes the place of the one that the profile names. */
static const char OWN_MODEL_FILE[] = "own.model";

void profile_free(Profile *profile) {
    if (!profile) {
        return;
    }
    for (size_t i = 0; i < profile->tables.count; i++) {
        table_free(profile->tables.items[i]);
        free(profile->bindings ? profile->bindings[i] : NULL);
    }
    for (size_t i = 0; i < profile->transforms.count; i++) {
        transform_free(profile->transforms.items[i]);
    }
    for (size_t i = 0; i < MAX_STAGES; i++) {
        free(profile->stages[i].items);
    }
    weights_free(&profile->weights);
    model_free(profile->model);
    free(profile->bindings);
    free(profile->tables.items);
    free(profile->transforms.items);
    free(profile->reference.items);
    free(profile->hypothesis.items);
    free(profile->readings.items);
    free(profile->learning.items);
    free(profile->reference_fallbacks.items);
    free(profile->hypothesis_fallbacks.items);
    free(profile->examples.items);
    free(profile->files.items);
    cache_free(profile->cache);
    loader_free(&profile->loader);
    free(profile);
}

const ProfileInfo *profile_info(const Profile *profile) {
    return &profile->info;
}

/* A file's times may be too coarse to show a change, so its content is compared. */
bool profile_is_current(const Profile *profile) {
    bool same = true;
    for (size_t i = 0; same && i < profile->loader.used.count; i++) {
        const LoadedFile *file = profile->loader.used.items[i];
        Buffer content = {0};
        Error ignored;
        same = !file->on_disk || (read_text_file(file->place, NULL, &content, NULL, &ignored) &&
                                  span_equal(buffer_span(&content), file->content));
        buffer_free(&content);
    }
    return same;
}

void profile_keep_composed(Profile *profile) {
    profile->info.opens_composed = false;
    for (size_t i = 0; i < profile->tables.count; i++) {
        profile->tables.items[i]->opens_composed = false;
    }
}

bool profile_is_shipped(const Profile *profile) {
    return loader_is_shipped(profile->source, profile->info.id);
}

static void note_steps(Profile *profile, const Steps *steps) {
    for (size_t i = 0; i < steps->count; i++) {
        const Step *step = &steps->items[i];
        profile->info.folds |= step->kind != STEP_NFC && step->kind != STEP_MATCHING_FORM;
        const Table *table = step_table(profile, step);
        profile->reach = (Reach)size_max(profile->reach, table ? table->reach : REACH_WORD);
    }
}

/* The hash is that of the lines that sha256sum prints for the files, in their order. */
static bool list_files(Profile *profile, Error *error) {
    Hasher hasher;
    hasher_start(&hasher);
    for (size_t i = 0; i < profile->loader.used.count; i++) {
        const LoadedFile *source = profile->loader.used.items[i];
        if (!ARRAY_PUSH(profile->files, (ProfileFile){source->name, source->shared})) {
            return fail_memory(error);
        }
        /* A model names no other file, so all of it is shared; and it is large. */
        bool is_model = profile->model && source == profile->model->source;
        Digest digest = is_model ? profile->info.model_hash : digest_of(source->shared);
        hasher_add(&hasher, span_of(digest.hex));
        hasher_add(&hasher, span_of("  "));
        hasher_add(&hasher, span_of(source->name));
        hasher_add(&hasher, span_of("\n"));
    }
    profile->info.hash = hasher_finish(&hasher);
    profile->info.files = profile->files.items;
    profile->info.file_count = profile->files.count;
    profile->info.paths = &profile->loader.paths;
    profile->info.label = loader_label(&profile->loader, profile->source, profile->info.id,
                                       &profile->info.hash, error);
    return profile->info.label != NULL;
}

static void hash_number(Hasher *hasher, long long number) {
    char text[32];
    snprintf(text, sizeof text, "%lld ", number);
    hasher_add(hasher, span_of(text));
}

static void hash_steps(Hasher *hasher, const Steps *steps) {
    hash_number(hasher, (long long)steps->count);
    for (size_t i = 0; i < steps->count; i++) {
        hasher_add(hasher, span_of(steps->items[i].name));
    }
}

Digest profile_rules_hash(const Profile *profile) {
    const ProfileInfo *info = &profile->info;
    Hasher hasher;
    hasher_start(&hasher);
    for (size_t i = 0; i < profile->loader.used.count; i++) {
        const LoadedFile *file = profile->loader.used.items[i];
        if (span_ends_with(span_of(file->name), ".table")) {
            hasher_add(&hasher, file->shared);
        }
    }
    hash_steps(&hasher, &profile->reference);
    hash_steps(&hasher, &profile->readings);
    for (size_t i = 0; i < info->stage_count; i++) {
        hash_steps(&hasher, &profile->stages[i]);
    }
    hasher_add(&hasher, span_of(info->model_hash.hex));
    hash_number(&hasher, info->weighing.margin);
    hash_number(&hasher, profile->joins_words);
    return hasher_finish(&hasher);
}

static void sum_up(Profile *profile) {
    ProfileInfo *info = &profile->info;
    note_steps(profile, &profile->reference);
    note_steps(profile, &profile->readings);
    note_steps(profile, &profile->hypothesis);
    bool uses_icu_data = profile->transforms.count > 0;
    for (size_t i = 0; i < profile->tables.count; i++) {
        uses_icu_data |= profile->tables.items[i]->spellout.uses_icu_data;
        info->opens_composed |= profile->tables.items[i]->opens_composed;
    }
    if (uses_icu_data) {
        profile->icu_version = icu_version();
        info->icu_version = profile->icu_version.text;
    }
}

static bool stages_have_candidates(const Profile *profile) {
    bool found = false;
    for (size_t i = 0; i < profile->hypothesis.count; i++) {
        const Table *table = step_table(profile, &profile->hypothesis.items[i]);
        found |= table && table->has_candidates;
    }
    return found;
}

static bool bind_model(Profile *profile, Error *error) {
    profile->info.model = profile->model->heading.id;
    profile->info.model_hash = digest_of(profile->model->source->content);
    if (profile->model->kind == MODEL_PAIRS) {
        return profile_bind_pairs(profile, error);
    }
    profile->bindings = array_new(profile->tables.count, sizeof *profile->bindings);
    bool ok = profile->bindings != NULL;
    for (size_t i = 0; ok && i < profile->tables.count; i++) {
        if (profile->tables.items[i]->has_candidates) {
            profile->bindings[i] =
                context_bind(&profile->model->context, profile->tables.items[i], false);
            ok = profile->bindings[i] != NULL;
        }
    }
    return ok || fail_memory(error);
}

static bool load_model(Profile *profile, const char *model, Error *error) {
    Loader *loader = &profile->loader;
    const LoadedFile *source = NULL;
    if (model && !stages_have_candidates(profile)) {
        return fail_usage(error,
                          "the profile %s has no readings for a model to choose among; "
                          "leave out --model, or use a profile such as sdh",
                          profile->info.id);
    }
    if (model) {
        source = loader_fetch(loader, FILE_MODEL, model, OWN_MODEL_FILE, error);
    } else if (loader_has_stored(loader, OWN_MODEL_FILE)) {
        source = loader_fetch_stored(loader, OWN_MODEL_FILE, error);
    } else if (profile->model_reference) {
        source = loader_follow(loader, FILE_MODEL, profile->model_reference, profile->model_parent,
                               profile->model_line, error);
    } else {
        return true;
    }
    profile->model = source ? model_load(loader, source, error) : NULL;
    return profile->model && bind_model(profile, error);
}

/* Finishes a profile whose `source` was fetched, or failed to be. */
static Profile *finish(Profile *profile, const char *model, Error *error) {
    if (!profile->source || !profile_parse(profile, error) ||
        (profile->loader.paths.count && !check_rules_reached(profile, error)) ||
        !load_model(profile, model, error) || !list_files(profile, error) ||
        !((profile->cache = calloc(1, sizeof(Cache))) || fail_memory(error))) {
        profile_free(profile);
        return NULL;
    }
    if (profile->info.held_out.words &&
        !is_as_recorded(profile->learned.measured_on, profile_rules_hash(profile))) {
        profile->info.held_out.words = 0;
    }
    sum_up(profile);
    return profile;
}

Profile *profile_open(const char *name, const char *model, Error *error) {
    bool is_folder = !shipped_find(name, &(Shipped){0}) && path_is_folder(name);
    char *path = path_join(span_of(is_folder ? name : ""), is_folder ? PROFILE_FILE : name);
    Profile *profile = path ? calloc(1, sizeof *profile) : NULL;
    if (!profile) {
        free(path);
        fail_memory(error);
        return NULL;
    }
    profile->source = loader_fetch(&profile->loader, FILE_PROFILE, path, PROFILE_FILE, error);
    free(path);
    return finish(profile, model, error);
}

Profile *profile_open_files(const ProfileFile *files, size_t count, const char *folder,
                            const char *model, Error *error) {
    Profile *profile = calloc(1, sizeof *profile);
    if (!profile) {
        fail_memory(error);
        return NULL;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = loader_store(&profile->loader, folder, files[i].name, files[i].content, error);
    }
    profile->source = ok ? loader_fetch_stored(&profile->loader, PROFILE_FILE, error) : NULL;
    return finish(profile, model, error);
}

bool profiles_for_scripts(const char *reference_script, const char *hypothesis_script,
                          Strings *names, Error *error) {
    Shipped file;
    for (size_t cursor = 0; shipped_next(&cursor, &file);) {
        if (file.kind != FILE_PROFILE || strings_contain(names, file.name)) {
            continue;
        }
        cJSON *value = json_parse(file.content, file.path, 1, error);
        if (!value) {
            return false;
        }
        const cJSON *scripts = json_get(value, "scripts");
        bool fits = scripts &&
                    span_is(span_of(reference_script), json_text(scripts, "reference")) &&
                    span_is(span_of(hypothesis_script), json_text(scripts, "hypothesis"));
        cJSON_Delete(value);
        if (fits && !strings_add(names, file.name)) {
            return fail_memory(error);
        }
    }
    return true;
}

const SeenText *profile_seen_text(const Profile *profile) {
    return profile->model ? &profile->model->seen : NULL;
}
