#include "world/fluid/emitter.h"

#include "world/state.h"
#include "world/transform.h"

#include <math.h>

/* The smoke of the largest fluid must add up within a fixed-point total. */
enum {
    MOST_AMOUNT = 1000
};
/* A smaller ball that lies on a floor could miss every open cell. */
static const double LEAST_RADIUS_VOXELS = 1.5;

static bool check(const brume_emitter_desc *desc, brume_error *error) {
    const brume_field_range ranges[] = {
        BRUME_SIGNED(desc, position),
        BRUME_UNSIGNED(desc, radius_m),
        BRUME_UNSIGNED(desc, size_m),
        BRUME_RANGE_OF(desc, smoke, 0, MOST_AMOUNT),
        BRUME_RANGE_OF(desc, heat, 0, MOST_AMOUNT),
        BRUME_RANGE_OF(desc, fuel, 0, MOST_AMOUNT),
        BRUME_SIGNED(desc, velocity),
        BRUME_UNSIGNED(desc, outflow_speed),
        BRUME_RANGE_OF(desc, intensity, 0, MOST_AMOUNT),
        BRUME_SIGNED(desc, start_seconds),
        BRUME_UNSIGNED(desc, duration_seconds),
    };
    return brume_fields_check(ranges, BRUME_COUNT(ranges), error);
}

static bool check_room(const brume_world *world, const brume_grid_resource *fluid,
                       brume_error *error) {
    int count = 0;
    BRUME_EACH(const brume_emitter_object, other, world, BRUME_KIND_EMITTER) {
        count += other->fluid == fluid;
    }
    return count < BRUME_MAX_FLUID_EMITTERS ||
           brume_fail(error, BRUME_ERROR_LIMIT, "a fluid has at most %d emitters",
                      BRUME_MAX_FLUID_EMITTERS);
}

static bool configure(brume_world *world, brume_object *object, const void *given,
                      brume_error *error) {
    brume_emitter_object *emitter = (brume_emitter_object *)object;
    brume_emitter_desc desc = *(const brume_emitter_desc *)given;
    desc.label = NULL;
    brume_field_default(&desc.radius_m, 1, false, 0.2);
    brume_field_default(&desc.smoke, 1, desc.literal & BRUME_FLUID_SMOKE, desc.fuel > 0 ? 0 : 1);
    brume_field_default(&desc.heat, 1, desc.literal & BRUME_FLUID_HEAT, 1);
    brume_field_default(&desc.intensity, 1, desc.literal & BRUME_FLUID_INTENSITY, 1);
    brume_grid_resource *fluid = brume_fluid_find(world, desc.fluid, error);
    if (!fluid || !check(&desc, error) ||
        (fluid != emitter->fluid && !check_room(world, fluid, error)))
        return false;
    if (fluid != emitter->fluid)
        memcpy(emitter->fed_position, desc.position, sizeof desc.position);
    emitter->desc = desc;
    emitter->fluid = brume_object_replace(world, emitter->fluid, fluid);
    if (desc.fuel > 0)
        brume_fluid_note_fuel(world, fluid);
    return true;
}

static bool move(brume_world *world, brume_object *object, const brume_transform *given,
                 brume_error *error) {
    (void)world;
    brume_transform transform = *given;
    if (!brume_transform_complete(&transform, 0, error))
        return false;
    const brume_affine place = brume_transform_matrix(&transform);
    for (int axis = 0; axis < 3; axis++)
        ((brume_emitter_object *)object)->desc.position[axis] = place.rows[axis][3];
    return true;
}

static void clear(brume_world *world, brume_object *object) {
    brume_object_release(world, ((brume_emitter_object *)object)->fluid);
}

static const brume_track_target targets[] = {
    BRUME_SIGNED_TARGET(brume_emitter_desc, position, BRUME_FIELD_POSITION),
    BRUME_TARGET(brume_emitter_desc, intensity, BRUME_FIELD_INTENSITY, 0, MOST_AMOUNT),
    {0},
};

static const brume_object_class emitter_class = {
    .kind = BRUME_KIND_EMITTER,
    .bytes = sizeof(brume_emitter_object),
    .targets = targets,
    .configure = configure,
    .move = move,
    .clear = clear,
};

bool brume_world_add_emitter(brume_world *world, const brume_emitter_desc *desc,
                             brume_emitter *emitter, brume_error *error) {
    return brume_object_add(world, &emitter_class, desc->label, desc, &emitter->id, error);
}

bool brume_world_update_emitter(brume_world *world, brume_emitter emitter,
                                const brume_emitter_desc *desc, brume_error *error) {
    return brume_object_update(world, &emitter_class, emitter.id, desc->label, desc, error);
}

static brume_emitter_desc desc_at(const brume_emitter_object *emitter,
                                  const brume_fluid_moment *moment, int end) {
    brume_emitter_desc desc = emitter->desc;
    for (int axis = 0; axis < 3; axis++)
        desc.position[axis] +=
            (1 - moment->move_shares[end]) * (emitter->fed_position[axis] - desc.position[axis]);
    brume_tracks_apply(&emitter->object.tracks, moment->own_seconds + end * moment->step_seconds,
                       &desc);
    return desc;
}

/* Anything that is shorter than a step still gets one. */
static bool is_on(const brume_emitter_desc *desc, const brume_fluid_moment *moment) {
    const double age_seconds = moment->own_seconds - desc->start_seconds;
    const double margin_seconds = 1e-4 * moment->step_seconds;
    return desc->intensity > 0 && age_seconds + moment->step_seconds > margin_seconds &&
           (desc->duration_seconds == 0 || age_seconds + margin_seconds < desc->duration_seconds);
}

static float in_voxels(double length, double voxel) {
    return (float)fmin(fmax(length / voxel, -1e6), 1e6);
}

bool brume_emitter_jet(const brume_emitter_object *emitter, const brume_fluid_moment *moment,
                       brume_fluid_jet *jet) {
    const brume_emitter_desc from = desc_at(emitter, moment, 0), to = desc_at(emitter, moment, 1);
    if (!is_on(&to, moment))
        return false;
    const brume_affine box = brume_fluid_shape_of(emitter->fluid->fluid).grid_from_cell;
    const double voxel = box.rows[0][0], pace = to.intensity * moment->step_seconds;
    const double amounts[] = {to.smoke, to.heat, to.fuel};
    jet->radius = fmaxf(in_voxels(to.radius_m, voxel), (float)LEAST_RADIUS_VOXELS);
    /* A ball's surface over its volume is 3 / radius. */
    jet->expansion = 3 * in_voxels(to.outflow_speed * pace, voxel) / jet->radius;
    for (int axis = 0; axis < 3; axis++) {
        jet->start.raw[axis] = in_voxels(from.position[axis] - box.rows[axis][3], voxel);
        jet->travel.raw[axis] = in_voxels(to.position[axis] - from.position[axis], voxel);
        jet->half_size.raw[axis] = in_voxels(to.size_m[axis] / 2, voxel);
        jet->velocity.raw[axis] = in_voxels(to.velocity[axis] * pace, voxel);
        jet->amounts.raw[axis] = (float)fmin(amounts[axis] * to.intensity, MOST_AMOUNT);
    }
    return true;
}
