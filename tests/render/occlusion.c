/* Distance-field occlusion against closed forms, and against rays cast here. */
#include "occlusion.h"

#include "fields/arm.h"
#include "terrain/heightmaps.h"

#define BOUNDS(low_x, low_y, low_z, ...) ((brume_box){{{low_x, low_y, low_z}}, {{__VA_ARGS__}}})

static bool hits_box(brume_dvec3 origin, brume_dvec3 direction, brume_box box) {
    double enters_m = 0, leaves_m = 9;
    for (int axis = 0; axis < 3; axis++) {
        const double low = (box.min.raw[axis] - origin.raw[axis]) / direction.raw[axis];
        const double high = (box.max.raw[axis] - origin.raw[axis]) / direction.raw[axis];
        enters_m = fmax(enters_m, fmin(low, high));
        leaves_m = fmin(leaves_m, fmax(low, high));
    }
    return enters_m <= leaves_m;
}

static double traced_share(brume_dvec3 on_floor, const brume_box *boxes, size_t count) {
    const int ray_count = 512;
    int open_count = 0;
    for (int ray = 0; ray < ray_count; ray++) {
        const double square = (ray + 0.5) / ray_count, radians = 2.39996 * ray + 0.1;
        const brume_dvec3 direction = {
            {sqrt(square) * cos(radians), sqrt(1 - square), sqrt(square) * sin(radians)}};
        size_t box = 0;
        while (box < count && !hits_box(on_floor, direction, boxes[box]))
            box++;
        open_count += box == count;
    }
    return (double)open_count / ray_count;
}

/* The mean difference in the open share of the floor that look_at_floor shows. */
static double floor_error(double x, double span_m, const brume_box *boxes, size_t count) {
    look_at_floor(x, span_m);
    set_option("dfao_cell_size", "1");
    const brume_picture picture = shoot(4);
    double sum = 0;
    for (size_t pixel = 0; pixel < (size_t)SIDE * SIDE; pixel++) {
        const brume_dvec3 offset = brume_dvec3_scale(pixel_center(pixel), span_m / 2);
        const brume_dvec3 point = {{x + offset.x, 0, -offset.y}};
        sum += fabs(picture.linear[4 * pixel] - traced_share(point, boxes, count));
    }
    return sum / (SIDE * SIDE);
}

/* A flat box gives its two faces in one place, which is a sheet. */
static brume_id add_baked_boxes(const brume_box *boxes, size_t count) {
    test_shape shape = {0};
    for (size_t box = 0; box < count; box++) {
        const size_t first = shape.count;
        const brume_dvec3 center = brume_box_center(boxes[box]), size = brume_box_size(boxes[box]);
        add_cube(&shape, 1);
        for (size_t corner = first; corner < shape.count; corner++)
            for (int axis = 0; axis < 3; axis++)
                shape.items[corner].raw[axis] =
                    (float)(center.raw[axis] + shape.items[corner].raw[axis] * size.raw[axis] / 2);
    }
    return add_shape(&shape, MATTE(), AT(.scale = {1, 1, 1}));
}

static void an_open_plane_is_unoccluded_from_near_to_far(void **state) {
    (void)state;
    use_fields();
    SQUARE(MATTE(), .rotation = {-83, 20, 3}, .scale = {300, 300, 300});
    LOOK(.position = {0, 1.5, 0}, .target = {0, 0, -4}, .fov = 70);
    double worst = 0;
    for (uint32_t samples = 0; samples < 2; samples++) {
        const brume_picture picture = shoot(samples);
        for (size_t pixel = 0; pixel < (size_t)SIDE * SIDE; pixel++)
            worst = worse_error(worst, picture.linear[4 * pixel], 1);
    }
    assert_error("An open plane's worst pixel", worst, 0.02);
}

static void a_ball_hides_its_share_of_the_sky_through_either_field(void **state) {
    (void)state;
    use_fields();
    set_option("dfao_clipmap_size", "128");
    add_floor();
    look_at_floor(0, 0.01);
    static const double radii_m[] = {0.3, 2.5};
    for (size_t i = 0; i < BRUME_COUNT(radii_m); i++) {
        test_shape shape = {0};
        add_sphere(&shape, 12);
        const double radius_m = radii_m[i];
        const brume_id ball = add_shape(
            &shape, MATTE(),
            AT(.position = {0, 2 * radius_m, 0}, .scale = {radius_m, -radius_m, radius_m}));
        assert_near(mean_red(shoot(4)), 0.75, 0.04);
        destroy(ball);
    }
}

static void a_stretched_cube_occludes_as_the_baked_box_does(void **state) {
    (void)state;
    use_fields();
    add_floor();
    const brume_box box = BOUNDS(-30, 0.4, -2, 0, 0.9, 2);
    const brume_id baked = add_baked_boxes(&box, 1);
    assert_error("A baked box", floor_error(0, 6, &box, 1), 0.03);
    float *expected = copy_linear(shoot_anew(4));
    destroy(baked);
    BOX(MATTE(), .position = {-15, 0.65, 0}, .scale = {15, 0.25, 2});
    assert_error("A stretched cube, against that", difference(shoot_anew(4), 1, expected), 0.02);
    free(expected);
}

static void a_single_quad_occludes_at_any_height(void **state) {
    (void)state;
    use_fields();
    set_option("dfao_clipmap_size", "128");
    add_floor();
    static const double heights_m[] = {0.5, 1.37, 3, 4.2};
    for (size_t i = 0; i < BRUME_COUNT(heights_m); i++) {
        const double height_m = heights_m[i];
        const brume_id roof = add_roof(height_m, height_m);
        const brume_box box = BOUNDS(-height_m, height_m, -height_m, height_m, height_m, height_m);
        assert_error("A quad", floor_error(0, 2 * height_m, &box, 1), 0.05);
        destroy(roof);
    }
}

static void an_open_shell_is_hollow(void **state) {
    (void)state;
    use_fields();
    add_floor();
    const brume_box walls[] = {BOUNDS(-1, 0, -1, -1, 1.3, 1), BOUNDS(1, 0, -1, 1, 1.3, 1),
                               BOUNDS(-1, 0, -1, 1, 1.3, -1), BOUNDS(-1, 1.3, -1, 1, 1.3, 1)};
    add_baked_boxes(walls, BRUME_COUNT(walls));
    assert_error("An open shell", floor_error(0, 1.9, walls, BRUME_COUNT(walls)), 0.05);
}

static void a_large_building_keeps_its_small_details(void **state) {
    (void)state;
    use_fields();
    add_floor();
    const brume_box parts[] = {BOUNDS(-200, -1, -10, 0, 20, 10), BOUNDS(-1, 0.2, -1, 0.2, 0.4, 1)};
    add_baked_boxes(parts, BRUME_COUNT(parts));
    assert_error("Under a ledge", floor_error(0.15, 0.2, parts, BRUME_COUNT(parts)), 0.07);
    assert_true(floor_error(0.15, 0.2, parts, 1) > 0.15);
}

static void a_mask_lets_the_sky_through(void **state) {
    (void)state;
    use_fields();
    add_floor();
    look_at_floor(0, 0.01);
    const uint8_t halves[8][4] = {
        [4] = {0, 0, 0, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}};
    const brume_texture mask =
        add_texture(SIZED(texture_desc, .width = 8, .height = 1, .rgba = halves[0]));
    SQUARE(MATTE(.alpha = BRUME_ALPHA_MASK, .color_texture = mask), .position = {0, 1, 0},
           .rotation = {90, 0, 0});
    /* The whole square would hide 0.554. */
    assert_near(mean_red(shoot(4)), 1 - 0.554 / 2, 0.07);
}

static double valley(int column, int row) {
    (void)row;
    return abs(column - 16);
}

static void terrain_occludes_as_a_height_field(void **state) {
    (void)state;
    use_fields();
    const test_path path = save_exr("valley.exr", (test_heightmap){33, 33, valley});
    brume_model model;
    brume_instance instance;
    MUST(brume_terrain_create(context, SIZED(terrain_desc, .path = path.text), &model));
    MUST(brume_instance_create(context, SIZED(instance_desc, .model = model, .material = MATTE()),
                               &instance));
    keep(model.id);
    keep(instance.id);
    /* A wall at right angles hides half of a surface's sky, less what lies beyond the distance. */
    LOOK(.position = {0, 3, 0}, .target = {1, 1, 0}, .fov = 2);
    assert_near(mean_red(shoot(4)), 0.6, 0.06);
}

static void a_skinned_mesh_occludes_in_its_pose(void **state) {
    (void)state;
    use_fields();
    add_floor();
    const test_path path = save_arm();
    brume_model model;
    brume_instance instance;
    MUST(brume_model_create(context, SIZED(model_desc, .path = path.text), &model));
    MUST(brume_instance_create(
        context,
        SIZED(instance_desc, .model = model, .play_once = true, .transform.position = {0, 0.2, 0}),
        &instance));
    keep(model.id);
    keep(instance.id);
    look_at_floor(1.55, 0.01);
    /* A long tube hides its radius over its height. */
    assert_near(mean_red(shoot(4)), 0.5, 0.06);
    MUST(brume_scene_set_time(context, 1));
    assert_true(mean_red(shoot(4)) > 0.88);
}

static void what_sinks_into_a_field_is_not_darkened(void **state) {
    (void)state;
    use_fields();
    BOX(MATTE(), .position = {0, -1.7, 0}, .scale = {2, 2, 2});
    INSTANCE(MATTE(), .no_occlusion = true, .transform.rotation = {-90, 0, 0});
    look_at_floor(0, 1);
    assert_near(mean_red(shoot(1)), 1, 0.02);
}

static void coarse_levels_are_not_darkened_by_their_field(void **state) {
    (void)state;
    use_fields();
    test_shape shape = {0};
    add_sphere(&shape, 48);
    add_shape(&shape, MATTE(), AT(.scale = {1, 1, 1}));
    set_option("triangle_budget", "100");
    assert_error("A ball of 100 triangles", 1 - mean_red(shoot(1)), 0.02);
    brume_stats *stats = SIZED(stats);
    MUST(brume_view_stats(context, view, stats));
    assert_in_range(stats->selected_triangles, 1, 100);
}

int run_occlusion_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(an_open_plane_is_unoccluded_from_near_to_far),
        STAGE_TEST(a_ball_hides_its_share_of_the_sky_through_either_field),
        STAGE_TEST(a_stretched_cube_occludes_as_the_baked_box_does),
        STAGE_TEST(a_single_quad_occludes_at_any_height),
        STAGE_TEST(an_open_shell_is_hollow),
        STAGE_TEST(a_large_building_keeps_its_small_details),
        STAGE_TEST(a_mask_lets_the_sky_through),
        STAGE_TEST(terrain_occludes_as_a_height_field),
        STAGE_TEST(a_skinned_mesh_occludes_in_its_pose),
        STAGE_TEST(what_sinks_into_a_field_is_not_darkened),
        STAGE_TEST(coarse_levels_are_not_darkened_by_their_field),
    };
    return cmocka_run_group_tests_name("occlusion", tests, NULL, NULL);
}
