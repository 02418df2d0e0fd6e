/* Brume reads more than glTF allows, so some values are brought back into its ranges. */
#include "export/gltf/attachments.h"

#include <float.h>
#include <math.h>

#define LIGHTS "KHR_lights_punctual"
#define FALLBACK_NEAR 1e-3
#define UNLIMITED_DEPTH 1e9

static json_t *positive_or_absent(double value) {
    return value > 0 ? json_real(value) : NULL;
}

static json_t *write_camera(const brume_model_camera *camera) {
    if (camera->vertical_fov_radians > 0) {
        const double near = camera->near > 0 ? camera->near : FALLBACK_NEAR;
        return json_pack("{s:s s:{s:f s:f s:o* s:o*}}", "type", "perspective", "perspective",
                         "yfov", camera->vertical_fov_radians, "znear", near, "zfar",
                         camera->far > near ? json_real(camera->far) : NULL, "aspectRatio",
                         positive_or_absent(camera->aspect_ratio));
    }
    const double aspect_ratio = camera->aspect_ratio > 0 ? camera->aspect_ratio : 1;
    return json_pack("{s:s s:{s:f s:f s:f s:f}}", "type", "orthographic", "orthographic", "xmag",
                     camera->half_height * aspect_ratio, "ymag", camera->half_height, "znear",
                     camera->near, "zfar",
                     camera->far > camera->near ? camera->far : 2 * camera->near + UNLIMITED_DEPTH);
}

static json_t *write_cone(const brume_model_light *light) {
    const double outer = fmin(fmaxf(light->outer_half_angle_radians, FLT_EPSILON), 1.570796);
    const double inner = fmin(light->inner_half_angle_radians, outer * (1 - 1e-5));
    return json_pack("{s:f s:f}", "innerConeAngle", inner, "outerConeAngle", outer);
}

static json_t *write_light(const brume_model_light *light) {
    static const char *const types[] = {[BRUME_MODEL_LIGHT_SUN] = "directional",
                                        [BRUME_MODEL_LIGHT_POINT] = "point",
                                        [BRUME_MODEL_LIGHT_SPOT] = "spot"};
    const float excess = fmaxf(glms_vec3_max(light->color), 1);
    const brume_vec3 color = glms_vec3_divs(light->color, excess);
    return json_pack("{s:s s:o s:f s:o* s:o*}", "type", types[light->kind], "color",
                     brume_glb_floats(color.raw, 3), "intensity", (double)light->intensity * excess,
                     "range",
                     light->kind == BRUME_MODEL_LIGHT_SUN ? NULL : positive_or_absent(light->range),
                     "spot", light->kind == BRUME_MODEL_LIGHT_SPOT ? write_cone(light) : NULL);
}

void brume_glb_add_attachments(brume_glb_nodes *nodes) {
    const brume_model_data *model = nodes->model;
    brume_glb *glb = nodes->glb;
    for (uint32_t index = 0; index < model->camera_count; index++)
        brume_glb_append(glb->root, "cameras", write_camera(&model->cameras[index]));
    for (uint32_t index = 0; index < model->light_count; index++)
        brume_glb_append(brume_glb_extension(glb, glb->root, LIGHTS), "lights",
                         write_light(&model->lights[index]));
    for (uint32_t index = 0; index < model->node_count; index++) {
        const brume_model_node *source = &model->nodes[index];
        if (source->camera == BRUME_NONE && source->light == BRUME_NONE)
            continue;
        json_t *node = brume_glb_node(nodes, brume_glb_keep_node(nodes, index));
        if (source->camera != BRUME_NONE)
            brume_glb_set_index(node, "camera", source->camera);
        if (source->light != BRUME_NONE)
            brume_glb_set_index(brume_glb_extension(glb, node, LIGHTS), "light", source->light);
    }
}
