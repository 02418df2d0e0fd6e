#include "transcode/aggregate/hidden.h"

#include "base/jobs.h"
#include "transcode/aggregate/sequence.h"

enum {
    FACES_PER_JOB = 256,
    /* Each sample is a ray from either side. A face of the mean area gets this many: */
    EXPOSURE_SAMPLES = 8, /* always */
    SEARCH_SAMPLES = 24,  /* until one escapes */
    DOUBT_SAMPLES = 96,   /* the same, if it touches a face that shows */
    LARGEST_SHARE = 64    /* and no face gets more than so many times that */
};

/* Rays start this far off a face, so that one in the same plane does not hide it. */
static const float CLEARANCE = 2e-5F;
/* What only a gap shows still has some weight. */
static const float LEAST_EXPOSURE = 0.01F;
/* Looking through a wall's culled back is possible, but seldom meant. */
static const float THROUGH_BACKS_EXPOSURE = 0.1F;

typedef struct survey {
    const brume_surface *surface;
    const brume_tracer *tracer;
    float mean_area;
    float *exposures;     /* for each face; 0 while no ray has escaped */
    bool *is_searched;    /* for each face: it has had the samples of a doubtful one */
    bool *is_point_shown; /* by the end of the last round */
} survey;

typedef struct face_probe {
    const brume_tracer *tracer;
    const brume_palette_slot *slot;
    brume_triangle triangle;
    brume_vec3 normal, across, up;
    uint32_t seed, next_sample;
    float share; /* of samples, against a face of the mean area */
} face_probe;

static face_probe begin_probe(const survey *state, uint32_t face, uint32_t seed) {
    face_probe probe = {.tracer = state->tracer,
                        .slot = brume_face_slot(state->surface, face),
                        .triangle = brume_face_triangle(state->surface, face),
                        .seed = seed};
    const brume_vec3 span = brume_triangle_span(probe.triangle);
    probe.normal = brume_direction_of(span);
    probe.across =
        brume_direction_of(glms_vec3_sub(probe.triangle.corners[1], probe.triangle.corners[0]));
    probe.up = glms_vec3_cross(probe.normal, probe.across);
    if (glms_vec3_norm(span) > 0)
        probe.share = glm_clamp(glms_vec3_norm(span) / state->mean_area, 0.5F, LARGEST_SHARE);
    return probe;
}

static brume_sight look_out(const face_probe *probe, brume_vec3 point, brume_vec3 direction,
                            float side) {
    return brume_tracer_look_out(probe->tracer,
                                 glms_vec3_muladds(probe->normal, side * CLEARANCE, point),
                                 glms_vec3_scale(direction, side), probe->slot->bone);
}

/* Directions follow the cosine, as the face's size in a picture does. */
static float take_sample(face_probe *probe) {
    brume_vec4 random;
    float x, y;
    do {
        random = brume_sequence_point(probe->seed, probe->next_sample++);
        x = 2 * random.x - 1;
        y = 2 * random.y - 1;
    } while (x * x + y * y >= 1);
    brume_vec3 direction = glms_vec3_scale(probe->normal, sqrtf(1 - (x * x + y * y)));
    direction = glms_vec3_muladds(probe->up, y, glms_vec3_muladds(probe->across, x, direction));
    const brume_vec3 point =
        brume_triangle_point(probe->triangle, brume_shares_of(random.z, random.w));
    const float worth[] = {
        [BRUME_SIGHT_THROUGH_BACKS] = THROUGH_BACKS_EXPOSURE, [BRUME_SIGHT_CLEAR] = 1};
    const brume_sight front = look_out(probe, point, direction, 1);
    const brume_sight back = look_out(probe, point, direction, -1);
    /* A culled back is never seen, but with nothing in the way it casts a shadow. */
    const bool back_counts =
        probe->slot->state & BRUME_STATE_DOUBLE_SIDED || back == BRUME_SIGHT_CLEAR;
    return worth[front] + (back_counts ? worth[back] : 0);
}

static float search(face_probe *probe, int sample_count) {
    for (int sample = 0; sample < (int)(probe->share * sample_count); sample++)
        if (take_sample(probe) > 0)
            return LEAST_EXPOSURE;
    return 0;
}

static float measure_exposure(const survey *state, uint32_t face) {
    if (brume_face_slot(state->surface, face)->is_skinned)
        return 1;
    face_probe probe = begin_probe(state, face, 2 * face);
    const int sample_count = (int)(probe.share * EXPOSURE_SAMPLES);
    float sum = 0;
    for (int sample = 0; sample < sample_count; sample++)
        sum += take_sample(&probe);
    return sum > 0 ? sum / sample_count + LEAST_EXPOSURE : search(&probe, SEARCH_SAMPLES);
}

static void survey_faces(void *user, size_t job) {
    survey *state = user;
    const size_t end = BRUME_MIN((job + 1) * FACES_PER_JOB, state->surface->faces.count);
    for (size_t face = job * FACES_PER_JOB; face < end; face++)
        state->exposures[face] = measure_exposure(state, face);
}

static int count_shown_points(const survey *state, size_t face) {
    int count = 0;
    for (int corner = 0; corner < 3; corner++)
        count += state->is_point_shown[brume_face_point(state->surface, face, corner)];
    return count;
}

static void search_doubtful_faces(void *user, size_t job) {
    survey *state = user;
    const size_t end = BRUME_MIN((job + 1) * FACES_PER_JOB, state->surface->faces.count);
    for (size_t face = job * FACES_PER_JOB; face < end; face++) {
        if (state->exposures[face] > 0 || state->is_searched[face] ||
            count_shown_points(state, face) < 2)
            continue;
        face_probe probe = begin_probe(state, face, 2 * face + 1);
        state->is_searched[face] = true;
        /* A face without area sends no rays, but may close a slit between its neighbours. */
        state->exposures[face] = probe.share > 0 ? search(&probe, DOUBT_SAMPLES) : LEAST_EXPOSURE;
    }
}

/* False if no more points show than before. */
static bool mark_shown_points(survey *state) {
    bool has_grown = false;
    for (size_t face = 0; face < state->surface->faces.count; face++)
        for (int corner = 0; corner < 3 && state->exposures[face] > 0; corner++) {
            bool *is_shown = &state->is_point_shown[brume_face_point(state->surface, face, corner)];
            has_grown |= !*is_shown;
            *is_shown = true;
        }
    return has_grown;
}

static void keep_exposed_faces(brume_surface *surface, const float *exposures) {
    size_t kept = 0;
    for (size_t face = 0; face < surface->faces.count; face++)
        if (exposures[face] > 0) {
            surface->faces.items[kept] = surface->faces.items[face];
            surface->faces.items[kept++].exposure = exposures[face];
        }
    if (kept > 0)
        surface->faces.count = kept;
}

void brume_remove_hidden(brume_ray_device *device, brume_surface *surface) {
    const size_t face_count = surface->faces.count;
    const size_t job_count = brume_divide_up(face_count, FACES_PER_JOB);
    brume_tracer *tracer = brume_tracer_create(device, surface);
    survey state = {
        .surface = surface,
        .tracer = tracer,
        .mean_area = (float)(brume_surface_area(surface) / face_count),
        .exposures = brume_allocate(face_count, sizeof(float)),
        .is_searched = brume_allocate(face_count, sizeof(bool)),
        .is_point_shown = brume_allocate(surface->points.count, sizeof(bool)),
    };
    brume_parallel_for(job_count, survey_faces, &state);
    for (int round = 0; round < 8 && mark_shown_points(&state); round++)
        brume_parallel_for(job_count, search_doubtful_faces, &state);
    brume_tracer_destroy(tracer);
    keep_exposed_faces(surface, state.exposures);
    free(state.exposures);
    free(state.is_searched);
    free(state.is_point_shown);
}
