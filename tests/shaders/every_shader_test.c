/* Runs every shipped shader in one process, so that GPU-assisted validation, whose instrumented
 * shaders no other process can reuse, compiles each only once. */
#include "api/fixture.h"

#include "gpu/graph.h"
#include "shaders/small_scene.h"
#include "support/support.h"

#include <glob.h>
#include <math.h>
#include <string.h>

enum {
    /* No multiple of a group's side, so that some threads fall outside the picture. */
    WIDTH = 45,
    HEIGHT = 35,
    ALL_OUTPUTS = 2 * BRUME_OUTPUT_REACTIVE - 1
};

static brume_view view;
static json_t *shaders_run;

/* Instrumented, these take a CPU driver too long to compile. A pass whose results become indices,
 * such as the march, cannot be left out: later passes would index by undefined words. */
static bool is_left_out(const char *shader) {
    static const char *const slowest[] = {
        "path_trace",         "path_reference",       "volume_light", "volume_march_nanovdb",
        "transparency_shade", "water_reflect_traced", "post_upscale"};
    for (size_t index = 0; index < BRUME_COUNT(slowest); index++)
        if (strcmp(shader, slowest[index]) == 0)
            return shaders_are_instrumented();
    return false;
}

/* The linker sends the renderer's passes through the first of these. */
void note_pass(brume_graph *graph,
               const brume_pass_desc *desc) __asm__("__wrap_brume_graph_compute");
void declare_pass(brume_graph *graph,
                  const brume_pass_desc *desc) __asm__("__real_brume_graph_compute");

/* The variant with no holes and no emitters compiles in a fraction of the time. */
static void declare_plainest(brume_graph *graph, brume_pass_desc desc) {
    brume_inputs plain[BRUME_MAX_SHARED];
    for (size_t i = 0; i < BRUME_MAX_SHARED && desc.shared[i]; i++) {
        plain[i] = *desc.shared[i];
        plain[i].variant = 0;
        desc.shared[i] = &plain[i];
    }
    desc.variant = 0;
    declare_pass(graph, &desc);
}

/* Paths that are not traced keep the results that they were listed with, so later passes still have
 * something to work on. */
void note_pass(brume_graph *graph, const brume_pass_desc *desc) {
    if (is_left_out(desc->shader->name))
        return;
    json_object_set_new(shaders_run, desc->shader->name, json_true());
    if (shaders_are_instrumented() && strstr(desc->shader->name, "_rays"))
        declare_plainest(graph, *desc);
    else
        declare_pass(graph, desc);
}

static void set_option(const char *name, const char *value) {
    MUST(brume_context_set_option(context, name, value));
}

static void draw(uint32_t samples) {
    const uint32_t outputs = ALL_OUTPUTS | (samples ? BRUME_OUTPUT_EMISSION : 0);
    MUST(brume_view_render(
        context, view, SIZED(frame_desc, .samples = samples, .outputs = outputs, .wait = true)));
    brume_picture *picture = SIZED(picture);
    MUST(brume_view_read(context, view, picture));
    double sum = 0;
    for (size_t pixel = 0; pixel < WIDTH * HEIGHT; pixel++)
        sum += picture->linear[4 * pixel] + picture->linear[4 * pixel + 1];
    assert_true(isfinite(sum) && sum > 0);
}

/* Three traced lamps share a pixel's ray, and a thread marches for four pixels. In the small scene,
 * both would pass the limit of loops that keep_loops_short describes. */
static void draw_at_lowest_rates(void) {
    brume_light spots[3];
    for (size_t index = 0; index < BRUME_COUNT(spots); index++)
        MUST(brume_light_create(context,
                                SIZED(light_desc, .kind = BRUME_LIGHT_SPOT, .intensity = 20000,
                                      .position = {0.1 * (double)index, 0, 3},
                                      .direction = {0, 0, -1}),
                                &spots[index]));
    set_option("traced_lights", "3");
    set_option("full_rate_rows", "0");
    set_option("gi", "orca");
    draw(0);
    set_option("gi", "sky");
    set_option("full_rate_rows", "720");
    set_option("traced_lights", "0");
    for (size_t index = 0; index < BRUME_COUNT(spots); index++)
        MUST(brume_object_destroy(context, spots[index].id));
}

/* Only a volume that is not blurred is unpacked, and the baseline takes no other. */
static void draw_plain_volume(void) {
    static const float ones[8] = {1, 1, 1, 1, 1, 1, 1, 1};
    brume_grid grid;
    brume_volume volume;
    MUST(brume_grid_create(context, SIZED(grid_desc, .counts = {2, 2, 2}, .values = ones), &grid));
    MUST(brume_volume_create(context, SIZED(volume_desc, .grid = grid), &volume));
    draw(1);
    set_option("nanovdb", "true");
    if (!is_left_out("volume_march_nanovdb"))
        draw(1);
    set_option("nanovdb", "false");
    draw_at_lowest_rates();
    MUST(brume_object_destroy(context, volume.id));
}

static void assert_all_have_run(void) {
    glob_t sources;
    assert_int_equal(
        glob(BRUME_SOURCE_FOLDER "/src/render/{.,*,*/*}/*.comp", GLOB_BRACE, NULL, &sources), 0);
    size_t missing = 0;
    for (size_t index = 0; index < sources.gl_pathc; index++) {
        char *name = strrchr(sources.gl_pathv[index], '/') + 1;
        name[strcspn(name, ".")] = 0;
        if (is_left_out(name)) {
            print_message("%s is left out: it is too slow to compile when instrumented\n", name);
        } else if (!json_object_get(shaders_run, name)) {
            print_error("%s never ran: add what needs it to this test or its scene\n", name);
            missing++;
        }
    }
    globfree(&sources);
    assert_int_equal(missing, 0);
}

/* Each check of an address is a loop over all buffers, and lavapipe cuts a thread's loops short
 * after 65,535 turns. In a long march or path, sound addresses would then be reported. */
static void keep_loops_short(void) {
    set_option("shadow_atlas_size", "512");
    set_option("volume_shadow_size", "16");
    set_option("volume_step_voxels", "16");
    set_option("fog_samples", "1");
    set_option("bounces", "1");
    set_option("probe_grid_size", "8");
    set_option("probe_rays", "64");
}

static void draw_real_time(void) {
    set_option("shutter", "0.02");
    set_option("gi_miss_paths", "true");
    set_option("gi_history_weight", "0.5");
    for (int frame = 1; frame <= 2; frame++) {
        MUST(brume_scene_set_time(context, frame / 24.0));
        draw(0);
    }
    if (is_left_out("post_upscale"))
        return;
    set_option("render_scale", "0.7");
    MUST(brume_view_render(context, view, SIZED(frame_desc, .wait = true)));
    MUST(brume_view_read(context, view, SIZED(picture)));
}

static void draw_debug_views(void) {
    static const char *const names[] = {"clusters", "diffuse_rays", "gi_paths", "volume_occlusion"};
    for (size_t index = 0; index < BRUME_COUNT(names); index++) {
        set_option("view", names[index]);
        draw(0);
    }
    set_option("view", "picture");
}

static void draw_water(void) {
    MUST(brume_scene_set_water(context, SIZED(water_desc, .level_m = 0.1, .wave_height_m = 0.1)));
    set_option("traced_water", "false");
    draw(0);
    set_option("traced_water", "true");
    if (!is_left_out("water_reflect_traced"))
        draw(1);
    MUST(brume_scene_set_water(context, NULL));
}

/* Large enough for two levels of multigrid. */
static void bake_fluid(void) {
    brume_grid fluid;
    brume_emitter emitter;
    brume_volume volume;
    MUST(brume_fluid_create(context, SIZED(fluid_desc, .resolution = 12, .pressure_cycles = 2),
                            &fluid));
    MUST(brume_emitter_create(context, SIZED(emitter_desc, .fluid = fluid, .radius_m = 1),
                              &emitter));
    MUST(brume_volume_create(context, SIZED(volume_desc, .grid = fluid), &volume));
    MUST(
        brume_simulate(context, SIZED(simulate_desc, .output_path = scratch_path("fluid.bvol").text,
                                      .first_frame = 2)));
    MUST(brume_object_destroy(context, volume.id));
    MUST(brume_scene_set_time(context, 0));
}

static void draw_occlusion(void) {
    set_option("gi", "dfao");
    set_option("dfao_clipmap_size", "32");
    set_option("view", "occlusion");
    draw(1);
    set_option("view", "picture");
}

/* A shader's time to compile grows faster than its size. Among the small scene's lamps and media,
 * the water's alone would take longer than all the rest. */
static void draw_one_square(void) {
    const brume_part_desc part = square_part((brume_material){0});
    brume_mesh square;
    brume_instance instance;
    MUST(brume_mesh_create(context, SIZED(mesh_desc, .parts = &part, .part_count = 1), &square));
    MUST(brume_instance_create(context, SIZED(instance_desc, .mesh = square), &instance));
    draw_occlusion();
    set_option("gi", "sky");
    draw_water();
    draw_plain_volume();
    bake_fluid();
    set_option("gi", "orca");
    MUST(brume_object_destroy(context, instance.id));
}

static void test_every_shader_runs(void **state) {
    (void)state;
    shaders_run = json_object();
    keep_loops_short();
    /* Tracing shadows, or changing the scene later, would compile the largest shaders again. */
    set_option("traced_lights", "0");
    MUST(brume_view_create(context, SIZED(view_desc, .width = WIDTH, .height = HEIGHT), &view));
    draw_one_square();
    build_small_scene();
    draw(2);
    draw_real_time();
    draw_debug_views();
    set_option("reference", "true");
    if (!is_left_out("path_reference"))
        draw(1);
    assert_all_have_run();
    json_decref(shaders_run);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_every_shader_runs)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
