/* The arrays behind the snapshot, and what it takes to keep them up to date cheaply: a change of
 * structure lists everything anew, and any other frame visits only the instances that move. */
#pragma once

#include "world/instance.h"
#include "world/serials.h"

typedef struct brume_placement_arrays {
    BRUME_ARRAY(brume_placement) placements;
    brume_indices moved_revisions;
    BRUME_ARRAY(brume_pose) poses;
} brume_placement_arrays;

typedef struct brume_stage {
    brume_snapshot snapshot;

    /* See catalogue.h. */
    BRUME_ARRAY(brume_snapshot_mesh) meshes;
    BRUME_ARRAY(brume_snapshot_texture) textures;
    BRUME_ARRAY(brume_material_data) materials;
    brume_indices material_slots;
    BRUME_ARRAY(brume_object *) material_owners; /* models and materials, in that array's order */
    uint32_t material_count;
    brume_serials mesh_serials, texture_serials;
    BRUME_ARRAY(brume_texture_data *) reduced_textures;
    bool has_looks;                   /* then the materials are listed once for each look */
    bool *used_materials, *used_runs; /* the latter by a run's first slot */

    /* See placements.h. */
    brume_placement_arrays current, spare;
    brume_box placement_bounds;
    uint32_t last_id;
    brume_indices part_ids;
    uint64_t batch_count; /* the parts of the meshes that are drawn from their source */
    brume_instance_list moved_instances, animated_instances, lit_instances;
    BRUME_ARRAY(float) deformation;

    BRUME_ARRAY(brume_snapshot_light) lights;
    brume_indices chosen_ids; /* those of each light in turn */
    bool has_sun;             /* even one that is off */
    BRUME_ARRAY(brume_snapshot_fog) fogs;

    /* See media.h. */
    BRUME_ARRAY(brume_snapshot_volume) volumes;
    BRUME_ARRAY(brume_snapshot_light) fire_lamps;
    uint64_t volume_budget_bytes; /* that they were fitted to */
    bool lacks_frames;            /* others stand in for them */
    bool has_played;              /* the time has changed between two snapshots */
    bool was_handed_out;          /* so the next snapshot measures travel from this one */
} brume_stage;

/* Has the next snapshot place the instance again. */
void brume_stage_note_move(brume_world *world, brume_instance_object *instance);
/* As brume_world_snapshot, for our own use: it does not count as a snapshot that was drawn. */
const brume_snapshot *brume_stage_update(brume_world *world, brume_error *error);
void brume_stage_free(brume_stage *stage);
