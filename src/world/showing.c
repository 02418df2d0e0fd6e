#include "world/showing.h"

#include "world/state.h"
#include "world/transform.h"

#include <math.h>

/* Through the thick of a volume whose density is left to us: dense, but its edges stay soft. */
static const double SMOKE_OPTICAL_DEPTH = 7;
/* As much would bury a fire. */
static const double BURNING_OPTICAL_DEPTH = 3.5;
/* Light scatters many times in a cloud, so much less would turn it grey. */
static const double SMOKE_ALBEDO = 0.97;
/* Soot is dark, and flames stand out against it. */
static const double SOOT_ALBEDO = 0.35;

static double extinction_per_m(const brume_showing *showing) {
    const brume_bvol_description *description = showing->description;
    const bool burns = showing->volume->fire.glows;
    if (brume_volume_is_given(showing->volume, BRUME_FIELD_DENSITY))
        return showing->desc.density;
    if (burns && description->smoke_channel != BRUME_CHANNEL_DENSITY)
        return 0;
    const double depth_m =
        description->channels[description->smoke_channel].statistics.typical_optical_depth *
        brume_affine_mean_scale(&showing->world_from_grid);
    const double wanted = burns ? BURNING_OPTICAL_DEPTH : SMOKE_OPTICAL_DEPTH;
    return depth_m > 0 ? fmin(wanted / depth_m, BRUME_MAX_MAGNITUDE) : 0;
}

/* Colours above 1 are scaled down, since smoke cannot scatter more light than it stops. */
static brume_vec3 albedo(const brume_showing *showing, float brightest_color) {
    const float scale = 1 / fmaxf(brightest_color, 1);
    if (brume_volume_is_given(showing->volume, BRUME_FIELD_ALBEDO))
        return brume_color_from(showing->desc.albedo, scale);
    const double plain = showing->volume->fire.glows ? SOOT_ALBEDO : SMOKE_ALBEDO;
    return glms_vec3_broadcast(brightest_color > 0 ? scale : (float)plain);
}

static brume_snapshot_volume describe_smoke(const brume_showing *showing) {
    const brume_volume_desc *desc = &showing->desc;
    const float brightest_color =
        desc->ignores_colors
            ? 0
            : showing->description->channels[BRUME_CHANNEL_COLOR].statistics.max_value;
    return (brume_snapshot_volume){
        .channel = showing->description->smoke_channel,
        .world_from_volume = showing->world_from_grid,
        .extinction_per_m = (float)extinction_per_m(showing),
        .albedo = albedo(showing, brightest_color),
        .is_colored = brightest_color > 0,
        .anisotropy = brume_anisotropy_from(desc->anisotropy),
        .second_anisotropy = brume_anisotropy_from(desc->second_anisotropy),
        .second_lobe_share = (float)desc->second_lobe_share,
        .multiple_scattering = (float)desc->multiple_scattering,
    };
}

static brume_snapshot_volume describe_fire(const brume_showing *showing) {
    const brume_fire_look *look = &showing->volume->fire;
    const double scale =
        showing->desc.fire_intensity / brume_affine_mean_scale(&showing->world_from_grid);
    return (brume_snapshot_volume){
        .channel = look->channel,
        .world_from_volume = showing->world_from_grid,
        .glow = &look->glow,
        .glow_scale = look->glows ? (float)fmin(scale, BRUME_MAX_MAGNITUDE) : 0,
    };
}

static uint32_t needed_channels(const brume_showing *showing) {
    uint32_t channels = 0;
    if (showing->smoke.extinction_per_m > 0)
        channels = BRUME_CHANNEL_BIT(showing->smoke.channel) |
                   (showing->smoke.is_colored ? BRUME_CHANNEL_BIT(BRUME_CHANNEL_COLOR) : 0);
    if (showing->fire.glow_scale > 0)
        channels |= BRUME_CHANNEL_BIT(showing->fire.channel);
    const bool flows = showing->desc.shutter_seconds > 0 ||
                       brume_playback_blends(&showing->desc, showing->description);
    if (channels && flows && showing->velocity_scale != 0)
        channels |= BRUME_CHANNEL_BIT(BRUME_CHANNEL_VELOCITY);
    return channels;
}

/* Within a gap of a sequence, both frames are the same one. */
static brume_playhead find_playhead(const brume_showing *showing, double seconds) {
    const brume_bvol *bvol = &showing->volume->grid->bvol;
    brume_playhead head = brume_playback_at(&showing->desc, showing->description, seconds);
    if (head.second_share > 0 &&
        brume_bvol_stored_frame(bvol, head.first) == brume_bvol_stored_frame(bvol, head.second))
        head.second_share = 0;
    return head;
}

bool brume_showing_begin(const brume_world *world, brume_volume_object *volume,
                         brume_showing *showing) {
    *showing = (brume_showing){
        .volume = volume,
        .description = &volume->grid->bvol.description,
        .desc = brume_volume_desc_at(volume, world->seconds),
        .world_from_grid = brume_volume_world_from_grid(volume, world->seconds),
    };
    showing->desc.loop &= !volume->grid->fluid;
    if (!brume_affine_invert(&showing->world_from_grid, &(brume_affine){0}))
        return false;
    if (!volume->fire.is_prepared)
        brume_fire_prepare(&volume->desc, volume->grid, world->log, &volume->fire);
    showing->head = find_playhead(showing, world->seconds);
    showing->smoke = describe_smoke(showing);
    showing->fire = describe_fire(showing);
    showing->velocity_scale = brume_playback_velocity_scale(&showing->desc, showing->description);
    showing->channels = needed_channels(showing);
    return showing->channels != 0;
}

bool brume_world_describe_volume(brume_world *world, brume_volume handle, brume_volume_info *info,
                                 brume_error *error) {
    brume_volume_object *volume =
        brume_handles_find(&world->handles, handle.id, BRUME_KIND_VOLUME, error);
    if (!volume || !brume_world_poll(world, handle.id, true, error))
        return false;
    brume_showing showing;
    brume_showing_begin(world, volume, &showing);
    *info = (brume_volume_info){.density = showing.smoke.extinction_per_m,
                                .lag_seconds = brume_flow_lag_seconds(world, volume),
                                .glows = showing.fire.glow_scale > 0};
    return true;
}

uint32_t brume_showing_frame_count(const brume_showing *showing) {
    return showing->head.second_share > 0 ? 2 : 1;
}

brume_frame_key brume_showing_key(const brume_showing *showing, uint32_t index) {
    return brume_grid_frame_key(showing->volume->grid, index, showing->mip, showing->channels);
}

double brume_showing_voxel_m(const brume_showing *showing) {
    double longest_m = 0;
    for (brume_channel channel = 0; channel <= BRUME_CHANNEL_FLAME; channel++) {
        if (!(showing->channels & BRUME_CHANNEL_BIT(channel)))
            continue;
        const brume_affine world_from_voxel = brume_affine_multiply(
            &showing->world_from_grid, &showing->description->channels[channel].volume_from_voxel);
        for (int axis = 0; axis < 3; axis++)
            longest_m =
                fmax(longest_m, brume_dvec3_length(brume_affine_column(&world_from_voxel, axis)));
    }
    return longest_m;
}
