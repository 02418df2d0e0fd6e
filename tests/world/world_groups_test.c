/* Descriptors' addresses, and groups from the first snapshot through edits and failures. */
#include "fixture.h"
#include "groups.h"

#include "world/slim/address.h"
#include "world/sources.h"

#include <math.h>

static brume_model_address address_of(test_path path) {
    brume_fetch *fetch =
        brume_fetch_model(brume_world_store(world), (brume_origin){.path = path.text});
    brume_reader reader = {0};
    brume_model_data model;
    brume_layout layout;
    MUST(brume_fetch_result(fetch, true, &reader.bytes, &error) == BRUME_OK);
    MUST(brume_model_decode(&reader, &model, &error) &&
         brume_layout_build(&model, &layout, &error));
    const brume_model_address address = brume_model_address_find(&layout);
    brume_layout_free(&layout);
    brume_model_free(&model);
    brume_fetch_release(fetch);
    return address;
}

typedef struct block_recipe {
    int copies;
    double shift_m; /* of one part */
    double red;
    const char *extras, *part_extras;
} block_recipe;

/* Copies differ in place, names, the order of their parts and noise. */
static test_path save_blocks(const char *name, block_recipe recipe) {
    gltf_writer file = gltf_begin();
    gltf_add(&file, "materials", "{'pbrMetallicRoughness': {'baseColorFactor': [%g, 1, 1, 1]}}",
             recipe.red);
    gltf_add_cube(&file, 0);
    uint64_t random = (uint64_t)name[0];
    for (int copy = 0; copy < recipe.copies; copy++) {
        const int start = (int)(8 * random_unit(&random)), first = 9 * copy;
        for (int index = 0; index < 8; index++) {
            const int part = (start + index) % 8;
            const double noise = 1 + 2e-6 * (random_unit(&random) - 0.5);
            const double half_turn = (180 - 15 * part) * BRUME_RADIANS_PER_DEGREE / 2 * noise;
            gltf_add(&file, "nodes",
                     "{'name': '%s%d', 'mesh': 0, 'translation': [%.9g, 0.0625, 0], 'extras': {%s},"
                     " 'rotation': [0, %.9g, 0, %.9g], 'scale': [%.9g, 1, 1]}",
                     name, index, 1.25 * part * noise + (part == 3 ? recipe.shift_m : 0),
                     part == 3 && recipe.part_extras ? recipe.part_extras : "", sin(half_turn),
                     cos(half_turn), (part == 5 ? -1 : 1) * noise);
        }
        gltf_add(&file, "nodes",
                 "{'translation': [%g, 0, %d], 'extras': {%s}, 'children': [%d, %d, %d, %d, %d, %d,"
                 " %d, %d]}",
                 random_unit(&random), -20 * copy, recipe.extras ? recipe.extras : "'slim': true",
                 first, first + 1, first + 2, first + 3, first + 4, first + 5, first + 6,
                 first + 7);
    }
    return gltf_save(&file, name);
}

static void an_address_leaves_out_all_that_is_a_parameter(void **state) {
    (void)state;
    const brume_hash address =
        address_of(save_blocks("a.glb", (block_recipe){.copies = 1})).address;
    const block_recipe red = {.copies = 1, .red = 1}, moved = {.copies = 1, .shift_m = 0.01};
    const block_recipe movable = {.copies = 1, .part_extras = "'movable': 1"};
    assert_true(brume_hash_equal(address, address_of(save_blocks("b.glb", red)).address));
    assert_false(brume_hash_equal(address, address_of(save_blocks("c.glb", moved)).address));
    assert_false(brume_hash_equal(address, address_of(save_blocks("d.glb", movable)).address));
    const brume_model_address town = address_of(save_blocks("e.glb", (block_recipe){.copies = 50}));
    assert_int_equal(town.group_count, 50);
    assert_int_equal(town.design_count, 1);
}

static brume_affine random_transform(uint64_t *random, double noise, uint64_t *noise_random) {
    double numbers[10];
    for (int index = 0; index < 10; index++)
        numbers[index] =
            (2 * random_unit(random) - 1) * (1 + noise * (2 * random_unit(noise_random) - 1));
    const double length = hypot(hypot(numbers[6], numbers[7]), hypot(numbers[8], numbers[9]));
    return brume_affine_compose(
        (brume_dvec3){{14 * numbers[0], 14 * numbers[1], 14 * numbers[2]}},
        (double[]){numbers[6] / length, numbers[7] / length, numbers[8] / length,
                   numbers[9] / length},
        (brume_dvec3){{copysign(1, numbers[3]) + 4 * numbers[3], 3 + numbers[4], 3 + numbers[5]}});
}

static void a_rest_pose_is_near_its_transform_and_seldom_split(void **state) {
    (void)state;
    enum {
        TRIALS = 20000
    };
    uint64_t random = 1, noise_random = 2;
    int split_count = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        uint64_t same = random;
        const brume_affine first = random_transform(&random, 1e-6, &noise_random);
        const brume_affine second = random_transform(&same, 1e-6, &noise_random);
        const brume_rest_pose poses[] = {brume_rest_pose_round(&first, 42),
                                         brume_rest_pose_round(&second, 42)};
        split_count += !brume_bytes_equal(BRUME_BYTES(poses[0]), BRUME_BYTES(poses[1]));
        const brume_affine sheared = brume_affine_multiply(&first, &second);
        const brume_rest_pose pose = brume_rest_pose_round(&sheared, 42);
        const brume_affine rounded = brume_rest_pose_matrix(&pose);
        for (int column = 0; column < 4; column++) {
            const brume_dvec3 exact = brume_affine_column(&sheared, column);
            assert_point(brume_affine_column(&rounded, column), exact.x, exact.y, exact.z,
                         column == 3 ? 0.003 : 1e-3 * brume_dvec3_length(exact));
        }
    }
    print_message("noise of 1e-6 splits %.2f%% of unsnapped poses\n", 100.0 * split_count / TRIALS);
    assert_in_range(split_count, 0, TRIALS / 50);

    const brume_affine upright = {{{0, 2, 0, 0.25}, {0, 0, -0.5, -3}, {1, 0, 0, 0.1}}};
    const brume_rest_pose pose = brume_rest_pose_round(&upright, 42);
    const brume_affine rounded = brume_rest_pose_matrix(&pose);
    for (int index = 0; index < 12; index++)
        assert_near(rounded.rows[index / 4][index % 4], upright.rows[index / 4][index % 4], 0);
}

static void equal_groups_are_built_once_and_keep_their_ids(void **state) {
    (void)state;
    const test_path path = save_blocks("f.glb", (block_recipe){.copies = 3, .shift_m = 0.5});
    add_instance((brume_instance_desc){.model = add_model(path)});
    add_instance((brume_instance_desc){
        .model = add_model(
            save_blocks("g.glb", (block_recipe){.copies = 1, .shift_m = 0.5, .red = 1}))});
    const uint32_t transcodes = transcode_count();
    const brume_snapshot *snapshot = view_from(100);
    assert_int_equal(transcode_count() - transcodes, 1);
    assert_int_equal(snapshot->placement_count, 4);
    uint64_t seen_ids = 0;
    for (uint32_t index = 0; index < 4; index++) {
        const brume_placement *placement = &snapshot->placements[index];
        assert_true(placement->level > 0);
        assert_near(material_of(snapshot, index, 0)->base_color.x, index == 3, 0);
        for (uint32_t part = 0; part < 8; part++)
            seen_ids |= UINT64_C(1) << snapshot->part_ids[placement->id + part];
    }
    assert_int_equal(seen_ids, (UINT64_C(1) << 33) - 2);

    close_world(NULL);
    open_world(NULL);
    add_instance((brume_instance_desc){.model = add_model(path)});
    assert_int_equal(view_from(100)->placement_count, 3);
    assert_int_equal(transcode_count(), 0);
}

static void a_group_falls_back_to_its_source(void **state) {
    (void)state;
    const block_recipe critical = {.copies = 1, .extras = "'slim': true, 'latency_critical': true"};
    const block_recipe sparse = {.copies = 1, .shift_m = 1000};
    add_instance((brume_instance_desc){.model = add_model(save_blocks("h.glb", critical))});
    add_instance((brume_instance_desc){.model = add_model(save_blocks("i.glb", sparse))});
    const uint32_t transcodes = transcode_count();
    assert_int_equal(view_from(5000)->placement_count, 16);
    assert_int_equal(transcode_count(), transcodes);

    add_row(add_ball(7), 2, (brume_group_desc){0});
    assert_int_equal(view_from(0)->placement_count, 18);
    viewer.waits = false;
    assert_int_equal(view_from(100)->placement_count, 18);
    viewer.waits = true;
    assert_int_equal(view_from(100)->placement_count, 17);
    assert_int_equal(view_from(0)->placement_count, 18);
    viewer.budget.triangles = 0;
    assert_int_equal(view_from(100)->placement_count, 18);
}

static void only_a_structural_edit_builds_again(void **state) {
    (void)state;
    const test_row row = add_row(add_ball(8), 3, (brume_group_desc){0});
    brume_material paint;
    MUST(brume_world_add_material(world, &(brume_material_desc){0}, &paint, &error));
    const brume_instance door = add_instance((brume_instance_desc){
        .mesh = add_box(1, 2, 1), .group = row.group, .movable = true, .material = paint});
    add_row(add_ball(9), 2, (brume_group_desc){0});
    const uint64_t other = serial_of(view_from(30), 1);
    const uint32_t transcodes = transcode_count();

    MUST(brume_world_move(world, row.group.id, &(brume_transform){.position = {0, 3}}, &error));
    MUST(brume_world_move(world, door.id, &(brume_transform){.position = {0, 5}}, &error));
    MUST(brume_world_update_material(world, paint, &(brume_material_desc){.color = {0.25, 1, 1}},
                                     &error));
    const brume_snapshot *snapshot = view_from(30);
    assert_int_equal(snapshot->placement_count, 2);
    assert_near(placed_bounds(snapshot, 0).max.y, 10, 0.02);
    double reds = 0;
    for (uint32_t part = 0; part < 4; part++)
        reds += material_of(snapshot, 0, part)->base_color.x;
    assert_near(reds, 3.25, 0);
    assert_int_equal(transcode_count(), transcodes);

    MUST(brume_world_move(world, row.last.id, &(brume_transform){.position = {0, -2}}, &error));
    assert_int_equal(serial_of(view_from(30), 0), other);
    assert_int_equal(transcode_count(), transcodes + 1);
    MUST(brume_world_update_material(world, paint, &(brume_material_desc){.transmission = 1},
                                     &error));
    for (int frame = 0; frame < 40; frame++) {
        assert_int_equal(view_from(30)->placement_count, 5);
        MUST(brume_world_move(world, row.last.id, &(brume_transform){.position = {0, 0.1 * frame}},
                              &error));
    }
    assert_int_equal(transcode_count(), transcodes + 1);
    for (int frame = 0; frame < 31; frame++)
        snapshot = view_from(30);
    assert_int_equal(snapshot->placement_count, 2);
    assert_int_equal(transcode_count(), transcodes + 2);
    MUST(brume_world_remove(world, door.id, &error));
    assert_int_equal(view_from(30)->pose_count, 0);
}

static void a_scene_over_its_budget_is_grouped_by_itself(void **state) {
    (void)state;
    const block_recipe unmarked = {.copies = 4, .extras = ""};
    add_instance((brume_instance_desc){.model = add_model(save_blocks("j.glb", unmarked))});
    const brume_mesh ball = add_ball(6);
    brume_instance last;
    for (int index = 0; index < 6; index++)
        last = add_instance((brume_instance_desc){
            .mesh = ball, .transform.position = {index % 3, index < 3 ? 200 : -200}});
    const uint32_t transcodes = transcode_count();
    assert_int_equal(view_from(2000)->placement_count, 38);
    assert_int_equal(transcode_count(), transcodes);
    viewer.budget.triangles = 500;
    assert_int_equal(view_from(2000)->placement_count, 6);
    assert_in_range(drawn_triangles(), 1, 500);
    MUST(brume_world_move(world, last.id, &(brume_transform){.position = {5}}, &error));
    assert_int_equal(view_from(2000)->placement_count, 7);
}

static void a_long_queue_of_builds_is_waited_for(void **state) {
    (void)state;
    const int count = 20;
    for (int index = 0; index < count; index++)
        add_row(add_box(1, 2, 1 + (float)index / 8), 2, (brume_group_desc){0});
    viewer.camera.world_from_camera = brume_affine_translation((brume_dvec3){.z = 2000});
    brume_world_set_viewer(world, &viewer);
    assert_int_equal(snapshot_on_one_core()->placement_count, count);
    assert_int_equal(transcode_count(), count);
}

static void levels_outlast_a_store_that_keeps_nothing(void **state) {
    (void)state;
    options.store_capacity_bytes = 1;
    add_row(add_ball(10), 2, (brume_group_desc){0});
    const uint32_t far_level = view_from(2000)->placements[0].level;
    assert_in_range(view_from(10)->placements[0].level, 1, far_level - 1);
    assert_in_range(transcode_count(), 1, 2);
}

static void a_failed_build_warns_and_leaves_the_source(void **state) {
    (void)state;
    options.transcoder_seconds = 1e-6;
    add_row(add_ball(11), 2, (brume_group_desc){.label = "row"});
    assert_int_equal(view_from(100)->placement_count, 2);
    assert_contains(messages.text, "row: transcoding takes longer");
}

/* Where the snapshot has each vertex of a placement, as the device would pose it. */
static brume_dvec3 posed_point(const brume_snapshot *snapshot, uint32_t index, uint32_t vertex) {
    const brume_placement *placement = &snapshot->placements[index];
    const brume_mesh_data *mesh = snapshot->meshes[placement->mesh].data;
    const brume_vec4 rest = glms_vec4(mesh->positions[vertex], 1);
    brume_dvec3 point = {{rest.x, rest.y, rest.z}};
    if (placement->pose != BRUME_NONE) {
        point = (brume_dvec3){0};
        for (uint32_t at = 0; at < mesh->influence_count; at++) {
            const uint32_t influence = mesh->influences[vertex * mesh->influence_count + at];
            const brume_matrix *bone =
                &snapshot->poses[placement->pose].mesh_from_bind[influence & UINT16_MAX];
            for (int axis = 0; axis < 3; axis++)
                point.raw[axis] += glms_vec4_dot(bone->rows[axis], rest) *
                                   ((influence >> 16) / (double)BRUME_FULL_WEIGHT);
        }
    }
    return brume_affine_point(&placement->world_from_mesh, point);
}

typedef BRUME_ARRAY(brume_dvec3) point_list;

static point_list list_points(const brume_snapshot *snapshot) {
    point_list points = {0};
    for (uint32_t index = 0; index < snapshot->placement_count; index++)
        for (uint32_t vertex = 0;
             vertex < snapshot->meshes[snapshot->placements[index].mesh].data->vertex_count;
             vertex++)
            brume_array_push(&points, posed_point(snapshot, index, vertex));
    return points;
}

/* Frees `from`. */
static double farthest_from(point_list from, const point_list *to) {
    double farthest = 0;
    for (size_t index = 0; index < from.count; index += 5) {
        double nearest = INFINITY;
        for (size_t other = 0; other < to->count; other++)
            nearest =
                fmin(nearest,
                     brume_dvec3_length(brume_dvec3_subtract(from.items[index], to->items[other])));
        farthest = fmax(farthest, nearest);
    }
    free(from.items);
    return farthest;
}

static void check_animation(const char *name, const char *clip, double size_m) {
    const brume_instance instance = add_instance((brume_instance_desc){
        .model = add_model(shared_path(name)), .clip_name = clip, .slim = true});
    viewer.budget.error_px = 0;
    const point_list early = list_points(view_from(10 * size_m));
    const uint32_t transcodes = transcode_count();
    MUST(brume_world_set_time(world, 0.3, &error));
    const brume_snapshot *snapshot = view_from(10 * size_m);
    assert_int_equal(snapshot->placement_count, 1);
    assert_int_equal(snapshot->placements[0].level, 1);
    const point_list late = list_points(snapshot);
    viewer.budget.triangles = 0;
    point_list source = list_points(view_from(10 * size_m));
    assert_true(farthest_from(late, &source) < 0.001 * size_m);
    assert_true(farthest_from(early, &source) > 0.004 * size_m);
    assert_int_equal(transcode_count(), transcodes);
    free(source.items);
    MUST(brume_world_remove(world, instance.id, &error));
}

static void the_truck_turns_its_wheels_as_one_aggregate(void **state) {
    (void)state;
    check_animation("data/gltf/CesiumMilkTruck.glb", NULL, 5);
}

static void the_fox_walks_as_an_aggregate(void **state) {
    (void)state;
    check_animation("data/gltf/Fox.glb", "Walk", 150);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GROUP_TEST(an_address_leaves_out_all_that_is_a_parameter),
        GROUP_TEST(a_rest_pose_is_near_its_transform_and_seldom_split),
        GROUP_TEST(equal_groups_are_built_once_and_keep_their_ids),
        GROUP_TEST(a_group_falls_back_to_its_source),
        GROUP_TEST(only_a_structural_edit_builds_again),
        GROUP_TEST(a_scene_over_its_budget_is_grouped_by_itself),
        GROUP_TEST(a_long_queue_of_builds_is_waited_for),
        GROUP_TEST(levels_outlast_a_store_that_keeps_nothing),
        GROUP_TEST(a_failed_build_warns_and_leaves_the_source),
        GROUP_TEST(the_truck_turns_its_wheels_as_one_aggregate),
        GROUP_TEST(the_fox_walks_as_an_aggregate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + run_budget_tests();
}
