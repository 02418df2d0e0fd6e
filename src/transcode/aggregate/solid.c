#include "transcode/aggregate/solid.h"

#include "format/aggregate.h"
#include "transcode/aggregate/exposure.h"

enum {
    SAMPLES_PER_LEVEL = 6000,
    FEWEST_SAMPLES = 8, /* of a face */
    MOST_SAMPLES = 128,
    TRIES_PER_SAMPLE = 3
};

/* How far normals lean towards the mean of the source's, which a few samples know only roughly. */
static const float NORMAL_TRUST = 0.6F;
/* Relief shades itself, so a face that replaces it is darker by this times its normals' variance.
 */
static const float RELIEF_SHADE = 0.35F;

typedef struct painter {
    brume_surface *level;
    const brume_tracer *level_tracer, *source;
    float reach;
    float area_per_sample;
} painter;

typedef struct paint {
    uint32_t slot;
    brume_vec3 color;
    brume_vec3 tilt; /* the source's shading normal, less the level's */
} paint;

typedef struct face_samples {
    uint32_t face;
    float area; /* that each stands for */
    paint items[MOST_SAMPLES];
    int count;
} face_samples;

static bool is_solid(const brume_palette_slot *slot) {
    return brume_look_of_slot(BRUME_LOOK_SOLID, slot->state) == BRUME_LOOK_SOLID;
}

static bool can_stand_for(const brume_palette_slot *own, const brume_palette_slot *other) {
    return is_solid(other) && own->bone == other->bone && own->is_skinned == other->is_skinned;
}

/* On the side of the face that `outwards` leaves from. */
static brume_vec3 find_normal(const brume_surface *surface, uint32_t face, brume_vec3 shares,
                              brume_vec3 outwards) {
    const brume_vec3 span = brume_triangle_span(brume_face_triangle(surface, face));
    brume_vec3 normal = glms_vec3_zero();
    for (int corner = 0; corner < 3; corner++)
        normal = glms_vec3_muladds(brume_face_vertex(surface, face, corner)->normal,
                                   shares.raw[corner], normal);
    normal = brume_direction_of(glms_vec3_eq(normal, 0) ? span : normal);
    return glms_vec3_dot(span, outwards) < 0 ? glms_vec3_negate(normal) : normal;
}

/* `line` leaves the level's face, and `hit` is what the source shows along it. */
static void add_sample(const painter *state, brume_escape line, brume_surface_hit hit,
                       face_samples *samples) {
    const brume_surface *level = state->level, *source = brume_tracer_surface(state->source);
    if (hit.face == BRUME_NONE ||
        !can_stand_for(brume_face_slot(level, samples->face), brume_face_slot(source, hit.face)))
        return;
    const brume_triangle triangle = brume_face_triangle(level, samples->face);
    const brume_vec3 tilt =
        glms_vec3_sub(find_normal(source, hit.face, hit.shares, line.direction),
                      find_normal(level, samples->face,
                                  brume_triangle_nearest(triangle, line.origin), line.direction));
    const bool is_back = glms_vec3_dot(brume_triangle_span(triangle), line.direction) < 0;
    samples->items[samples->count++] =
        (paint){source->faces.items[hit.face].slot,
                brume_face_color(source, hit.face, hit.shares, samples->area),
                is_back ? glms_vec3_negate(tilt) : tilt};
}

/* Looks at the source along lines of sight on which the level shows the face. */
static void sample_source(const painter *state, uint32_t face, face_samples *samples) {
    const float area = brume_face_area(state->level, face);
    const int count = (int)glm_clamp(area / state->area_per_sample, FEWEST_SAMPLES, MOST_SAMPLES);
    samples->face = face;
    samples->area = area / count;
    samples->count = 0;
    if (area == 0)
        return;
    brume_face_probe probe = brume_probe_begin(state->level_tracer, face, 0);
    for (int index = 0; index < TRIES_PER_SAMPLE * count && samples->count < count; index++) {
        brume_escape line = brume_probe_draw_line(&probe);
        if (probe.slot->state & BRUME_STATE_DOUBLE_SIDED && index % 2)
            line.direction = glms_vec3_negate(line.direction);
        if (brume_probe_look_out(&probe, line) == 0)
            continue;
        const brume_vec3 eye = glms_vec3_muladds(line.direction, state->reach, line.origin);
        const brume_vec3 inwards = glms_vec3_negate(line.direction);
        add_sample(state, line, brume_tracer_cast(state->source, eye, inwards, 2 * state->reach),
                   samples);
    }
    if (samples->count == 0) {
        const brume_vec3 center = brume_triangle_center(probe.triangle);
        add_sample(state, (brume_escape){center, probe.normal},
                   brume_tracer_find_nearest(state->source, center, 0), samples);
    }
}

/* A face that turned single-sided might vanish, so it keeps to slots with the same sides. */
static uint32_t find_dominant_slot(const brume_surface *level, const face_samples *samples) {
    const brume_palette_slot *slots = level->palette->slots;
    uint32_t dominant = level->faces.items[samples->face].slot;
    for (int index = 0, most = 0; most < samples->count - index; index++) {
        const uint32_t slot = samples->items[index].slot;
        if ((slots[slot].state ^ slots[dominant].state) & BRUME_STATE_DOUBLE_SIDED)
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

/* Without a texture a slot's colour is in its factor, so the two kinds do not mix. */
static brume_vec3 find_mean_color(const brume_surface *level, const face_samples *samples,
                                  uint32_t slot) {
    const brume_palette_slot *slots = level->palette->slots;
    brume_vec3 sum = glms_vec3_zero();
    int count = 0;
    for (const paint *sample = samples->items; sample < samples->items + samples->count; sample++)
        if (!slots[sample->slot].swatch == !slots[slot].swatch) {
            sum = glms_vec3_add(sum, sample->color);
            count++;
        }
    return count ? glms_vec3_divs(sum, count)
                 : brume_face_color(level, samples->face, glms_vec3_fill(1.0F / 3), INFINITY);
}

static paint mix_paint(const painter *state, uint32_t face) {
    face_samples samples;
    sample_source(state, face, &samples);
    paint mean = {.slot = find_dominant_slot(state->level, &samples)};
    float squares = 0;
    for (int index = 0; index < samples.count; index++) {
        mean.tilt = glms_vec3_muladds(samples.items[index].tilt, 1.0F / samples.count, mean.tilt);
        squares += glms_vec3_norm2(samples.items[index].tilt) / samples.count;
    }
    const float variance = glm_clamp_zo(squares - glms_vec3_norm2(mean.tilt));
    mean.color = glms_vec3_scale(find_mean_color(state->level, &samples, mean.slot),
                                 1 - RELIEF_SHADE * variance);
    return mean;
}

/* The face gets vertices of its own. */
static void apply_paint(brume_surface *level, uint32_t face, paint mean) {
    level->faces.items[face].slot = mean.slot;
    for (int corner = 0; corner < 3; corner++) {
        const brume_surface_vertex shared = *brume_face_vertex(level, face, corner);
        const brume_vec3 normal = glms_vec3_eq(shared.normal, 0)
                                      ? shared.normal
                                      : glms_vec3_muladds(mean.tilt, NORMAL_TRUST, shared.normal);
        level->faces.items[face].vertices[corner] = level->vertices.count;
        brume_array_push(&level->vertices, (brume_surface_vertex){
                                               .point = shared.point,
                                               .normal = brume_direction_of(normal),
                                               .color = glms_vec4(mean.color, 1),
                                           });
    }
}

void brume_paint_solid(brume_surface *level, const brume_tracer *level_tracer,
                       const brume_tracer *source, float error) {
    const painter state = {level, level_tracer, source, 1.5F * error + 1e-4F,
                           (float)brume_surface_area(level) / SAMPLES_PER_LEVEL + FLT_MIN};
    for (uint32_t face = 0; face < level->faces.count; face++)
        if (is_solid(brume_face_slot(level, face)))
            apply_paint(level, face, mix_paint(&state, face));
}
