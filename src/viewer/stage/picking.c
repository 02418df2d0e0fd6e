#include "viewer/stage/picking.h"

#include "viewer/stage/camera.h"
#include "viewer/stage/frames.h"
#include "viewer/stage/marks.h"
#include "viewer/stage/selection.h"
#include "viewer/tree.h"

#include <math.h>

viewer_place viewer_place_of(const json_t *command) {
    return (viewer_place){brume_json_number(command, "x"), brume_json_number(command, "y")};
}

static size_t pixel_at(const brume_picture *picture, viewer_place place) {
    const double column = fmin(fmax(place.x * picture->width, 0), picture->width - 1);
    const double row = fmin(fmax(place.y * picture->height, 0), picture->height - 1);
    return (size_t)row * picture->width + (size_t)column;
}

double viewer_find_surface_m(viewer_stage *stage, viewer_place place) {
    const brume_picture *picture = viewer_frames_inspect(stage, false);
    return picture ? picture->depth[pixel_at(picture, place)] : 0;
}

static viewer_choice find_entry(const viewer_stage *stage, brume_id object) {
    static const char *const lists[] = {"models", "terrain"};
    for (size_t which = 0; object && which < BRUME_COUNT(lists); which++)
        for (size_t index = 0; index < viewer_entry_count(stage->scene, lists[which]); index++)
            if (viewer_object_of(stage, viewer_choice_of(lists[which], index)) == object)
                return viewer_choice_of(lists[which], index);
    return (viewer_choice){0};
}

static viewer_hit pick_surface(viewer_stage *stage, viewer_place place) {
    const brume_picture *picture = viewer_frames_inspect(stage, false);
    if (!picture)
        return (viewer_hit){0};
    brume_instance instance = {0};
    brume_instance_find(stage->context, picture->id[pixel_at(picture, place)], &instance);
    return (viewer_hit){find_entry(stage, instance.id), picture->depth[pixel_at(picture, place)]};
}

static viewer_hit pick_lamp(const viewer_stage *stage, const viewer_sight *sight,
                            viewer_place place) {
    viewer_hit hit = {0};
    double nearest = VIEWER_MARK_REACH;
    for (size_t index = 0; index < viewer_entry_count(stage->scene, "lights"); index++) {
        viewer_place mark;
        double depth_m;
        if (!stage->hides_marks && viewer_lamp_mark(stage, sight, index, &mark, &depth_m) &&
            viewer_sight_distance(sight, mark, place) < nearest) {
            nearest = viewer_sight_distance(sight, mark, place);
            hit = (viewer_hit){viewer_choice_of("lights", index), depth_m};
        }
    }
    return hit;
}

static double opacity_between(const viewer_stage *stage, viewer_ray ray, const double depths_m[2]) {
    brume_transmittance_desc line = {.struct_size = sizeof line, .ignores_fog = true};
    memcpy(line.from, viewer_ray_point(ray, depths_m[0]).raw, sizeof line.from);
    memcpy(line.to, viewer_ray_point(ray, depths_m[1]).raw, sizeof line.to);
    double transmittance = 1;
    brume_scene_transmittance(stage->context, &line, &transmittance);
    return 1 - transmittance;
}

/* A flame may hide nothing, so against the sky a volume's box is enough. */
static viewer_hit pick_volume(const viewer_stage *stage, viewer_ray ray, double surface_m) {
    viewer_hit hit = {0};
    double thickest = surface_m > 0 ? 0.1 : -1;
    for (size_t index = 0; index < viewer_entry_count(stage->scene, "volumes"); index++) {
        const viewer_choice entry = viewer_choice_of("volumes", index);
        double depths_m[] = {0, surface_m > 0 ? surface_m : INFINITY};
        const brume_box bounds = viewer_bounds_of(stage, viewer_object_of(stage, entry));
        if (brume_box_is_empty(bounds) ||
            !brume_box_clip(bounds, ray.origin, ray.direction, &depths_m[0], &depths_m[1]))
            continue;
        const double opacity = opacity_between(stage, ray, depths_m);
        if (opacity > thickest)
            hit = (viewer_hit){entry, (depths_m[0] + depths_m[1]) / 2};
        thickest = fmax(thickest, opacity);
    }
    return hit;
}

viewer_hit viewer_pick(viewer_stage *stage, viewer_place place) {
    const viewer_sight sight = viewer_camera_sight(stage);
    const viewer_hit lamp = pick_lamp(stage, &sight, place);
    if (lamp.entry.list)
        return lamp;
    const viewer_hit surface = pick_surface(stage, place);
    const viewer_hit volume = pick_volume(stage, viewer_sight_ray(&sight, place), surface.depth_m);
    return volume.entry.list ? volume : surface;
}

/* As if the picture showed matte surfaces of middling brightness. */
static double estimate_lux(const brume_picture *picture) {
    const double albedo = 0.4, unlit_lux = 300;
    double nits = 0;
    const size_t count = picture ? (size_t)picture->width * picture->height : 0;
    for (size_t pixel = 0; pixel < count; pixel++)
        nits += picture->linear[4 * pixel + 1] / (double)count;
    return nits > 0 && isfinite(nits) ? BRUME_PI * nits / albedo : unlit_lux;
}

viewer_spot viewer_find_spot(viewer_stage *stage, viewer_place place, bool with_light) {
    const brume_picture *picture = viewer_frames_inspect(stage, with_light);
    const double lux = with_light ? estimate_lux(picture) : 0, share_of_view = 0.4;
    /* A depth is that of its pixel's centre. */
    if (picture)
        place = (viewer_place){(floor(place.x * picture->width) + 0.5) / picture->width,
                               (floor(place.y * picture->height) + 0.5) / picture->height};
    const double surface_m = viewer_find_surface_m(stage, place);
    const double depth_m = surface_m > 0 ? surface_m : viewer_camera_target_depth_m(stage);
    const viewer_sight sight = viewer_camera_sight(stage);
    return (viewer_spot){.position = viewer_ray_point(viewer_sight_ray(&sight, place), depth_m),
                         .to_camera = brume_affine_column(&sight.world_from_camera, 2),
                         .size_m = share_of_view * viewer_sight_span_m(&sight, depth_m),
                         .lux = lux};
}
