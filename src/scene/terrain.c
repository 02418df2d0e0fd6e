/* A scene file's terrains. */
#include "scene/file.h"
#include "scene/placement.h"

#include <stdlib.h>

static brume_terrain_desc read_shape(brume_node terrain) {
    brume_terrain_desc desc = {0};
    brume_node size = brume_node_key(terrain, "size"), heights = brume_node_key(terrain, "heights");
    if (json_is_number(size.json))
        desc.size_m[0] = brume_node_number(size, &brume_positive);
    else
        brume_node_pair(size, &brume_positive,
                        "the metres along x, or a list of those along x and z", desc.size_m);
    brume_node_pair(heights, &brume_any_number, "a list of two heights: of black and of white",
                    desc.heights_m);
    if (heights.json && desc.heights_m[0] == desc.heights_m[1])
        brume_node_fail(heights, BRUME_ERROR_CORRUPT, "black and white must differ in height");
    desc.sea_floor_m = brume_node_number(brume_node_key(terrain, "sea_floor"), &brume_not_negative);
    desc.tolerance_m = brume_node_number(brume_node_key(terrain, "tolerance"), &brume_positive);
    return desc;
}

static void add_to_world(const brume_scene_file *file, brume_node terrain,
                         const brume_terrain_desc *desc, brume_instance_desc placing) {
    brume_error cause;
    if (brume_world_add_terrain(file->world, desc, &placing.model, &cause))
        brume_scene_add_instance(file, terrain, &placing);
    else
        brume_node_fail(terrain, cause.code, "%s", cause.message);
}

void brume_scene_file_add_terrain(const brume_scene_file *file, brume_node terrain) {
    if (!brume_node_has_only(terrain, BRUME_NAMES("file", "size", "heights", "color", "sea_floor",
                                                  "tolerance", "position", "rotation", "scale",
                                                  "up", "units", "fit", "stand", "matte", "group",
                                                  "movable", "latency_critical", "occludes",
                                                  "field_resolution", BRUME_KEYFRAME_KEYS)))
        return;
    brume_terrain_desc desc = read_shape(terrain);
    const brume_instance_desc placing = brume_scene_read_instance(file, terrain);
    brume_node color = brume_node_key(terrain, "color");
    char *path = brume_scene_file_locate(file, brume_node_key(terrain, "file"));
    char *color_path = color.json ? brume_scene_file_locate(file, color) : NULL;
    desc.path = path;
    desc.color_path = color_path;
    if (brume_node_ok(terrain))
        add_to_world(file, terrain, &desc, placing);
    free(color_path);
    free(path);
}
