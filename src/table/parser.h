/* What the parts of the table parser share. */
#pragma once

#include "table/table.h"

/* The state that lasts through a table and its includes. */
typedef struct {
    Table *table;
    Loader *loader;
    size_t files, layers;
    Normaliser normaliser;
    Buffer number_rules;
    const LoadedFile *number_source; /* where the first of them stands */
    size_t number_line;
    Span number_locale, numbers_after;
    Characters letters; /* of the last token that was decoded */
} Build;

/* One file. */
typedef struct TableParser {
    Build *build;
    const struct TableParser *includer;
    KeywordLines lines;
    size_t pass;
    size_t layer; /* 0 until its first rule */
    bool says_unmapped;
} TableParser;

/* Takes the next word off `*rest`, without the direction marks that editors put around it. */
bool next_token(Span *rest, Span *token);

/* Whether the token is "{name}". */
bool token_name(Span token, Span *name);

/* Fills the build's `letters` with a token's characters, which it may give as U+06CA. */
bool decode_token(TableParser *parser, Span token);

/* NULL if there is none. */
Class *find_class(const Table *table, Span name);
bool add_class(TableParser *parser, const Class *class, uint32_t *number);
/* A class that exists or is built in. */
bool resolve_class(TableParser *parser, Span name, uint32_t *number);

bool keep_pattern(TableParser *parser, const Item *items, size_t count, Pattern *pattern);
/* Fills in where the rule stands, and adds it. */
bool add_rule(TableParser *parser, Rule rule);

/* Each reads the current line. */
bool parse_rule(TableParser *parser);
bool parse_example(TableParser *parser);
bool parse_numbers(TableParser *parser);

/* Gives the table the spell-out that its `numbers` lines describe. */
bool finish_numbers(Build *build, Error *error);

/* Makes the class of a built-in name: "any", a category such as "Lu", or a script such as "Latin".
   False if the name is none of these. */
bool class_built_in(Span name, Class *class);
void class_add_part(Class *class, uint32_t part);
/* Gives each class the parts of its parts, and fills `direct`. */
void classes_compile(Class *classes, size_t count);

/* Orders, indexes and checks the rules, once all lines are read. */
bool table_compile(Table *table, Error *error);
