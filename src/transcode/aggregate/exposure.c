#include "transcode/aggregate/exposure.h"

#include "transcode/shared/sequence.h"

/* Rays start this far off a face, so that one in the same plane does not hide it. */
static const float CLEARANCE = 2e-5F;
/* Looking through a wall's culled back is possible, but seldom meant. */
static const float THROUGH_BACKS_WORTH = 0.1F;

brume_face_probe brume_probe_begin(const brume_tracer *tracer, uint32_t face, uint32_t seed) {
    const brume_surface *surface = brume_tracer_surface(tracer);
    brume_face_probe probe = {.tracer = tracer,
                              .slot = brume_face_slot(surface, face),
                              .triangle = brume_face_triangle(surface, face),
                              .seed = brume_scramble(face) + seed};
    probe.normal = brume_direction_of(brume_triangle_span(probe.triangle));
    probe.across =
        brume_direction_of(glms_vec3_sub(probe.triangle.corners[1], probe.triangle.corners[0]));
    probe.up = glms_vec3_cross(probe.normal, probe.across);
    return probe;
}

static bool is_double_sided(const brume_face_probe *probe) {
    return probe->slot->state & BRUME_STATE_DOUBLE_SIDED;
}

float brume_probe_look_out(brume_face_probe *probe, brume_escape line) {
    const bool is_front = glms_vec3_dot(line.direction, probe->normal) > 0;
    line.origin = glms_vec3_muladds(probe->normal, is_front ? CLEARANCE : -CLEARANCE, line.origin);
    const brume_sight sight =
        brume_tracer_look_out(probe->tracer, line.origin, line.direction, probe->slot->bone);
    /* A culled back is never seen, but with nothing in the way it casts a shadow. */
    if (sight == BRUME_SIGHT_BLOCKED ||
        (sight == BRUME_SIGHT_THROUGH_BACKS && !is_front && !is_double_sided(probe)))
        return 0;
    probe->escape = line;
    return sight == BRUME_SIGHT_CLEAR ? 1 : THROUGH_BACKS_WORTH;
}

brume_escape brume_probe_draw_line(brume_face_probe *probe) {
    brume_vec4 random;
    float x, y;
    do {
        random = brume_sequence_point(probe->seed, probe->next_sample++);
        x = 2 * random.x - 1;
        y = 2 * random.y - 1;
    } while (x * x + y * y >= 1);
    const brume_vec3 lift = glms_vec3_scale(probe->normal, sqrtf(1 - (x * x + y * y)));
    return (brume_escape){
        brume_triangle_point(probe->triangle, brume_shares_of(random.z, random.w)),
        glms_vec3_muladds(probe->up, y, glms_vec3_muladds(probe->across, x, lift))};
}

static brume_escape reverse(brume_escape line) {
    return (brume_escape){line.origin, glms_vec3_negate(line.direction)};
}

float brume_probe_measure(brume_face_probe *probe, int sample_count) {
    float sum = 0;
    for (int sample = 0; sample < sample_count; sample++) {
        const brume_escape line = brume_probe_draw_line(probe);
        sum += brume_probe_look_out(probe, reverse(line));
        sum += brume_probe_look_out(probe, line);
    }
    return sum / sample_count;
}

bool brume_probe_search(brume_face_probe *probe, int sample_count) {
    for (int sample = 0; sample < sample_count; sample++) {
        const brume_escape line = brume_probe_draw_line(probe);
        if (brume_probe_look_out(probe, line) > 0 ||
            (is_double_sided(probe) && brume_probe_look_out(probe, reverse(line)) > 0))
            return true;
    }
    return false;
}

brume_gap brume_find_gap(const brume_tracer *tracer, brume_escape escape) {
    brume_gap gap = {escape.origin, escape.direction};
    float narrowest = INFINITY;
    brume_surface_hit nearest = {0};
    for (float reach = 0.002F; reach < 1.5F;) {
        const brume_vec3 point = glms_vec3_muladds(escape.direction, reach, escape.origin);
        nearest = brume_tracer_find_nearest(tracer, point, nearest.face);
        const float room = nearest.distance;
        const float step = glm_max(room, 0.1F * reach);
        if (room < narrowest * reach) {
            narrowest = room / reach;
            gap = (brume_gap){point, glms_vec3_scale(escape.direction, step)};
        }
        reach += step;
    }
    return gap;
}

bool brume_probe_aim(brume_face_probe *probe, brume_gap gap) {
    const brume_vec4 random = brume_sequence_point(probe->seed, probe->next_sample++);
    const brume_vec3 origin =
        brume_triangle_point(probe->triangle, brume_shares_of(random.z, random.w));
    const brume_vec3 target = glms_vec3_muladds(gap.slack, 2 * random.x - 1, gap.center);
    const brume_escape line = {origin, brume_direction_of(glms_vec3_sub(target, origin))};
    const float facing = glms_vec3_dot(line.direction, probe->normal);
    return (facing > 0 || (facing < 0 && is_double_sided(probe))) &&
           brume_probe_look_out(probe, line) > 0;
}
