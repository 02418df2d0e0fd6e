/* Growing moves each point the way that gains area fastest. That is outwards on a leaf's rim and
 * across a wire, while points inside a smooth sheet stay. */
#include "transcode/aggregate/coverage.h"

#include "transcode/aggregate/silhouette.h"

enum {
    SEARCH_STEPS = 8,
    BALANCING_ROUNDS = 5
};

/* A width is an area over its rim. This one is a share of the family's diagonal. */
static const float GREATEST_WIDTH = 0.02F;
/* A point on a rim or around a wire has more than this, and the grain of a scan has less. */
static const float LEAST_SHARPNESS = 0.08F;
/* Of the rim squared over the area, which is 8 for each square leaf. */
static const float LEAST_INTRICACY = 2000;
/* Of its views. Things that lie farther apart are seen one by one, and must keep their size. */
static const float LEAST_FILL = 0.03F;
static const float TOLERATED_MISMATCH = 0.03F;

struct brume_thicket {
    brume_vec3 min, max;
    float width;                 /* of its leaves or wires; 0 if the family is no thicket */
    float exposure;              /* the mean of its faces */
    brume_silhouette silhouette; /* of the source */
};

/* Family n has the faces from faces[starts[n]] up to faces[starts[n + 1]]. */
typedef struct family_lists {
    uint32_t *faces, *starts;
} family_lists;

/* How the area around a point changes as it moves. */
typedef struct area_slope {
    brume_vec3 sum;
    float sum_of_lengths;
    float area;
} area_slope;

typedef struct extent {
    float area, rim;
} extent;

static family_lists list_families(const brume_surface *surface) {
    const uint32_t family_count = surface->palette->family_count;
    const family_lists lists = {brume_allocate(surface->faces.count, sizeof(uint32_t)),
                                brume_allocate(family_count + 1, sizeof(uint32_t))};
    for (uint32_t face = 0; face < surface->faces.count; face++)
        lists.starts[brume_face_slot(surface, face)->family]++;
    for (uint32_t family = 1; family <= family_count; family++)
        lists.starts[family] += lists.starts[family - 1];
    for (uint32_t face = surface->faces.count; face-- > 0;)
        lists.faces[--lists.starts[brume_face_slot(surface, face)->family]] = face;
    return lists;
}

static area_slope *find_slopes(const brume_surface *surface) {
    area_slope *slopes = brume_allocate(surface->points.count, sizeof *slopes);
    for (uint32_t face = 0; face < surface->faces.count; face++) {
        const brume_triangle triangle = brume_face_triangle(surface, face);
        const brume_vec3 span = brume_triangle_span(triangle), normal = brume_direction_of(span);
        for (int corner = 0; corner < 3; corner++) {
            const brume_vec3 opposite = glms_vec3_sub(triangle.corners[(corner + 2) % 3],
                                                      triangle.corners[(corner + 1) % 3]);
            area_slope *slope = &slopes[brume_face_point(surface, face, corner)];
            slope->sum = glms_vec3_muladds(glms_vec3_cross(normal, opposite), 0.5F, slope->sum);
            slope->sum_of_lengths += glms_vec3_norm(opposite) / 2;
            slope->area += glms_vec3_norm(span) / 3;
        }
    }
    return slopes;
}

static extent *measure_pieces(const brume_surface *surface, const uint32_t *pieces) {
    area_slope *slopes = find_slopes(surface);
    extent *extents = brume_allocate(surface->points.count, sizeof *extents);
    for (uint32_t point = 0; point < surface->points.count; point++) {
        extents[pieces[point]].area += slopes[point].area;
        const float rim = glms_vec3_norm(slopes[point].sum);
        if (rim > LEAST_SHARPNESS * slopes[point].sum_of_lengths)
            extents[pieces[point]].rim += rim;
    }
    free(slopes);
    return extents;
}

static brume_silhouette draw_family(const brume_thicket *thicket, const brume_surface *surface,
                                    const uint32_t *faces, uint32_t face_count) {
    return brume_draw_silhouette(surface, faces, face_count,
                                 glms_vec3_center(thicket->min, thicket->max),
                                 glms_vec3_distance(thicket->min, thicket->max) / 2);
}

static brume_thicket bound_faces(const brume_surface *surface, const uint32_t *faces,
                                 uint32_t face_count) {
    brume_thicket thicket = {.min = glms_vec3_fill(FLT_MAX), .max = glms_vec3_fill(-FLT_MAX)};
    for (uint32_t corner = 0; corner < 3 * face_count; corner++) {
        const brume_vec3 point =
            surface->points.items[brume_face_point(surface, faces[corner / 3], corner % 3)];
        thicket.min = glms_vec3_minv(thicket.min, point);
        thicket.max = glms_vec3_maxv(thicket.max, point);
    }
    return thicket;
}

typedef struct piece_table {
    uint32_t *pieces; /* for each point */
    extent *extents;  /* for each piece */
} piece_table;

static brume_thicket study_family(const brume_surface *source, const uint32_t *faces,
                                  uint32_t face_count, piece_table table, bool *is_narrow) {
    brume_thicket thicket = bound_faces(source, faces, face_count);
    const float greatest_width = GREATEST_WIDTH * glms_vec3_distance(thicket.min, thicket.max);
    double whole_area = 0, exposed_area = 0, narrow_area = 0, narrow_rim = 0;
    for (uint32_t index = 0; index < face_count; index++) {
        const extent piece = table.extents[table.pieces[brume_face_point(source, faces[index], 0)]];
        const float area = brume_face_area(source, faces[index]);
        whole_area += area;
        exposed_area += area * source->faces.items[faces[index]].exposure;
        if (area == 0 || piece.area >= greatest_width * piece.rim)
            continue;
        narrow_area += area;
        narrow_rim += piece.rim * area / piece.area;
        for (int corner = 0; corner < 3; corner++)
            is_narrow[brume_face_point(source, faces[index], corner)] = true;
    }
    if (narrow_area <= whole_area / 2 || narrow_rim * narrow_rim < LEAST_INTRICACY * narrow_area)
        return thicket;
    thicket.exposure = (float)(exposed_area / whole_area);
    thicket.silhouette = draw_family(&thicket, source, faces, face_count);
    if (thicket.silhouette.mean >= LEAST_FILL)
        thicket.width = (float)(narrow_area / narrow_rim);
    return thicket;
}

brume_thickets brume_thickets_find(const brume_surface *source) {
    const uint32_t family_count = source->palette->family_count;
    const brume_thickets thickets = {brume_allocate(family_count, sizeof *thickets.items),
                                     brume_allocate(source->points.count, sizeof(bool))};
    const family_lists lists = list_families(source);
    piece_table table = {.pieces = brume_surface_find_pieces(source)};
    table.extents = measure_pieces(source, table.pieces);
    for (uint32_t family = 0; family < family_count; family++) {
        const uint32_t first = lists.starts[family], count = lists.starts[family + 1] - first;
        if (count > 0)
            thickets.items[family] =
                study_family(source, &lists.faces[first], count, table, thickets.is_narrow);
    }
    free(table.pieces);
    free(table.extents);
    free(lists.faces);
    free(lists.starts);
    return thickets;
}

float brume_thickets_weigh_face(const brume_thickets *thickets, const brume_surface *source,
                                uint32_t face) {
    const brume_thicket *thicket = &thickets->items[brume_face_slot(source, face)->family];
    const float exposure = source->faces.items[face].exposure;
    return thicket->width > 0 ? glm_min(3 * exposure, thicket->exposure) : exposure;
}

void brume_thickets_free(brume_thickets *thickets) {
    free(thickets->items);
    free(thickets->is_narrow);
}

typedef struct growth {
    brume_surface *level;
    brume_vec3 *starts, *directions; /* for each point */
    const brume_thicket *thicket;
    const uint32_t *faces;
    uint32_t face_count;
} growth;

/* `distances` are for the three axes. */
static brume_silhouette grow_by(const growth *state, brume_vec3 distances) {
    const brume_thicket *thicket = state->thicket;
    /* A flat fence may thicken, but no crown spreads past its own. */
    const brume_vec3 room = glms_vec3_fill(0.01F * glms_vec3_distance(thicket->min, thicket->max));
    for (uint32_t corner = 0; corner < 3 * state->face_count; corner++) {
        const uint32_t point = brume_face_point(state->level, state->faces[corner / 3], corner % 3);
        const brume_vec3 start = state->starts[point];
        const brume_vec3 min = glms_vec3_minv(glms_vec3_sub(thicket->min, room), start);
        const brume_vec3 max = glms_vec3_maxv(glms_vec3_add(thicket->max, room), start);
        state->level->points.items[point] = glms_vec3_minv(
            glms_vec3_maxv(glms_vec3_muladd(state->directions[point], distances, start), min), max);
    }
    return draw_family(thicket, state->level, state->faces, state->face_count);
}

/* Relative to the source's coverage. */
static float try_growth(const growth *state, brume_vec3 distances) {
    const brume_silhouette grown = grow_by(state, distances);
    float mismatch = 0, whole = 0;
    for (int view = 0; view < BRUME_SILHOUETTE_VIEWS; view++) {
        const float share = state->thicket->silhouette.shares[view];
        mismatch += (grown.shares[view] - share) * (grown.shares[view] - share);
        whole += share * share;
    }
    return sqrtf(mismatch / whole);
}

/* The distance that restores the mean of the views, or infinity if too little is left for that. */
static float find_even_growth(const growth *state) {
    const brume_thicket *thicket = state->thicket;
    /* The search is over the square root, since most distances are far below the greatest. */
    const float greatest = glms_vec3_distance(thicket->min, thicket->max) / 4;
    float low = 0, high = 1;
    for (int step = 0; step < SEARCH_STEPS; step++) {
        const float middle = (low + high) / 2;
        const brume_vec3 distances = glms_vec3_fill(greatest * middle * middle);
        if (grow_by(state, distances).mean < thicket->silhouette.mean)
            low = middle;
        else
            high = middle;
    }
    return high < 1 ? greatest * low * high : INFINITY;
}

/* Equal wires all flatten the same way, so they lose more from one side than from another. */
static brume_vec3 balance_axes(const growth *state, float even_distance) {
    brume_vec3 best = glms_vec3_fill(even_distance);
    float least = try_growth(state, best), step = even_distance + state->thicket->width;
    for (int round = 0; round < BALANCING_ROUNDS && least > TOLERATED_MISMATCH; round++) {
        for (int move = 0; move < 6; move++) {
            brume_vec3 distances = best;
            distances.raw[move / 2] =
                glm_max(best.raw[move / 2] + (move % 2 ? step : -step), -state->thicket->width);
            const float mismatch = try_growth(state, distances);
            if (mismatch < least) {
                least = mismatch;
                best = distances;
            }
        }
        step *= 0.6F;
    }
    return best;
}

static void grow_family(const growth *state) {
    if (try_growth(state, glms_vec3_zero()) <= TOLERATED_MISMATCH)
        return;
    const float distance = find_even_growth(state);
    grow_by(state, isfinite(distance) ? balance_axes(state, distance) : glms_vec3_zero());
}

void brume_restore_coverage(const brume_thickets *thickets, brume_surface *level,
                            const uint32_t *origins) {
    growth state = {
        .level = level,
        .starts = brume_duplicate(level->points.items, level->points.count, sizeof(brume_vec3)),
        .directions = brume_allocate(level->points.count, sizeof(brume_vec3)),
    };
    area_slope *slopes = find_slopes(level);
    for (uint32_t point = 0; point < level->points.count; point++)
        if (origins[point] != BRUME_NONE && thickets->is_narrow[origins[point]])
            state.directions[point] =
                glms_vec3_divs(slopes[point].sum, slopes[point].sum_of_lengths + FLT_MIN);
    const family_lists lists = list_families(level);
    for (uint32_t family = 0; family < level->palette->family_count; family++) {
        state.thicket = &thickets->items[family];
        state.faces = &lists.faces[lists.starts[family]];
        state.face_count = lists.starts[family + 1] - lists.starts[family];
        if (state.thicket->width > 0 && state.face_count > 0)
            grow_family(&state);
    }
    free(lists.faces);
    free(lists.starts);
    free(slopes);
    free(state.starts);
    free(state.directions);
}
