/* The scene: what stands in it, how it moves, and where it is seen from. Anything may change
 * between two frames. An update replaces the whole descriptor and keeps the object's tracks. */
#ifndef BRUME_SCENE_H
#define BRUME_SCENE_H

#include "context.h"
#include "fluid.h"
#include "water.h"

BRUME_API brume_result brume_instance_create(brume_context *context,
                                             const brume_instance_desc *desc,
                                             brume_instance *instance);
BRUME_API brume_result brume_instance_update(brume_context *context, brume_instance instance,
                                             const brume_instance_desc *desc);
/* The instance that a pixel of BRUME_OUTPUT_ID shows; null if there is none, or none any more. */
BRUME_API brume_result brume_instance_find(brume_context *context, uint32_t pixel_id,
                                           brume_instance *instance);

BRUME_API brume_result brume_group_create(brume_context *context, const brume_group_desc *desc,
                                          brume_group *group);
BRUME_API brume_result brume_group_update(brume_context *context, brume_group group,
                                          const brume_group_desc *desc);

BRUME_API brume_result brume_light_create(brume_context *context, const brume_light_desc *desc,
                                          brume_light *light);
BRUME_API brume_result brume_light_update(brume_context *context, brume_light light,
                                          const brume_light_desc *desc);

BRUME_API brume_result brume_volume_create(brume_context *context, const brume_volume_desc *desc,
                                           brume_volume *volume);
BRUME_API brume_result brume_volume_update(brume_context *context, brume_volume volume,
                                           const brume_volume_desc *desc);

/* It waits for the volume's grid. */
BRUME_API brume_result brume_volume_describe(brume_context *context, brume_volume volume,
                                             brume_volume_info *info);

BRUME_API brume_result brume_emitter_create(brume_context *context, const brume_emitter_desc *desc,
                                            brume_emitter *emitter);
BRUME_API brume_result brume_emitter_update(brume_context *context, brume_emitter emitter,
                                            const brume_emitter_desc *desc);

/* A scene holds at most BRUME_MAX_FOGS. */
BRUME_API brume_result brume_fog_create(brume_context *context, const brume_fog_desc *desc,
                                        brume_fog *fog);
BRUME_API brume_result brume_fog_update(brume_context *context, brume_fog fog,
                                        const brume_fog_desc *desc);

BRUME_API brume_result brume_camera_create(brume_context *context, const brume_camera_desc *desc,
                                           brume_camera *camera);
BRUME_API brume_result brume_camera_update(brume_context *context, brume_camera camera,
                                           const brume_camera_desc *desc);
/* A null camera is the scene's. */
BRUME_API brume_result brume_camera_resolve(brume_context *context, brume_camera camera,
                                            uint32_t width, uint32_t height,
                                            brume_camera_state *state);

/* Replaces the transform of an instance, a group or a volume, at a cost that does not depend on the
 * rest of the scene. A light or a camera goes to the transform's origin and faces along its -Z,
 * with its +Y up. An emitter goes to the origin. */
BRUME_API brume_result brume_object_move(brume_context *context, brume_id object,
                                         const brume_transform *transform);
/* Where an instance, a group, a volume or a light is at the current time: the matrix from its own
 * space, which is its file's, to the world's, column by column. It waits. */
BRUME_API brume_result brume_object_locate(brume_context *context, brume_id object,
                                           double world_from_object[16]);
/* Replaces the object's track for that field. A track with no keys removes it. */
BRUME_API brume_result brume_object_animate(brume_context *context, brume_id object,
                                            const brume_track_desc *track);
/* A model, mesh or grid in its own space, or an instance or volume in the world's. It waits. */
BRUME_API brume_result brume_object_measure(brume_context *context, brume_id object,
                                            brume_extent *extent);

/* The moment that frames show; 0 at first. */
BRUME_API brume_result brume_scene_set_time(brume_context *context, double seconds);
/* The camera of frames that name none. With null, as at first, it is that of a zeroed descriptor.
 */
BRUME_API brume_result brume_scene_set_camera(brume_context *context, brume_camera camera);
/* With null, as at first, the sky is black, unless the scene has no light either: then it gets
 * daylight. Emissive materials do not count as lights. */
BRUME_API brume_result brume_scene_set_environment(brume_context *context,
                                                   const brume_environment_desc *desc);
/* With null, as at first, there is none. Its coast comes from the instances that are neither
 * animated nor `movable`. That is derived again here, and when instances come or go. */
BRUME_API brume_result brume_scene_set_water(brume_context *context, const brume_water_desc *desc);
/* The water's surface over that point of the world at the current time, without its ripples. It
 * needs no GPU. */
BRUME_API brume_result brume_scene_water_at(brume_context *context, double x, double z,
                                            brume_water_point *point);
/* Everything that is ready. */
BRUME_API brume_result brume_scene_measure(brume_context *context, brume_extent *extent);

/* The share of light, from 0 to 1, that gets along the line at the current time. It needs no GPU.
 * It reads volumes at the detail of the latest frame, and after a `live` one it never waits.
 * It reads fluids as the latest frames left them, in blocks of 4 voxels. */
BRUME_API brume_result brume_scene_transmittance(brume_context *context,
                                                 const brume_transmittance_desc *desc,
                                                 double *transmittance);

typedef struct brume_load_desc {
    size_t struct_size;
    /* Scene files (.json), models, volumes, volume sequences and skies. */
    const char *const *paths;
    size_t path_count;
    /* Where to look for a file that a scene file names and that is not beside it. May be null. */
    const char *search_folder;
    /* If not null, it gets a scene file that holds the inputs that are not scene files, with all
     * that was chosen for them. The text lives as that of brume_file_describe does. */
    const char **bare_json;
} brume_load_desc;

/* Adds the files to the scene as `brume render` does, and waits for them. A scene file may set the
 * scene's camera and environment, and those options that the program has not set. After a failure,
 * part of the files' content may have been added. */
BRUME_API brume_result brume_scene_load(brume_context *context, const brume_load_desc *desc);

#endif
