/* Smoke that moves: advection, motion blur, and the reactive mask. */
#include "puffs.h"

enum {
    SHUTTER_STEPS = 64
};

static float values[FIELD_SIZE], velocities[FIELD_SIZE][3];

/* In the field's units: it crosses the middle at 0.5 s. */
static const brume_dvec3 flow = {{0.3, 0.1, 0}};
static const double radius = 0.25, scale = 2, density = 3;

static puff drifting_puff(double seconds, double size) {
    return (puff){.center = brume_dvec3_scale(flow, size * (seconds - 0.5)),
                  .radius_m = size * radius,
                  .density = 1};
}

static void fill_frame(void *user, uint32_t frame) {
    (void)user;
    const puff ball = drifting_puff(frame, 1);
    for (size_t i = 0; i < FIELD_SIZE; i++) {
        values[i] = (float)puff_density(&ball, voxel_center(i));
        for (int axis = 0; axis < 3; axis++)
            velocities[i][axis] = (float)flow.raw[axis];
    }
}

static void add_drifting_smoke(brume_volume_desc *desc) {
    desc->grid = add_field((brume_grid_desc){
        .values = values, .velocities = velocities[0], .fill_frame = fill_frame, .frame_count = 2});
    desc->fps = 1;
    desc->density = density;
    desc->transform = AT(.scale = {scale, scale, scale});
    set_option("volume_mip_bias", "-32");
    add_smoke(desc);
}

static double drifting_depth(double seconds, size_t pixel) {
    static cloud smoke = {.count = 1};
    smoke.puffs[0] = drifting_puff(seconds, scale);
    return density * optical_depth(&smoke, sight_of(NULL, pixel));
}

static double blur_error(brume_picture picture, double seconds, double shutter_seconds) {
    double worst = 0;
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        double mean = 0;
        for (int step = 0; step < SHUTTER_STEPS; step++)
            mean += exp(-drifting_depth(
                        seconds + shutter_seconds * ((step + 0.5) / SHUTTER_STEPS - 0.5), i)) /
                    SHUTTER_STEPS;
        worst = worse_error(worst, 1 + picture.transmittance[i] - mean, 1);
    }
    return worst;
}

static void test_slow_motion_carries_smoke_along_its_velocities(void **state) {
    (void)state;
    add_drifting_smoke(SIZED(volume_desc, .speed = 0.1));
    for (int i = 1; i <= 2; i++) {
        MUST(brume_scene_set_time(context, 3 * i));
        assert_error("advection", blur_error(shoot(1), 0.3 * i, 0), 0.05);
    }
}

static void test_unpacked_smoke_looks_as_its_bricks_do(void **state) {
    (void)state;
    add_drifting_smoke(SIZED(volume_desc, .blend = BRUME_FRAME_BLEND_ON));
    SUN(10, 1, -1, 0);
    MUST(brume_scene_set_time(context, 0.3));
    set_option("volume_unpacking", "0");
    float *bricks = copy_linear(shoot_anew(4));
    set_option("volume_unpacking", "1000");
    const brume_picture picture = shoot_anew(4);
    assert_true(difference(picture, 1, bricks) > 0);
    assert_error("unpacked", difference(picture, 1, bricks), 0.04);
    assert_error("unpacked advection", blur_error(picture, 0.3, 0), 0.05);
    float *skipped = copy_linear(shoot_anew(1));
    set_option("empty_space_skipping", "false");
    assert_near(difference(shoot_anew(1), 1, skipped), 0, 1e-4);
    free(bricks);
    free(skipped);
}

static void test_without_velocities_frames_fade_into_each_other(void **state) {
    (void)state;
    add_drifting_smoke(
        SIZED(volume_desc, .blend = BRUME_FRAME_BLEND_ON, .literal = BRUME_FIELD_VELOCITY_SCALE));
    MUST(brume_scene_set_time(context, 0.25));
    const brume_picture picture = shoot(1);
    for (size_t i = 0; i < SIDE * SIDE; i++)
        assert_near(picture.transmittance[i],
                    exp(-0.75 * drifting_depth(0, i) - 0.25 * drifting_depth(1, i)), 0.05);
}

static void test_the_shutter_blurs_smoke_along_its_velocities(void **state) {
    (void)state;
    add_drifting_smoke(SIZED(volume_desc, .shutter_seconds = 1));
    assert_error("motion blur", blur_error(shoot(64), 0, 1), 0.05);
}

static void test_advected_smoke_carries_its_shadow_along(void **state) {
    (void)state;
    add_drifting_smoke(SIZED(volume_desc, .speed = 0.1));
    MUST(brume_scene_set_time(context, 5));
    set_option("volume_shadow_size", "128");
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .position = {0, 0, -3}, .target = {0, 0, -4},
         .height_m = 2);
    SQUARE(MATTE(), .position = {0, 0, -4});
    SUN(M_PI, 0, 0, -1);
    const brume_picture picture = shoot(4);
    for (size_t i = 0; i < SIDE * SIDE; i++)
        assert_near(picture.linear[4 * i], exp(-drifting_depth(0.5, i)), 0.06);
}

static brume_picture move_and_shoot(brume_id volume, double x) {
    MUST(brume_object_move(context, volume, &AT(.position = {x}, .scale = {0.5, 3, 1})));
    return shoot(0);
}

static void test_the_reactive_mask_marks_where_smoke_moves_and_then_fades(void **state) {
    (void)state;
    const brume_id volume = SMOKE(.density = 2);
    move_and_shoot(volume, -0.5);
    assert_near(shoot(0).reactive[pixel_at(-0.5, 0)], 0, 0);
    /* Three pixels a frame give it half the weight. */
    const brume_picture drifting = move_and_shoot(volume, -0.5 + 3 * 2.0 / SIDE);
    assert_near(drifting.reactive[pixel_at(-0.4, 0)], 0.5, 0.01);
    const brume_picture leaping = move_and_shoot(volume, 0.5);
    assert_near(leaping.reactive[pixel_at(0.5, 0)], 1, 0);
    assert_near(leaping.reactive[pixel_at(-0.4, 0)], 1, 0);
    assert_near(leaping.reactive[pixel_at(0.1, 0)], 0, 0);
    for (int frame = 0; frame < 24; frame++)
        shoot(0);
    assert_near(shoot(0).reactive[pixel_at(0.5, 0)], 0, 0);
}

/* Before stripes, black smoke is within the range of every neighbourhood, so that clamping history
 * to those cannot remove its trail. */
static void test_fast_smoke_leaves_no_ghost(void **state) {
    (void)state;
    const brume_material white = MATERIAL(.unlit = true);
    for (size_t row = 0; row < SIDE; row += 2)
        SQUARE(white, .position = {0, pixel_center(row * SIDE).y, -2}, .scale = {2, 1.0 / SIDE, 1});
    const brume_id volume = SMOKE(.density = 5);
    for (int frame = 0; frame < 8; frame++)
        move_and_shoot(volume, -0.75);
    double worst = 0;
    for (int frame = 1; frame <= 3; frame++) {
        const brume_picture picture = move_and_shoot(volume, 0.5 * frame - 0.75);
        for (int place = 0; place < 4; place++)
            worst = worse_error(
                worst, 1 + red_at(picture, 0.5 * place - 0.75, -0.01) - (place != frame), 1);
    }
    assert_error("ghost", worst, 0.05);
}

int run_volume_motion_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_slow_motion_carries_smoke_along_its_velocities),
        STAGE_TEST(test_unpacked_smoke_looks_as_its_bricks_do),
        STAGE_TEST(test_without_velocities_frames_fade_into_each_other),
        STAGE_TEST(test_the_shutter_blurs_smoke_along_its_velocities),
        STAGE_TEST(test_advected_smoke_carries_its_shadow_along),
        STAGE_TEST(test_the_reactive_mask_marks_where_smoke_moves_and_then_fades),
        STAGE_TEST(test_fast_smoke_leaves_no_ghost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
