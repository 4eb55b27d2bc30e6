/* Parsing a profile and the profiles that it extends. */
#include "profile/field.h"
#include "table/conventions.h"
#include "text/unicode.h"
#include "text/utf8.h"
#include "text/words.h"

#include <math.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

enum { MOST_BASES = 32, LARGEST_NUMBER = 1000 };

static const char KEYS[] =
    "format, name, version, description, source, extends, scripts, "
    "reference, stages, readings, model, learning, fallback, examples, "
    "numbers, margin, joins_words, held_out, learned, expected_letters, markup, "
    "angle_brackets_are_letters, numbers_as_written, characters_are_words";

/* A profile's file first, then the one that it extends, and so on. */
typedef struct {
    cJSON *values[MOST_BASES];
    Field files[MOST_BASES];
    size_t count;
} Chain;

/* The field in the first file that has it; null there hides those of the bases. */
static Field inherited(const Chain *chain, const char *key) {
    for (size_t i = 0; i < chain->count; i++) {
        Field field = field_member(chain->files[i], key);
        if (field.value) {
            field.value = cJSON_IsNull(field.value) ? NULL : field.value;
            return field;
        }
    }
    return field_member(chain->files[0], key);
}

static uint64_t whole_number(Field field) {
    double number = cJSON_IsNumber(field.value) ? field.value->valuedouble : 0;
    return number >= 1 && number < 1e15 && number == (double)(uint64_t)number ? (uint64_t)number
                                                                              : 0;
}

static bool add_file(Profile *profile, Chain *chain, const LoadedFile *source, Error *error) {
    cJSON *value = json_parse(source->content, source->place, 1, error);
    if (!value) {
        return false;
    }
    Field file = {value, source, "profile"};
    chain->values[chain->count] = value;
    chain->files[chain->count++] = file;
    Field format = field_member(file, "format");
    if (!format.value) {
        return fail_input(error, source->place, 1,
                          "this is no profile; one is a JSON object with \"format\": 1");
    }
    if (!check_format(source, field_line(format), whole_number(format), error) ||
        !field_check_keys(file, KEYS, error)) {
        return false;
    }
    const char *id = loader_identify(&profile->loader, source, span_of(json_text(value, "name")),
                                     whole_number(field_member(file, "version")), error);
    profile->info.id = profile->info.id ? profile->info.id : id;
    return id != NULL;
}

static bool read_chain(Profile *profile, Chain *chain, Error *error) {
    for (const LoadedFile *source = profile->source;
         source && add_file(profile, chain, source, error);) {
        Field extends = field_member(chain->files[chain->count - 1], "extends");
        const char *base = NULL;
        if (!field_text(profile, extends, false, &base, error)) {
            return false;
        }
        if (!base) {
            return true;
        }
        if (chain->count == MOST_BASES) {
            return fail_field(error, extends,
                              "\"extends\" makes a circle, or a chain of more "
                              "than %d profiles; break it",
                              MOST_BASES);
        }
        source =
            loader_follow(&profile->loader, FILE_PROFILE, base, source, field_line(extends), error);
    }
    return false;
}

static bool read_script(Profile *profile, Field field, const char **script, Error *error) {
    if (!field_text(profile, field, false, script, error)) {
        return false;
    }
    int32_t code = *script ? u_getPropertyValueEnum(UCHAR_SCRIPT, *script) : 0;
    if (code < 0) {
        return fail_field(error, field, "'%s' is no script; write a name such as Latin", *script);
    }
    *script = *script ? uscript_getName((UScriptCode)code) : NULL;
    return true;
}

static bool read_scripts(Profile *profile, Field scripts, Error *error) {
    ProfileInfo *info = &profile->info;
    return !scripts.value || (field_check_keys(scripts, "reference, hypothesis", error) &&
                              read_script(profile, field_member(scripts, "reference"),
                                          &info->reference_script, error) &&
                              read_script(profile, field_member(scripts, "hypothesis"),
                                          &info->hypothesis_script, error));
}

static bool read_expected_letters(Profile *profile, Field field, Error *error) {
    ProfileInfo *info = &profile->info;
    const char *text = NULL;
    if (!field_text(profile, field, false, &text, error)) {
        return false;
    }
    Span rest = span_of(text);
    for (Span word; next_word(&rest, &word);) {
        size_t size = 0;
        uint32_t letter = utf8_next(word, &size);
        if (size < word.size || !is_letter(letter) ||
            info->expected_letter_count == MAX_EXPECTED_LETTERS) {
            return fail_field(
                error, field,
                "\"expected_letters\" takes up to %d single letters, with spaces between them",
                MAX_EXPECTED_LETTERS);
        }
        info->expected_letters[info->expected_letter_count++] = letter;
    }
    return true;
}

static bool read_markup(Profile *profile, Field field, Error *error) {
    const char *name = NULL;
    if (!field_text(profile, field, false, &name, error)) {
        return false;
    }
    profile->info.literal = span_is(span_of(name), NO_MARKUP);
    if (!name || profile->info.literal) {
        return true;
    }
    const LoadedFile *file =
        loader_follow(&profile->loader, FILE_MARKUP, name, field.source, field_line(field), error);
    profile->info.markup = file ? (ProfileFile){file->name, file->content} : (ProfileFile){0};
    return file != NULL;
}

static bool read_stage(Profile *profile, Field stage, Error *error) {
    ProfileInfo *info = &profile->info;
    Field field = field_member(stage, "name");
    const char *name = NULL;
    if (!field_check_keys(stage, "name, steps", error) ||
        !field_text(profile, field, true, &name, error)) {
        return false;
    }
    bool valid = is_valid_name(span_of(name));
    for (size_t i = 0; i < info->stage_count; i++) {
        valid = valid && strcmp(info->stage_names[i], name) != 0;
    }
    if (!valid) {
        return fail_field(error, field,
                          "each stage needs a name of its own, of ASCII letters, "
                          "digits and hyphens; change '%s'",
                          name);
    }
    Steps *steps = &profile->stages[info->stage_count];
    info->stage_names[info->stage_count++] = name;
    return field_steps(profile, field_member(stage, "steps"), steps, error) &&
           add_steps(&profile->hypothesis, steps, error);
}

static bool read_stages(Profile *profile, Field stages, Error *error) {
    int count = cJSON_IsArray(stages.value) ? cJSON_GetArraySize(stages.value) : 0;
    if (count < 1 || count > MAX_STAGES) {
        return fail_field(error, stages,
                          "\"stages\" must list 1 to %d stages, each like "
                          "{\"name\": \"raw\", \"steps\": []}",
                          MAX_STAGES);
    }
    JSON_EACH(stage, stages.value) {
        if (!read_stage(profile, field_item(stages, stage), error)) {
            return false;
        }
    }
    return true;
}

static size_t count_marks(const Steps *steps) {
    size_t marks = 0;
    for (size_t i = 0; i < steps->count; i++) {
        marks += steps->items[i].kind == STEP_MATCHING_FORM;
    }
    return marks;
}

/* Without a list of their own, the readings come from the stages' steps. */
static bool read_readings(Profile *profile, Field field, Field stages, Error *error) {
    Steps *steps = &profile->readings;
    if (!(field.value ? field_steps(profile, field, steps, error)
                      : add_steps(steps, &profile->hypothesis, error))) {
        return false;
    }
    size_t marks = count_marks(steps);
    if (marks > 1 || marks != count_marks(&profile->reference)) {
        return fail_field(error, field.value ? field : stages,
                          "\"matching-form\" must stand once in the reference's steps and once "
                          "in the hypothesis's, or in neither");
    }
    steps->count = steps_before_matching(steps);
    profile->info.has_readings = field.value || marks;
    for (size_t i = 0; i < steps->count; i++) {
        const Table *table = step_table(profile, &steps->items[i]);
        profile->info.has_readings |= table && table->has_readings;
    }
    return true;
}

static bool read_numbers(Profile *profile, Field field, Error *error) {
    if (!field.value) {
        return true;
    }
    profile->info.says_numbers = profile->info.has_readings = true;
    return field_table(profile, field, &profile->numbers, error) &&
           (profile->tables.items[profile->numbers]->spellout.count ||
            fail_field(error, field,
                       "this table has no 'numbers' lines; name one such as ckb-numbers@1"));
}

static bool read_fallback(Profile *profile, Field field, Fallbacks *fallbacks, Error *error) {
    size_t index = 0;
    return !field.value || cJSON_IsNull(field.value) ||
           (field_table(profile, field, &index, error) &&
            (ARRAY_PUSH(*fallbacks, index) || fail_memory(error)));
}

static bool read_fallbacks(Profile *profile, const Chain *chain, Error *error) {
    for (size_t i = 0; i < chain->count; i++) {
        Field both = field_member(chain->files[i], "fallback");
        if (cJSON_IsNull(both.value)) {
            break;
        }
        if (both.value && !(field_check_keys(both, "reference, hypothesis", error) &&
                            read_fallback(profile, field_member(both, "reference"),
                                          &profile->reference_fallbacks, error) &&
                            read_fallback(profile, field_member(both, "hypothesis"),
                                          &profile->hypothesis_fallbacks, error))) {
            return false;
        }
    }
    return true;
}

static bool read_examples(Profile *profile, Field examples, Error *error) {
    if (examples.value && !cJSON_IsArray(examples.value)) {
        return fail_field(error, examples, "\"examples\" must be a list");
    }
    JSON_EACH(item, examples.value) {
        Field field = field_item(examples, item);
        Field result = field_member(field, "result");
        ProfileExample example = {.line = field_line(result)};
        if (!field_check_keys(field, "hypothesis, reference, result", error) ||
            !field_text(profile, field_member(field, "hypothesis"), false, &example.hypothesis,
                        error) ||
            !field_text(profile, field_member(field, "reference"), !example.hypothesis,
                        &example.reference, error) ||
            !field_text(profile, result, true, &example.result, error)) {
            return false;
        }
        if (!ARRAY_PUSH(profile->examples, example)) {
            return fail_memory(error);
        }
    }
    return true;
}

static bool read_description(Profile *profile, Field field, Error *error) {
    const char *text = cJSON_GetStringValue(field.value);
    profile->info.description = "";
    return !field.value || (text && !text[0]) ||
           field_text(profile, field, true, &profile->info.description, error);
}

/* An absent number leaves `*number` as it is. */
static bool read_number(Field field, double most, double *number, Error *error) {
    if (!field.value || cJSON_IsNull(field.value)) {
        return true;
    }
    *number = cJSON_IsNumber(field.value) ? field.value->valuedouble : -1;
    return (*number >= 0 && *number <= most) ||
           fail_field(error, field, "\"%s\" must be a number from 0 to %.0f", field.key, most);
}

static bool read_switch(Field field, bool *on, Error *error) {
    *on = cJSON_IsTrue(field.value);
    return !field.value || cJSON_IsBool(field.value) ||
           fail_field(error, field, "\"%s\" must be true or false", field.key);
}

static bool read_weighing(ProfileInfo *info, Field margin, Field figures, Error *error) {
    double cost = USUAL_MARGIN;
    HeldOut *held = &info->held_out;
    *held = (HeldOut){whole_number(field_member(figures, "words")), NAN, NAN, NAN};
    if (!read_number(margin, LARGEST_NUMBER, &cost, error)) {
        return false;
    }
    info->weighing.margin = (int32_t)lround(cost * COST_UNIT);
    return !figures.value ||
           (field_check_keys(figures, "words, wer, recognition, forgiven", error) &&
            read_number(field_member(figures, "wer"), LARGEST_NUMBER, &held->wer, error) &&
            read_number(field_member(figures, "recognition"), LARGEST_NUMBER, &held->recognition,
                        error) &&
            read_number(field_member(figures, "forgiven"), 1, &held->forgiven, error));
}

static bool read_learned(Profile *profile, Field field, Error *error) {
    LearningRecord *record = &profile->learned;
    record->words = whole_number(field_member(field, "words"));
    return !field.value ||
           (field_check_keys(field, "words, origin, letters, measured_on", error) &&
            field_text(profile, field_member(field, "origin"), false, &record->origin, error) &&
            field_text(profile, field_member(field, "letters"), false, &record->letters, error) &&
            field_text(profile, field_member(field, "measured_on"), false, &record->measured_on,
                       error));
}

static bool read_fields(Profile *profile, const Chain *chain, Error *error) {
    Field stages = inherited(chain, "stages");
    Field learning = inherited(chain, "learning");
    Field model = inherited(chain, "model");
    profile->model_parent = model.source;
    profile->model_line = field_line(model);
    return read_description(profile, inherited(chain, "description"), error) &&
           read_scripts(profile, inherited(chain, "scripts"), error) &&
           read_expected_letters(profile, inherited(chain, "expected_letters"), error) &&
           field_steps(profile, inherited(chain, "reference"), &profile->reference, error) &&
           read_stages(profile, stages, error) &&
           read_readings(profile, inherited(chain, "readings"), stages, error) &&
           read_numbers(profile, inherited(chain, "numbers"), error) &&
           (!learning.value || field_steps(profile, learning, &profile->learning, error)) &&
           field_text(profile, model, false, &profile->model_reference, error) &&
           read_weighing(&profile->info, inherited(chain, "margin"), inherited(chain, "held_out"),
                         error) &&
           read_learned(profile, inherited(chain, "learned"), error) &&
           read_switch(inherited(chain, "joins_words"), &profile->joins_words, error) &&
           read_markup(profile, inherited(chain, "markup"), error) &&
           read_switch(inherited(chain, "angle_brackets_are_letters"),
                       &profile->info.angles_are_letters, error) &&
           read_switch(inherited(chain, "numbers_as_written"), &profile->info.numbers_as_written,
                       error) &&
           read_switch(inherited(chain, "characters_are_words"),
                       &profile->info.characters_are_words, error) &&
           read_fallbacks(profile, chain, error) &&
           read_examples(profile, field_member(chain->files[0], "examples"), error);
}

bool profile_parse(Profile *profile, Error *error) {
    Chain chain = {0};
    bool ok = read_chain(profile, &chain, error) && read_fields(profile, &chain, error);
    for (size_t i = 0; i < chain.count; i++) {
        cJSON_Delete(chain.values[i]);
    }
    return ok;
}
