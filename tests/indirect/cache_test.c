/* The radiance cache, with nothing else of the renderer. */
#include "cache_list_layout.h"
#include "device.h"

#include "render/cache/cache.h"

#include <string.h>

BRUME_SHADER(cache_list);

/* Colours come back with 8 bits for a power of two. */
static const double packing_error = 1.0 / 255;
static const float finest_m = 0.01F;
static uint64_t random_state = 11;

static brume_resource pass_hits(const brume_cache *cache, const test_hit *hits, uint32_t count,
                                uint32_t stores) {
    const brume_resource list = brume_graph_data(graph, (brume_bytes){hits, count * sizeof *hits});
    brume_graph_compute(graph, &(brume_pass_desc){.name = "test.cache",
                                                  .shader = &brume_shader_cache_list,
                                                  .shared = {&cache->inputs},
                                                  .writes = {{"hits", list}},
                                                  .constants = {{"count", BRUME_BYTES(count)},
                                                                {"stores", BRUME_BYTES(stores)}},
                                                  .threads = count});
    return list;
}

/* By default there is room for every hit, and edges double. */
static void ask(brume_cache_desc desc, const test_hit *hits, uint32_t hit_count,
                test_hit *questions, uint32_t question_count) {
    brume_cache cache;
    desc.most_hits = desc.most_hits ? desc.most_hits : hit_count;
    desc.growth_bits = BRUME_MAX(desc.growth_bits, 1);
    desc.finest_m = brume_graph_data(graph, BRUME_BYTES(finest_m));
    brume_cache_begin(&cache, graph, &desc);
    pass_hits(&cache, hits, hit_count, true);
    brume_cache_build(&cache, graph);
    const size_t bytes = question_count * sizeof *questions;
    void *answers = run_and_read(pass_hits(&cache, questions, question_count, false), bytes);
    memcpy(questions, answers, bytes);
    free(answers);
}

static test_hit hit_at(float x, float red, float weight) {
    return (test_hit){.position = {{x, 0.005F, 0.005F}},
                      .direction = {{0, 0, 1}},
                      .length_m = 1,
                      .radiance = {{red, red / 2, 0}},
                      .weight = weight};
}

static void check_answer(test_hit answer, double red) {
    assert_int_not_equal(answer.level, BRUME_NONE);
    assert_near(answer.radiance.x, red, packing_error * red);
    assert_near(answer.radiance.y, red / 2, packing_error * red);
    assert_near(answer.radiance.z, 0, 0);
}

static void test_a_voxel_holds_the_weighted_mean_of_its_hits(void **state) {
    (void)state;
    const test_hit hits[] = {hit_at(0.002F, 1, 1), hit_at(0.008F, 9, 3), hit_at(0.015F, 20, 4)};
    for (uint32_t growth_bits = 1; growth_bits <= 3; growth_bits++) {
        test_hit questions[] = {hits[0], hits[2], hits[0], hit_at(0.1F, 0, 0)};
        questions[2].footprint_m = 1e9F;
        ask((brume_cache_desc){.growth_bits = growth_bits}, hits, 3, questions, 4);
        check_answer(questions[0], 7);
        check_answer(questions[1], 20);
        check_answer(questions[2], 13.5);
        check_answer(questions[3], 13.5);
        assert_int_equal(questions[0].level, 0);
        assert_int_equal(questions[2].level, 15 / growth_bits);
        assert_true(questions[3].level > 0);
    }
}

static void test_any_scale_of_light_and_weight_fits(void **state) {
    (void)state;
    static const float scales[][2] = {{1e-20F, 1}, {1e20F, 1}, {1, 1e9F}, {1e15F, 1e6F}, {0, 1}};
    for (size_t i = 0; i < BRUME_COUNT(scales); i++) {
        const float light = scales[i][0], weight = scales[i][1];
        test_hit hits[] = {hit_at(0.005F, light, weight), hit_at(0.005F, 9 * light, 3 * weight)};
        ask((brume_cache_desc){0}, hits, 2, hits, 1);
        check_answer(hits[0], 7.0 * light);
    }
}

static void test_a_dim_voxel_survives_beside_one_a_billion_times_as_bright(void **state) {
    (void)state;
    test_hit hits[] = {hit_at(0.005F, 1e6F, 1), hit_at(1.005F, 1e-3F, 1)};
    ask((brume_cache_desc){0}, hits, 2, hits, 2);
    check_answer(hits[0], 1e6);
    /* The sums count in units of 2^-40 of the brightest hit. */
    assert_near(hits[1].radiance.x, 1e-3, packing_error * 1e-3 + 0x1p-40 * 1e6);
}

static void test_light_that_is_not_a_number_spoils_no_other(void **state) {
    (void)state;
    test_hit hits[] = {hit_at(0.005F, 6, 1), hit_at(0.005F, NAN, 1), hit_at(0.005F, -5, 1)};
    ask((brume_cache_desc){0}, hits, 3, hits, 1);
    check_answer(hits[0], 2);
}

static void test_a_crowded_voxel_does_not_overflow(void **state) {
    (void)state;
    const uint32_t count = 1 << 18;
    test_hit *hits = brume_allocate(count, sizeof *hits);
    for (uint32_t i = 0; i < count; i++)
        hits[i] = hit_at(0.005F, 6e4F, 1000);
    ask((brume_cache_desc){.growth_bits = 3}, hits, count, hits, 1);
    check_answer(hits[0], 6e4);
    ask((brume_cache_desc){.most_hits = 100}, hits + 1, count - 1, hits, 1);
    check_answer(hits[0], 6e4);
    free(hits);
}

static void test_unlike_rays_miss(void **state) {
    (void)state;
    const test_hit hit = hit_at(0.005F, 1, 1);
    test_hit questions[] = {hit, hit, hit_at(1e4F, 1, 1), hit};
    questions[0].direction.z = -1;
    questions[1].kind = 1;
    questions[3].length_m = 16;
    ask((brume_cache_desc){.keys_length = true}, &hit, 1, questions, 4);
    for (size_t i = 0; i < BRUME_COUNT(questions); i++) {
        assert_int_equal(questions[i].level, BRUME_NONE);
        assert_near(questions[i].radiance.x, 0, 0);
    }
    ask((brume_cache_desc){0}, &hit, 1, questions + 3, 1);
    check_answer(questions[3], 1);
}

/* Hits a metre apart share no voxel on many levels, which is what fills the table most. */
static void test_scattered_hits_are_each_found_again(void **state) {
    (void)state;
    enum {
        COUNT = 4096
    };
    static test_hit hits[COUNT], questions[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const int row = i / 64;
        hits[i] = hit_at((float)(i % 64) - 31.995F, (float)(1 + random_unit(&random_state)), 16);
        hits[i].position.y += (float)row;
        questions[i] = hits[i];
    }
    ask((brume_cache_desc){.seed = 5}, hits, COUNT, questions, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        check_answer(questions[i], hits[i].radiance.x);
}

static void test_dithering_blends_neighbouring_voxels(void **state) {
    (void)state;
    enum {
        COUNT = 4096
    };
    static test_hit questions[COUNT];
    const test_hit hits[] = {hit_at(0.005F, 4, 1), hit_at(0.015F, 8, 1)};
    double sum = 0;
    for (size_t i = 0; i < COUNT; i++)
        questions[i] = hit_at(0.0075F, 0, 0);
    ask((brume_cache_desc){.dither_voxels = 1}, hits, 2, questions, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        sum += questions[i].radiance.x;
    assert_near(sum / COUNT, 5, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_voxel_holds_the_weighted_mean_of_its_hits),
        cmocka_unit_test(test_any_scale_of_light_and_weight_fits),
        cmocka_unit_test(test_a_dim_voxel_survives_beside_one_a_billion_times_as_bright),
        cmocka_unit_test(test_light_that_is_not_a_number_spoils_no_other),
        cmocka_unit_test(test_a_crowded_voxel_does_not_overflow),
        cmocka_unit_test(test_unlike_rays_miss),
        cmocka_unit_test(test_scattered_hits_are_each_found_again),
        cmocka_unit_test(test_dithering_blends_neighbouring_voxels),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
