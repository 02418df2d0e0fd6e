/* A volume's "fluid", and its emitters. */
#include "scene/fields.h"
#include "scene/file.h"

#include <math.h>

#define FORCE_KEYS "buoyancy", "weight", "wind", "vorticity", "turbulence", "cooling", "fading"
#define BURNING_KEYS "burn_rate", "ignition_heat", "burn_heat", "soot", "expansion"

typedef struct number_key {
    const char *name;
    const brume_range *range;
    double *value;
    uint32_t field;
} number_key;

/* Gives the bits for the descriptor's `literal`. */
static uint32_t read_numbers(brume_node object, const number_key *keys, size_t count) {
    uint32_t literal = 0;
    for (const number_key *key = keys; key < keys + count; key++)
        literal |= brume_node_literal(brume_node_key(object, key->name), key->range, key->field,
                                      key->value);
    return literal;
}

static uint32_t read_count(brume_node key) {
    static const brume_range counts = {1, 1e6, false, "a whole number from 1"};
    const double count = brume_node_number(key, &counts);
    if (count != floor(count))
        brume_node_fail(key, BRUME_ERROR_CORRUPT, "it must be a whole number");
    return (uint32_t)count;
}

static void read_sides(brume_node closed, brume_fluid_desc *desc) {
    desc->literal |= closed.json ? BRUME_FLUID_CLOSED_SIDES : 0;
    for (size_t index = 0; index < brume_node_length(closed); index++)
        desc->closed_sides |=
            1U << brume_node_choice(brume_node_item(closed, index),
                                    BRUME_NAMES("-x", "+x", "-y", "+y", "-z", "+z"));
}

static brume_fluid_desc read_fluid(brume_node fluid) {
    brume_fluid_desc desc = {0};
    const number_key keys[] = {
        {"steps_per_second", &brume_positive, &desc.steps_per_second, 0},
        {"buoyancy", &brume_any_number, &desc.buoyancy, BRUME_FLUID_BUOYANCY},
        {"weight", &brume_any_number, &desc.weight, 0},
        {"vorticity", &brume_not_negative, &desc.vorticity, BRUME_FLUID_VORTICITY},
        {"turbulence", &brume_not_negative, &desc.turbulence, BRUME_FLUID_TURBULENCE},
        {"cooling", &brume_not_negative, &desc.cooling, BRUME_FLUID_COOLING},
        {"fading", &brume_not_negative, &desc.fading, 0},
        {"burn_rate", &brume_not_negative, &desc.burn_rate, BRUME_FLUID_BURN_RATE},
        {"ignition_heat", &brume_not_negative, &desc.ignition_heat, BRUME_FLUID_IGNITION_HEAT},
        {"burn_heat", &brume_not_negative, &desc.burn_heat, BRUME_FLUID_BURN_HEAT},
        {"soot", &brume_not_negative, &desc.soot, BRUME_FLUID_SOOT},
        {"expansion", &brume_not_negative, &desc.expansion, BRUME_FLUID_EXPANSION},
    };
    desc.literal = read_numbers(fluid, keys, BRUME_COUNT(keys));
    brume_scene_read_bounds(brume_node_key(fluid, "bounds"), desc.bounds_min, desc.bounds_max);
    brume_node_vector(brume_node_key(fluid, "wind"), &brume_any_number, false, desc.wind);
    desc.resolution = read_count(brume_node_key(fluid, "resolution"));
    desc.pressure_cycles = read_count(brume_node_key(fluid, "pressure_cycles"));
    desc.ignores_scene = !brume_node_switch(brume_node_key(fluid, "collides"), true);
    read_sides(brume_node_key(fluid, "closed"), &desc);
    return desc;
}

static void add_emitter(const brume_scene_file *file, brume_node emitter, brume_grid fluid) {
    if (!brume_node_has_only(emitter, BRUME_NAMES("position", "radius", "size", "smoke", "heat",
                                                  "fuel", "velocity", "outflow", "intensity",
                                                  "start", "duration", BRUME_KEYFRAME_KEYS)))
        return;
    brume_emitter_desc desc = {.fluid = fluid};
    const number_key keys[] = {
        {"radius", &brume_positive, &desc.radius_m, 0},
        {"smoke", &brume_not_negative, &desc.smoke, BRUME_FLUID_SMOKE},
        {"heat", &brume_not_negative, &desc.heat, BRUME_FLUID_HEAT},
        {"fuel", &brume_not_negative, &desc.fuel, 0},
        {"outflow", &brume_not_negative, &desc.outflow_speed, 0},
        {"intensity", &brume_not_negative, &desc.intensity, BRUME_FLUID_INTENSITY},
        {"start", &brume_any_number, &desc.start_seconds, 0},
        {"duration", &brume_positive, &desc.duration_seconds, 0},
    };
    desc.literal = read_numbers(emitter, keys, BRUME_COUNT(keys));
    brume_scene_read_field(emitter, BRUME_FIELD_POSITION, desc.position);
    brume_node_vector(brume_node_key(emitter, "size"), &brume_not_negative, true, desc.size_m);
    brume_node_vector(brume_node_key(emitter, "velocity"), &brume_any_number, false, desc.velocity);
    if (!brume_node_ok(emitter))
        return;
    brume_emitter added;
    brume_error cause;
    if (brume_world_add_emitter(file->world, &desc, &added, &cause))
        brume_scene_animate(file->world, added.id, emitter,
                            BRUME_FIELD_POSITION | BRUME_FIELD_INTENSITY);
    else
        brume_node_fail(emitter, cause.code, "%s", cause.message);
}

brume_grid brume_scene_file_add_fluid(const brume_scene_file *file, brume_node fluid) {
    brume_grid grid = {0};
    if (!brume_node_has_only(fluid, BRUME_NAMES(FORCE_KEYS, BURNING_KEYS, "bounds", "resolution",
                                                "steps_per_second", "pressure_cycles", "closed",
                                                "collides", "emitters")))
        return grid;
    const brume_fluid_desc desc = read_fluid(fluid);
    brume_error cause;
    if (brume_node_ok(fluid) && !brume_world_add_fluid(file->world, &desc, &grid, &cause))
        brume_node_fail(fluid, cause.code, "%s", cause.message);
    const brume_node emitters = brume_node_require(brume_node_key(fluid, "emitters"));
    for (size_t index = 0; index < brume_node_length(emitters) && brume_node_ok(fluid); index++)
        add_emitter(file, brume_node_item(emitters, index), grid);
    return grid;
}
