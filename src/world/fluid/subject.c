#include "world/fluid/subject.h"

#include "world/state.h"
#include "world/volume.h"

static brume_volume first_fluid(const brume_world *world) {
    BRUME_EACH(const brume_volume_object, volume, world, BRUME_KIND_VOLUME) {
        if (volume->grid->fluid)
            return (brume_volume){volume->object.id};
    }
    return (brume_volume){0};
}

bool brume_fluid_subject_find(brume_world *world, brume_volume volume, brume_fluid_subject *subject,
                              brume_error *error) {
    volume = volume.id ? volume : first_fluid(world);
    if (!volume.id)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "the scene has no volume with a fluid");
    const brume_volume_object *found =
        brume_handles_find(&world->handles, volume.id, BRUME_KIND_VOLUME, error);
    if (!found)
        return false;
    if (!found->grid->fluid || found->desc.speed <= 0)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: it is not a fluid that runs forwards",
                          found->object.label);
    *subject = (brume_fluid_subject){
        .volume = volume,
        .shape = brume_fluid_shape_of(found->grid->fluid),
        .burns = !found->grid->is_only_smoke,
        .start_seconds = found->desc.start_seconds,
        .step_seconds = 1 / (found->grid->fluid->steps_per_second * found->desc.speed),
    };
    return true;
}

uint64_t brume_fluid_subject_serial(brume_world *world, const brume_fluid_subject *subject,
                                    brume_error *error) {
    const brume_volume_object *volume = brume_handles_peek(&world->handles, subject->volume.id);
    if (volume->flow.frame && brume_flow_runs(world, volume))
        return volume->flow.frame->serial;
    brume_error_set(error, BRUME_ERROR_ARGUMENT, "%s: it is hidden, or has no size",
                    volume->object.label);
    return 0;
}
