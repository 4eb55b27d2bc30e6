/* Parsing the lines that start with `numbers`, which say how a language says its numbers. */
#include "table/parser.h"

#include "text/utf8.h"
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
    if (span_is(word, "after")) {
        build->numbers_after = span_trim(rest);
        return is_valid_name(build->numbers_after) ||
               fail_line(lines, "name one pass, as in 'numbers after digits'");
    }
    buffer_format(&build->number_rules, "%.*s\n", SPAN_ARGS(lines->value));
    return buffer_check(&build->number_rules, lines->error) &&
           (build->number_rules.size <= LONGEST_NUMBER_RULES ||
            fail_line(lines, "the rules for numbers may have %d bytes; shorten them",
                      LONGEST_NUMBER_RULES));
}

static size_t count_byte(Span text, char byte) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        count += text.data[i] == byte;
    }
    return count;
}

/* Takes "name:" off the start of a rule. It is empty if there is none. */
static Span take_label(Span *rule) {
    Span label = {"", 0};
    if (count_byte(*rule, ':')) {
        span_next(rule, ':', &label);
    }
    return span_trim(label);
}

/* ICU limits how deep rules call one another, but not how often, so a rule that makes two calls
   must make the number smaller in both. Returns one that may not, or an empty span. */
static Span find_endless_rule(Span rules) {
    bool first = true;
    for (Span whole; span_next(&rules, ';', &whole); first = false) {
        Span body = whole;
        Span label = take_label(&body);
        if (span_starts_with(label, "%")) {
            first = true;
            label = take_label(&body);
        }
        bool for_zero = label.size ? label.data[0] == '0' && !count_byte(label, 'x') : first;
        size_t same = count_byte(body, '=') / 2;
        size_t quotients = count_byte(body, '<') / 2;
        size_t calls = same + quotients + count_byte(body, '>') / 2;
        if (calls > 1 && (same || for_zero || quotients > 1)) {
            return span_trim(whole);
        }
    }
    return (Span){0};
}

/* The last pass decides what is unmapped, so it cannot come before the words. */
static bool place_numbers(Build *build, Error *error) {
    Table *table = build->table;
    for (size_t pass = 1; pass < table->pass_count; pass++) {
        if (span_equal(table->passes[pass - 1].name, build->numbers_after)) {
            table->numbers_pass = pass;
            return true;
        }
    }
    return fail_input(error, build->number_source->place, build->number_line,
                      "'numbers after %.*s' must name a pass that another pass follows",
                      QUOTED(build->numbers_after));
}

bool finish_numbers(Build *build, Error *error) {
    if (build->numbers_after.size && !place_numbers(build, error)) {
        return false;
    }
    Spellout *spellout = &build->table->spellout;
    Span rules = buffer_span(&build->number_rules);
    Span endless = find_endless_rule(rules);
    if (endless.size) {
        return fail_input(error, build->number_source->place, build->number_line,
                          "the rule for numbers '%.*s' might never end; one with two parts must "
                          "be like '100: << hundred >>;'",
                          QUOTED(endless));
    }
    if ((!rules.size || spellout_add_rules(spellout, rules, error)) &&
        (!build->number_locale.size ||
         spellout_add_locale(spellout, build->number_locale, error))) {
        return true;
    }
    return error->status == STATUS_BAD_INPUT &&
           fail_input(error, build->number_source->place, build->number_line, "%s", error->message);
}
