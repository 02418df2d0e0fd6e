#include "world/live/settings.h"

#include <math.h>

/* Rounding keeps the noise of a moving matrix from being sent. */
static const double SHEAR_STEPS = 4096;

typedef enum number_type {
    DOUBLES,
    FLOATS,
    WORDS,
    SWITCHES
} number_type;

/* Neighbouring members of one type. */
typedef struct span {
    size_t offset, bytes;
    number_type type;
    bool is_smooth;
} span;

static const size_t type_bytes[] = {sizeof(double), sizeof(float), sizeof(uint32_t), sizeof(bool)};

#define END_OF(member) (offsetof(brume_settings, member) + sizeof(((brume_settings *)0)->member))
#define SPAN(type, first, last, is_smooth)                                                         \
    {                                                                                              \
        offsetof(brume_settings, first), END_OF(last) - offsetof(brume_settings, first), type,     \
            is_smooth                                                                              \
    }
#define SMOOTH(type, first, last) SPAN(type, first, last, true)
#define STEPPED(type, first, last) SPAN(type, first, last, false)

/* Each ends with a zeroed one. */
static const span tables[BRUME_REPLICA_KIND_COUNT][16] =
    {
        [BRUME_REPLICA_MATERIAL] =
            {
                SMOOTH(FLOATS, material.base_color, material.emission_nits),
                SMOOTH(FLOATS, material.specular_color, material.transmission),
            },
        [BRUME_REPLICA_MODEL] =
            {
                STEPPED(DOUBLES, instance.transform.matrix, instance.transform.matrix),
                STEPPED(WORDS, instance.matte, instance.matte),
                STEPPED(SWITCHES, instance.movable, instance.latency_critical),
                STEPPED(DOUBLES, instance.field_resolution, instance.field_resolution),
                STEPPED(SWITCHES, instance.field_two_sided, instance.no_occlusion),
            },
        [BRUME_REPLICA_LIGHT] =
            {
                SMOOTH(DOUBLES, light.color, light.intensity),
                STEPPED(WORDS, light.kind, light.kind),
                STEPPED(DOUBLES, light.angle, light.outer_angle),
                STEPPED(DOUBLES, light.width_m, light.length_m),
                STEPPED(SWITCHES, light.ignores_surfaces, light.no_volume_shadows),
            },
        [BRUME_REPLICA_VOLUME] =
            {
                SMOOTH(DOUBLES, volume.density, volume.albedo),
                SMOOTH(DOUBLES, volume.fire_intensity, volume.fire_intensity),
                STEPPED(WORDS, volume.literal, volume.literal),
                STEPPED(SWITCHES, volume.hidden, volume.loop),
                STEPPED(DOUBLES, volume.transform.matrix, volume.transform.matrix),
                STEPPED(DOUBLES, volume.anisotropy, volume.velocity_scale),
                STEPPED(WORDS, volume.blend, volume.blend),
                STEPPED(SWITCHES, volume.ignores_colors, volume.ignores_colors),
                STEPPED(DOUBLES, volume.second_anisotropy, volume.multiple_scattering),
                STEPPED(WORDS, volume.fire, volume.fire),
                STEPPED(SWITCHES, volume.fire_lights_nothing, volume.fire_lights_nothing),
                STEPPED(DOUBLES, volume.fire_range, volume.fire_kelvin),
            },
        [BRUME_REPLICA_FOG] =
            {
                SMOOTH(DOUBLES, fog.density, fog.albedo),
                STEPPED(DOUBLES, fog.anisotropy, fog.sun_reach_m),
            },
        [BRUME_REPLICA_SKY] =
            {
                SMOOTH(DOUBLES, sky.color, sky.intensity),
                STEPPED(DOUBLES, sky.rotation, sky.rotation),
                STEPPED(SWITCHES, sky.atmosphere, sky.atmosphere),
                STEPPED(DOUBLES, sky.haze, sky.ground_albedo),
            },
        [BRUME_REPLICA_WATER] =
            {
                STEPPED(WORDS, water.literal, water.preset),
                STEPPED(DOUBLES, water.level_m, water.wetness),
            },
        [BRUME_REPLICA_CAMERA] =
            {
                SMOOTH(DOUBLES, camera.fov, camera.height_m),
                SMOOTH(DOUBLES, camera.focus_m, camera.focus_m),
                STEPPED(WORDS, camera.projection, camera.projection),
                STEPPED(DOUBLES, camera.near_m, camera.aperture_m),
            },
};

uint32_t brume_settings_count(brume_replica_kind kind, bool only_smooth) {
    size_t count = 0;
    for (const span *row = tables[kind]; row->bytes && (row->is_smooth || !only_smooth); row++)
        count += row->bytes / type_bytes[row->type];
    return (uint32_t)count;
}

static double load(number_type type, const void *place) {
    if (type == DOUBLES)
        return *(const double *)place;
    if (type == FLOATS)
        return *(const float *)place;
    return type == WORDS ? *(const uint32_t *)place : *(const bool *)place;
}

static void store(number_type type, void *place, double value) {
    if (type == DOUBLES)
        *(double *)place = value;
    else if (type == FLOATS)
        *(float *)place = (float)fmin(fmax(value, -FLT_MAX), FLT_MAX);
    else if (type == WORDS)
        *(uint32_t *)place = (uint32_t)fmin(fmax(value, 0), UINT32_MAX);
    else
        *(bool *)place = value != 0;
}

void brume_settings_read(brume_replica_kind kind, const brume_settings *settings, double *values) {
    for (const span *row = tables[kind]; row->bytes; row++)
        for (size_t done = 0; done < row->bytes; done += type_bytes[row->type])
            *values++ = load(row->type, (const char *)settings + row->offset + done);
}

void brume_settings_write(brume_replica_kind kind, const double *values, brume_settings *settings) {
    for (const span *row = tables[kind]; row->bytes; row++)
        for (size_t done = 0; done < row->bytes; done += type_bytes[row->type])
            store(row->type, (char *)settings + row->offset + done, *values++);
}

brume_trs brume_root_split(const brume_affine *world_from_root, brume_transform *transform) {
    const brume_trs root = brume_trs_of(world_from_root);
    brume_affine shear = brume_affine_identity(), inverse = brume_trs_matrix(&root);
    if (brume_affine_invert(&inverse, &inverse))
        shear = brume_affine_multiply(&inverse, world_from_root);
    *transform = (brume_transform){.matrix[15] = 1};
    for (int column = 0; column < 3; column++)
        for (int row = 0; row <= column; row++)
            transform->matrix[4 * column + row] =
                round(shear.rows[row][column] * SHEAR_STEPS) / SHEAR_STEPS + 0.0;
    return root;
}

void brume_root_join(const brume_trs *root, brume_transform *transform) {
    memcpy(transform->position, root->translation.raw, sizeof transform->position);
    memcpy(transform->quaternion, root->rotation.raw, sizeof transform->quaternion);
    memcpy(transform->scale, root->scale.raw, sizeof transform->scale);
}
