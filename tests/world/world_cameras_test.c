/* Where cameras put points in the picture. */
#include "fixture.h"

#include <math.h>

enum {
    WIDTH = 400,
    HEIGHT = 200
};

static brume_camera add_camera(brume_camera_desc desc) {
    brume_camera camera;
    MUST(brume_world_add_camera(world, &desc, &camera, &error));
    return camera;
}

/* Its pixel, and its distance along the view. */
static brume_dvec3 project(brume_camera camera, double x, double y, double z) {
    brume_camera_data data;
    brume_affine camera_from_world;
    MUST(brume_world_resolve_camera(world, camera, WIDTH, HEIGHT, &data, &error));
    assert_true(brume_affine_invert(&data.world_from_camera, &camera_from_world));
    assert_near(brume_affine_determinant(&data.world_from_camera), 1, 1e-9);
    const brume_dvec3 point = brume_affine_point(&camera_from_world, (brume_dvec3){{x, y, z}});
    const double divisor = data.orthographic ? 1 : -point.z;
    return (brume_dvec3){
        {data.cx + data.fx * point.x / divisor, data.cy - data.fy * point.y / divisor, -point.z}};
}

static void each_projection_lands_where_it_says(void **state) {
    (void)state;
    brume_camera_desc desc = {.position = {0, 0, 10}, .fov = 90};
    assert_point(project(add_camera(desc), 5, 10, 0), 250, 0, 10, 1e-9);
    desc.projection = BRUME_PROJECTION_ORTHOGRAPHIC;
    assert_point(project(add_camera(desc), 5, 10, -90), 250, 0, 100, 1e-9);
    desc.height_m = 4;
    assert_point(project(add_camera(desc), 1, -2, 0), 250, 200, 10, 1e-9);
    desc = (brume_camera_desc){.projection = BRUME_PROJECTION_INTRINSICS,
                               .position = {0, 0, 10},
                               .fx = 500,
                               .fy = 300,
                               .cx = 120.5,
                               .cy = 80};
    assert_point(project(add_camera(desc), 1, 1, 0), 170.5, 50, 10, 1e-9);
    desc.fx = 0;
    REFUSED(brume_world_add_camera(world, &desc, &(brume_camera){0}, &error), BRUME_ERROR_ARGUMENT,
            "fx");
}

static void looking_straight_down_shows_a_map(void **state) {
    (void)state;
    const brume_camera camera = add_camera((brume_camera_desc){.position = {0, 10, 0}, .fov = 90});
    assert_point(project(camera, 1, 0, -2), 210, 80, 10, 1e-9);
}

static void a_moved_camera_faces_along_its_negative_z(void **state) {
    (void)state;
    const brume_camera camera = add_camera((brume_camera_desc){.fov = 90});
    const brume_transform pose = {.position = {5, 0, 0}, .rotation = {0, 90, 0}};
    MUST(brume_world_move(world, camera.id, &pose, &error));
    MUST(brume_world_set_camera(world, camera, &error));
    assert_point(project((brume_camera){0}, 0, 1, 0), 200, 80, 5, 1e-9);
}

static void assert_holds_box_snugly(brume_camera camera, double corner, double size) {
    brume_box seen = brume_box_empty();
    for (int bits = 0; bits < 8; bits++)
        seen = brume_box_include(seen, project(camera, corner + size * (bits & 1),
                                               size * (bits >> 1 & 1), size * (bits >> 2)));
    assert_true(seen.min.x > 0 && seen.max.x < WIDTH && seen.min.z > 0);
    assert_in_range(seen.min.y, 5, 20);
    assert_near(seen.min.y + seen.max.y, HEIGHT, 0.01);
}

static void framing_holds_everything_at_any_scale(void **state) {
    (void)state;
    const brume_camera cameras[] = {
        {0},
        add_camera((brume_camera_desc){.projection = BRUME_PROJECTION_ORTHOGRAPHIC}),
        add_camera((brume_camera_desc){
            .projection = BRUME_PROJECTION_INTRINSICS, .fx = 300, .cx = 150, .cy = 70}),
    };
    assert_true(project(cameras[0], 0, 0, 0).z > 1);
    static const double cases[][2] = {{0, 1}, {0, 0x1p-10}, {1e7, 2}, {-5, 65536}};
    for (size_t row = 0; row < BRUME_COUNT(cases); row++) {
        const float size = (float)cases[row][1];
        const brume_instance box = add_instance((brume_instance_desc){
            .mesh = add_box(size, size, size), .transform.position = {cases[row][0]}});
        for (size_t index = 0; index < BRUME_COUNT(cameras); index++)
            assert_holds_box_snugly(cameras[index], cases[row][0], size);
        MUST(brume_world_move(world, box.id, &(brume_transform){.position = {0, 50, 0}}, &error));
        assert_holds_box_snugly(cameras[0], cases[row][0], size);
        MUST(brume_world_remove(world, box.id, &error));
    }
}

static double near_of(brume_camera camera) {
    brume_camera_data data;
    MUST(brume_world_resolve_camera(world, camera, WIDTH, HEIGHT, &data, &error));
    return data.near_m;
}

static void a_model_brings_its_camera(void **state) {
    (void)state;
    const brume_camera follower =
        add_camera((brume_camera_desc){.aim = BRUME_AIM_MODEL, .fov = 60});
    REFUSED(brume_world_resolve_camera(world, follower, 1, 1, &(brume_camera_data){0}, &error),
            BRUME_ERROR_ARGUMENT, "no model has a camera");
    gltf_writer file = begin_triangle();
    const brume_model model =
        add_model(save_with(&file, "camera.gltf",
                            "'cameras': [{'type': 'perspective', 'perspective': {'yfov': "
                            "1.5707963267948966, 'znear': 1}}],"
                            "'nodes': [{'camera': 0, 'translation': [0, 0, 4]}]"));
    add_instance((brume_instance_desc){.model = model, .transform.scale = {2, 2, 2}});
    assert_point(project((brume_camera){0}, 0, 8, 0), 200, 0, 8, 1e-9);
    assert_point(project(follower, 0, 8 / sqrt(3), 0), 200, 0, 8, 1e-9);
    assert_near(near_of((brume_camera){0}), 2, 1e-9);
    assert_near(near_of(follower), 2, 1e-9);
    assert_near(near_of(add_camera((brume_camera_desc){.aim = BRUME_AIM_MODEL, .near_m = 0.25})),
                0.25, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(each_projection_lands_where_it_says),
        WORLD_TEST(looking_straight_down_shows_a_map),
        WORLD_TEST(a_moved_camera_faces_along_its_negative_z),
        WORLD_TEST(framing_holds_everything_at_any_scale),
        WORLD_TEST(a_model_brings_its_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
