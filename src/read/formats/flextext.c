/* The interlinear texts that FieldWorks Language Explorer exports. Each writing system of each text
   becomes a tier, whose annotations are the phrases. */
#include "base/file.h"
#include "read/formats/eaf.h"
#include "read/formats/readers.h"
#include "read/tabular/tier_utterance.h"
#include "read/tabular/tiers.h"

enum { MOST_WRITING_SYSTEMS = 100 };

/* The tier of the phrases' numbers, for --id-column. */
static const char NUMBERS[] = "segnum";

typedef enum {
    ITEM_NONE,
    ITEM_TITLE,
    ITEM_NUMBER,
    ITEM_PHRASE,
    ITEM_WORD,
    ITEM_PUNCTUATION,
    ITEM_MORPHEME
} FlexItemKind;

typedef struct {
    FlexItemKind kind;
    uint32_t system; /* of writing */
    size_t word;     /* its number in the file */
    Span text;
} FlexItem;

/* One phrase in one writing system. */
typedef struct {
    Entry entry;
    Span system, media;
    uint32_t text, number;
} FlexPhrase;

typedef struct {
    Span title, media; /* the first of each */
} FlexText;

typedef struct {
    Source *source;
    Dictionary systems;
    SpanMap locations;  /* of the media, under their ids */
    SpanMap recordings; /* the media under the recordings' names */
    ARRAY(FlexText) texts;
    ARRAY(FlexPhrase) phrases;
    /* What is open. The depths are those of the elements, or 0. */
    size_t text_depth, phrase_depth, morphemes_depth;
    FlexPhrase phrase;
    FlexItem item;
    ARRAY(FlexItem) items;    /* of the phrase */
    size_t last_written_word; /* the last word that has a text beside its morphemes */
    UtteranceText utterance;
} Flex;

bool looks_like_flextext(const Source *source) {
    return xml_has_tag(source, "<interlinear-text");
}

/* A bare number is in milliseconds. */
static bool read_offset(Xml *xml, const char **attributes, const char *name, double *seconds) {
    *seconds = NAN;
    bool ok = xml_time(xml, attributes, name, seconds);
    *seconds /= span_has(xml_attribute(attributes, name), ':') ? 1 : 1000;
    return ok;
}

static bool start_phrase(Flex *flex, Xml *xml, const char **attributes) {
    FlexPhrase *phrase = &flex->phrase;
    flex->items.count = 0;
    phrase->number++;
    phrase->text = (uint32_t)flex->texts.count - 1;
    phrase->entry.line = xml->line;
    return read_offset(xml, attributes, "begin-time-offset", &phrase->entry.start) &&
           read_offset(xml, attributes, "end-time-offset", &phrase->entry.end) &&
           xml_keep_attribute(xml, attributes, "speaker", &phrase->entry.speaker) &&
           xml_keep_attribute(xml, attributes, "media-file", &phrase->media);
}

static FlexItemKind kind_of_item(const Flex *flex, size_t depth, Span type) {
    if (!flex->phrase_depth) {
        return depth == flex->text_depth + 1 && span_is(type, "title") ? ITEM_TITLE : ITEM_NONE;
    }
    if (!span_is(type, "txt")) {
        return span_is(type, NUMBERS) ? ITEM_NUMBER
                                      : (span_is(type, "punct") ? ITEM_PUNCTUATION : ITEM_NONE);
    }
    if (flex->morphemes_depth) {
        return flex->last_written_word == flex->item.word ? ITEM_NONE : ITEM_MORPHEME;
    }
    return depth == flex->phrase_depth + 1 ? ITEM_PHRASE : ITEM_WORD;
}

static bool start_item(Flex *flex, Xml *xml, const char **attributes) {
    flex->item.kind = kind_of_item(flex, xml->depth, xml_attribute(attributes, "type"));
    if (!flex->item.kind) {
        xml_skip(xml);
        return true;
    }
    buffer_clear(&xml->text);
    xml->collecting = true;
    Span system = xml_attribute(attributes, "lang");
    flex->item.system = dictionary_add(&flex->systems, system.size ? system : span_of("txt"));
    return (flex->item.system != NOT_FOUND || fail_memory(xml->source->error)) &&
           (flex->item.system < MOST_WRITING_SYSTEMS ||
            fail_source(xml->source, xml->line, "past the limit of %d writing systems",
                        MOST_WRITING_SYSTEMS));
}

static bool start_media(Flex *flex, Xml *xml, const char **attributes) {
    FlexText *text = &flex->texts.items[flex->texts.count - 1];
    Span location = {0};
    if (!xml_keep_attribute(xml, attributes, "location", &location)) {
        return false;
    }
    location = path_of_url(location);
    text->media = text->media.size ? text->media : location;
    return span_map_add(&flex->locations, xml_attribute(attributes, "guid"), location,
                        xml->source->error);
}

static bool on_start(Xml *xml, const char *name, const char **attributes) {
    Flex *flex = xml->context;
    if (!flex->text_depth) {
        flex->text_depth = strcmp(name, "interlinear-text") == 0 ? xml->depth : 0;
        return !flex->text_depth || ARRAY_PUSH(flex->texts, (FlexText){0}) ||
               fail_memory(xml->source->error);
    }
    if (strcmp(name, "item") == 0) {
        return start_item(flex, xml, attributes);
    }
    /* Some versions call a phrase <word>. */
    if (!flex->phrase_depth && place_in_list("phrase word", span_of(name))) {
        flex->phrase_depth = xml->depth;
        return start_phrase(flex, xml, attributes);
    }
    flex->item.word += strcmp(name, "word") == 0;
    flex->morphemes_depth = strcmp(name, "morphemes") == 0 ? xml->depth : flex->morphemes_depth;
    return strcmp(name, "media") != 0 || start_media(flex, xml, attributes);
}

static bool add_phrase(Flex *flex, Span system, Span text) {
    flex->phrase.system = system;
    flex->phrase.entry.text = text;
    return ARRAY_PUSH(flex->phrases, flex->phrase) || fail_memory(flex->source->error);
}

static bool end_item(Flex *flex, Xml *xml) {
    FlexItem item = flex->item;
    flex->item.kind = ITEM_NONE;
    xml->collecting = false;
    if (!item.kind || !trim_white_space(buffer_span(&xml->text)).size) {
        return true;
    }
    if (!source_keep(flex->source, &xml->text, &item.text)) {
        return false;
    }
    if (item.kind == ITEM_TITLE) {
        Span *title = &flex->texts.items[flex->texts.count - 1].title;
        *title = title->size ? *title : trim_name(item.text);
        return true;
    }
    if (item.kind == ITEM_NUMBER) {
        return !span_ends_with(span_of(flex->source->options->id_column), NUMBERS) ||
               add_phrase(flex, span_of(NUMBERS), item.text);
    }
    flex->last_written_word = item.kind == ITEM_WORD ? item.word : flex->last_written_word;
    return ARRAY_PUSH(flex->items, item) || fail_memory(flex->source->error);
}

/* A phrase is its own text if it has one, and otherwise its words and punctuation. */
static bool assemble_phrase(Flex *flex, uint32_t system) {
    Span name = flex->systems.keys.items[system];
    bool has_words = false;
    for (size_t i = 0; i < flex->items.count; i++) {
        FlexItem item = flex->items.items[i];
        if (item.system == system && item.kind == ITEM_PHRASE) {
            return add_phrase(flex, name, item.text);
        }
        has_words |= item.system == system && item.kind != ITEM_PUNCTUATION;
    }
    for (size_t i = 0, last_word = 0; has_words && i < flex->items.count; i++) {
        FlexItem item = flex->items.items[i];
        if (item.system == system && item.kind == ITEM_MORPHEME) {
            utterance_add_morpheme(&flex->utterance, item.text, item.word != last_word);
            last_word = item.word;
        } else if (item.system == system || item.kind == ITEM_PUNCTUATION) {
            utterance_add_word(&flex->utterance, item.text);
        }
    }
    Span text = {0};
    return !has_words ||
           (utterance_keep(&flex->utterance, flex->source, &text) && add_phrase(flex, name, text));
}

static bool on_end(Xml *xml, const char *name) {
    Flex *flex = xml->context;
    bool ok = strcmp(name, "item") != 0 || end_item(flex, xml);
    if (xml->depth < flex->phrase_depth) {
        flex->phrase_depth = 0;
        for (uint32_t system = 0; ok && system < flex->systems.keys.count; system++) {
            ok = assemble_phrase(flex, system);
        }
    }
    flex->morphemes_depth = xml->depth < flex->morphemes_depth ? 0 : flex->morphemes_depth;
    flex->text_depth = xml->depth < flex->text_depth ? 0 : flex->text_depth;
    return ok;
}

/* A text with no title, or with that of an earlier one, gets its number. */
static bool name_texts(Flex *flex, Buffer *name) {
    Dictionary titles = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < flex->texts.count; i++) {
        Span *title = &flex->texts.items[i].title;
        buffer_clear(name);
        buffer_add(name, *title);
        if (!title->size || dictionary_find(&titles, *title) != NOT_FOUND) {
            buffer_format(name, "%s%zu", title->size ? " " : "", i + 1);
        }
        ok = source_keep(flex->source, name, title) &&
             (dictionary_add(&titles, *title) != NOT_FOUND || fail_memory(flex->source->error));
    }
    dictionary_free(&titles);
    return ok;
}

/* The name of the phrase's media, which may be a path of Windows, or else its text's title. */
static bool find_recording(Flex *flex, FlexPhrase *phrase) {
    const FlexText *text = &flex->texts.items[phrase->text];
    Span media = span_map_find(&flex->locations, phrase->media);
    media = phrase->media.size && media.data ? media : text->media;
    size_t from = media.size;
    while (from && !strchr("/\\", media.data[from - 1])) {
        from--;
    }
    phrase->entry.recording =
        media.size ? path_stem(span_slice(media, from, media.size)) : text->title;
    return span_map_add(&flex->recordings, phrase->entry.recording, media, flex->source->error);
}

/* Of several texts, tiers are named "title:system", and ids "title_number". */
static bool annotate(Flex *flex, Tiers *tiers, const FlexPhrase *phrase, Buffer *scratch) {
    Entry entry = phrase->entry;
    Span title = flex->texts.count > 1 ? flex->texts.items[phrase->text].title : (Span){0};
    bool is_id = span_is(phrase->system, NUMBERS);
    Span name = phrase->system;
    uint32_t tier = 0;
    entry.recording = flex->recordings.values.count > 1 ? entry.recording : (Span){0};
    if (title.size) {
        buffer_clear(scratch);
        buffer_format(scratch, "%.*s%c%.*s", SPAN_ARGS(title), is_id ? '_' : ':',
                      SPAN_ARGS(is_id ? entry.text : name));
        if (!source_keep(flex->source, scratch, is_id ? &entry.text : &name)) {
            return false;
        }
    }
    if (!source_own(flex->source, &name) || !tiers_find(tiers, name, &tier) ||
        !tiers_annotate(tiers, tier, entry)) {
        return false;
    }
    /* All speakers share a tier. */
    tiers->list.items[tier].participant = (Span){0};
    tiers->annotations.items[tiers->annotations.count - 1].family = phrase->number;
    return true;
}

static bool link_media(const Flex *flex) {
    Corpus *corpus = flex->source->corpus;
    if (!flex->locations.values.count || !flex->recordings.values.count) {
        return true;
    }
    Span *audio = corpus_need_column(corpus, span_of(COLUMN_AUDIO));
    const Column *recordings = corpus_column(corpus, span_of(COLUMN_RECORDING));
    for (size_t row = 0; audio && row < corpus->segments.count; row++) {
        uint32_t number = dictionary_find(&flex->recordings.keys, column_value(recordings, row));
        audio[row] = flex->recordings.values.items[number == NOT_FOUND ? 0 : number];
    }
    corpus->audio_is_link = true;
    return audio || fail_memory(flex->source->error);
}

/* Where no phrase has a time, the phrases are lines. */
static bool add_phrases(Flex *flex) {
    Tiers tiers = {.source = flex->source};
    Corpus *corpus = flex->source->corpus;
    Buffer scratch = {0};
    bool timed = !flex->phrases.count;
    bool ok = name_texts(flex, &scratch);
    for (size_t i = 0; ok && i < flex->phrases.count; i++) {
        timed |= !isnan(flex->phrases.items[i].entry.start);
        ok = find_recording(flex, &flex->phrases.items[i]);
    }
    for (size_t i = 0; ok && i < flex->phrases.count; i++) {
        ok = annotate(flex, &tiers, &flex->phrases.items[i], &scratch);
    }
    for (size_t i = 0; i < tiers.annotations.count; i++) {
        tiers.annotations.items[i].entry.timed = timed;
    }
    ok = ok && source_describe(flex->source, "FLEx") && tiers_to_segments(&tiers) &&
         link_media(flex);
    corpus->ids = corpus->ids == IDS_MADE && !timed ? IDS_LINES : corpus->ids;
    tiers_free(&tiers);
    buffer_free(&scratch);
    return ok;
}

bool read_flextext(Source *source) {
    Flex flex = {.source = source};
    Xml xml = {.source = source, .context = &flex, .start = on_start, .end = on_end};
    bool ok =
        xml_walk(&xml, span_trim(source->text)) &&
        (flex.texts.count ||
         fail_source(source, 0,
                     "this is not a FLEx text: it has no <interlinear-text>; check --format")) &&
        add_phrases(&flex);
    dictionary_free(&flex.systems);
    span_map_free(&flex.locations);
    span_map_free(&flex.recordings);
    free(flex.texts.items);
    free(flex.phrases.items);
    free(flex.items.items);
    buffer_free(&flex.utterance.text);
    return ok;
}
