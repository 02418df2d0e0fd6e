/* The device's copy of a world's surfaces, kept in step with its snapshots. */
#pragma once

#include "render/scene/meshes.h"
#include "render/scene/movements.h"
#include "render/scene/textures.h"
#include "render/shared/frame.h"

/* What the latest update found, for the techniques that keep state of their own. */
typedef struct brume_scene_changes {
    bool restructured;           /* meshes, placements or materials came or went */
    bool remeshed_poses;         /* that, or one that deforms has another mesh */
    BRUME_ARRAY(uint32_t) moved; /* placements; all of them if it was restructured */
} brume_scene_changes;

typedef struct brume_placement_state {
    brume_box bounds; /* in the world */
    uint32_t mesh;
    uint8_t holed_parts; /* part n sets bit n % 8 */
    bool movable;
} brume_placement_state;

/* Zeroed, it is empty. */
typedef struct brume_gpu_scene {
    uint32_t revision, structure_revision, material_revision, level_revision;
    brume_scene_changes changes;
    brume_movements movements;
    brume_placement_state *placements;
    BRUME_ARRAY(uint32_t) see_through; /* placements */
    bool has_holes, has_mattes, has_catchers;
    bool has_cutouts;       /* some surface is opaque only in places */
    uint64_t cluster_count; /* over all instances */

    brume_residents meshes;
    brume_textures textures;
    brume_table materials, material_slots, part_ids;
    brume_table geometries; /* the snapshot's meshes, then its poses */
    brume_table instances, previous_transforms, spans;
} brume_gpu_scene;

/* Leaves the geometries of poses for deform.h to complete. */
bool brume_gpu_scene_update(brume_gpu_scene *scene, brume_gpu *gpu, const brume_snapshot *snapshot,
                            brume_error *error);
/* Uploads what has changed and sets the frame's `scene`. `posed` holds what poses point to. */
void brume_gpu_scene_declare(brume_gpu_scene *scene, brume_frame *frame, brume_resource posed);
void brume_gpu_scene_free(brume_gpu_scene *scene);

const brume_resident_mesh *brume_gpu_scene_mesh(brume_gpu_scene *scene,
                                                const brume_snapshot_mesh *mesh);
