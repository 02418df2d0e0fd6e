/* The driver's ray queries and ray-tracing pipeline draw what Brume's own traversal does. */
#include "render/stage.h"

/* Without a device that has both, the tests skip. */
static void need_driver_rays(void) {
    brume_device_info *device = SIZED(device_info, .name = NULL);
    MUST(brume_context_device(context, device));
    if (device->has_ray_queries && device->has_ray_pipelines)
        return;
    print_message("%s traces no rays itself; lavapipe 26 does\n", device->name);
    skip();
}

static brume_material add_lattice(void) {
    static const uint8_t texels[2][2][4] = {{{255, 255, 255, 255}, {255, 255, 255, 0}},
                                            {{255, 255, 255, 0}, {255, 255, 255, 255}}};
    const brume_texture holes =
        add_texture(SIZED(texture_desc, .width = 2, .height = 2, .rgba = &texels[0][0][0]));
    return MATTE(.alpha = BRUME_ALPHA_MASK, .double_sided = true, .color_texture = holes);
}

/* Gives a box that the test may move. */
static brume_id add_yard(void) {
    set_sky(0.3);
    SUN(3, 0.5, -0.3, -1);
    SQUARE(MATTE(.color = {0.8, 0.7, 0.6}), .scale = {2, 2, 1});
    SQUARE(add_lattice(), .position = {-0.5, 0.5, 0.6}, .scale = {0.4, 0.4, 1});
    const brume_material red = MATTE(.color = {0.9, 0.2, 0.1});
    BOX(red, .position = {0.5, 0.4, 0.3}, .rotation = {10, 20, 30}, .scale = {-0.2, 0.3, 0.2});
    return BOX(red, .position = {0, -0.5, 0.2}, .scale = {0.2, 0.2, 0.2});
}

static void assert_same_with(const char *option, uint32_t samples) {
    set_option("ray_queries", "false");
    float *own = copy_linear(shoot_anew(samples));
    set_option(option, "true");
    assert_error(option, difference(shoot_anew(samples), 1, own), 0.002);
    set_option(option, "false");
    free(own);
}

static void test_queries_light_a_scene_alike_as_it_moves(void **state) {
    (void)state;
    need_driver_rays();
    const brume_id box = add_yard();
    set_option("reference", "true");
    assert_same_with("ray_queries", 4);
    set_option("ray_queries", "true");
    shoot(1);
    MUST(brume_object_move(context, box,
                           &AT(.position = {-0.4, -0.3, 0.3}, .scale = {0.3, 0.1, 0.3})));
    float *moved = copy_linear(shoot_anew(4));
    set_option("ray_queries", "false");
    assert_error("after a move", difference(shoot_anew(4), 1, moved), 0.002);
    free(moved);
}

static void test_the_benchmarks_rays_end_alike(void **state) {
    (void)state;
    need_driver_rays();
    add_yard();
    static const char *const views[] = {"diffuse_rays", "shadow_rays"};
    for (size_t index = 0; index < BRUME_COUNT(views); index++) {
        set_option("view", views[index]);
        assert_same_with("ray_queries", 1);
        assert_same_with("ray_pipeline", 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {STAGE_TEST(test_queries_light_a_scene_alike_as_it_moves),
                                       STAGE_TEST(test_the_benchmarks_rays_end_alike)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
