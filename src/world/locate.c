/* Where an object is at the current time. */
#include "world/group.h"
#include "world/lens.h"
#include "world/light.h"
#include "world/state.h"
#include "world/volume.h"

static brume_affine locate_light(const brume_light_object *light, double seconds) {
    brume_light_desc desc = light->desc;
    brume_tracks_apply(&light->object.tracks, seconds, &desc);
    return brume_look_along(brume_dvec3_from(desc.position), brume_dvec3_from(desc.direction),
                            brume_dvec3_from(desc.up));
}

bool brume_world_locate(brume_world *world, brume_id id, brume_affine *world_from_object,
                        brume_error *error) {
    if (!brume_world_poll(world, id, true, error))
        return false;
    const void *object = brume_handles_peek(&world->handles, id);
    const brume_kind kind = brume_id_kind(id);
    if (kind == BRUME_KIND_INSTANCE)
        *world_from_object = brume_instance_world_from_model(object, world->seconds);
    else if (kind == BRUME_KIND_GROUP)
        *world_from_object = brume_group_world_from_group(object, world->seconds);
    else if (kind == BRUME_KIND_VOLUME)
        *world_from_object = brume_volume_world_from_grid(object, world->seconds);
    else if (kind == BRUME_KIND_LIGHT)
        *world_from_object = locate_light(object, world->seconds);
    else
        return brume_fail(error, BRUME_ERROR_HANDLE, "%s: a %s has no place to tell",
                          ((const brume_object *)object)->label, brume_kind_name(kind));
    return true;
}
