#include "fixture.h"

#include "transcode/aggregate/transcode_aggregate.h"

#include <stdio.h>

static const float TURN_COSINE = 0.99F, TURN_SINE = 0.14106736F;

static brume_affine place_part(const test_part *part) {
    const brume_vec3 scale = glms_vec3_eq(part->scale, 0) ? glms_vec3_one() : part->scale;
    return brume_affine_compose(widen_point(part->offset), (double[]){0, 0, 0, 1},
                                widen_point(scale));
}

static brume_descriptor_slot describe_slot(const test_part *part) {
    if (!part->texture)
        return (brume_descriptor_slot){.state = part->state};
    return (brume_descriptor_slot){
        .state = part->state | BRUME_STATE_TEXTURED,
        .color_texture = part->texture->hash,
        .color_use = {.u_from_uv = {{1, 0, 0}}, .v_from_uv = {{0, 1, 0}}},
    };
}

test_group pack_group(const test_part *parts, uint32_t part_count) {
    test_mesh meshes[MOST_PARTS];
    brume_part_input inputs[MOST_PARTS];
    brume_descriptor_slot slots[MOST_PARTS];
    for (uint32_t part = 0; part < part_count; part++) {
        meshes[part] = encode_parts(&parts[part].source, 1, 0);
        slots[part] = describe_slot(&parts[part]);
        inputs[part] = (brume_part_input){.mesh = &meshes[part].data,
                                          .group_from_source = place_part(&parts[part]),
                                          .motion = parts[part].motion,
                                          .joint_count = meshes[part].data.joint_count,
                                          .first_slot = part};
    }
    brume_writer bytes = {0};
    uint32_t order[MOST_PARTS];
    const brume_descriptor descriptor = brume_descriptor_encode(
        &(brume_descriptor_input){inputs, slots, part_count}, &bytes, order);
    test_group group = {0};
    const brume_mesh_data *sorted_meshes[MOST_PARTS];
    const brume_texture_data *sorted_textures[MOST_PARTS];
    for (uint32_t part = 0; part < part_count; part++) {
        sorted_meshes[part] = &meshes[order[part]].data;
        sorted_textures[part] = parts[order[part]].texture;
        group.slots[order[part]] = descriptor.parts[part].first_slot;
        group.bones[order[part]] = descriptor.parts[part].first_bone;
    }
    brume_group_pack(&descriptor, &(brume_group_assets){sorted_meshes, sorted_textures},
                     BRUME_BAKED_TEXTURE_SIDE, &group.input);
    for (uint32_t part = 0; part < part_count; part++)
        free(meshes[part].bytes.items);
    free(bytes.items);
    return group;
}

static bool append_result(void *user, brume_bytes bytes, brume_error *error) {
    (void)error;
    brume_write_bytes(user, bytes.data, bytes.size);
    return true;
}

bool transcode_group(brume_bytes input, const char *settings_json, brume_writer *result,
                     brume_error *error) {
    json_t *settings = json_loads(settings_json, 0, NULL);
    assert_non_null(settings);
    const brume_transcode_job job = {
        .input = input, .settings = settings, .write = append_result, .user = result};
    const bool succeeded = brume_transcode_aggregate(&job, error);
    json_decref(settings);
    return succeeded;
}

static brume_bytes read_piece(brume_reader *reader) {
    uint32_t size;
    const void *data = brume_read_array(reader, 1, &size);
    assert_false(reader->failed);
    return (brume_bytes){data, size};
}

static void decode_aggregate(test_aggregate *aggregate) {
    brume_error error;
    brume_descriptor descriptor;
    brume_reader input = {.bytes = brume_writer_bytes(&aggregate->group.input)};
    assert_succeeds(brume_descriptor_decode(read_piece(&input), &descriptor, &error), error);
    brume_reader reader = {.bytes = brume_writer_bytes(&aggregate->bytes)};
    assert_succeeds(brume_aggregate_table_decode(read_piece(&reader), &aggregate->table, &error),
                    error);
    for (uint32_t level = 0; level < aggregate->table.level_count; level++) {
        const brume_bytes piece = read_piece(&reader);
        const brume_level *row = &aggregate->table.levels[level];
        assert_int_equal(piece.size, row->bytes);
        assert_succeeds(
            brume_level_decode(piece, row, &descriptor, &aggregate->levels[level], &error), error);
    }
}

test_aggregate build_aggregate(const test_part *parts, uint32_t part_count,
                               brume_aggregate_settings settings) {
    test_aggregate aggregate = {.group = pack_group(parts, part_count)};
    char json[64];
    snprintf(json, sizeof json, "{\"keeps_hidden\": %s, \"triangles\": %u}",
             settings.keeps_hidden ? "true" : "false", settings.triangle_count);
    brume_error error;
    assert_succeeds(
        transcode_group(brume_writer_bytes(&aggregate.group.input), json, &aggregate.bytes, &error),
        error);
    decode_aggregate(&aggregate);
    return aggregate;
}

test_aggregate build_shape(const test_shape *shape, uint32_t state,
                           brume_aggregate_settings settings) {
    return build_aggregate(&(test_part){.source = shape_part(shape), .state = state}, 1, settings);
}

void free_aggregate(test_aggregate *aggregate) {
    free(aggregate->group.input.items);
    free(aggregate->bytes.items);
}

uint32_t count_slot_triangles(const brume_mesh_data *mesh, uint32_t slot) {
    uint32_t count = 0;
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++)
        count += mesh->triangles[triangle].w == slot;
    return count;
}

brume_vec3 vertex_position(const brume_mesh_data *mesh, uint32_t vertex) {
    return glms_vec3_add(mesh->positions[vertex],
                         VEC3(mesh->origin.x, mesh->origin.y, mesh->origin.z));
}

void add_sheet(test_shape *shape, sheet_function *function, int columns, int rows,
               test_shape *uvs) {
    static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            for (int corner = 0; corner < 6; corner++) {
                const float u = (float)(column + steps[corner][0]) / columns;
                const float v = (float)(row + steps[corner][1]) / rows;
                brume_array_push(shape, function(u, v));
                if (uvs)
                    brume_array_push(uvs, VEC3(u, v, 0));
            }
}

brume_vec3 sphere_point(float u, float v) {
    const float turn = u < 1 ? 2 * GLM_PIf * u : 0, ring = v < 1 ? sinf(GLM_PIf * v) : 0;
    return VEC3(ring * sinf(turn), -cosf(GLM_PIf * v), ring * cosf(turn));
}

test_picture *new_picture(void) {
    return brume_allocate(1, sizeof(test_picture));
}

brume_vec2 pixel_point(int pixel) {
    const div_t place = div(pixel, PICTURE_SIDE);
    const float x = (2.0F * place.rem + 1) / PICTURE_SIDE - 1;
    const float y = (2.0F * place.quot + 1) / PICTURE_SIDE - 1;
    return (brume_vec2){{TURN_COSINE * x + TURN_SINE * y, TURN_COSINE * y - TURN_SINE * x}};
}

static brume_vec2 to_pixels(brume_vec3 point) {
    return (brume_vec2){{(TURN_COSINE * point.x - TURN_SINE * point.y + 1) * PICTURE_SIDE / 2,
                         (TURN_COSINE * point.y + TURN_SINE * point.x + 1) * PICTURE_SIDE / 2}};
}

static void draw_pixel(test_picture *picture, int pixel, const brume_vec3 *corners,
                       const brume_vec2 *uvs) {
    const brume_vec2 point = pixel_point(pixel);
    double areas[3], whole = 0;
    for (int corner = 0; corner < 3; corner++) {
        const brume_vec3 a = corners[(corner + 1) % 3], b = corners[(corner + 2) % 3];
        whole += areas[corner] = ((double)a.x - point.x) * ((double)b.y - point.y) -
                                 ((double)a.y - point.y) * ((double)b.x - point.x);
    }
    test_pixel drawn = {.is_covered = whole != 0};
    for (int corner = 0; corner < 3 && drawn.is_covered; corner++) {
        const float share = (float)(areas[corner] / whole);
        drawn.is_covered = share >= 0;
        drawn.z += share * corners[corner].z;
        drawn.uv = glms_vec2_muladds(uvs[corner], share, drawn.uv);
    }
    test_pixel *shown = &picture->pixels[pixel];
    if (drawn.is_covered && (!shown->is_covered || drawn.z > shown->z))
        *shown = drawn;
}

void draw_mesh(test_picture *picture, const brume_mesh_data *mesh, brume_vec3 offset) {
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        brume_vec3 corners[3];
        brume_vec2 uvs[3], min = {{PICTURE_SIDE, PICTURE_SIDE}}, max = {{0, 0}};
        for (int corner = 0; corner < 3; corner++) {
            const uint32_t vertex = mesh->triangles[triangle].raw[corner];
            corners[corner] = glms_vec3_add(vertex_position(mesh, vertex), offset);
            uvs[corner] = mesh->vertices[vertex].uv;
            min = glms_vec2_minv(min, to_pixels(corners[corner]));
            max = glms_vec2_maxv(max, to_pixels(corners[corner]));
        }
        for (int y = (int)fmaxf(min.y, 0); y < fminf(max.y, PICTURE_SIDE); y++)
            for (int x = (int)fmaxf(min.x, 0); x < fminf(max.x, PICTURE_SIDE); x++)
                draw_pixel(picture, y * PICTURE_SIDE + x, corners, uvs);
    }
}

double measure_coverage(const brume_mesh_data *mesh) {
    test_picture *picture = new_picture();
    draw_mesh(picture, mesh, glms_vec3_zero());
    int count = 0;
    for (int pixel = 0; pixel < PICTURE_SIDE * PICTURE_SIDE; pixel++)
        count += picture->pixels[pixel].is_covered;
    free(picture);
    return (double)count / (PICTURE_SIDE * PICTURE_SIDE);
}
