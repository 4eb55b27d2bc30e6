/* The two rules for tags that stored folders need. */
#include "table/conventions.h"
#include "unit/support.h"

static void expect(TagRule rule, const char *text, const char *untagged, uint64_t count) {
    Buffer scratch = {0};
    buffer_add_text(&scratch, text);
    assert_int_equal(drop_old_tags(rule, &scratch), count);
    assert_span_equal(buffer_span(&scratch), untagged);
    buffer_free(&scratch);
}

TEST(the_first_rule_drops_whole_words_only) {
    expect(TAGS_WHOLE_WORDS, "<unk> a\u00a0[noise],  <lY b> \u200f[x].", "a <lY b>", 3);
    expect(TAGS_WHOLE_WORDS, "<qr> [door closes] a<unk>", "[door closes] a<unk>", 1);
}

TEST(tags_may_have_spaces_or_be_glued) {
    expect(TAGS_ANYWHERE, "<unk> a\u00a0[noise],  <lY b> \u200f[x].", "a <lY b>", 3);
    expect(TAGS_ANYWHERE, "[ Silence ] a [door closes]. <no speech> b < noise >", "a b", 4);
    expect(TAGS_ANYWHERE, "<|en|><|0.00|>a b<|2.50|><|2.50|>c<|endoftext|>", "a b c", 5);
    expect(TAGS_ANYWHERE, "<s>good day</s>", "good day", 2);
    expect(TAGS_ANYWHERE, "<s>my day</s>", "my day", 2);
    expect(TAGS_ANYWHERE, "[CLS]a[SEP] b[noise] [uh][um] 好[笑] c<unk>", "a b 好 c", 7);
    expect(TAGS_ANYWHERE, "<s> <spn> <UNK> <SIL> <laugh> <смех> [[x]] <sil><unk>", "", 9);
}

TEST(words_are_not_tags) {
    static const char *const TEXTS[] = {"<qr> <bd> <n$> w<mtl> <ETA> <iqora> fa<iboda>",
                                        "<lY Almdrsp bd> <n $A>",
                                        "<s>l w<s>lh",
                                        "<ilaY Alomadorasap bada>",
                                        "a < b and c > d",
                                        "x < y > z",
                                        "muş[t] [th]e",
                                        "[] <> [open <open",
                                        "<<quoted>>"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        expect(TAGS_ANYWHERE, TEXTS[i], TEXTS[i], 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_first_rule_drops_whole_words_only),
                                       cmocka_unit_test(tags_may_have_spaces_or_be_glued),
                                       cmocka_unit_test(words_are_not_tags)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
