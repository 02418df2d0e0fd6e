/* The live scene. It needs no GPU. Use it from one thread at a time.
 *
 * These are the calls behind brume/resources.h and brume/scene.h, which say what they mean.
 * Descriptors here are always whole: `struct_size` is not read. Errors name the file or label. */
#pragma once

#include "base/options.h"
#include "store/store.h"
#include "world/snapshot.h"

#include <brume/fluid.h>

typedef struct brume_world brume_world;

typedef struct brume_world_desc {
    const char *store_folder, *transcoder_path; /* as in brume_store_desc */
    /* Both outlive the world and may be null. The store takes its limits from the options. */
    const brume_option_values *options;
    const brume_log *log;
} brume_world_desc;

brume_world *brume_world_create(const brume_world_desc *desc);
void brume_world_destroy(brume_world *world);
/* Takes it over for its store, unless that has one. */
bool brume_world_adopt_remote(brume_world *world, brume_remote *remote);
/* Opens it on first use. */
brume_store *brume_world_store(brume_world *world);

bool brume_world_add_model(brume_world *world, const brume_model_desc *desc, brume_model *model,
                           brume_error *error);
bool brume_world_add_terrain(brume_world *world, const brume_terrain_desc *desc, brume_model *model,
                             brume_error *error);
bool brume_world_add_mesh(brume_world *world, const brume_mesh_desc *desc, brume_mesh *mesh,
                          brume_error *error);
bool brume_world_add_texture(brume_world *world, const brume_texture_desc *desc,
                             brume_texture *texture, brume_error *error);
bool brume_world_add_material(brume_world *world, const brume_material_desc *desc,
                              brume_material *material, brume_error *error);
bool brume_world_add_grid(brume_world *world, const brume_grid_desc *desc, brume_grid *grid,
                          brume_error *error);
bool brume_world_add_fluid(brume_world *world, const brume_fluid_desc *desc, brume_grid *fluid,
                           brume_error *error);
bool brume_world_add_emitter(brume_world *world, const brume_emitter_desc *desc,
                             brume_emitter *emitter, brume_error *error);
bool brume_world_add_sky(brume_world *world, const brume_sky_desc *desc, brume_sky *sky,
                         brume_error *error);
bool brume_world_add_instance(brume_world *world, const brume_instance_desc *desc,
                              brume_instance *instance, brume_error *error);
bool brume_world_add_group(brume_world *world, const brume_group_desc *desc, brume_group *group,
                           brume_error *error);
bool brume_world_add_light(brume_world *world, const brume_light_desc *desc, brume_light *light,
                           brume_error *error);
bool brume_world_add_volume(brume_world *world, const brume_volume_desc *desc, brume_volume *volume,
                            brume_error *error);
bool brume_world_add_fog(brume_world *world, const brume_fog_desc *desc, brume_fog *fog,
                         brume_error *error);
bool brume_world_add_camera(brume_world *world, const brume_camera_desc *desc, brume_camera *camera,
                            brume_error *error);

bool brume_world_update_material(brume_world *world, brume_material material,
                                 const brume_material_desc *desc, brume_error *error);
bool brume_world_update_instance(brume_world *world, brume_instance instance,
                                 const brume_instance_desc *desc, brume_error *error);
bool brume_world_update_group(brume_world *world, brume_group group, const brume_group_desc *desc,
                              brume_error *error);
bool brume_world_update_light(brume_world *world, brume_light light, const brume_light_desc *desc,
                              brume_error *error);
bool brume_world_update_volume(brume_world *world, brume_volume volume,
                               const brume_volume_desc *desc, brume_error *error);
bool brume_world_update_fluid(brume_world *world, brume_grid fluid, const brume_fluid_desc *desc,
                              brume_error *error);
bool brume_world_update_emitter(brume_world *world, brume_emitter emitter,
                                const brume_emitter_desc *desc, brume_error *error);
bool brume_world_update_fog(brume_world *world, brume_fog fog, const brume_fog_desc *desc,
                            brume_error *error);
bool brume_world_update_camera(brume_world *world, brume_camera camera,
                               const brume_camera_desc *desc, brume_error *error);

typedef BRUME_ARRAY(brume_id) brume_ids;

/* Appends every new handle to the list, until this is called with null. */
void brume_world_keep_journal(brume_world *world, brume_ids *journal);

bool brume_world_remove(brume_world *world, brume_id object, brume_error *error);
bool brume_world_move(brume_world *world, brume_id object, const brume_transform *transform,
                      brume_error *error);
bool brume_world_animate(brume_world *world, brume_id object, const brume_track_desc *track,
                         brume_error *error);

/* True if the object is ready. If it is not yet and `wait` is false, the code is BRUME_PENDING. */
bool brume_world_poll(brume_world *world, brume_id object, bool wait, brume_error *error);
bool brume_world_wait(brume_world *world, brume_error *error);
/* Takes in what the store has finished. */
void brume_world_collect(brume_world *world);

/* Waits for the object. */
bool brume_world_measure(brume_world *world, brume_id object, brume_extent *extent,
                         brume_error *error);
bool brume_world_locate(brume_world *world, brume_id id, brume_affine *world_from_object,
                        brume_error *error);
bool brume_world_describe_volume(brume_world *world, brume_volume handle, brume_volume_info *info,
                                 brume_error *error);
/* Everything that is ready. */
brume_extent brume_world_measure_all(brume_world *world);

bool brume_world_set_time(brume_world *world, double seconds, brume_error *error);
bool brume_world_set_camera(brume_world *world, brume_camera camera, brume_error *error);
/* `desc` may be null. */
bool brume_world_set_environment(brume_world *world, const brume_environment_desc *desc,
                                 brume_error *error);

/* `desc` may be null. */
bool brume_world_set_water(brume_world *world, const brume_water_desc *desc, brume_error *error);
bool brume_world_water_at(brume_world *world, double x, double z, brume_water_point *point,
                          brume_error *error);

typedef struct brume_detail_budget {
    uint64_t triangles; /* in view; 0 draws every source at full detail */
    uint64_t bytes;     /* of all levels in memory */
    float error_px;     /* a level that is off by no more is ideal */
} brume_detail_budget;

/* Who the snapshots are for. Until there is one, everything has all its detail. */
typedef struct brume_viewer {
    brume_camera_data camera;
    double mip_bias;          /* at 0, a mip's voxels are no larger than a pixel */
    uint32_t fire_lamp_count; /* from 1 to 4 */
    bool is_live;             /* as in brume_frame_desc */
    bool waits;               /* for the levels of detail and the fields that it wants */
    bool wants_occluders;
    uint32_t width, height;
    brume_detail_budget budget;
} brume_viewer;

void brume_world_set_viewer(brume_world *world, const brume_viewer *viewer);
bool brume_world_transmittance(brume_world *world, const brume_transmittance_desc *desc,
                               double *transmittance, brume_error *error);
/* Whether a volume of the latest snapshot glows at any time of its animation. */
bool brume_world_has_fire(const brume_world *world);
/* Whether a ready grid has the marks of a program in which +Z is up. */
bool brume_world_grid_seems_z_up(brume_world *world, brume_grid grid);
/* What the volumes' frames that are in memory, or on their way there, take. */
uint64_t brume_world_streamed_bytes(const brume_world *world);

/* Of the latest snapshot. */
typedef struct brume_detail_stats {
    uint64_t instances, batches;
    uint64_t selected_triangles; /* those of the groups in view, and all others */
    uint64_t aggregates, level_bytes;
} brume_detail_stats;

brume_detail_stats brume_world_detail_stats(const brume_world *world);
/* What choosing its levels took, without any wait. */
double brume_world_selection_seconds(const brume_world *world);

/* Brings the snapshot up to date. Null if a volume's frame cannot be read. */
const brume_snapshot *brume_world_snapshot(brume_world *world, brume_error *error);
/* A null camera is the scene's. It leaves the snapshot valid. */
bool brume_world_resolve_camera(brume_world *world, brume_camera camera, uint32_t width,
                                uint32_t height, brume_camera_data *data, brume_error *error);
/* Null if no instance has a placement with that id. */
brume_instance brume_world_find_instance(const brume_world *world, uint32_t placement_id);
