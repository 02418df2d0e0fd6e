/* The light that probes give smoke and fog. The lamp reaches neither of them directly. */
#include "rooms.h"

static brume_light open_room(brume_material walls) {
    set_option("gi", "orca");
    add_room(walls);
    LOOK(.position = {0, 0, 1}, .target = {0, 0, -2}, .fov = 20);
    return add_hidden_lamp(100);
}

/* The media then show against black. */
static void add_backdrop(void) {
    SQUARE(MATERIAL(.literal = BRUME_FIELD_COLOR | BRUME_FIELD_SPECULAR), .position = {0, 0, -1.9},
           .scale = {0.6, 0.6, 1});
}

static brume_id add_thin_smoke(void) {
    return SMOKE(.density = 0.4, .albedo = {0.9, 0.9, 0.9},
                 .transform = {.position = {0, 0, -0.7}});
}

static brume_id add_thin_fog(void) {
    return FOG(.density = 0.2, .bounds_min = {-0.6, -0.6, -1.5}, .bounds_max = {0.6, 0.6, 0});
}

static void check_against_reference(const char *what) {
    use_method("reference");
    brume_picture picture = shoot_anew(64);
    const double red = mean_red(picture), greenness = mean_of_channel(picture, 1) / red;
    set_option("reference", "false");
    set_option("gi", "orca");
    picture = shoot_anew(4);
    assert_error(what, worse_error(0, mean_red(picture), red), 0.1);
    assert_true(greenness < 0.15);
    assert_near(mean_of_channel(picture, 1) / mean_red(picture), greenness, 0.02);
}

static void test_smoke_and_fog_in_a_red_room_turn_red(void **state) {
    (void)state;
    open_room(WALL(.color = {0.6, 0.1, 0.1}));
    add_backdrop();
    const brume_id smoke = add_thin_smoke();
    check_against_reference("smoke");
    destroy(smoke);
    add_thin_fog();
    check_against_reference("fog");
}

/* The lamp only changes colour, so the view has no cause to start anew. */
static void check_following(const char *what, brume_light lamp) {
    set_hidden_lamp(lamp, 100, 0);
    MUST(brume_view_cut(context, view));
    const double before = mean_red(play(8));
    set_hidden_lamp(lamp, 0, 100);
    const brume_picture picture = play(9);
    print_message("%s, 8 frames after the change\n", what);
    assert_error("  the old light", mean_red(picture) / before, 0.05);
    assert_error("  the new light", worse_error(0, mean_of_channel(picture, 1), before), 0.1);
}

static void test_probes_follow_a_change_within_eight_frames_in_smoke(void **state) {
    (void)state;
    const brume_light lamp = open_room(GREY_WALL(0.6));
    add_backdrop();
    add_thin_smoke();
    check_following("smoke", lamp);
}

static void test_probes_follow_a_change_within_eight_frames_in_fog(void **state) {
    (void)state;
    const brume_light lamp = open_room(GREY_WALL(0.6));
    add_backdrop();
    add_thin_fog();
    check_following("fog", lamp);
}

/* The fog wishes for more probes than there are rays, and most are nearer than the smoke's. */
static void test_distant_smoke_is_lit_while_near_fog_takes_the_budget(void **state) {
    (void)state;
    set_option("gi", "orca");
    set_option("probe_rays", "2048");
    set_sky(1);
    SQUARE(MATTE(), .position = {0, 0, 5});
    LOOK(.position = {0, 0, 1}, .target = {0, 0, -2}, .fov = 30);
    FOG(.density = 1e-3, .bounds_min = {-30, -30, -55}, .bounds_max = {30, 30, 0});
    SMOKE(.density = 0.02, .albedo = {1, 1, 1},
          .transform = {.position = {0, 0, -170}, .scale = {60, 60, 30}});
    const double by_probes = mean_red(shoot_anew(1));
    set_option("gi", "sky");
    assert_error("against the open sky", worse_error(0, by_probes, mean_red(shoot_anew(1))), 0.03);
}

static void test_the_probes_view_shows_their_light(void **state) {
    (void)state;
    open_room(WALL(.color = {0.6, 0.1, 0.1}));
    set_option("view", "probes");
    const brume_picture picture = shoot(2);
    assert_true(mean_red(picture) > 0.1);
    assert_true(mean_of_channel(picture, 1) < 0.2 * mean_red(picture));
}

int run_probe_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_smoke_and_fog_in_a_red_room_turn_red),
        STAGE_TEST(test_probes_follow_a_change_within_eight_frames_in_smoke),
        STAGE_TEST(test_probes_follow_a_change_within_eight_frames_in_fog),
        STAGE_TEST(test_distant_smoke_is_lit_while_near_fog_takes_the_budget),
        STAGE_TEST(test_the_probes_view_shows_their_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
