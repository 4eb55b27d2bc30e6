/* Checking and copying arguments. */
#include "api/arguments.h"

#include "text/utf8.h"

Argument segments_argument(const char *name, size_t count, const char *const *ids,
                           const char *const *texts, const char *const *speakers) {
    return (Argument){
        .kind = ARGUMENT_SEGMENTS, .name = name, .segments = {count, ids, texts, speakers}};
}

/* Points `*list`, unless it is NULL, at a copy. */
static bool keep_list(Arena *arena, const Argument *argument, const char *const **list,
                      const char *what, Error *error) {
    size_t count = argument->segments.count;
    if (!*list) {
        return true;
    }
    const char **copies =
        count < SIZE_MAX / sizeof *copies ? arena_allocate(arena, count * sizeof *copies) : NULL;
    for (size_t i = 0; copies && i < count; i++) {
        Span item = span_of((*list)[i]);
        if (!item.data || utf8_valid_size(item) != item.size || item.size > UINT32_MAX) {
            return fail_input(error, argument->name, i + 1, "the %s is %s", what,
                              item.data ? "not valid UTF-8, or longer than 4 GB" : "NULL");
        }
        if (!(copies[i] = arena_copy(arena, item))) {
            return fail_memory(error);
        }
    }
    *list = copies;
    return copies || fail_memory(error);
}

bool arguments_add(Arguments *arguments, Argument argument, Error *error) {
    Arena *arena = &arguments->arena;
    SegmentLists *segments = &argument.segments;
    if (argument.kind == ARGUMENT_SEGMENTS && (!segments->texts || !segments->count)) {
        return fail_input(error, argument.name, 0, "there are no segments");
    }
    if (!argument.name || (!argument.bytes.data && argument.bytes.size)) {
        return fail_usage(error, argument.name ? "the bytes are NULL" : "the argument is NULL");
    }
    return keep_list(arena, &argument, &segments->ids, "id", error) &&
           keep_list(arena, &argument, &segments->texts, "text", error) &&
           keep_list(arena, &argument, &segments->speakers, "speaker", error) &&
           (((argument.name = arena_copy(arena, span_of(argument.name))) &&
             arena_keep(arena, &argument.bytes) && ARRAY_PUSH(arguments->list, argument)) ||
            fail_memory(error));
}

void arguments_free(Arguments *arguments) {
    free(arguments->list.items);
    arena_free(&arguments->arena);
    *arguments = (Arguments){0};
}
