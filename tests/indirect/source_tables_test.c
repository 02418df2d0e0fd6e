/* The tree over sources, and the alias table of a sky. */
#include "base/half.h"
#include "render/path/sky_table.h"
#include "render/path/source_tree.h"
#include "support/support.h"

enum {
    SKY_WIDTH = 2 * BRUME_SKY_TABLE_WIDTH,
    SKY_HEIGHT = 2 * BRUME_SKY_TABLE_HEIGHT
};

static uint64_t random_state = 7;

static void check_bounds(brume_source_node node, const brume_source *sources, uint32_t count) {
    double power = 0;
    for (uint32_t i = 0; i < count; i++) {
        const brume_source_node own = sources[i].bounds;
        power += own.power;
        assert_true(own.range_m <= node.range_m);
        for (int axis = 0; axis < 3; axis++)
            assert_true(fabsf(own.center.raw[axis] - node.center.raw[axis]) +
                            own.half_size.raw[axis] <=
                        node.half_size.raw[axis] + 1e-4);
    }
    assert_near(node.power, power, 1e-4 * power);
}

/* The sources lie along z, so that is where each node must split them. */
static void check_node(const brume_source_hierarchy *hierarchy, size_t node, uint32_t first,
                       uint32_t end) {
    const brume_source *sources = hierarchy->sources.items;
    assert_true(node < hierarchy->nodes.count);
    check_bounds(hierarchy->nodes.items[node], sources + first, end - first);
    if (end - first <= hierarchy->tree.leaf_size)
        return;
    const uint32_t middle = (first + end) / 2;
    float greatest_before = -FLT_MAX;
    for (uint32_t i = first; i < middle; i++)
        greatest_before = fmaxf(greatest_before, sources[i].bounds.center.z);
    for (uint32_t i = middle; i < end; i++)
        assert_true(sources[i].bounds.center.z >= greatest_before);
    check_node(hierarchy, 2 * node + 1, first, middle);
    check_node(hierarchy, 2 * node + 2, middle, end);
}

/* Many of them share a place. */
static void scatter_sources(brume_source_hierarchy *hierarchy, uint32_t count) {
    hierarchy->sources.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float z = floorf((float)(40 * random_unit(&random_state)));
        const brume_source_node bounds =
            brume_source_bounds((brume_vec3){{0, 1, z}}, (brume_vec3){{0.25F, 1.5F, z + 0.5F}},
                                (float)(1 + i), (float)random_unit(&random_state));
        brume_array_push(&hierarchy->sources, (brume_source){bounds, i});
    }
}

static void test_each_node_bounds_and_halves_its_sources(void **state) {
    (void)state;
    static const uint32_t counts[] = {1000, 0, 1, 2, 3, 8, 9, 17, 64, 65};
    brume_source_hierarchy hierarchy = {0};
    for (size_t i = 0; i < 2 * BRUME_COUNT(counts); i++) {
        const uint32_t count = counts[i / 2];
        scatter_sources(&hierarchy, count);
        brume_source_hierarchy_build(&hierarchy, i % 2 ? 8 : 1, true);
        assert_int_equal(hierarchy.tree.count, count);
        assert_int_equal(hierarchy.order.count, count);
        check_node(&hierarchy, 0, 0, count);
        bool is_listed[1000] = {0};
        for (uint32_t place = 0; place < count; place++) {
            const uint32_t index = hierarchy.order.items[place];
            assert_near(hierarchy.sources.items[place].bounds.power, 1 + index, 0);
            assert_false(is_listed[index]);
            is_listed[index] = true;
        }
    }
    brume_source_hierarchy_free(&hierarchy);
}

static void check_draws(const brume_sky_cell *cells) {
    double *drawn = brume_allocate(BRUME_SKY_CELLS, sizeof *drawn);
    for (size_t i = 0; i < BRUME_SKY_CELLS; i++) {
        const double kept = fmin(cells[i].kept_share, 1);
        assert_true(kept >= 0 && cells[i].alias < BRUME_SKY_CELLS);
        drawn[i] += kept;
        drawn[cells[i].alias] += 1 - kept;
    }
    for (size_t i = 0; i < BRUME_SKY_CELLS; i++)
        assert_near(drawn[i], cells[i].density, 1e-3 * cells[i].density);
    free(drawn);
}

/* Each cell gets from 1 to 2 to the power of `stops`, or nothing if `scale` is 0. */
static void check_sky(double scale, double stops) {
    static uint16_t texels[SKY_HEIGHT][SKY_WIDTH][4];
    static double shares[BRUME_SKY_CELLS];
    double total = 0;
    for (size_t cell = 0; cell < BRUME_SKY_CELLS; cell++) {
        const size_t x = cell % BRUME_SKY_TABLE_WIDTH, y = cell / BRUME_SKY_TABLE_WIDTH;
        const double light = exp2(floor(stops * pow(random_unit(&random_state), 20)));
        for (size_t i = 0; i < 4; i++)
            texels[2 * y + i / 2][2 * x + i % 2][cell % 3] =
                brume_half_from_float((float)(scale * light));
        shares[cell] = light * (cos(M_PI * (double)y / BRUME_SKY_TABLE_HEIGHT) -
                                cos(M_PI * (double)(y + 1) / BRUME_SKY_TABLE_HEIGHT));
        total += shares[cell];
    }
    brume_sky_cell *cells = brume_sky_table_build(
        &(brume_sky_data){.specular = {{SKY_WIDTH, SKY_HEIGHT, texels[0][0]}}});
    for (size_t cell = 0; cell < BRUME_SKY_CELLS; cell++)
        assert_near(cells[cell].density / (shares[cell] / total * BRUME_SKY_CELLS), 1, 1e-4);
    check_draws(cells);
    free(cells);
}

static void test_the_skys_table_draws_cells_by_their_light(void **state) {
    (void)state;
    check_sky(1, 0);
    check_sky(1, 4);
    check_sky(1.0 / 256, 23);
    check_sky(0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_node_bounds_and_halves_its_sources),
        cmocka_unit_test(test_the_skys_table_draws_cells_by_their_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
