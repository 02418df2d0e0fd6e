/* The shipped samplers against their own densities, and the lobes in a white furnace. */
#include "device.h"
#include "scatter_layout.h"

#include "render/path/source_tree.h"

BRUME_SHADER(scatter_list);
BRUME_SHADER(walk_list);

enum {
    SAMPLE_COUNT = 1 << 18,
    BINS_A_SIDE = 32,
    BIN_COUNT = BINS_A_SIDE * BINS_A_SIDE,
    STEPS_A_SIDE = 16 * BINS_A_SIDE,
    SOURCE_COUNT = 150
};
_Static_assert(SAMPLE_COUNT == STEPS_A_SIDE * STEPS_A_SIDE, "both kinds of list are as long");

/* Pearson's test, with the rare bins and all that fell in none pooled. Returns the statistic in
 * standard deviations, by Wilson and Hilferty's approximation. */
static double chi_square_deviations(const double *observed, const double *expected, size_t count) {
    double sum = 0, freedom = 0, rest_observed = SAMPLE_COUNT, rest_expected = SAMPLE_COUNT;
    for (size_t i = 0; i < count; i++) {
        if (expected[i] < 10)
            continue;
        sum += pow(observed[i] - expected[i], 2) / expected[i];
        rest_observed -= observed[i];
        rest_expected -= expected[i];
        freedom++;
    }
    assert_true(freedom >= 10);
    sum += pow(rest_observed - rest_expected, 2) / fmax(rest_expected, 10);
    return (cbrt(sum / freedom) - 1 + 2 / (9 * freedom)) / sqrt(2 / (9 * freedom));
}

static test_scattering *scatter(test_scatterer subject, brume_resource directions,
                                uint32_t is_sequence) {
    const uint32_t count = SAMPLE_COUNT;
    const brume_resource results = brume_graph_buffer(graph, count * sizeof(test_scattering));
    brume_graph_compute(graph,
                        &(brume_pass_desc){.name = "test.scatter",
                                           .shader = &brume_shader_scatter_list,
                                           .reads = {{"directions", directions}},
                                           .writes = {{"results", results}},
                                           .constants = {{"subject", BRUME_BYTES(subject)},
                                                         {"count", BRUME_BYTES(count)},
                                                         {"is_sequence", BRUME_BYTES(is_sequence)}},
                                           .threads = count});
    return run_and_read(results, count * sizeof(test_scattering));
}

/* The middles of a grid of latitudes and longitudes. */
static brume_vec3 step_direction(size_t step) {
    const size_t row = step / STEPS_A_SIDE;
    const double polar = M_PI * ((double)row + 0.5) / STEPS_A_SIDE;
    const double turn = 2 * M_PI * ((double)(step % STEPS_A_SIDE) + 0.5) / STEPS_A_SIDE;
    return (brume_vec3){
        {(float)(sin(polar) * cos(turn)), (float)(sin(polar) * sin(turn)), (float)cos(polar)}};
}

static double step_steradians(brume_vec3 direction) {
    return hypotf(direction.x, direction.y) * 2 * M_PI * M_PI / SAMPLE_COUNT;
}

static size_t bin_of(brume_vec3 direction) {
    const double polar = atan2f(hypotf(direction.x, direction.y), direction.z) / M_PI;
    const double turn = 0.5 + atan2f(direction.y, direction.x) / (2 * M_PI);
    return (size_t)fmin(fmax(polar * BINS_A_SIDE, 0), BINS_A_SIDE - 1) * BINS_A_SIDE +
           (size_t)fmin(fmax(turn * BINS_A_SIDE, 0), BINS_A_SIDE - 1);
}

static void check_density(const char *what, test_scatterer subject) {
    static brume_vec3 steps[SAMPLE_COUNT];
    for (size_t i = 0; i < SAMPLE_COUNT; i++)
        steps[i] = step_direction(i);
    test_scattering *stated = scatter(subject, brume_graph_data(graph, BRUME_BYTES(steps)), false);
    test_scattering *sampled = scatter(subject, (brume_resource){0}, false);
    double observed[BIN_COUNT] = {0}, expected[BIN_COUNT] = {0};
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        assert_near(glms_vec3_norm(sampled[i].direction), 1, 1e-3);
        expected[bin_of(steps[i])] += step_steradians(steps[i]) * stated[i].density * SAMPLE_COUNT;
        observed[bin_of(sampled[i].direction)]++;
    }
    free(stated);
    free(sampled);
    const double deviations = chi_square_deviations(observed, expected, BIN_COUNT);
    print_message("%s: chi-square is at %.2f deviations\n", what, deviations);
    assert_true(deviations < 4);
}

static test_scatterer white_metal(float roughness, float eye_radians) {
    return (test_scatterer){
        .eye_radians = eye_radians, .metallic = 1, .roughness = roughness, .specular_chance = 1};
}

static const float roughnesses[] = {0.25F, 0.5F, 1}, eye_angles[] = {0, 0.8F, 1.4F};

static void test_surfaces_sample_the_density_that_they_state(void **state) {
    (void)state;
    check_density("diffuse", (test_scatterer){.eye_radians = 0.5F, .roughness = 1});
    for (size_t i = 0; i < 9; i++)
        check_density("GGX", white_metal(roughnesses[i / 3], eye_angles[i % 3]));
    check_density("both lobes",
                  (test_scatterer){
                      .eye_radians = 1, .roughness = 0.4F, .specular = 1, .specular_chance = 0.3F});
}

static const brume_vec3 phase_lobes[] = {
    {{0, 0, 0}}, {{1e-4F, 0, 0}}, {{0.85F, 0, 0}}, {{-0.6F, 0, 0}}, {{0.8F, -0.4F, 0.3F}}};

static test_scatterer white_medium(brume_vec3 lobes) {
    return (test_scatterer){.eye_radians = 1, .is_medium = true, .phase_lobes = lobes};
}

static void test_media_sample_the_density_that_they_state(void **state) {
    (void)state;
    for (size_t i = 0; i < BRUME_COUNT(phase_lobes); i++)
        check_density("Henyey-Greenstein", white_medium(phase_lobes[i]));
}

static void test_a_phase_functions_mean_cosine_is_its_anisotropy(void **state) {
    (void)state;
    for (size_t i = 0; i < BRUME_COUNT(phase_lobes); i++) {
        const brume_vec3 lobes = phase_lobes[i];
        test_scattering *sampled = scatter(white_medium(lobes), (brume_resource){0}, true);
        double sum = 0;
        for (size_t j = 0; j < SAMPLE_COUNT; j++)
            sum -= sin(1) * sampled[j].direction.x + cos(1) * sampled[j].direction.z;
        free(sampled);
        assert_near(sum / SAMPLE_COUNT, lobes.x + lobes.z * (lobes.y - lobes.x), 1e-3);
    }
}

static double sampled_albedo(test_scatterer subject) {
    test_scattering *sampled = scatter(subject, (brume_resource){0}, true);
    double sum = 0;
    for (size_t i = 0; i < SAMPLE_COUNT; i++)
        sum += sampled[i].density > 0 ? sampled[i].value / sampled[i].density : 0;
    free(sampled);
    return sum / SAMPLE_COUNT;
}

static double smith_lambda(double cosine, double alpha) {
    return (sqrt(1 + alpha * alpha * (1 / (cosine * cosine) - 1)) - 1) / 2;
}

/* GGX with height-correlated masking and a Fresnel factor of 1, by quadrature. */
static double white_metal_albedo(double roughness, double eye_radians) {
    const double alpha = roughness * roughness, cos_eye = cos(eye_radians);
    double sum = 0;
    for (size_t i = 0; i < SAMPLE_COUNT / 2; i++) {
        const brume_vec3 light = step_direction(i);
        const double height = light.z + cos_eye,
                     across = hypot(light.x + sin(eye_radians), light.y);
        const double cos_squared = height * height / (height * height + across * across);
        const double facets =
            alpha * alpha / (M_PI * pow(cos_squared * (alpha * alpha - 1) + 1, 2));
        const double masking =
            1 / (1 + smith_lambda(cos_eye, alpha) + smith_lambda(light.z, alpha));
        sum += step_steradians(light) * facets * masking / (4 * cos_eye);
    }
    return sum;
}

static void test_white_lobes_make_no_light(void **state) {
    (void)state;
    assert_near(sampled_albedo((test_scatterer){.eye_radians = 1, .roughness = 1}), 1, 1e-5);
    assert_near(sampled_albedo(white_medium(phase_lobes[4])), 1, 1e-5);
    assert_near(sampled_albedo(white_metal(0, 0.8F)), 1, 1e-3);
    for (size_t i = 0; i < 9; i++) {
        const double albedo = sampled_albedo(white_metal(roughnesses[i / 3], eye_angles[i % 3]));
        assert_true(albedo <= 1);
        assert_near(albedo, white_metal_albedo(roughnesses[i / 3], eye_angles[i % 3]), 1e-3);
    }
}

static brume_vec4 *walk(const brume_source_hierarchy *hierarchy, brume_vec3 position) {
    const uint32_t count = SAMPLE_COUNT;
    const brume_resource walks = brume_graph_buffer(graph, count * sizeof(brume_vec4));
    brume_graph_compute(
        graph,
        &(brume_pass_desc){
            .name = "test.walk",
            .shader = &brume_shader_walk_list,
            .reads = {{"nodes", brume_graph_data(graph, BRUME_ARRAY_BYTES(hierarchy->nodes))}},
            .writes = {{"walks", walks}},
            .constants = {{"tree", BRUME_BYTES(hierarchy->tree)},
                          {"position", BRUME_BYTES(position)},
                          {"count", BRUME_BYTES(count)}},
            .threads = count});
    return run_and_read(walks, count * sizeof(brume_vec4));
}

static void check_walks(const brume_source_hierarchy *hierarchy, brume_vec3 position) {
    brume_vec4 *walks = walk(hierarchy, position);
    double observed[SOURCE_COUNT] = {0}, expected[SOURCE_COUNT] = {0}, total = 0;
    size_t reached_count = 0;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        const size_t first = (size_t)walks[i].x, size = (size_t)walks[i].y - first;
        assert_in_range(size, 1, hierarchy->tree.leaf_size);
        assert_near(walks[i].w, walks[i].z, 1e-5 * walks[i].z);
        expected[first] = walks[i].z * SAMPLE_COUNT;
        if (observed[first]++ == 0) {
            total += walks[i].z;
            reached_count += size;
        }
    }
    free(walks);
    assert_int_equal(reached_count, SOURCE_COUNT);
    assert_near(total, 1, 1e-5);
    const double deviations = chi_square_deviations(observed, expected, SOURCE_COUNT);
    print_message("tree: chi-square is at %.2f deviations\n", deviations);
    assert_true(deviations < 4);
}

static void test_the_tree_picks_sources_with_the_chances_that_it_states(void **state) {
    (void)state;
    brume_source_hierarchy hierarchy = {0};
    uint64_t random = 3;
    for (uint32_t i = 0; i < SOURCE_COUNT; i++) {
        brume_source_node bounds = {.half_size = {{0.1F, 0.2F, 0}}, .range_m = 1e18F};
        for (int axis = 0; axis < 3; axis++)
            bounds.center.raw[axis] = (float)(10 * random_unit(&random));
        bounds.power = (float)(1 + 9 * random_unit(&random));
        brume_array_push(&hierarchy.sources, (brume_source){bounds, i});
    }
    for (uint32_t leaf_size = 1; leaf_size <= 8; leaf_size *= 8) {
        brume_source_hierarchy_build(&hierarchy, leaf_size, true);
        check_walks(&hierarchy, (brume_vec3){{3, 6, 4}});
        check_walks(&hierarchy, (brume_vec3){{-20, 0, 5}});
    }
    brume_source_hierarchy_free(&hierarchy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_surfaces_sample_the_density_that_they_state),
        cmocka_unit_test(test_media_sample_the_density_that_they_state),
        cmocka_unit_test(test_a_phase_functions_mean_cosine_is_its_anisotropy),
        cmocka_unit_test(test_white_lobes_make_no_light),
        cmocka_unit_test(test_the_tree_picks_sources_with_the_chances_that_it_states),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
