/* Parsing the lines that start with `numbers`, which say how a language says its numbers. */
#include "table/parser.h"

#include "text/words.h"

enum { LONGEST_NUMBER_RULES = 1 << 16 };

bool parse_numbers(TableParser *parser) {
    Build *build = parser->build;
    const KeywordLines *lines = &parser->lines;
    Span rest = lines->value;
    Span word = {0};
    if (!next_word(&rest, &word)) {
        return fail_line(lines, "write a locale, as in 'numbers locale fa', or spell-out rules, "
                                "as in 'numbers 20: twenty[ >>];'");
    }
    if (!ARRAY_PUSH(build->table->number_lines, lines->line)) {
        return fail_memory(lines->error);
    }
    if (!build->number_source) {
        build->number_source = lines->source;
        build->number_line = lines->number;
    }
    if (span_is(word, "locale")) {
        build->number_locale = span_trim(rest);
        return is_valid_name(build->number_locale) ||
               fail_line(lines, "name one locale, as in 'numbers locale sr_Latn'");
    }
    buffer_format(&build->number_rules, "%.*s\n", SPAN_ARGS(lines->value));
    return buffer_check(&build->number_rules, lines->error) &&
           (build->number_rules.size <= LONGEST_NUMBER_RULES ||
            fail_line(lines, "the rules for numbers may have %d bytes; shorten them",
                      LONGEST_NUMBER_RULES));
}

bool finish_numbers(Build *build, Error *error) {
    Spellout *spellout = &build->table->spellout;
    Span rules = buffer_span(&build->number_rules);
    if ((!rules.size || spellout_add_rules(spellout, rules, error)) &&
        (!build->number_locale.size ||
         spellout_add_locale(spellout, build->number_locale, error))) {
        return true;
    }
    return error->status == STATUS_BAD_INPUT &&
           fail_input(error, build->number_source->place, build->number_line, "%s", error->message);
}
