/* A scene file's volumes. */
#include "base/memory.h"
#include "scene/file.h"
#include "scene/placement.h"

#define SMOKE_KEYS                                                                                 \
    "density", "albedo", "color_grid", "anisotropy", "second_lobe", "multiple_scattering"
#define SOURCE_KEYS "asset", "grid", "bits"
#define PLAYBACK_KEYS "fps", "blend", "shutter", "velocity_scale"

static uint32_t read_bits(brume_node key) {
    double bits = brume_node_number(key, &brume_any_number);
    if (!key.json || bits == 2 || bits == 4 || bits == 8)
        return (uint32_t)bits;
    brume_node_fail(key, BRUME_ERROR_CORRUPT, "it must be 2, 4 or 8");
    return 0;
}

static void read_smoke(brume_node volume, brume_volume_desc *desc) {
    desc->literal |= brume_scene_read_field(volume, BRUME_FIELD_DENSITY, &desc->density);
    desc->literal |= brume_scene_read_field(volume, BRUME_FIELD_ALBEDO, desc->albedo);
    desc->literal |=
        brume_node_literal(brume_node_key(volume, "multiple_scattering"), &brume_zero_to_one,
                           BRUME_FIELD_MULTIPLE_SCATTERING, &desc->multiple_scattering);
    desc->ignores_colors = !brume_node_switch(brume_node_key(volume, "color_grid"), true);
    desc->anisotropy = brume_node_number(brume_node_key(volume, "anisotropy"), &brume_anisotropies);
    brume_node lobe = brume_node_key(volume, "second_lobe");
    if (!brume_node_has_only(lobe, BRUME_NAMES("anisotropy", "share")))
        return;
    desc->second_anisotropy =
        brume_node_number(brume_node_key(lobe, "anisotropy"), &brume_anisotropies);
    desc->second_lobe_share =
        brume_node_number(brume_node_require(brume_node_key(lobe, "share")), &brume_zero_to_one);
}

static void read_playback(brume_node volume, brume_volume_desc *desc) {
    desc->fps = brume_node_number(brume_node_key(volume, "fps"), &brume_positive);
    desc->start_seconds = brume_node_number(brume_node_key(volume, "start"), &brume_any_number);
    desc->loop = brume_node_switch(brume_node_key(volume, "loop"), false);
    desc->shutter_seconds =
        brume_node_number(brume_node_key(volume, "shutter"), &brume_not_negative);
    desc->literal |= brume_node_literal(brume_node_key(volume, "speed"), &brume_any_number,
                                        BRUME_FIELD_SPEED, &desc->speed);
    desc->literal |= brume_node_literal(brume_node_key(volume, "velocity_scale"), &brume_any_number,
                                        BRUME_FIELD_VELOCITY_SCALE, &desc->velocity_scale);
    brume_node blend = brume_node_key(volume, "blend");
    if (blend.json)
        desc->blend =
            brume_node_switch(blend, false) ? BRUME_FRAME_BLEND_ON : BRUME_FRAME_BLEND_OFF;
}

static void read_rising_pair(brume_node key, const brume_range *range, double pair[2]) {
    brume_node_pair(key, range, "two rising numbers", pair);
    if (key.json && pair[0] >= pair[1])
        brume_node_fail(key, BRUME_ERROR_CORRUPT, "it must be two rising numbers");
}

/* Stops with no position are spread evenly. */
static void read_ramp(brume_node ramp, brume_volume_desc *desc) {
    const size_t count = brume_node_length(ramp);
    if (ramp.json && count < 2)
        brume_node_fail(ramp, BRUME_ERROR_CORRUPT, "it needs at least two stops");
    if (count < 2)
        return;
    brume_ramp_stop *stops = brume_allocate(count, sizeof *stops);
    for (size_t index = 0; index < count; index++) {
        brume_node stop = brume_node_item(ramp, index), color = stop;
        stops[index].position = (double)index / (double)(count - 1);
        if (json_is_object(stop.json) &&
            brume_node_has_only(stop, BRUME_NAMES("position", "color"))) {
            stops[index].position = brume_node_number(
                brume_node_require(brume_node_key(stop, "position")), &brume_zero_to_one);
            color = brume_node_require(brume_node_key(stop, "color"));
        }
        brume_node_vector(color, &brume_not_negative, true, stops[index].color);
    }
    desc->fire_ramp = stops;
    desc->fire_ramp_count = count;
}

static void read_fire(brume_node fire, brume_volume_desc *desc) {
    static const brume_fire sources[] = {BRUME_FIRE_FLAME, BRUME_FIRE_TEMPERATURE,
                                         BRUME_FIRE_DENSITY};
    if (json_is_boolean(fire.json)) {
        desc->fire = json_is_true(fire.json) ? BRUME_FIRE_LIKELIEST : BRUME_FIRE_NONE;
        return;
    }
    if (!brume_node_has_only(fire, BRUME_NAMES("from", "intensity", "range", "kelvin", "ramp",
                                               "lights", BRUME_KEYFRAME_KEYS)))
        return;
    brume_node from = brume_node_key(fire, "from"), ramp = brume_node_key(fire, "ramp");
    desc->fire =
        from.json ? sources[brume_node_choice(from, BRUME_NAMES("flame", "temperature", "density"))]
                  : BRUME_FIRE_LIKELIEST;
    desc->literal |= brume_scene_read_field(fire, BRUME_FIELD_INTENSITY, &desc->fire_intensity);
    desc->fire_lights_nothing = !brume_node_switch(brume_node_key(fire, "lights"), true);
    read_rising_pair(brume_node_key(fire, "range"), &brume_not_negative, desc->fire_range);
    read_rising_pair(brume_node_key(fire, "kelvin"), &brume_positive, desc->fire_kelvin);
    if (ramp.json)
        brume_node_refuse(fire, BRUME_NAMES("kelvin"), "a fire with a \"ramp\"");
    read_ramp(ramp, desc);
}

static brume_grid add_file(const brume_scene_file *file, brume_node volume) {
    brume_grid_desc desc = {.grid_name = brume_node_text(brume_node_key(volume, "grid"))};
    desc.bits = read_bits(brume_node_key(volume, "bits"));
    const brume_origin origin = brume_scene_file_origin(file, volume);
    desc.path = origin.path;
    desc.asset = origin.url;
    brume_grid grid = {0};
    brume_error cause;
    if (brume_origin_name(origin) && !brume_world_add_grid(file->world, &desc, &grid, &cause))
        brume_node_fail(volume, cause.code, "%s", cause.message);
    free((char *)origin.path);
    return grid;
}

static void add(const brume_scene_file *file, brume_node volume, brume_volume_desc desc) {
    const brume_node fluid = brume_node_key(volume, "fluid");
    if (fluid.json)
        brume_node_refuse(volume, BRUME_NAMES(SOURCE_KEYS, PLAYBACK_KEYS, "file", "loop"),
                          "a volume with a \"fluid\"");
    desc.label = brume_node_text(brume_node_key(volume, "name"));
    desc.grid = fluid.json ? brume_scene_file_add_fluid(file, fluid) : add_file(file, volume);
    if (!brume_node_ok(volume))
        return;
    brume_volume added;
    brume_error cause;
    if (!brume_world_add_volume(file->world, &desc, &added, &cause)) {
        brume_node_fail(volume, cause.code, "%s", cause.message);
        return;
    }
    brume_scene_animate(file->world, added.id, volume,
                        BRUME_TRANSFORM_FIELDS | BRUME_FIELD_DENSITY | BRUME_FIELD_ALBEDO);
    brume_scene_animate(file->world, added.id, brume_node_key(volume, "fire"),
                        BRUME_FIELD_INTENSITY);
}

void brume_scene_file_add_volume(const brume_scene_file *file, brume_node volume) {
    if (!brume_node_has_only(volume, BRUME_NAMES(BRUME_PLACEMENT_KEYS, SMOKE_KEYS, PLAYBACK_KEYS,
                                                 SOURCE_KEYS, "name", "fluid", "fire")))
        return;
    brume_volume_desc desc = {.fit = brume_scene_read_fit(volume)};
    desc.literal = brume_scene_read_transform(volume, &desc.transform);
    read_smoke(volume, &desc);
    read_playback(volume, &desc);
    read_fire(brume_node_key(volume, "fire"), &desc);
    add(file, volume, desc);
    free((void *)desc.fire_ramp);
}
