/* A scene file's camera. */
#include "scene/fields.h"
#include "scene/file.h"

static void read_intrinsics(brume_node camera, brume_camera_desc *desc) {
    brume_node fx = brume_node_key(camera, "fx"), fy = brume_node_key(camera, "fy");
    brume_node cx = brume_node_key(camera, "cx"), cy = brume_node_key(camera, "cy");
    if (!fx.json && !fy.json && !cx.json && !cy.json)
        return;
    if (desc->projection == BRUME_PROJECTION_ORTHOGRAPHIC || desc->fov != 0)
        brume_node_fail(camera, BRUME_ERROR_CORRUPT,
                        "fx, fy, cx and cy replace \"fov\", and need a perspective camera");
    if (cx.json || cy.json) {
        desc->cx = brume_node_number(brume_node_require(cx), &brume_any_number);
        desc->cy = brume_node_number(brume_node_require(cy), &brume_any_number);
        /* To a descriptor, exactly (0, 0) means the picture's middle. */
        if (desc->cx == 0 && desc->cy == 0)
            desc->cx = 1e-30;
    }
    desc->projection = BRUME_PROJECTION_INTRINSICS;
    desc->fx = brume_node_number(brume_node_require(fx), &brume_positive);
    desc->fy = brume_node_number(fy, &brume_positive);
}

static void read_lens(brume_node camera, brume_camera_desc *desc) {
    brume_node type = brume_node_key(camera, "type"), height = brume_node_key(camera, "height");
    if (brume_node_choice(type, BRUME_NAMES("perspective", "orthographic")) == 1)
        desc->projection = BRUME_PROJECTION_ORTHOGRAPHIC;
    else if (height.json)
        brume_node_fail(height, BRUME_ERROR_CORRUPT, "it needs \"type\": \"orthographic\"");
    desc->height_m = brume_node_number(height, &brume_positive);
    desc->near_m = brume_node_number(brume_node_key(camera, "near"), &brume_positive);
    desc->aperture_m = brume_node_number(brume_node_key(camera, "aperture"), &brume_not_negative);
    desc->focus_m = brume_node_number(brume_node_key(camera, "focus"), &brume_positive);
    brume_scene_read_field(camera, BRUME_FIELD_FOV, &desc->fov);
    read_intrinsics(camera, desc);
}

void brume_scene_file_set_camera(const brume_scene_file *file, brume_node camera) {
    if (!brume_node_has_only(camera, BRUME_NAMES("position", "target", "up", "fov", "type",
                                                 "height", "fx", "fy", "cx", "cy", "near",
                                                 "aperture", "focus", BRUME_KEYFRAME_KEYS)))
        return;
    brume_camera_desc desc = {0};
    uint32_t given = brume_scene_read_field(camera, BRUME_FIELD_POSITION, desc.position);
    given |= brume_scene_read_field(camera, BRUME_FIELD_TARGET, desc.target);
    brume_scene_read_field(camera, BRUME_FIELD_UP, desc.up);
    if (given && !brume_node_key(camera, "keyframes").json && desc.position[0] == desc.target[0] &&
        desc.position[1] == desc.target[1] && desc.position[2] == desc.target[2])
        brume_node_fail(camera, BRUME_ERROR_CORRUPT, "position and target are the same point");
    read_lens(camera, &desc);
    if (!brume_node_ok(camera))
        return;
    brume_camera added;
    brume_error cause;
    if (brume_world_add_camera(file->world, &desc, &added, &cause) &&
        brume_world_set_camera(file->world, added, &cause))
        brume_scene_animate(file->world, added.id, camera,
                            BRUME_FIELD_POSITION | BRUME_FIELD_TARGET | BRUME_FIELD_UP |
                                BRUME_FIELD_FOV);
    else
        brume_node_fail(camera, cause.code, "%s", cause.message);
}
