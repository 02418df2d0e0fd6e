#include "transcode/aggregate/solid.h"

#include "format/aggregate.h"
#include "transcode/aggregate/sequence.h"

enum {
    SAMPLES_PER_LEVEL = 4096,
    FEWEST_SAMPLES = 6,
    MOST_SAMPLES = 128
};

typedef struct painter {
    brume_surface *level;
    const brume_tracer *source;
    float reach;
    float area_per_sample;
} painter;

typedef struct color_sample {
    uint32_t slot;
    brume_vec3 color;
} color_sample;

typedef struct color_samples {
    color_sample items[MOST_SAMPLES];
    int count;
} color_samples;

static bool is_solid(const brume_palette_slot *slot) {
    return brume_look_of_slot(BRUME_LOOK_SOLID, slot->state) == BRUME_LOOK_SOLID;
}

static bool can_stand_for(const brume_palette_slot *own, const brume_palette_slot *other) {
    return is_solid(other) && own->bone == other->bone && own->is_skinned == other->is_skinned;
}

/* What shows at a point of the level from outside, or else what is nearest. */
static brume_surface_hit find_source(const painter *state, brume_vec3 point, brume_vec3 outwards) {
    const brume_surface_hit hit =
        brume_tracer_cast(state->source, glms_vec3_muladds(outwards, state->reach, point),
                          glms_vec3_negate(outwards), 2 * state->reach);
    return hit.face != BRUME_NONE ? hit : brume_tracer_find_nearest(state->source, point);
}

/* Either side of a double-sided face may be the outside. */
static brume_vec3 choose_side(const painter *state, uint32_t face, brume_vec3 point,
                              brume_vec3 normal) {
    const brume_palette_slot *slot = brume_face_slot(state->level, face);
    const bool is_front_covered =
        slot->state & BRUME_STATE_DOUBLE_SIDED &&
        brume_tracer_look_out(state->source, glms_vec3_muladds(normal, state->reach, point), normal,
                              slot->bone) == BRUME_SIGHT_BLOCKED &&
        brume_tracer_look_out(state->source, glms_vec3_muladds(normal, -state->reach, point),
                              glms_vec3_negate(normal), slot->bone) != BRUME_SIGHT_BLOCKED;
    return is_front_covered ? glms_vec3_negate(normal) : normal;
}

static void sample_source(const painter *state, uint32_t face, color_samples *samples) {
    const brume_surface *source = brume_tracer_surface(state->source);
    const brume_triangle triangle = brume_face_triangle(state->level, face);
    const float area = brume_triangle_area(triangle);
    const int count = (int)glm_clamp(area / state->area_per_sample, FEWEST_SAMPLES, MOST_SAMPLES);
    const brume_vec3 outwards =
        choose_side(state, face, brume_triangle_point(triangle, glms_vec3_fill(1.0F / 3)),
                    brume_direction_of(brume_triangle_span(triangle)));
    samples->count = 0;
    for (int index = 0; index < count && area > 0; index++) {
        const brume_vec4 random = brume_sequence_point(face, index);
        const brume_surface_hit hit = find_source(
            state, brume_triangle_point(triangle, brume_shares_of(random.x, random.y)), outwards);
        if (can_stand_for(brume_face_slot(state->level, face), brume_face_slot(source, hit.face)))
            samples->items[samples->count++] =
                (color_sample){source->faces.items[hit.face].slot,
                               brume_face_color(source, hit.face, hit.shares, area / count)};
    }
}

/* A face that would turn single-sided might vanish, so it keeps to slots with the same sides. */
static uint32_t find_dominant_slot(const brume_palette *palette, const color_samples *samples,
                                   uint32_t own) {
    uint32_t dominant = own;
    for (int index = 0, most = 0; index < samples->count && 2 * most <= samples->count; index++) {
        const uint32_t slot = samples->items[index].slot;
        if ((palette->slots[slot].state ^ palette->slots[own].state) & BRUME_STATE_DOUBLE_SIDED)
            continue;
        int votes = 0;
        for (int other = index; other < samples->count; other++)
            votes += samples->items[other].slot == slot;
        if (votes > most) {
            most = votes;
            dominant = slot;
        }
    }
    return dominant;
}

static color_sample find_mean(const painter *state, uint32_t face) {
    const brume_palette *palette = state->level->palette;
    color_samples samples;
    sample_source(state, face, &samples);
    color_sample mean = {
        find_dominant_slot(palette, &samples, state->level->faces.items[face].slot),
        glms_vec3_zero()};
    int count = 0;
    /* Without a texture a slot's colour is in its factor, so the two kinds do not mix. */
    for (int index = 0; index < samples.count; index++)
        if (!palette->slots[samples.items[index].slot].swatch ==
            !palette->slots[mean.slot].swatch) {
            mean.color = glms_vec3_add(mean.color, samples.items[index].color);
            count++;
        }
    mean.color = count ? glms_vec3_divs(mean.color, count)
                       : brume_face_color(state->level, face, glms_vec3_fill(1.0F / 3), INFINITY);
    return mean;
}

void brume_paint_solid(brume_surface *level, const brume_tracer *source, float error) {
    const painter state = {level, source, error + 1e-4F,
                           (float)brume_surface_area(level) / SAMPLES_PER_LEVEL + FLT_MIN};
    for (uint32_t face = 0; face < level->faces.count; face++) {
        if (!is_solid(brume_face_slot(level, face)))
            continue;
        const color_sample mean = find_mean(&state, face);
        level->faces.items[face].slot = mean.slot;
        for (int corner = 0; corner < 3; corner++) {
            const brume_surface_vertex shared = *brume_face_vertex(level, face, corner);
            level->faces.items[face].vertices[corner] = level->vertices.count;
            brume_array_push(&level->vertices, (brume_surface_vertex){
                                                   .point = shared.point,
                                                   .normal = shared.normal,
                                                   .color = glms_vec4(mean.color, 1),
                                               });
        }
    }
}
