/* The banded network aligner against a whole matrix of whole numbers. */
#include "align/network/network.h"
#include "unit/align/oracle.h"
#include "unit/support.h"

typedef struct {
    ARRAY(Node) nodes;
    TokenList symbols;
} Built;

static uint32_t add(Built *built, NodeKind kind, uint32_t previous, uint32_t other, uint32_t word) {
    require(ARRAY_PUSH(built->nodes, (Node){previous, other, (uint8_t)kind, false}));
    require(ARRAY_PUSH(built->symbols, word));
    return (uint32_t)built->nodes.count - 1;
}

/* About `permille` of every thousand words are optional, and as many end a choice of up to
   `longest` words against one other word. */
static Built build(uint64_t *seed, TokenList words, uint32_t permille, uint32_t longest) {
    Built built = {0};
    uint32_t last = add(&built, NODE_START, 0, 0, 0);
    for (size_t i = 0; i < words.count; i++) {
        NodeKind kind = random_below(seed, 1000) < permille ? NODE_OPTIONAL : NODE_WORD;
        last = add(&built, kind, last, 0, words.items[i]);
        if (random_below(seed, 1000) < permille) {
            uint32_t fork = built.nodes.items[last].previous;
            for (uint32_t more = random_below(seed, longest); more; more--) {
                fork = built.nodes.items[fork].previous;
            }
            uint32_t other = add(&built, NODE_WORD, fork, 0, words.items[i / 2]);
            last = add(&built, NODE_JOIN, last, other, 0);
        }
    }
    free(words.items);
    return built;
}

typedef struct {
    uint32_t cost, row, column; /* and the cell that it comes from */
} Cell;

typedef struct {
    Cell *cells;
    size_t width;
} Matrix;

/* The first of equal offers stands. */
static void offer(Matrix matrix, Cell *cell, uint32_t row, uint32_t column, uint32_t cost) {
    cost += matrix.cells[row * matrix.width + column].cost;
    *cell = cost < cell->cost ? (Cell){cost, row, column} : *cell;
}

static Cell best_cell(Matrix matrix, const NetworkPair *pair, uint32_t row, uint32_t column) {
    Node a = pair->reference.nodes[row];
    Node b = pair->hypothesis.nodes[column];
    Cell cell = {row || column ? UINT32_MAX : 0, 0, 0};
    if (a.kind == NODE_JOIN) {
        offer(matrix, &cell, a.previous, column, 0);
        offer(matrix, &cell, a.other, column, 0);
    } else if (b.kind == NODE_JOIN) {
        offer(matrix, &cell, row, b.previous, 0);
        offer(matrix, &cell, row, b.other, 0);
    } else {
        if (row && column) {
            bool same = pair->reference.symbols[row] == pair->hypothesis.symbols[column];
            offer(matrix, &cell, a.previous, b.previous, same ? 0 : 4);
        }
        if (column) {
            offer(matrix, &cell, row, b.previous, b.kind == NODE_OPTIONAL ? 2 : 3);
        }
        if (row) {
            offer(matrix, &cell, a.previous, column, a.kind == NODE_OPTIONAL ? 2 : 3);
        }
    }
    return cell;
}

static void check_links(const NetworkPair *pair, Links links) {
    Matrix matrix = {array_new(pair->reference.count * pair->hypothesis.count, sizeof(Cell)),
                     pair->hypothesis.count};
    require(matrix.cells);
    for (uint32_t row = 0; row < pair->reference.count; row++) {
        for (uint32_t column = 0; column < matrix.width; column++) {
            matrix.cells[row * matrix.width + column] = best_cell(matrix, pair, row, column);
        }
    }
    Cell at = {0, (uint32_t)pair->reference.count - 1, (uint32_t)matrix.width - 1};
    while (at.row || at.column) {
        Cell from = matrix.cells[at.row * matrix.width + at.column];
        if (pair->reference.nodes[at.row].kind != NODE_JOIN &&
            pair->hypothesis.nodes[at.column].kind != NODE_JOIN) {
            require(links.count);
            Link link = links.items[--links.count];
            assert_int_equal(link.reference, from.row == at.row ? 0 : at.row);
            assert_int_equal(link.hypothesis, from.column == at.column ? 0 : at.column);
        }
        at = from;
    }
    assert_int_equal(links.count, 0);
    free(matrix.cells);
}

static NetworkPair pair_of(const Built built[2], size_t alphabet) {
    return (NetworkPair){{built[0].nodes.items, built[0].symbols.items, built[0].nodes.count},
                         {built[1].nodes.items, built[1].symbols.items, built[1].nodes.count},
                         alphabet,
                         NULL,
                         NULL};
}

static void check_random(uint64_t seed, size_t rounds, uint32_t length, uint32_t longest) {
    Aligner *aligner = aligner_new();
    NetworkAligner *networks = network_aligner_new(aligner);
    require(aligner && networks);
    Links links = {0};
    for (size_t round = 0; round < rounds; round++) {
        uint32_t alphabet = 2 + random_below(&seed, 6);
        TokenList a = random_tokens(&seed, length - random_below(&seed, 30), alphabet);
        TokenList b = with_errors(&seed, a, alphabet, round % 2 ? 1000 : 400);
        uint32_t permille = round % 3 ? 3000 / length + 3 : 0;
        Built built[2] = {build(&seed, a, permille, longest), build(&seed, b, permille, longest)};
        NetworkPair pair = pair_of(built, alphabet);
        Error error;
        require(align_networks(networks, &pair, &links, &error));
        check_links(&pair, links);
        for (size_t side = 0; side < 2; side++) {
            free(built[side].nodes.items);
            free(built[side].symbols.items);
        }
    }
    free(links.items);
    network_aligner_free(networks);
    aligner_free(aligner);
}

TEST(short_networks) {
    check_random(1, 2000, 29, 4);
}

TEST(long_networks_are_filled_again_by_sections) {
    check_random(2, 6, 1500, 4);
}

TEST(choices_may_span_sections) {
    check_random(3, 6, 1500, 700);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_networks),
        cmocka_unit_test(long_networks_are_filled_again_by_sections),
        cmocka_unit_test(choices_may_span_sections),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
