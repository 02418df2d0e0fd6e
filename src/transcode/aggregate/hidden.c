/* Every face measures its exposure with a few rays, and searches on if none escapes. Faces that
 * show only through a gap are then found in rounds, by aiming at the gaps that faces near them
 * found. */
#include "transcode/aggregate/hidden.h"

#include "base/jobs.h"
#include "transcode/aggregate/exposure.h"

enum {
    FACES_PER_JOB = 256,
    /* The samples of a face with the mean area. Others get theirs by area, within bounds. */
    EXPOSURE_SAMPLES = 8,
    SEARCH_SAMPLES = 24,
    DOUBT_SAMPLES = 96, /* if it borders on a face that shows */
    FOLLOW_SAMPLES = 16,
    LARGEST_SHARE = 64,
    /* Past this many in all, faces are so small that their exposures average out. */
    EXPOSURE_BUDGET = 1 << 20,
    ROUNDS = 8,
    MOST_OVERLAP = 500,
    LEAD_CELLS = 8, /* along each side of the group's box */
    CELL_COUNT = LEAD_CELLS * LEAD_CELLS * LEAD_CELLS
};

/* What only a gap shows still has some weight. */
static const float LEAST_EXPOSURE = 0.01F;
/* A face that shows more has so many lines that one says nothing of a gap. */
static const float MOST_LEADING_EXPOSURE = 0.15F;

typedef struct face_finding {
    float exposure; /* 0 while no ray has escaped */
    brume_escape escape;
    uint8_t round; /* in which that was found */
    bool was_doubted;
} face_finding;

/* Of the faces that the last round found in a cell, the one that shows least. */
typedef struct lead {
    uint32_t face; /* or BRUME_NONE */
    brume_gap gap;
} lead;

typedef struct survey {
    const brume_surface *surface;
    const brume_tracer *tracer;
    float mean_area;
    int exposure_samples;
    uint8_t round;
    face_finding *findings;
    /* Both are from the rounds before, so the order of jobs changes nothing. */
    bool *is_point_shown;
    lead leads[CELL_COUNT];
} survey;

static int count_samples(const survey *state, uint32_t face, int usual_count) {
    const float share = brume_face_area(state->surface, face) / state->mean_area;
    return (int)roundf(usual_count * glm_clamp(share, 0.5F, LARGEST_SHARE));
}

static uint32_t find_cell(const brume_surface *surface, uint32_t face) {
    const brume_vec3 center = brume_triangle_center(brume_face_triangle(surface, face));
    const brume_vec3 size =
        glms_vec3_adds(glms_vec3_sub(surface->space.max, surface->space.min), 1e-6F);
    const brume_vec3 place = glms_vec3_div(glms_vec3_sub(center, surface->space.min), size);
    uint32_t cell = 0;
    for (int axis = 0; axis < 3; axis++)
        cell = cell * LEAD_CELLS +
               (uint32_t)glm_clamp(place.raw[axis] * LEAD_CELLS, 0, LEAD_CELLS - 1);
    return cell;
}

static bool borders_on_shown(const survey *state, uint32_t face) {
    int count = 0;
    for (int corner = 0; corner < 3; corner++)
        count += state->is_point_shown[brume_face_point(state->surface, face, corner)];
    return count >= 2;
}

static float look_first(const survey *state, uint32_t face, brume_face_probe *probe) {
    const float exposure =
        brume_probe_measure(probe, count_samples(state, face, state->exposure_samples));
    const bool shows =
        exposure > 0 || brume_probe_search(probe, count_samples(state, face, SEARCH_SAMPLES));
    return shows ? exposure + LEAST_EXPOSURE : 0;
}

static bool follow_leads(const survey *state, uint32_t face, brume_face_probe *probe) {
    const int cell = (int)find_cell(state->surface, face);
    const int x = cell % LEAD_CELLS, y = cell / LEAD_CELLS % LEAD_CELLS;
    const int z = cell / (LEAD_CELLS * LEAD_CELLS);
    const brume_gap *gaps[27];
    int count = 0;
    for (int k = BRUME_MAX(z - 1, 0); k < BRUME_MIN(z + 2, LEAD_CELLS); k++)
        for (int j = BRUME_MAX(y - 1, 0); j < BRUME_MIN(y + 2, LEAD_CELLS); j++)
            for (int i = BRUME_MAX(x - 1, 0); i < BRUME_MIN(x + 2, LEAD_CELLS); i++) {
                const lead *near = &state->leads[(k * LEAD_CELLS + j) * LEAD_CELLS + i];
                if (near->face != BRUME_NONE)
                    gaps[count++] = &near->gap;
            }
    for (int left = count ? count_samples(state, face, FOLLOW_SAMPLES) : 0; left > 0; left--)
        if (brume_probe_aim(probe, *gaps[(face + left) % count]))
            return true;
    return false;
}

static float look_again(const survey *state, uint32_t face, brume_face_probe *probe) {
    if (follow_leads(state, face, probe))
        return LEAST_EXPOSURE;
    if (state->findings[face].was_doubted || !borders_on_shown(state, face))
        return 0;
    state->findings[face].was_doubted = true;
    return brume_probe_search(probe, count_samples(state, face, DOUBT_SAMPLES)) ? LEAST_EXPOSURE
                                                                                : 0;
}

static void survey_face(const survey *state, uint32_t face) {
    face_finding *finding = &state->findings[face];
    if (brume_face_slot(state->surface, face)->is_skinned) {
        finding->exposure = 1;
    } else if (brume_face_area(state->surface, face) == 0) {
        /* It sends no rays, but may close a slit between its neighbours. */
        finding->exposure = borders_on_shown(state, face) ? LEAST_EXPOSURE : 0;
    } else {
        brume_face_probe probe = brume_probe_begin(state->tracer, face, state->round);
        finding->exposure =
            state->round == 0 ? look_first(state, face, &probe) : look_again(state, face, &probe);
        finding->escape = probe.escape;
        finding->round = state->round;
    }
}

static void survey_faces(void *user, size_t job) {
    const survey *state = user;
    const size_t end = BRUME_MIN((job + 1) * FACES_PER_JOB, state->surface->faces.count);
    for (size_t face = job * FACES_PER_JOB; face < end; face++)
        if (state->findings[face].exposure == 0)
            survey_face(state, face);
}

static void share_findings(survey *state) {
    for (int cell = 0; cell < CELL_COUNT; cell++)
        state->leads[cell].face = BRUME_NONE;
    for (uint32_t face = 0; face < state->surface->faces.count; face++) {
        const face_finding *finding = &state->findings[face];
        if (finding->exposure == 0 || finding->round != state->round)
            continue;
        for (int corner = 0; corner < 3; corner++)
            state->is_point_shown[brume_face_point(state->surface, face, corner)] = true;
        if (finding->exposure > MOST_LEADING_EXPOSURE || glms_vec3_eq(finding->escape.direction, 0))
            continue;
        uint32_t *leader = &state->leads[find_cell(state->surface, face)].face;
        if (*leader == BRUME_NONE || finding->exposure < state->findings[*leader].exposure)
            *leader = face;
    }
    for (lead *cell = state->leads; cell < state->leads + CELL_COUNT; cell++)
        if (cell->face != BRUME_NONE)
            cell->gap = brume_find_gap(state->tracer, state->findings[cell->face].escape);
}

static void keep_exposed_faces(brume_surface *surface, const face_finding *findings) {
    size_t kept = 0;
    for (size_t face = 0; face < surface->faces.count; face++)
        if (findings[face].exposure > 0) {
            surface->faces.items[kept] = surface->faces.items[face];
            surface->faces.items[kept++].exposure = findings[face].exposure;
        }
    if (kept > 0)
        surface->faces.count = kept;
}

void brume_remove_hidden(brume_ray_device *device, brume_surface *surface, const brume_log *log) {
    const uint32_t overlap = brume_surface_estimate_overlap(surface);
    if (overlap > MOST_OVERLAP) {
        brume_log_print(log, BRUME_LOG_NOTE,
                        "hidden surfaces are kept, since triangles overlap about %u deep; the "
                        "limit is %d",
                        overlap, MOST_OVERLAP);
        return;
    }
    const size_t face_count = surface->faces.count;
    brume_tracer *tracer = brume_tracer_create(device, surface);
    survey state = {
        .surface = surface,
        .tracer = tracer,
        .mean_area = (float)(brume_surface_area(surface) / face_count),
        .exposure_samples = BRUME_MIN(EXPOSURE_SAMPLES, EXPOSURE_BUDGET / face_count + 1),
        .findings = brume_allocate(face_count, sizeof *state.findings),
        .is_point_shown = brume_allocate(surface->points.count, sizeof(bool)),
    };
    for (; state.round < ROUNDS; state.round++) {
        brume_log_progress(log, "finding hidden surfaces", (float)state.round / ROUNDS);
        brume_parallel_for(brume_divide_up(face_count, FACES_PER_JOB), survey_faces, &state);
        share_findings(&state);
    }
    brume_tracer_destroy(tracer);
    keep_exposed_faces(surface, state.findings);
    free(state.findings);
    free(state.is_point_shown);
}
