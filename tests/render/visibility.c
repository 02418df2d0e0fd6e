/* The rasteriser and its culling. */
#include "stage.h"

#include <string.h>

/* The ray of a pixel, for a planar depth of 1. */
static brume_dvec3 pixel_ray(const brume_picture *picture, size_t pixel, brume_dvec3 *eye) {
    brume_camera_state *camera = SIZED(camera_state);
    MUST(brume_camera_resolve(context, (brume_camera){0}, picture->width, picture->height, camera));
    const size_t row = pixel / picture->width;
    const double x = ((double)(pixel % picture->width) + 0.5 - camera->cx) / camera->fx;
    const double y = (camera->cy - (double)row - 0.5) / camera->fy;
    const double *matrix = camera->world_from_camera;
    brume_dvec3 ray;
    for (int axis = 0; axis < 3; axis++) {
        ray.raw[axis] = matrix[axis] * x + matrix[4 + axis] * y - matrix[8 + axis];
        eye->raw[axis] = matrix[12 + axis];
    }
    return ray;
}

static void check_inside_of_cube(brume_picture picture) {
    for (size_t i = 0; i < (size_t)picture.width * picture.height; i++) {
        brume_dvec3 eye;
        const brume_dvec3 ray = pixel_ray(&picture, i, &eye);
        double depth = INFINITY;
        for (int axis = 0; axis < 3; axis++)
            depth = fmin(depth, (copysign(1, ray.raw[axis]) - eye.raw[axis]) / ray.raw[axis]);
        assert_near(picture.depth[i], depth, 2e-3 * depth);
    }
}

/* Triangles from far larger than the picture, and clipped, to smaller than a pixel. */
static void test_a_closed_room_has_no_cracks(void **state) {
    (void)state;
    uint64_t random = 1;
    set_option("size", "97x61");
    for (int cells = 1; cells <= 64; cells *= 4) {
        test_shape cube = {0};
        add_cube(&cube, cells);
        const brume_id room = add_shape(&cube, MATTE(.double_sided = true), AT(.position = {0}));
        for (int i = 0; i < 6; i++) {
            const brume_vec3 eye = random_point(&random), target = random_point(&random);
            LOOK(.position = {0.99 * eye.x, 0.99 * eye.y, 0.99 * eye.z},
                 .target = {target.x, target.y, target.z}, .fov = 30 + 20 * i, .near_m = 1e-4);
            check_inside_of_cube(shoot(1));
        }
        MUST(brume_object_destroy(context, room));
    }
}

static void test_edges_through_pixel_centres_belong_to_one_side(void **state) {
    (void)state;
    for (int cells = 1; cells <= 16; cells *= 4) {
        test_shape grid = {0};
        add_grid(&grid, (brume_vec3){{-0.5F, -0.5F, 0}}, (brume_vec3){{1, 0, 0}},
                 (brume_vec3){{0, 1, 0}}, cells);
        const brume_id square = add_shape(&grid, MATTE(), AT(.position = {1.0 / SIDE, 1.0 / SIDE}));
        const brume_picture picture = shoot(1);
        int covered = 0;
        for (size_t i = 0; i < SIDE * SIDE; i++)
            covered += picture.id[i] != 0;
        assert_int_equal(covered, SIDE * SIDE / 4);
        MUST(brume_object_destroy(context, square));
    }
}

static void test_back_faces_are_culled_and_mirrors_keep_their_fronts(void **state) {
    (void)state;
    SQUARE(MATTE(), .position = {-0.6}, .rotation = {0, 180}, .scale = {0.2, 0.2, 0.2});
    SQUARE(MATTE(), .scale = {-0.2, 0.2, 0.2});
    SQUARE(MATTE(.double_sided = true), .position = {0.6}, .rotation = {0, 180},
           .scale = {0.2, 0.2, 0.2});
    SUN(M_PI, 0, 0, -1);
    const brume_picture picture = shoot(1);
    assert_int_equal(picture.id[pixel_at(-0.6, 0)], 0);
    assert_near(red_at(picture, 0, 0), 1, 1e-3);
    assert_near(red_at(picture, 0.6, 0), 1, 1e-3);
}

static void test_a_ground_of_100_km_is_flat_and_lit(void **state) {
    (void)state;
    SQUARE(MATTE(), .rotation = {-90}, .scale = {5e4, 5e4, 5e4});
    SUN(M_PI * sqrt(2), 0, -1, -1);
    LOOK(.position = {3, 1.6, 7}, .target = {0, 1.5, 0});
    const brume_picture picture = shoot(1);
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        brume_dvec3 eye;
        const double slope = pixel_ray(&picture, i, &eye).y;
        assert_near(picture.depth[i], slope < 0 ? -1.6 / slope : 0, 1e-3 * fabs(1.6 / slope));
        assert_near(picture.linear[4 * i], slope < 0, 1e-3);
    }
}

static brume_picture shoot_yard(double scale, double offset) {
    end_stage(NULL);
    begin_stage(NULL);
    test_shape cube = {0};
    add_cube(&cube, 2);
    add_shape(&cube, MATTE(),
              AT(.position = {offset, scale, offset}, .rotation = {0, 30},
                 .scale = {scale, scale, scale}));
    SQUARE(MATTE(), .position = {offset, 0, offset}, .rotation = {-90},
           .scale = {9 * scale, 9 * scale, 9 * scale});
    SUN(1, 1, -1, 0.2);
    LIGHT(.position = {offset, 3 * scale, offset + 3 * scale}, .intensity = 9 * scale * scale);
    LOOK(.position = {offset + 4 * scale, 5 * scale, offset + 6 * scale},
         .target = {offset, 0, offset});
    return shoot(4);
}

static void test_size_and_place_change_nothing(void **state) {
    (void)state;
    float *expected = copy_linear(shoot_yard(1, 0));
    assert_near(difference(shoot_yard(1e-3, 0), 1, expected), 0, 2e-3);
    assert_near(difference(shoot_yard(1e3, 0), 1, expected), 0, 2e-3);
    assert_near(difference(shoot_yard(1, 6.4e6), 1, expected), 0, 2e-3);
    free(expected);
}

static uint64_t triangles_drawn(void) {
    brume_stats *stats = SIZED(stats);
    MUST(brume_view_stats(context, view, stats));
    return stats->triangles;
}

/* A wall slides away from in front of clutter. Returns the triangles drawn in all. */
static uint64_t film_sliding_wall(brume_id wall, uint32_t ids[][SIDE * SIDE], int frame_count) {
    uint64_t triangles = 0;
    MUST(brume_view_cut(context, view));
    for (int frame = 0; frame < frame_count; frame++) {
        MUST(brume_object_move(context, wall,
                               &AT(.position = {0.05 * frame * frame, 0, 2}, .scale = {2, 2, 2})));
        LOOK(.position = {0.1 * frame, 0, 6});
        memcpy(ids[frame], shoot(0).id, sizeof *ids);
        triangles += triangles_drawn();
    }
    return triangles;
}

static void test_occlusion_culling_saves_work_and_changes_nothing(void **state) {
    (void)state;
    uint64_t random = 2;
    for (int i = 0; i < 20; i++) {
        test_shape cube = {0};
        add_cube(&cube, 16);
        const brume_vec3 at = random_point(&random);
        add_shape(&cube, MATTE(), AT(.position = {at.x, at.y, at.z}, .scale = {0.3, 0.3, 0.3}));
    }
    const brume_id wall = SQUARE(MATTE(), .position = {0});
    static uint32_t culled[10][SIDE * SIDE], whole[10][SIDE * SIDE];
    const uint64_t with_culling = film_sliding_wall(wall, culled, 10);
    set_option("occlusion_culling", "false");
    assert_true(with_culling < film_sliding_wall(wall, whole, 10) / 2);
    assert_memory_equal(culled, whole, sizeof whole);
}

/* More than the first queues hold, and more in one tile than the CPU driver would loop over. */
static void test_queues_grow_to_fit_a_crowd_of_large_triangles(void **state) {
    (void)state;
    const int count = 150000;
    test_shape stack = {0};
    for (int i = 1; i <= count; i++) {
        const float z = (float)i / (float)count;
        add_triangle(&stack, (brume_vec3){{0, 0, z}}, (brume_vec3){{0.9F, 0, z}},
                     (brume_vec3){{0, 0.9F, z}});
    }
    add_shape(&stack, MATTE(), AT(.position = {0}));
    assert_near(shoot(1).depth[pixel_at(0.2, 0.2)], 9, 3e-6);
    assert_null(strstr(messages.text, "lacks"));
}

static void test_a_million_coincident_triangles_look_like_one(void **state) {
    (void)state;
    SUN(M_PI, 0, 0, -1);
    test_shape stack = {0};
    for (int i = 0; i < 1000000; i++)
        add_triangle(&stack, (brume_vec3){{0, 0, 0}}, (brume_vec3){{0.9F, 0, 0}},
                     (brume_vec3){{0, 0.9F, 0}});
    add_shape(&stack, MATTE(), AT(.position = {0}));
    const brume_picture picture = shoot(1);
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        const brume_dvec3 at = pixel_center(i);
        assert_near(picture.linear[4 * i], at.x > 0 && at.y > 0 && at.x + at.y < 0.9, 1e-3);
    }
}

static void test_motion_points_to_where_things_were(void **state) {
    (void)state;
    const brume_id mover = SQUARE(MATTE(), .position = {0, 0, 1}, .scale = {0.3, 0.3, 0.3});
    SQUARE(MATTE(), .scale = {9, 9, 9});
    shoot(0);
    MUST(brume_object_move(context, mover,
                           &AT(.position = {0.125, 0, 1}, .scale = {0.3, 0.3, 0.3})));
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .position = {0, 0.0625, 10},
         .target = {0, 0.0625, 0}, .height_m = 2);
    brume_picture picture = shoot(0);
    assert_near(picture.motion[2 * MIDDLE], -2, 1e-3);
    assert_near(picture.motion[2 * MIDDLE + 1], -1, 1e-3);
    assert_near(picture.motion[0], 0, 1e-3);
    assert_near(picture.motion[1], -1, 1e-3);
    picture = shoot(0);
    assert_near(picture.motion[2 * MIDDLE], 0, 1e-3);
}

int run_visibility_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_closed_room_has_no_cracks),
        STAGE_TEST(test_edges_through_pixel_centres_belong_to_one_side),
        STAGE_TEST(test_back_faces_are_culled_and_mirrors_keep_their_fronts),
        STAGE_TEST(test_a_ground_of_100_km_is_flat_and_lit),
        STAGE_TEST(test_size_and_place_change_nothing),
        STAGE_TEST(test_occlusion_culling_saves_work_and_changes_nothing),
        STAGE_TEST(test_queues_grow_to_fit_a_crowd_of_large_triangles),
        STAGE_TEST(test_a_million_coincident_triangles_look_like_one),
        STAGE_TEST(test_motion_points_to_where_things_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
