#include "export/fixture.h"

#include "api/context.h"
#include "base/file.h"
#include "export/unpack.h"
#include "world/rig.h"
#include "world/sources.h"

#include <math.h>

static brume_vec3 point_on_ball(int rings, int ring, int sector) {
    const double down = BRUME_PI * ring / rings, around = BRUME_PI * (sector % (2 * rings)) / rings;
    if (ring == 0 || ring == rings)
        return (brume_vec3){{0, ring ? -1 : 1, 0}};
    const double radius = 1 + 0.1 * sin(3 * around) * sin(4 * down);
    return (brume_vec3){{(float)(radius * sin(down) * sin(around)), (float)(radius * cos(down)),
                         (float)(radius * sin(down) * cos(around))}};
}

int add_ball(gltf_writer *gltf, int rings, int material, bool morphs) {
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    BRUME_ARRAY(brume_vec3) points = {0};
    for (int index = 0; index < 12 * rings * rings; index++) {
        const int quad = index / 6, *corner = corners[index % 6];
        brume_array_push(&points,
                         point_on_ball(rings, quad % rings + corner[0], quad / rings + corner[1]));
    }
    const int positions =
        gltf_add_accessor(gltf, "VEC3", GLTF_FLOAT, false, BRUME_ARRAY_BYTES(points));
    for (size_t index = 0; index < points.count; index++)
        points.items[index].x = points.items[index].z = 0;
    const int offsets =
        gltf_add_accessor(gltf, "VEC3", GLTF_FLOAT, false, BRUME_ARRAY_BYTES(points));
    free(points.items);
    return gltf_add(gltf, "meshes",
                    morphs ? "{'primitives': [{'attributes': {'POSITION': %d}, 'material': %d,"
                             " 'targets': [{'POSITION': %d}]}]}"
                           : "{'primitives': [{'attributes': {'POSITION': %d}, 'material': %d}]}",
                    positions, material, offsets);
}

const json_t *slim_with(brume_slim_desc desc) {
    static json_t *table;
    const char *text;
    desc.struct_size = sizeof desc;
    messages.text[0] = '\0';
    MUST(brume_slim(context, &desc, &text));
    json_decref(table);
    return table = json_loads(text, 0, NULL);
}

/* A file that has been read back counts as an input, so no name is used twice. */
static test_path slim_to_file(brume_slim_desc desc) {
    static int serial;
    char *name = brume_format("level-%d.glb", serial++);
    const test_path path = scratch_path(name);
    free(name);
    desc.output_path = path.text;
    slim_with(desc);
    return path;
}

test_path slim_to(const char *input, uint64_t triangle_count) {
    return slim_to_file((brume_slim_desc){.input_path = input, .triangle_count = triangle_count});
}

test_path slim_whole(const char *input) {
    return slim_to_file((brume_slim_desc){
        .input_path = input, .triangle_count = UINT64_MAX, .keep_interiors = true});
}

opened_model *open_model(const char *path) {
    opened_model *model = brume_allocate(1, sizeof *model);
    model->fetch =
        brume_fetch_model(brume_world_store(context->world), (brume_origin){.path = path});
    brume_reader reader = {0};
    brume_error error;
    assert_succeeds(brume_fetch_result(model->fetch, true, &reader.bytes, &error) == BRUME_OK &&
                        brume_model_decode(&reader, &model->data, &error) &&
                        brume_layout_build(&model->data, &model->layout, &error),
                    error);
    return model;
}

void close_model(opened_model *model) {
    brume_layout_free(&model->layout);
    brume_model_free(&model->data);
    brume_fetch_release(model->fetch);
    free(model);
}

uint64_t count_triangles(const char *path) {
    opened_model *model = open_model(path);
    const uint64_t count = model->layout.triangle_count;
    close_model(model);
    return count;
}

json_t *read_glb(const char *path) {
    brume_bytes bytes;
    brume_error error;
    assert_succeeds(brume_file_map(path, &bytes, &error), error);
    const uint32_t *words = bytes.data;
    assert_int_equal(words[2], bytes.size);
    json_t *json = json_loadb((const char *)&words[5], words[3], 0, NULL);
    assert_non_null(json);
    brume_file_unmap(bytes);
    return json;
}

size_t count_of(const json_t *owner, const char *list) {
    return json_array_size(json_object_get(owner, list));
}

const json_t *entry_of(const json_t *owner, const char *list, size_t index) {
    assert_true(index < count_of(owner, list));
    return json_array_get(json_object_get(owner, list), index);
}

double number_of(const json_t *owner, const char *key) {
    assert_true(json_is_number(json_object_get(owner, key)));
    return json_number_value(json_object_get(owner, key));
}

static brume_dvec3 deform_vertex(const brume_mesh_data *mesh, brume_deformation deformation,
                                 uint32_t vertex) {
    brume_vec3 rest = mesh->positions[vertex];
    for (uint32_t at = mesh->morph_count ? mesh->morph_starts[vertex] : 0;
         mesh->morph_count && at < mesh->morph_starts[vertex + 1]; at++) {
        const brume_morph_offset *offset = &mesh->morph_offsets[at];
        rest = glms_vec3_add(
            rest, glms_vec3_scale(offset->position, deformation.morph_weights[offset->target]));
    }
    if (!deformation.mesh_from_bind)
        return (brume_dvec3){{rest.x, rest.y, rest.z}};
    brume_dvec3 posed = {{0, 0, 0}};
    for (uint32_t index = 0; index < mesh->influence_count; index++) {
        const uint32_t influence = mesh->influences[vertex * mesh->influence_count + index];
        const brume_matrix *matrix = &deformation.mesh_from_bind[influence & UINT16_MAX];
        for (int row = 0; row < 3; row++)
            posed.raw[row] += (double)(influence >> 16) / BRUME_FULL_WEIGHT *
                              glms_vec4_dot(matrix->rows[row], glms_vec4(rest, 1));
    }
    return posed;
}

static void pose_draw(const brume_rig *rig, const brume_draw *draw, posed_triangles *triangles) {
    const brume_model_data *model = rig->layout->model;
    const brume_mesh_data *mesh = &model->meshes[draw->mesh].data;
    const uint32_t *materials = model->part_materials + model->meshes[draw->mesh].first_part;
    float *block = brume_allocate(brume_deformation_float_count(mesh), sizeof *block);
    brume_rig_deform(rig, draw, block);
    const brume_affine placement = brume_rig_model_from_mesh(rig, draw);
    const double side = brume_affine_determinant(&placement) < 0 ? -0.5 : 0.5;
    for (uint32_t index = 0; index < mesh->triangle_count; index++) {
        const brume_uvec4 triangle = mesh->triangles[index];
        brume_dvec3 at[3];
        for (int corner = 0; corner < 3; corner++)
            at[corner] = brume_affine_point(
                &placement,
                deform_vertex(mesh, brume_deformation_of(mesh, block), triangle.raw[corner]));
        const brume_dvec3 sum = brume_dvec3_add(at[0], brume_dvec3_add(at[1], at[2]));
        const brume_dvec3 cross = brume_dvec3_cross(brume_dvec3_subtract(at[1], at[0]),
                                                    brume_dvec3_subtract(at[2], at[0]));
        const brume_vec4 color = glms_vec4_mul(model->materials[materials[triangle.w]].base_color,
                                               brume_export_color(mesh, triangle.x));
        brume_array_push(triangles, (posed_triangle){brume_dvec3_scale(sum, 1.0 / 3),
                                                     brume_dvec3_scale(cross, side), color});
    }
    free(block);
}

posed_triangles pose_model(const char *path, double seconds) {
    opened_model *model = open_model(path);
    brume_rig *rig = brume_rig_create(&model->layout, brume_clips_default(&model->data));
    brume_rig_pose(rig, seconds);
    posed_triangles triangles = {0};
    for (size_t draw = 0; draw < model->layout.draws.count; draw++)
        pose_draw(rig, &model->layout.draws.items[draw], &triangles);
    brume_rig_destroy(rig);
    close_model(model);
    return triangles;
}

static bool are_alike(const posed_triangle *a, const posed_triangle *b, double tolerance) {
    return fabs(a->center.x - b->center.x) <= tolerance &&
           brume_dvec3_length(brume_dvec3_subtract(a->center, b->center)) <= tolerance &&
           brume_dvec3_dot(a->normal, b->normal) >= -pow(tolerance, 4) &&
           glms_vec4_distance(a->color, b->color) < 1e-3;
}

void assert_same_pose(const char *source, const char *result, double seconds, double tolerance) {
    const posed_triangles wanted = pose_model(source, seconds), found = pose_model(result, seconds);
    assert_int_equal(found.count, wanted.count);
    for (size_t index = 0; index < wanted.count; index++) {
        const posed_triangle *triangle = &wanted.items[index];
        size_t match = 0;
        while (match < found.count && !are_alike(triangle, &found.items[match], tolerance))
            match++;
        if (match == found.count)
            fail_msg("at %g s, the triangle at (%g, %g, %g) is missing", seconds,
                     triangle->center.x, triangle->center.y, triangle->center.z);
    }
    free(wanted.items);
    free(found.items);
}
