#include "world/media.h"

#include "world/fire_lamps.h"
#include "world/frame_requests.h"
#include "world/mips.h"
#include "world/state.h"
#include "world/transform.h"

#include <math.h>

static const uint64_t DEFAULT_BUDGET_BYTES = UINT64_C(2) << 30;
/* For a grid with no velocities. Solvers take steps in which the flow crosses about so much. */
static const double USUAL_VOXELS_A_FRAME = 1;

static uint64_t budget_bytes(const brume_world *world) {
    return world->options && world->options->volume_memory_bytes
               ? world->options->volume_memory_bytes
               : DEFAULT_BUDGET_BYTES;
}

static double farthest_move_m(brume_box box, const brume_affine *before,
                              const brume_affine *after) {
    double farthest_m = 0;
    for (int corner = 0; corner < 8; corner++) {
        brume_dvec3 point;
        for (int axis = 0; axis < 3; axis++)
            point.raw[axis] = (corner >> axis & 1 ? box.max : box.min).raw[axis];
        farthest_m = fmax(
            farthest_m, brume_dvec3_length(brume_dvec3_subtract(
                            brume_affine_point(after, point), brume_affine_point(before, point))));
    }
    return farthest_m;
}

static double flow_per_frame_m(const brume_showing *showing) {
    if (showing->velocity_scale == 0)
        return USUAL_VOXELS_A_FRAME * brume_showing_voxel_m(showing);
    return showing->description->channels[BRUME_CHANNEL_VELOCITY].statistics.typical_value *
           fabs(showing->velocity_scale) * brume_affine_mean_scale(&showing->world_from_grid) /
           brume_playback_fps(&showing->desc, showing->description);
}

static float travel_m(const brume_showing *showing) {
    const brume_volume_moment *from = &showing->volume->drawn, *to = &showing->volume->staged;
    if (!from->is_known)
        return 0;
    const double frames =
        brume_playback_distance(&showing->desc, showing->description, from->frame, to->frame);
    const double moved_m =
        farthest_move_m(showing->description->bounds, &from->world_from_grid, &to->world_from_grid);
    return (float)fmin(moved_m + frames * flow_per_frame_m(showing), BRUME_MAX_MAGNITUDE);
}

static float clamp_seconds(double seconds) {
    return (float)fmax(fmin(seconds, BRUME_MAX_MAGNITUDE), -BRUME_MAX_MAGNITUDE);
}

/* One medium as the playhead's first or second frame shows it. False if it shows nothing. */
static bool fill_medium(const brume_showing *showing, uint32_t which,
                        const brume_loaded_frame *loaded, brume_snapshot_volume *medium) {
    const brume_brick_grid *channels = loaded->frame.channels;
    const double share = showing->head.second_share, weight = which ? share : 1 - share;
    medium->owner = showing->volume->first_lamp_id;
    medium->frame_serial = loaded->serial;
    medium->frame = &loaded->frame;
    medium->is_fluid = showing->volume->grid->fluid;
    medium->summaries = showing->volume->flow.summaries[medium->channel];
    medium->extinction_per_m *= (float)weight;
    medium->glow_scale *= (float)weight;
    medium->is_colored &= channels[BRUME_CHANNEL_COLOR].brick_count > 0;
    if (channels[BRUME_CHANNEL_VELOCITY].brick_count) {
        const double fps = brume_playback_fps(&showing->desc, showing->description);
        medium->advection_seconds = clamp_seconds(showing->velocity_scale * (share - which) / fps);
        medium->blur_seconds = clamp_seconds(showing->desc.shutter_seconds *
                                             fabs(showing->velocity_scale * showing->desc.speed));
    }
    if (!channels[medium->channel].brick_count || brume_box_is_empty(loaded->frame.bounds))
        return false;
    medium->travel_m = travel_m(showing);
    return medium->extinction_per_m > 0 ||
           (medium->glow_scale > 0 && channels[medium->channel].max_value > medium->glow->low);
}

static void stage_frame(brume_stage *stage, const brume_showing *showing, uint32_t which,
                        brume_loaded_frame *loaded, brume_firelight *light) {
    brume_snapshot_volume smoke = showing->smoke, fire = showing->fire;
    if (fill_medium(showing, which, loaded, &smoke))
        brume_array_push(&stage->volumes, smoke);
    if (!fill_medium(showing, which, loaded, &fire))
        return;
    brume_array_push(&stage->volumes, fire);
    if (!showing->desc.fire_lights_nothing)
        brume_firelight_add(light, &fire,
                            brume_loaded_frame_moments(loaded, showing->description, fire.channel));
}

static void stage_lamps(brume_world *world, const brume_volume_object *volume,
                        const brume_firelight *light) {
    const uint32_t count = light->points.weight > 0 ? world->viewer.fire_lamp_count : 0;
    for (uint32_t index = 0; index < count; index++) {
        brume_snapshot_light lamp = brume_firelight_lamp(light, index, count);
        lamp.id = volume->first_lamp_id + index;
        lamp.fire = volume->first_lamp_id;
        brume_array_push(&world->stage.fire_lamps, lamp);
    }
}

static bool stage_volume(brume_world *world, const brume_showing *showing, brume_error *error) {
    brume_volume_object *volume = showing->volume;
    brume_loaded_frame *held = volume->grid->fluid ? volume->flow.frame : volume->grid->still;
    if (!held && !showing->slots[0])
        return true;
    volume->staged = (brume_volume_moment){true, showing->world_from_grid,
                                           showing->head.first + showing->head.second_share +
                                               volume->flow.shown_steps};
    brume_firelight light = {
        .origin = brume_affine_point(&showing->world_from_grid,
                                     brume_box_center(showing->description->bounds))};
    for (uint32_t which = 0; which < brume_showing_frame_count(showing); which++) {
        brume_loaded_frame *loaded =
            held ? held : brume_frame_stream_await(world->stream, showing->slots[which], error);
        if (!loaded)
            return brume_fail_within(error, "%s",
                                     volume->grid->resource.path
                                         ? volume->grid->resource.path
                                         : volume->grid->resource.object.label);
        stage_frame(&world->stage, showing, which, loaded, &light);
    }
    stage_lamps(world, volume, &light);
    return true;
}

static brume_showings list_showings(brume_world *world) {
    brume_showings showings = {0};
    BRUME_EACH(brume_volume_object, volume, world, BRUME_KIND_VOLUME) {
        brume_showing showing;
        volume->staged.is_known = false;
        if (!brume_volume_is_shown(volume) || !brume_showing_begin(world, volume, &showing))
            continue;
        showing.mip = volume->mip = brume_mip_for_viewer(&showing, &world->viewer);
        brume_array_push(&showings, showing);
    }
    return showings;
}

bool brume_media_stage(brume_world *world, brume_error *error) {
    brume_stage *stage = &world->stage;
    stage->volumes.count = stage->fire_lamps.count = 0;
    stage->volume_budget_bytes = budget_bytes(world);
    brume_showings showings = list_showings(world);
    brume_mips_fit_budget(&showings, stage->volume_budget_bytes, world->log);
    stage->lacks_frames = !brume_frames_request(world, &showings, stage->volume_budget_bytes);
    bool is_sound = true;
    for (size_t index = 0; index < showings.count && is_sound; index++)
        is_sound = stage_volume(world, &showings.items[index], error);
    free(showings.items);
    return is_sound;
}

bool brume_media_are_stale(const brume_world *world) {
    return world->stage.lacks_frames || world->stage.volume_budget_bytes != budget_bytes(world);
}

void brume_media_settle(brume_world *world) {
    BRUME_EACH(brume_volume_object, volume, world, BRUME_KIND_VOLUME) {
        volume->drawn = volume->staged;
    }
    for (size_t index = 0; index < world->stage.volumes.count; index++)
        world->stage.volumes.items[index].travel_m = 0;
}

static bool changes_a_mip(const brume_world *world, const brume_viewer *viewer) {
    BRUME_EACH(brume_volume_object, volume, world, BRUME_KIND_VOLUME) {
        brume_showing showing;
        if (brume_volume_is_shown(volume) && brume_showing_begin(world, volume, &showing) &&
            brume_mip_for_viewer(&showing, viewer) != volume->mip)
            return true;
    }
    return false;
}

void brume_world_set_viewer(brume_world *world, const brume_viewer *viewer) {
    const bool changes_lamps =
        world->stage.fire_lamps.count && viewer->fire_lamp_count != world->viewer.fire_lamp_count;
    if (!world->changes && (changes_lamps || changes_a_mip(world, viewer)))
        world->changes |= BRUME_CHANGE_ANY;
    world->viewer = *viewer;
}
