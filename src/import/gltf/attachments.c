#include "import/gltf/attachments.h"

#include "import/gltf/accessors.h"
#include "import/gltf/meshes.h"

#include <float.h>
#include <math.h>

static double read_length(brume_gltf_item item, const char *key) {
    return brume_gltf_number(item, key, 0, 0, FLT_MAX);
}

/* False if it can show nothing. */
static bool read_camera(brume_gltf_item source, brume_model_camera *camera) {
    static const char *const types[] = {"perspective", "orthographic", NULL};
    const uint32_t type = brume_gltf_choice(source, "type", types);
    const brume_gltf_item lens = brume_gltf_child(source, types[type]);
    *camera =
        (brume_model_camera){.near = read_length(lens, "znear"), .far = read_length(lens, "zfar")};
    if (type == 0) {
        camera->vertical_fov_radians = read_length(lens, "yfov");
        camera->aspect_ratio = read_length(lens, "aspectRatio");
        return camera->vertical_fov_radians > 0 && camera->vertical_fov_radians < BRUME_PI;
    }
    camera->half_height = fabs(brume_gltf_number(lens, "ymag", 0, -FLT_MAX, FLT_MAX));
    camera->aspect_ratio =
        fabs(brume_gltf_number(lens, "xmag", 0, -FLT_MAX, FLT_MAX)) / camera->half_height;
    return isfinite(camera->aspect_ratio);
}

void brume_gltf_add_cameras(brume_gltf *gltf) {
    brume_model_source *model = &gltf->import->model;
    for (uint32_t i = 0; i < brume_gltf_count(gltf, BRUME_GLTF_CAMERAS); i++) {
        const brume_gltf_item source = brume_gltf_entry(gltf, BRUME_GLTF_CAMERAS, i);
        brume_model_camera camera;
        const bool is_usable = read_camera(source, &camera);
        brume_gltf_memo_of(source)->index = is_usable ? model->cameras.count : BRUME_NONE;
        if (is_usable)
            brume_array_push(&model->cameras, camera);
        else if (!gltf->failed)
            brume_log_print(gltf->import->job->log, BRUME_LOG_WARNING,
                            "%s is left out: it has no valid field of view",
                            brume_gltf_label(source));
    }
}

static brume_model_light read_light(brume_gltf_item source) {
    static const char *const types[] = {"directional", "point", "spot", NULL};
    brume_gltf_require(source, "type");
    brume_model_light light = {
        .kind = brume_gltf_choice(source, "type", types),
        .color = {{1, 1, 1}},
        .intensity = (float)brume_gltf_number(source, "intensity", 1, 0, FLT_MAX),
        .range = (float)read_length(source, "range"),
    };
    brume_gltf_floats(source, "color", 3, 0, FLT_MAX, light.color.raw);
    if (light.kind == BRUME_MODEL_LIGHT_SPOT) {
        const brume_gltf_item spot = brume_gltf_child(source, "spot");
        const double outer =
            brume_gltf_number(spot, "outerConeAngle", BRUME_PI / 4, 0, BRUME_PI / 2);
        light.outer_half_angle_radians = (float)outer;
        light.inner_half_angle_radians =
            (float)brume_gltf_number(spot, "innerConeAngle", 0, 0, outer);
    }
    return light;
}

static uint32_t use_light(brume_gltf_item light) {
    brume_model_source *model = &light.gltf->import->model;
    brume_gltf_memo *memo = brume_gltf_memo_of(light);
    if (!memo->is_known) {
        *memo = (brume_gltf_memo){.is_known = true, .index = model->lights.count};
        brume_array_push(&model->lights, read_light(light));
    }
    return memo->index;
}

static void attach_weights(brume_gltf_item source, brume_gltf_item mesh, brume_model_node *node) {
    brume_import *import = mesh.gltf->import;
    brume_error cause;
    if (!brume_import_add_weights(import, node, &cause))
        brume_gltf_record_fault(mesh, cause.code, "%s", cause.message);
    if (node->first_weight != BRUME_NONE)
        brume_gltf_floats(brume_gltf_has(source, "weights") ? source : mesh, "weights",
                          import->meshes.items[node->mesh].source.morph_count, -FLT_MAX, FLT_MAX,
                          import->model.weights.items + node->first_weight);
}

static void widen(brume_gltf_values floats, size_t index, double *values) {
    for (uint32_t i = 0; floats.values && i < floats.width; i++)
        values[i] = floats.values[index * floats.width + i];
}

static void attach_instances(brume_gltf_item attributes, brume_model_node *node) {
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    static const uint32_t widths[] = {3, 4, 3};
    brume_model_source *model = &attributes.gltf->import->model;
    brume_gltf_values values[3];
    size_t count = 0;
    for (int i = 0; i < 3; i++) {
        values[i] = brume_gltf_read_finite(
            brume_gltf_follow(attributes, names[i], BRUME_GLTF_ACCESSORS), widths[i]);
        count = BRUME_MAX(count, values[i].count);
    }
    for (int i = 0; i < 3; i++)
        if (values[i].values && values[i].count != count)
            brume_gltf_reject(attributes, "%s has %zu elements for %zu instances", names[i],
                              values[i].count, count);
    brume_gltf_within_limit(attributes, "instances", model->matrices.count + count,
                            BRUME_IMPORT_MAX_ITEMS);
    if (attributes.gltf->failed || count == 0)
        return;
    node->first_instance = model->matrices.count;
    node->instance_count = count;
    for (size_t i = 0; i < count; i++) {
        brume_model_node pose = brume_model_node_default();
        widen(values[0], i, pose.translation.raw);
        widen(values[1], i, pose.rotation);
        widen(values[2], i, pose.scale.raw);
        brume_import_normalize_rotation(pose.rotation);
        brume_array_push(&model->matrices,
                         brume_affine_compose(pose.translation, pose.rotation, pose.scale));
    }
}

void brume_gltf_attach_mesh(brume_gltf_item source, brume_gltf_item mesh, brume_model_node *node) {
    node->mesh = brume_gltf_use_mesh(mesh);
    attach_weights(source, mesh, node);
    const brume_gltf_item instancing = brume_gltf_extension(source, "EXT_mesh_gpu_instancing");
    if (instancing.json)
        attach_instances(brume_gltf_child(instancing, "attributes"), node);
}

void brume_gltf_attach_all(brume_gltf_item source, brume_model_node *node) {
    const brume_gltf_item mesh = brume_gltf_follow(source, "mesh", BRUME_GLTF_MESHES);
    const brume_gltf_item camera = brume_gltf_follow(source, "camera", BRUME_GLTF_CAMERAS);
    const brume_gltf_item light = brume_gltf_follow(
        brume_gltf_extension(source, "KHR_lights_punctual"), "light", BRUME_GLTF_LIGHTS);
    if (mesh.json)
        brume_gltf_attach_mesh(source, mesh, node);
    if (camera.json)
        node->camera = brume_gltf_memo_of(camera)->index;
    if (light.json)
        node->light = use_light(light);
}
