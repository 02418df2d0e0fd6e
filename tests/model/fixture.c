#include "model/fixture.h"

#include "support/picture_files.h"
#include "transcode/model/transcode_model.h"

#include <string.h>

const brume_model_data *try_model(const char *path) {
    static brume_model_data model;
    brume_model_free(&model);
    if (!run_transcoder(brume_transcode_model, &path, 1, NULL)) {
        assert_int_equal(latest.result.count, 0);
        return NULL;
    }
    brume_reader reader = {.bytes = brume_writer_bytes(&latest.result)};
    assert_succeeds(brume_model_decode(&reader, &model, &latest.error), latest.error);
    return &model;
}

const brume_model_data *read_model(test_path path) {
    const brume_model_data *model = try_model(path.text);
    if (!model)
        fail_msg("%s: %s", path.text, latest.error.message);
    return model;
}

const brume_model_data *read_gltf(gltf_writer *gltf) {
    return read_model(gltf_save(gltf, "model.glb"));
}

int add_triangle_positions(gltf_writer *gltf) {
    return GLTF_FLOATS(gltf, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

test_path save_png(const char *name, uint8_t red, uint8_t green, uint8_t blue) {
    uint8_t rgba[16][4];
    for (int i = 0; i < 16; i++)
        memcpy(rgba[i], (uint8_t[]){red, green, blue, 255}, 4);
    const test_path path = scratch_path(name);
    write_png(path.text, &(brume_display_image){4, 4, *rgba}, false);
    return path;
}

brume_dvec3 widen(brume_vec3 vector) {
    return (brume_dvec3){{vector.x, vector.y, vector.z}};
}

static brume_dvec3 position_of(const brume_mesh_data *mesh, uint32_t vertex) {
    return brume_dvec3_add(mesh->origin, widen(mesh->positions[vertex]));
}

uint32_t vertex_at(const brume_mesh_data *mesh, double x, double y, double z) {
    const brume_dvec3 wanted = {{x, y, z}};
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (brume_dvec3_length(brume_dvec3_subtract(position_of(mesh, i), wanted)) < 1e-3)
            return i;
    fail_msg("no vertex is at (%g, %g, %g)", x, y, z);
    return 0;
}

brume_dvec3 area_vector(const brume_mesh_data *mesh) {
    brume_dvec3 sum = {0};
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const brume_uvec4 corners = mesh->triangles[i];
        const brume_dvec3 first = position_of(mesh, corners.x);
        sum = brume_dvec3_add(
            sum, brume_dvec3_cross(brume_dvec3_subtract(position_of(mesh, corners.y), first),
                                   brume_dvec3_subtract(position_of(mesh, corners.z), first)));
    }
    return brume_dvec3_scale(sum, 0.5);
}

brume_dvec3 vertex_color(const brume_mesh_data *mesh, uint32_t vertex) {
    assert_non_null(mesh->vertex_extras);
    const brume_uvec2 color = mesh->vertex_extras[vertex].color;
    return brume_dvec3_scale((brume_dvec3){{color.x & 0xffff, color.x >> 16, color.y & 0xffff}},
                             1.0 / 65535);
}

brume_affine model_from_node(const brume_model_data *model, uint32_t node) {
    brume_affine transform = brume_affine_identity();
    for (; node != BRUME_NONE; node = model->nodes[node].parent) {
        const brume_affine parent_from_node = brume_model_parent_from_node(model, node);
        transform = brume_affine_multiply(&parent_from_node, &transform);
    }
    return transform;
}

brume_box model_bounds(const brume_model_data *model) {
    brume_box bounds = brume_box_empty();
    for (uint32_t node = 0; node < model->node_count; node++) {
        if (model->nodes[node].mesh == BRUME_NONE)
            continue;
        const brume_mesh_data *mesh = &model->meshes[model->nodes[node].mesh].data;
        const brume_affine transform = model_from_node(model, node);
        for (uint32_t i = 0; i < mesh->vertex_count; i++)
            bounds =
                brume_box_include(bounds, brume_affine_point(&transform, position_of(mesh, i)));
    }
    return bounds;
}

uint32_t node_named(const brume_model_data *model, const char *name) {
    for (uint32_t node = 0; node < model->node_count; node++)
        if (strcmp(model->text + model->node_names[node], name) == 0)
            return node;
    fail_msg("no node is named %s", name);
    return 0;
}

brume_dvec3 slot_texel(const brume_model_data *model, uint32_t material, uint32_t slot,
                       int *alpha) {
    const uint32_t index = model->materials[material].textures[slot].index;
    assert_in_range(index, 0, model->texture_count - 1);
    uint8_t rgba[64];
    brume_texture_expand_block(model->textures[index].kind, model->textures[index].levels[0].data,
                               rgba);
    if (alpha)
        *alpha = rgba[3];
    return (brume_dvec3){{rgba[0], rgba[1], rgba[2]}};
}
