/* When the world has occluders, and how they keep their slots. */
#include "occluders.h"

#include <unistd.h>

static uint32_t transcode_count(void) {
    return brume_store_transcode_count(brume_world_store(world));
}

static void move_to(brume_id object, double x, double y) {
    MUST(brume_world_move(world, object, &(brume_transform){.position = {x, y}}, &error));
}

static void occluders_exist_only_while_wanted(void **state) {
    (void)state;
    add_instance((brume_instance_desc){.mesh = add_box(1, 1, 1)});
    viewer.wants_occluders = false;
    assert_int_equal(view_now()->occluder_count, 0);
    assert_int_equal(transcode_count(), 0);
    viewer.wants_occluders = true;
    const uint32_t revision = view_now()->revision;
    assert_near(field_distance_m(view_now(), 0.5, 1.1, 0.5), 0.1, 0.03);
    viewer.wants_occluders = false;
    assert_int_equal(view_now()->revision, revision);
    for (int frame = 0; frame < 120; frame++)
        view_now();
    assert_int_equal(view_now()->occluder_count + view_now()->field_count, 0);
    viewer.wants_occluders = true;
    assert_int_equal(count_occluders(view_now()), 1);
    assert_int_equal(transcode_count(), 1);
}

static void each_edit_touches_one_slot(void **state) {
    (void)state;
    brume_instance_desc desc = {.mesh = add_box(1, 1, 1)};
    brume_instance boxes[4];
    for (int index = 0; index < 4; index++) {
        desc.transform.position[0] = 3 * index;
        desc.transform.rotation[1] = 90 * index;
        boxes[index] = add_instance(desc);
    }
    assert_int_equal(count_changes(view_now()), 4);
    assert_int_equal(count_fields(view_now()), 1);

    move_to(boxes[1].id, 0, 10);
    assert_int_equal(count_changes(view_now()), 1);
    assert_near(field_distance_m(view_now(), 0.5, 11.1, 0.5), 0.1, 0.03);
    MUST(brume_world_remove(world, boxes[0].id, &error));
    assert_int_equal(count_changes(view_now()), 1);
    desc.hidden = true;
    MUST(brume_world_update_instance(world, boxes[3], &desc, &error));
    assert_int_equal(count_changes(view_now()), 1);
    assert_int_equal(count_occluders(view_now()), 2);
    const brume_instance other = add_instance((brume_instance_desc){.mesh = add_box(1, 0.2F, 1)});
    assert_int_equal(count_changes(view_now()), 1);
    assert_int_equal(count_fields(view_now()), 2);
    desc.hidden = false;
    desc.matte = BRUME_MATTE_HOLDOUT;
    MUST(brume_world_update_instance(world, boxes[3], &desc, &error));
    assert_int_equal(count_changes(view_now()), 1);
    assert_int_equal(count_changes(snapshot_at(1)), 0);

    MUST(brume_world_remove(world, other.id, &error));
    assert_int_equal(count_fields(view_now()), 1);
    MUST(brume_world_move(world, boxes[2].id, &(brume_transform){.scale = {1, 0, 1}}, &error));
    assert_int_equal(count_occluders(view_now()), 2);
    assert_int_equal(view_now()->occluder_count, 4);
}

static const brume_snapshot *view_until_change(void) {
    const uint32_t revision = view_now()->occluder_revision;
    for (int tries = 0; tries < 30000 && view_now()->occluder_revision == revision; tries++)
        usleep(1000);
    return view_now();
}

static void a_live_frame_shows_the_old_field_until_the_new_is_there(void **state) {
    (void)state;
    viewer.waits = false;
    const brume_instance box = add_instance((brume_instance_desc){.mesh = add_box(1, 0.3F, 0.3F)});
    assert_int_equal(view_now()->occluder_count, 0);
    const uint64_t serial = view_until_change()->fields->serial;
    MUST(brume_world_move(world, box.id, &(brume_transform){.scale = {1, 3, 1}}, &error));
    const brume_snapshot *snapshot = view_now();
    assert_int_equal(snapshot->fields[snapshot->occluders->field].serial, serial);
    assert_near(field_distance_m(snapshot, 0.5, 0.9, 0.15), 0, 0.03);
    snapshot = view_until_change();
    assert_int_not_equal(snapshot->fields[snapshot->occluders->field].serial, serial);
    assert_int_equal(snapshot->occluder_count, 1);
    assert_int_equal(count_fields(snapshot), 1);
}

static void a_failed_build_warns_once(void **state) {
    (void)state;
    options.transcoder_memory_bytes = 1;
    const brume_instance box = add_instance((brume_instance_desc){.mesh = add_box(9, 8, 7)});
    assert_int_equal(count_occluders(view_now()), 0);
    assert_contains(messages.text, "no distance field");
    messages.text[0] = '\0';
    move_to(box.id, 1, 0);
    assert_int_equal(count_occluders(view_now()), 0);
    assert_string_equal(messages.text, "");
}

/* Two boxes that far apart along x. */
static brume_group add_pair(brume_mesh mesh, double apart, double y) {
    brume_group group;
    MUST(brume_world_add_group(world, &(brume_group_desc){.transform.position = {0, y}}, &group,
                               &error));
    for (int index = 0; index < 2; index++)
        add_instance((brume_instance_desc){
            .mesh = mesh, .group = group, .transform.position = {index * apart}});
    return group;
}

static const brume_snapshot *view_with_levels_from(double z) {
    viewer.budget = (brume_detail_budget){.triangles = 100000, .bytes = UINT64_MAX, .error_px = 1};
    viewer.camera.world_from_camera = brume_affine_translation((brume_dvec3){.z = z});
    return view_now();
}

static void equal_groups_share_one_field_at_every_level(void **state) {
    (void)state;
    const brume_mesh mesh = add_box(1, 1, 1);
    const brume_group group = add_pair(mesh, 1.5, 0);
    add_pair(mesh, 1.5, 10);
    assert_int_equal(count_occluders(view_with_levels_from(100)), 2);
    assert_int_equal(count_fields(view_now()), 1);
    assert_near(field_distance_m(view_now(), 1.25, 10.5, 0.5), 0.25, 0.08);
    assert_int_equal(count_changes(view_with_levels_from(1000)), 0);
    move_to(group.id, 0, 20);
    assert_int_equal(count_changes(view_with_levels_from(100)), 1);
    assert_near(field_distance_m(view_now(), 2, 21.2, 0.5), 0.2, 0.08);
}

static void special_members_keep_their_own_fields(void **state) {
    (void)state;
    const brume_mesh mesh = add_box(1, 1, 1);
    brume_instance_desc desc = {.mesh = mesh, .group = add_pair(mesh, 1.5, 0), .movable = true};
    desc.transform.position[1] = 2;
    const brume_instance door = add_instance(desc);
    desc.movable = false;
    desc.no_occlusion = true;
    desc.transform.position[1] = -2;
    const brume_instance ghost = add_instance(desc);
    assert_int_equal(count_occluders(view_with_levels_from(100)), 2);
    assert_int_equal(view_now()->placement_count, 1);
    assert_true(field_distance_m(view_now(), 0.5, -1.5, 0.5) > 1);
    move_to(door.id, 0, 3);
    assert_int_equal(count_changes(view_now()), 1);
    assert_near(field_distance_m(view_now(), 0.5, 4.1, 0.5), 0.1, 0.03);

    desc.no_occlusion = false;
    desc.field_two_sided = true;
    MUST(brume_world_update_instance(world, ghost, &desc, &error));
    assert_int_equal(count_occluders(view_now()), 3);
    assert_near(field_distance_m(view_now(), 0.5, -1.2, 0.5), 0.2, 0.04);
}

static void a_group_gives_way_to_its_parts_near_by(void **state) {
    (void)state;
    add_pair(add_box(0.1F, 0.1F, 0.1F), 1.5, 0);
    assert_int_equal(count_occluders(view_with_levels_from(100)), 1);
    viewer.waits = false;
    assert_int_equal(count_occluders(view_with_levels_from(0.05)), 1);
    assert_int_equal(count_occluders(view_until_change()), 2);
    assert_int_equal(count_fields(view_now()), 1);
    assert_near(field_distance_m(view_now(), 1.55, 0.11, 0.05), 0.01, 0.003);
}

static void a_long_queue_of_builds_is_waited_for(void **state) {
    (void)state;
    const int count = 20;
    for (int index = 0; index < count; index++)
        add_instance((brume_instance_desc){.mesh = add_box(1, 2, 1 + (float)index / 8),
                                           .field_resolution = 0.25});
    brume_world_set_viewer(world, &viewer);
    assert_int_equal(count_fields(snapshot_on_one_core()), count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        OCCLUDER_TEST(occluders_exist_only_while_wanted),
        OCCLUDER_TEST(each_edit_touches_one_slot),
        OCCLUDER_TEST(a_live_frame_shows_the_old_field_until_the_new_is_there),
        OCCLUDER_TEST(a_long_queue_of_builds_is_waited_for),
        OCCLUDER_TEST(a_failed_build_warns_once),
        OCCLUDER_TEST(equal_groups_share_one_field_at_every_level),
        OCCLUDER_TEST(special_members_keep_their_own_fields),
        OCCLUDER_TEST(a_group_gives_way_to_its_parts_near_by),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) | run_kind_tests();
}
