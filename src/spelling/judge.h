#include "spelling/pairs/plausible.h"
#define Judge PlausibilityCache
#define judge_free plausibility_cache_free
#define judge_words check_plausible
#define spelt_with trie_child
#define spelts trie
