/* What simplifiers are known to spoil. */
#include "fixture.h"

static const brume_aggregate_settings ALL_LEVELS = {0};

typedef struct striped_sphere {
    test_shape shape;
    brume_vec2 *uvs;
    brume_writer texture_bytes;
    brume_texture_data texture;
} striped_sphere;

/* Eight stripes, white and red. */
static bool is_white(float u) {
    return (int)(u * 8) % 2 == 0;
}

static striped_sphere make_striped_sphere(void) {
    striped_sphere sphere = {0};
    test_shape places = {0};
    add_sheet(&sphere.shape, sphere_point, 64, 32, &places);
    sphere.uvs = brume_allocate(places.count, sizeof *sphere.uvs);
    for (size_t corner = 0; corner < places.count; corner++)
        sphere.uvs[corner] =
            (brume_vec2){{fabsf(2 * places.items[corner].x - 1), places.items[corner].y}};
    free(places.items);
    uint8_t rgba[64 * 64][4];
    for (int texel = 0; texel < 64 * 64; texel++) {
        const uint8_t level = is_white((texel % 64 + 0.5F) / 64) ? 255 : 0;
        memcpy(rgba[texel], (uint8_t[]){255, level, level, 255}, 4);
    }
    brume_error error;
    const brume_texture_source source = {.width = 64, .height = 64, .rgba = rgba[0]};
    assert_succeeds(brume_texture_encode(&source, &sphere.texture_bytes, &error), error);
    brume_reader reader = {.bytes = brume_writer_bytes(&sphere.texture_bytes)};
    assert_succeeds(brume_texture_decode(&reader, &sphere.texture, &error), error);
    return sphere;
}

static test_aggregate build_striped_sphere(uint32_t triangle_count) {
    striped_sphere sphere = make_striped_sphere();
    test_part part = {.source = shape_part(&sphere.shape), .texture = &sphere.texture};
    part.source.uvs[0] = sphere.uvs->raw;
    part.source.normals = part.source.positions;
    const test_aggregate aggregate =
        build_aggregate(&part, 1, (brume_aggregate_settings){.triangle_count = triangle_count});
    free(sphere.shape.items);
    free(sphere.uvs);
    free(sphere.texture_bytes.items);
    return aggregate;
}

static void stripes_survive_on_a_sphere_with_mirrored_uvs(void **state) {
    (void)state;
    test_aggregate aggregate = build_striped_sphere(400);
    assert_in_range(aggregate.levels[0].triangle_count, 398, 400);
    test_picture *picture = new_picture();
    draw_mesh(picture, &aggregate.levels[0], glms_vec3_zero());
    int count = 0, wrong_count = 0;
    for (int pixel = 0; pixel < PICTURE_SIDE * PICTURE_SIDE; pixel++) {
        const brume_vec2 point = pixel_point(pixel);
        if (glms_vec2_norm(point) > 0.95F)
            continue;
        const float turn = atan2f(point.x, sqrtf(1 - glms_vec2_norm2(point)));
        assert_true(picture->pixels[pixel].is_covered);
        wrong_count += is_white(picture->pixels[pixel].uv.x) != is_white(1 - fabsf(turn) / GLM_PIf);
        count++;
    }
    assert_near((double)wrong_count / count, 0, 0.03);
    free(picture);
    free_aggregate(&aggregate);
}

static void far_levels_have_the_mean_of_the_stripes(void **state) {
    (void)state;
    test_aggregate aggregate = build_striped_sphere(0);
    const uint32_t last = aggregate.table.level_count - 1;
    assert_int_equal(aggregate.table.levels[0].look, BRUME_LOOK_FULL);
    assert_null(aggregate.levels[0].vertex_extras);
    assert_int_equal(aggregate.table.levels[last].look, BRUME_LOOK_SOLID);
    const brume_mesh_data *mesh = &aggregate.levels[last];
    double green = 0;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const uint32_t red_and_green = mesh->vertex_extras[vertex].color.x;
        const double red = red_and_green & UINT16_MAX;
        assert_near(red / UINT16_MAX, 1, 0.06);              /* a smooth shape has little relief */
        assert_near((red_and_green >> 16) / red, 0.5, 0.35); /* neither stripe alone */
        green += (red_and_green >> 16) / red;
    }
    assert_near(green / mesh->vertex_count, 0.5, 0.05);
    free_aggregate(&aggregate);
}

/* Hills that repeat from tile to tile. */
static brume_vec3 tile_point(float u, float v) {
    const float across = u < 1 ? u : 0, along = v < 1 ? v : 0;
    const float height = 0.08F * sinf(2 * GLM_PIf * across) + 0.05F * cosf(4 * GLM_PIf * along);
    return VEC3(u, v, height);
}

/* How far a point on a side of the tile is from the nearest edge in that side. */
static float find_crack(const brume_mesh_data *mesh, int axis, brume_vec3 point) {
    float least = INFINITY;
    for (uint32_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        const uint32_t *vertices = mesh->triangles[corner / 3].raw;
        const brume_vec3 a = glms_vec3_sub(vertex_position(mesh, vertices[corner % 3]), point);
        const brume_vec3 b =
            glms_vec3_sub(vertex_position(mesh, vertices[(corner + 1) % 3]), point);
        const float before = a.raw[1 - axis], after = b.raw[1 - axis];
        if (a.raw[axis] == 0 && b.raw[axis] == 0 && before * after < 0)
            least = fminf(least, fabsf(a.z + (b.z - a.z) * before / (before - after)));
    }
    return least;
}

static void assert_border_is_kept(const brume_mesh_data *mesh) {
    for (int side = 0; side < 4; side++)
        for (int step = 0; step < 24; step++) {
            const float from = step / 24.0F, to = (step + 1) / 24.0F, fixed = side & 1;
            const brume_vec3 middle =
                side < 2 ? glms_vec3_center(tile_point(fixed, from), tile_point(fixed, to))
                         : glms_vec3_center(tile_point(from, fixed), tile_point(to, fixed));
            assert_near(find_crack(mesh, side / 2, middle), 0, 1e-6);
        }
}

static void tiles_meet_at_mixed_levels(void **state) {
    (void)state;
    test_shape tile = {0};
    add_sheet(&tile, tile_point, 24, 24, NULL);
    test_aggregate aggregate = build_shape(&tile, 0, ALL_LEVELS);
    const brume_aggregate_table *table = &aggregate.table;
    assert_true(table->levels[table->level_count - 1].moves_borders);
    test_picture *picture = new_picture();
    for (int level = 0; level < 4; level++) {
        assert_false(table->levels[level].moves_borders);
        assert_border_is_kept(&aggregate.levels[level]);
        draw_mesh(picture, &aggregate.levels[level], VEC3(-(level & 1), -(level >> 1), 0));
    }
    for (int pixel = 0; pixel < PICTURE_SIDE * PICTURE_SIDE; pixel++)
        assert_true(picture->pixels[pixel].is_covered || glms_vec2_norm(pixel_point(pixel)) > 1);
    free(picture);
    free_aggregate(&aggregate);
    free(tile.items);
}

static void straight_borders_and_welded_tiles_cost_nothing(void **state) {
    (void)state;
    test_shape tile = {0};
    add_grid(&tile, VEC3(0, 0, 0), VEC3(1, 0, 0), VEC3(0, 1, 0), 8);
    test_part parts[4];
    for (int part = 0; part < 4; part++)
        parts[part] = (test_part){shape_part(&tile), .offset = VEC3(-(part & 1), -(part >> 1), 0)};
    test_aggregate aggregate =
        build_aggregate(parts, 4, (brume_aggregate_settings){.triangle_count = 4});
    assert_false(aggregate.table.levels[0].moves_borders);
    assert_near(aggregate.table.levels[0].error, 0, 1e-5);
    free_aggregate(&aggregate);
    free(tile.items);
}

/* Down to `fewest` triangles. Frees the shape. */
static void assert_coverage_holds(test_shape *shape, uint32_t state, uint32_t fewest) {
    test_aggregate aggregate = build_shape(shape, state, ALL_LEVELS);
    const double first = measure_coverage(&aggregate.levels[0]);
    assert_near(first, 0.3, 0.25);
    for (uint32_t level = 1; aggregate.levels[level].triangle_count >= fewest; level++)
        assert_near(measure_coverage(&aggregate.levels[level]) / first, 1, 0.15);
    free_aggregate(&aggregate);
    free(shape->items);
}

static void leaves_keep_their_coverage(void **state) {
    (void)state;
    test_shape leaves = {0};
    uint64_t random = 1;
    for (int leaf = 0; leaf < 2000; leaf++) {
        const brume_vec3 across = glms_vec3_scale_as(random_point(&random), 0.04F);
        const brume_vec3 up =
            glms_vec3_scale_as(glms_vec3_cross(across, random_point(&random)), 0.04F);
        add_grid(&leaves, glms_vec3_scale(random_point(&random), 0.8F), across, up, 1);
    }
    assert_coverage_holds(&leaves, BRUME_STATE_DOUBLE_SIDED, 50);
}

static void add_wire(test_shape *shape, brume_vec3 start, brume_vec3 along, brume_vec3 across) {
    const brume_vec3 ring[4] = {across, VEC3(0, 0, 0.006F), glms_vec3_negate(across),
                                VEC3(0, 0, -0.006F)};
    for (int side = 0; side < 4; side++) {
        const brume_vec3 a = glms_vec3_add(start, ring[side]);
        const brume_vec3 b = glms_vec3_add(start, ring[(side + 1) % 4]);
        add_triangle(shape, a, glms_vec3_add(b, along), b);
        add_triangle(shape, a, glms_vec3_add(a, along), glms_vec3_add(b, along));
    }
}

static void a_fence_of_wires_keeps_its_coverage(void **state) {
    (void)state;
    test_shape fence = {0};
    for (int wire = 0; wire < 24; wire++) {
        const float place = (wire - 11.5F) / 15;
        add_wire(&fence, VEC3(place, -0.8F, 0), VEC3(0, 1.6F, 0), VEC3(0.006F, 0, 0));
        add_wire(&fence, VEC3(-0.8F, place, 0), VEC3(1.6F, 0, 0), VEC3(0, -0.006F, 0));
    }
    assert_coverage_holds(&fence, 0, 20);
}

static void a_connected_lattice_keeps_its_coverage(void **state) {
    (void)state;
    test_shape fence = {0};
    float lines[34];
    for (int line = 0; line < 34; line++)
        lines[line] = ((line >> 1) * 13 + (line & 1) - 104) / 128.0F;
    for (int y = 0; y < 33; y++)
        for (int x = 0; x < 33; x++)
            if (x % 2 == 0 || y % 2 == 0)
                add_grid(&fence, VEC3(lines[x], lines[y], 0), VEC3(lines[x + 1] - lines[x], 0, 0),
                         VEC3(0, lines[y + 1] - lines[y], 0), 1);
    assert_coverage_holds(&fence, BRUME_STATE_DOUBLE_SIDED, 20);
}

static brume_vec3 strip_point(float u, float v) {
    return VEC3(2 * u - 1, 0.25F * v, 0);
}

static float forearm_weight(float x) {
    return glm_smoothstep(-0.25F, 0.25F, x);
}

/* The second bone turns by 90 degrees about y. */
static brume_vec3 bend(brume_vec3 point, float weight) {
    return glms_vec3_lerp(point, VEC3(-point.z, point.y, point.x), weight);
}

static brume_vec3 bend_vertex(const brume_mesh_data *mesh, uint32_t vertex, uint32_t bone) {
    float weight = 0;
    for (uint32_t i = 0; i < mesh->influence_count; i++) {
        const uint32_t influence = mesh->influences[vertex * mesh->influence_count + i];
        weight += (influence & UINT16_MAX) == bone ? (influence >> 16) / 65535.0F : 0;
    }
    return bend(mesh->positions[vertex], weight);
}

static void a_flat_strip_still_bends(void **state) {
    (void)state;
    enum {
        CORNERS = 64 * 4 * 6
    };
    test_shape strip = {0};
    add_sheet(&strip, strip_point, 64, 4, NULL);
    static uint16_t joints[CORNERS][4];
    static float weights[CORNERS][4];
    for (int corner = 0; corner < CORNERS; corner++) {
        joints[corner][1] = 1;
        weights[corner][1] = forearm_weight(strip.items[corner].x);
        weights[corner][0] = 1 - weights[corner][1];
    }
    test_part part = {.source = shape_part(&strip), .motion = BRUME_PART_SKINNED};
    part.source.influence_count = 4;
    part.source.joints = joints[0];
    part.source.weights = weights[0];
    test_aggregate aggregate =
        build_aggregate(&part, 1, (brume_aggregate_settings){.triangle_count = 32});
    const brume_mesh_data *mesh = &aggregate.levels[0];
    float worst = 0;
    for (uint32_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        const uint32_t a = mesh->triangles[corner / 3].raw[corner % 3];
        const uint32_t b = mesh->triangles[corner / 3].raw[(corner + 1) % 3];
        const uint32_t bone = aggregate.group.bones[0] + 1;
        const brume_vec3 middle = glms_vec3_center(mesh->positions[a], mesh->positions[b]);
        const brume_vec3 bent =
            glms_vec3_center(bend_vertex(mesh, a, bone), bend_vertex(mesh, b, bone));
        worst = fmaxf(worst, glms_vec3_distance(bent, bend(middle, forearm_weight(middle.x))));
    }
    assert_near(worst, 0, 0.02);
    assert_near(aggregate.table.levels[0].error, 0, 1e-3);
    free_aggregate(&aggregate);
    free(strip.items);
}

static void flat_shading_with_split_vertices_reaches_its_target(void **state) {
    (void)state;
    test_shape sphere = {0}, normals = {0};
    add_sheet(&sphere, sphere_point, 48, 24, NULL);
    for (size_t corner = 0; corner < sphere.count; corner++) {
        const brume_vec3 *corners = &sphere.items[corner - corner % 3];
        brume_array_push(&normals,
                         glms_vec3_add(corners[0], glms_vec3_add(corners[1], corners[2])));
    }
    test_part part = {.source = shape_part(&sphere)};
    part.source.normals = normals.items->raw;
    test_aggregate aggregate =
        build_aggregate(&part, 1, (brume_aggregate_settings){.triangle_count = 100});
    const brume_mesh_data *mesh = &aggregate.levels[0];
    assert_int_equal(mesh->triangle_count, 100);
    assert_near(aggregate.table.levels[0].error, 0.04, 0.03);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        assert_true(glms_vec3_dot(unpack_direction(mesh->vertices[vertex].normal),
                                  mesh->positions[vertex]) > 0.8F);
    free_aggregate(&aggregate);
    free(sphere.items);
    free(normals.items);
}

/* They stand 1 mm from their wall, among lumps that change its shape far more. */
static void lit_windows_stay_while_they_can_be_seen(void **state) {
    (void)state;
    const float side = 0.1F;
    test_shape house = {0}, windows = {0}, lump = {0};
    add_cube(&house, 1);
    add_sheet(&lump, sphere_point, 8, 4, NULL);
    for (int index = 0; index < 36; index++) {
        const int column = index % 6, row = index / 6;
        const brume_vec3 place = VEC3(0.3F * column - 0.85F, 0.3F * row - 0.85F, 1.001F);
        for (int corner = 0; corner < 6; corner++)
            brume_array_push(&windows, VEC3(place.x + side * (0x16 >> corner & 1),
                                            place.y + side * (0x34 >> corner & 1), place.z));
        for (size_t corner = 0; corner < lump.count; corner++)
            brume_array_push(
                &house, glms_vec3_muladds(lump.items[corner], 0.03F, VEC3(place.x, 1, place.y)));
    }
    const test_part parts[] = {{.source = shape_part(&house)},
                               {.source = shape_part(&windows), .state = BRUME_STATE_EMITS}};
    test_aggregate aggregate = build_aggregate(parts, 2, ALL_LEVELS);
    uint32_t lightest_with_all = UINT32_MAX;
    for (uint32_t level = 0; level < aggregate.table.level_count; level++) {
        const uint32_t kept =
            count_slot_triangles(&aggregate.levels[level], aggregate.group.slots[1]);
        if (kept == windows.count / 3)
            lightest_with_all = aggregate.levels[level].triangle_count;
        assert_true(kept > windows.count / 6 || aggregate.table.levels[level].error > 0.99F * side);
    }
    assert_true(lightest_with_all < 3 * windows.count / 3);
    free_aggregate(&aggregate);
    free(house.items);
    free(windows.items);
    free(lump.items);
}

int run_detail_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stripes_survive_on_a_sphere_with_mirrored_uvs),
        cmocka_unit_test(far_levels_have_the_mean_of_the_stripes),
        cmocka_unit_test(tiles_meet_at_mixed_levels),
        cmocka_unit_test(straight_borders_and_welded_tiles_cost_nothing),
        cmocka_unit_test(leaves_keep_their_coverage),
        cmocka_unit_test(a_fence_of_wires_keeps_its_coverage),
        cmocka_unit_test(a_connected_lattice_keeps_its_coverage),
        cmocka_unit_test(lit_windows_stay_while_they_can_be_seen),
        cmocka_unit_test(a_flat_strip_still_bends),
        cmocka_unit_test(flat_shading_with_split_vertices_reaches_its_target),
    };
    return cmocka_run_group_tests_name("detail", tests, NULL, NULL);
}
