/* Room for shadow maps. */
#include "render/shadow/atlas.h"
#include "support/support.h"

enum {
    ATLAS_SIDE = 512,
    LEAST_SIDE = BRUME_ATLAS_LEAST_SIDE,
    COLUMNS = ATLAS_SIDE / LEAST_SIDE,
    CELL_COUNT = 2 * COLUMNS * COLUMNS
};

typedef struct placed_map {
    uint32_t side;
    brume_uvec2 corner;
} placed_map;

static bool overlap(placed_map a, placed_map b) {
    for (int axis = 0; axis < 2; axis++)
        if (a.corner.raw[axis] >= b.corner.raw[axis] + b.side ||
            b.corner.raw[axis] >= a.corner.raw[axis] + a.side)
            return false;
    return true;
}

static bool is_free(const placed_map *maps, size_t count, placed_map map) {
    for (size_t i = 0; i < count; i++)
        if (overlap(maps[i], map))
            return false;
    return true;
}

static bool has_room(const placed_map *maps, size_t count, uint32_t side) {
    for (uint32_t y = 0; y < 2 * ATLAS_SIDE; y += side)
        for (uint32_t x = 0; x < ATLAS_SIDE; x += side)
            if (is_free(maps, count, (placed_map){side, {{x, y}}}))
                return true;
    return false;
}

static void test_maps_never_overlap_and_are_refused_only_without_room(void **state) {
    (void)state;
    brume_atlas atlas = {0};
    brume_atlas_reset(&atlas, ATLAS_SIDE);
    placed_map maps[CELL_COUNT];
    size_t count = 0, refusal_count = 0;
    uint64_t random = 5;
    for (int step = 0; step < 4000; step++) {
        if (count && random_unit(&random) < 0.4) {
            placed_map *leaving = &maps[(size_t)(random_unit(&random) * (double)count)];
            brume_atlas_give_back(&atlas, leaving->side, leaving->corner);
            *leaving = maps[--count];
            continue;
        }
        placed_map map = {.side = LEAST_SIDE << (int)(4 * random_unit(&random))};
        if (!brume_atlas_take(&atlas, map.side, &map.corner)) {
            assert_false(has_room(maps, count, map.side));
            refusal_count++;
            continue;
        }
        assert_true(map.corner.x + map.side <= ATLAS_SIDE);
        assert_true(map.corner.y + map.side <= 2 * ATLAS_SIDE);
        assert_true(is_free(maps, count, map));
        maps[count++] = map;
    }
    assert_true(refusal_count > 0);
    brume_atlas_reset(&atlas, 0);
}

static void test_small_maps_fill_it_and_their_room_joins_again(void **state) {
    (void)state;
    brume_atlas atlas = {0};
    brume_uvec2 corners[CELL_COUNT], corner;
    assert_false(brume_atlas_take(&atlas, LEAST_SIDE, &corner));
    brume_atlas_reset(&atlas, ATLAS_SIDE);
    for (size_t i = 0; i < CELL_COUNT; i++)
        assert_true(brume_atlas_take(&atlas, LEAST_SIDE, &corners[i]));
    assert_false(brume_atlas_take(&atlas, LEAST_SIDE, &corner));
    for (size_t i = 0; i < CELL_COUNT; i++)
        brume_atlas_give_back(&atlas, LEAST_SIDE, corners[i]);
    for (uint32_t square = 0; square < 2; square++) {
        assert_true(brume_atlas_take(&atlas, ATLAS_SIDE, &corner));
        assert_int_equal(corner.y, square * ATLAS_SIDE);
    }
    assert_false(brume_atlas_take(&atlas, LEAST_SIDE, &corner));
    brume_atlas_reset(&atlas, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_maps_never_overlap_and_are_refused_only_without_room),
        cmocka_unit_test(test_small_maps_fill_it_and_their_room_joins_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
