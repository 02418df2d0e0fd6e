#include "grenade.h"

#include "check.h"
#include "cube.h"

#include <math.h>

static const double flight_seconds = 0.8;

/* The room's walls stop the smoke by themselves. The one that is left out is a closed side. */
static brume_grid add_air(brume_context *context, uint32_t resolution) {
    brume_grid air;
    check(brume_fluid_create(context,
                             SIZED(fluid_desc, .label = "air", .resolution = resolution,
                                   .bounds_min = {-4, 0, -2}, .bounds_max = {4, 4.8, 2},
                                   .closed_sides = BRUME_SIDE_MIN_Y | BRUME_SIDE_MAX_Z,
                                   .fading = 0.05),
                             &air));
    check(brume_volume_create(context,
                              SIZED(volume_desc, .grid = air, .density = 1.8,
                                    .albedo = {0.75, 0.97, 0.8}, .anisotropy = 0.3),
                              &(brume_volume){0}));
    return air;
}

grenade grenade_create(brume_context *context, uint32_t resolution) {
    grenade made;
    const brume_mesh can = cube_create(context, SIZED(material_desc, .color = {0.5, 0.05, 0.03}));
    /* With a distance field, the can would stand in the way of its own smoke. */
    check(brume_instance_create(
        context, SIZED(instance_desc, .mesh = can, .movable = true, .no_occlusion = true),
        &made.can));
    check(brume_emitter_create(context,
                               SIZED(emitter_desc, .fluid = add_air(context, resolution),
                                     .radius_m = 0.4, .smoke = 4, .heat = 0.5, .outflow_speed = 2.5,
                                     .start_seconds = flight_seconds, .duration_seconds = 20),
                               &made.nozzle));
    return made;
}

void grenade_fly(brume_context *context, grenade thrown, double seconds) {
    const double share = fmin(seconds / flight_seconds, 1), rest = 1 - share;
    const brume_transform place = {
        .position = {4 - 6.4 * share, 0.05 + rest * (1.4 + 3.1 * share), 0.3},
        .rotation = {0, 30, 720 * share},
        .scale = {0.22, 0.1, 0.1}};
    check(brume_object_move(context, thrown.can.id, &place));
    check(brume_object_move(context, thrown.nozzle.id, &place));
}
