/* What glows, in which colours, and the lamps that stand for it. */
#include "grids.h"
#include "support/vdb_writer.h"
#include "world/black_body.h"
#include "world/fire.h"

#define AROUND_ORIGIN .first = {-8, -8, -8}, .last = {8, 8, 8}

static double ball(brume_dvec3 point) {
    return fmax(1 - brume_dvec3_dot(point, point) / 64, 0);
}

static double kelvin_ball(brume_dvec3 point) {
    return 1900 * ball(point);
}

static double warm_ball(brume_dvec3 point) {
    return 400 * ball(point);
}

static double ball_at_x_20(brume_dvec3 point) {
    return ball(POINT(point.x - 20, point.y, point.z));
}

static test_path fire_path(void) {
    return scratch_path("fire.vdb");
}

#define ADD_FIRE_GRID(...) (VDB_WRITE(fire_path().text, __VA_ARGS__), add_grid_file(fire_path()))

enum {
    SMOKE = 1 << 8
};

/* The bits of the channels that glow, and SMOKE if any medium dims light. */
static uint32_t what_shows(brume_volume_desc desc) {
    const brume_volume volume = add_volume(desc);
    const brume_snapshot *snapshot = snapshot_now();
    uint32_t shown = 0;
    for (uint32_t index = 0; index < snapshot->volume_count; index++) {
        const brume_snapshot_volume *medium = &snapshot->volumes[index];
        shown |= (medium->glow ? BRUME_CHANNEL_BIT(medium->channel) : 0) |
                 (medium->extinction_per_m > 0 ? SMOKE : 0);
    }
    MUST(brume_world_remove(world, volume.id, &error));
    return shown;
}

#define SHOWN(...) what_shows((brume_volume_desc){__VA_ARGS__})
#define FLAME BRUME_CHANNEL_BIT(BRUME_CHANNEL_FLAME)
#define HEAT BRUME_CHANNEL_BIT(BRUME_CHANNEL_TEMPERATURE)

static const vdb_grid density = {"density", AROUND_ORIGIN, .field = ball};
static const vdb_grid heat = {"temperature", AROUND_ORIGIN, .field = ball};
static const vdb_grid flames = {"flames", AROUND_ORIGIN, .field = ball};

static void a_black_body_has_the_published_colors(void **state) {
    (void)state;
    const brume_vec3 candle = brume_black_body_color(2000), daylight = brume_black_body_color(6500);
    assert_near(candle.g / candle.r, 0.256, 0.02);
    assert_near(candle.b / candle.r, 0.008, 0.01);
    assert_near(daylight.b / daylight.r, 0.99, 0.03);
    assert_near(brume_color_luminance(candle), 1, 1e-6);
}

static void bare_fire_glows_and_makes_no_smoke(void **state) {
    (void)state;
    assert_int_equal(SHOWN(.grid = ADD_FIRE_GRID(flames)), FLAME);
    const brume_grid grid = ADD_FIRE_GRID({.name = "density"}, heat);
    assert_int_equal(SHOWN(.grid = grid), HEAT);
    assert_int_equal(SHOWN(.grid = grid, .density = 1), HEAT | SMOKE);
    assert_int_equal(SHOWN(.grid = grid, .fire = BRUME_FIRE_NONE), SMOKE);
}

static void a_named_grid_shows_fire_only_when_asked(void **state) {
    (void)state;
    assert_int_equal(SHOWN(.grid = ADD_FIRE_GRID(density, heat, flames)), FLAME | SMOKE);
    const brume_grid named =
        add_grid((brume_grid_desc){.path = fire_path().text, .grid_name = "density"});
    assert_int_equal(SHOWN(.grid = named), SMOKE);
    assert_int_equal(SHOWN(.grid = named, .fire = BRUME_FIRE_LIKELIEST), FLAME | SMOKE);
    assert_int_equal(SHOWN(.grid = named, .fire = BRUME_FIRE_TEMPERATURE), HEAT | SMOKE);
    assert_int_equal(SHOWN(.grid = named, .fire = BRUME_FIRE_DENSITY), 1 | SMOKE);
}

static void warm_smoke_does_not_burn(void **state) {
    (void)state;
    assert_int_equal(SHOWN(.grid = ADD_FIRE_GRID(density, heat)), HEAT | SMOKE);
    assert_int_equal(SHOWN(.grid = ADD_FIRE_GRID(density, heat, {"shadow", .constant = 1})), SMOKE);
    const brume_grid warm =
        ADD_FIRE_GRID(density, {"temperature", AROUND_ORIGIN, .field = warm_ball});
    assert_int_equal(SHOWN(.grid = warm), SMOKE);
    assert_int_equal(SHOWN(.grid = warm, .fire = BRUME_FIRE_FLAME), SMOKE);
    assert_contains(messages.text, "fire.vdb: it has no flame to make fire from");
}

static brume_vec3 glow_in_world(const brume_snapshot_volume *medium, brume_dvec3 point) {
    const brume_brick_grid *grid = &medium->frame->channels[medium->channel];
    const brume_affine world_from_voxel =
        brume_affine_multiply(&medium->world_from_volume, &grid->volume_from_voxel);
    brume_affine voxel_from_world;
    assert_true(brume_affine_invert(&world_from_voxel, &voxel_from_world));
    const float value =
        brume_brick_grid_sample(grid, brume_affine_point(&voxel_from_world, point), 0);
    return glms_vec3_scale(brume_glow_at(medium->glow, value), medium->glow_scale);
}

static double nits_through(const brume_snapshot_volume *medium, double radius_m) {
    double nits = 0;
    for (int step = -50; step <= 50; step++)
        nits += brume_color_luminance(glow_in_world(medium, POINT(radius_m * step / 50, 0, 0)));
    return nits * radius_m / 50;
}

static void the_intensity_is_about_the_nits_at_any_scale_and_in_any_unit(void **state) {
    (void)state;
    add_volume((brume_volume_desc){.grid = ADD_FIRE_GRID(flames), .fire_intensity = 100});
    add_volume((brume_volume_desc){
        .grid = ADD_FIRE_GRID(heat), .fire_intensity = 100, .fit.units_m = 0.01});
    add_volume((brume_volume_desc){
        .grid = ADD_FIRE_GRID({"temperature", AROUND_ORIGIN, .field = kelvin_ball}),
        .fire_intensity = 100});
    const brume_snapshot_volume *media = snapshot_now()->volumes;
    assert_near(nits_through(&media[0], 9), 120, 60);
    assert_near(nits_through(&media[1], 0.09), 120, 60);
    assert_near(nits_through(&media[2], 9), 120, 60);
    const brume_vec3 core = glow_in_world(&media[2], POINT(0, 0, 0)),
                     body = brume_black_body_color(1900);
    assert_near(core.g / core.r, body.g / body.r, 0.005);
    assert_near(glow_in_world(&media[2], POINT(7, 0, 0)).r, 0, 0);
}

/* One voxel thick, and tilted so that it drifts from the voxels' centres to between them. */
static double tilted_sheet(brume_dvec3 point) {
    return fmax(1 - fabs(point.x - point.y / 8), 0);
}

static void a_thin_sheet_of_flame_shows_no_contour_lines(void **state) {
    (void)state;
    add_volume(
        (brume_volume_desc){.grid = ADD_FIRE_GRID({"flame", .first = {-2, -8, -2},
                                                   .last = {2, 8, 2}, .field = tilted_sheet})});
    const brume_snapshot_volume *medium = snapshot_now()->volumes;
    double nits[2] = {0};
    for (int row = 0; row < 2; row++)
        for (int step = -50; step <= 50; step++)
            nits[row] +=
                brume_color_luminance(glow_in_world(medium, POINT(step / 20.0, 4 * row, 0)));
    assert_near(nits[1] / nits[0], 1, 0.02);
}

static void a_ramp_colors_its_range_and_leaves_empty_space_dark(void **state) {
    (void)state;
    brume_ramp_stop stops[] = {{0.25, {0, 0, 1}}, {0.75, {0, 1, 0}}};
    brume_volume_desc desc = {.grid = ADD_FIRE_GRID(flames),
                              .fire_range = {0, 2},
                              .fire_ramp = stops,
                              .fire_ramp_count = 2};
    add_volume(desc);
    stops[1].position = 0;
    const brume_snapshot_glow *glow = snapshot_now()->volumes->glow;
    assert_near(brume_glow_at(glow, 1).g / brume_glow_at(glow, 1).b, 1, 0.01);
    assert_true(brume_glow_at(glow, 0.1).b > 0 && brume_glow_at(glow, 0.1).g == 0);
    assert_true(brume_glow_at(glow, 0).b == 0 && brume_glow_at(glow, 9).b == 0);
    REFUSED(brume_world_add_volume(world, &desc, &(brume_volume){0}, &error), BRUME_ERROR_ARGUMENT,
            "stop 1 of the fire's ramp: position");
    desc.fire_range[0] = 3;
    REFUSED(brume_world_add_volume(world, &desc, &(brume_volume){0}, &error), BRUME_ERROR_ARGUMENT,
            "fire_range must rise");
}

typedef struct lamp_sum {
    uint32_t count;
    double candela;
    brume_dvec3 center;
} lamp_sum;

static lamp_sum sum_lamps(const brume_snapshot *snapshot) {
    lamp_sum sum = {0};
    for (uint32_t index = 0; index < snapshot->light_count; index++) {
        const brume_snapshot_light *lamp = &snapshot->lights[index];
        if (!(lamp->flags & BRUME_SNAPSHOT_PART_OF_FIRE))
            continue;
        sum.count++;
        sum.candela += brume_color_luminance(lamp->intensity);
        sum.center = brume_dvec3_add(
            sum.center, brume_dvec3_scale(lamp->position, brume_color_luminance(lamp->intensity)));
    }
    sum.center = brume_dvec3_scale(sum.center, 1 / sum.candela);
    return sum;
}

static void fire_at_another_resolution_is_in_the_right_place(void **state) {
    (void)state;
    const brume_grid grid =
        ADD_FIRE_GRID(density, {"temperature", .first = {5, -4, -4}, .last = {15, 4, 4},
                                .field = ball_at_x_20, .volume_from_voxel = vdb_voxels_of_size(2)});
    add_volume((brume_volume_desc){.grid = grid,
                                   .transform = {.position = {1e6, 0, 0}, .rotation = {0, 0, 90}}});
    const brume_snapshot *snapshot = snapshot_now();
    assert_true(glow_in_world(&snapshot->volumes[1], POINT(1e6, 20, 0)).r > 0);
    assert_true(glow_in_world(&snapshot->volumes[1], POINT(1e6, 0, 0)).r == 0);
    assert_point(sum_lamps(snapshot).center, 1e6, 20, 0, 0.05);
}

static void the_lamps_add_up_to_the_glow(void **state) {
    (void)state;
    brume_volume_desc desc = {.grid = ADD_FIRE_GRID(flames), .transform.scale = {1, 3, 1}};
    const brume_volume volume = add_volume(desc);
    double candela = 0;
    for (int index = 0; index < 20 * 20 * 20; index++) {
        const int x = index % 20, y = index / 20 % 20, z = index / 400;
        candela += 3 * brume_color_luminance(glow_in_world(snapshot_now()->volumes,
                                                           POINT(x - 9.5, 3 * (y - 9.5), z - 9.5)));
    }
    for (uint32_t count = 1; count <= 4; count++) {
        brume_world_set_viewer(world, &(brume_viewer){.fire_lamp_count = count});
        const lamp_sum sum = sum_lamps(snapshot_now());
        assert_int_equal(sum.count, count);
        assert_near(sum.candela / candela, 1, 0.06);
        assert_point(sum.center, 0, 0, 0, 0.05);
    }
    const brume_snapshot_light *last = &snapshot_now()->lights[4];
    assert_true(ball(POINT(last->position.x, last->position.y / 3, last->position.z)) > 0.5);
    assert_near(last->radius_m, 7, 2);
    desc.fire_lights_nothing = true;
    MUST(brume_world_update_volume(world, volume, &desc, &error));
    assert_int_equal(sum_lamps(snapshot_now()).count, 0);
}

static void the_lamps_of_a_real_fire_never_pop(void **state) {
    (void)state;
    add_volume((brume_volume_desc){.grid = add_grid_file(shared_path("data/vdb/mantaflow")),
                                   .speed = 0.125});
    brume_snapshot_light before = snapshot_at(0)->lights[1];
    for (int frame = 1; frame < 64; frame++) {
        const brume_snapshot_light lamp = snapshot_at(frame / 24.0)->lights[1];
        assert_int_equal(lamp.id, before.id);
        assert_point(lamp.position, before.position.x, before.position.y, before.position.z,
                     0.05 * lamp.radius_m);
        assert_near(lamp.intensity.r / before.intensity.r, 1, 0.03);
        before = lamp;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_black_body_has_the_published_colors),
        WORLD_TEST(bare_fire_glows_and_makes_no_smoke),
        WORLD_TEST(a_named_grid_shows_fire_only_when_asked),
        WORLD_TEST(warm_smoke_does_not_burn),
        WORLD_TEST(the_intensity_is_about_the_nits_at_any_scale_and_in_any_unit),
        WORLD_TEST(a_thin_sheet_of_flame_shows_no_contour_lines),
        WORLD_TEST(a_ramp_colors_its_range_and_leaves_empty_space_dark),
        WORLD_TEST(fire_at_another_resolution_is_in_the_right_place),
        WORLD_TEST(the_lamps_add_up_to_the_glow),
        WORLD_TEST(the_lamps_of_a_real_fire_never_pop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
