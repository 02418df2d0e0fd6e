#include "sea/coast.h"

#include "base/half.h"
#include "base/memory.h"
#include "sea/ground.h"

static const double finest_cell_m = 0.25;

/* A point of the shoreline, in cells. */
typedef struct shore_point {
    float x, z;
    float gentleness; /* 1 on a beach and 0 at a wall */
} shore_point;

static const shore_point no_shore = {-1e4F, -1e4F, 0};

static size_t cell_at(const brume_coast *coast, int x, int z) {
    return (size_t)BRUME_MIN(BRUME_MAX(z, 0), (int)coast->height - 1) * coast->width +
           (size_t)BRUME_MIN(BRUME_MAX(x, 0), (int)coast->width - 1);
}

/* A cell. */
static brume_vec2 gradient_at(const brume_coast *coast, const float *values, int x, int z) {
    return (brume_vec2){
        {(values[cell_at(coast, x + 1, z)] - values[cell_at(coast, x - 1, z)]) / 2,
         (values[cell_at(coast, x, z + 1)] - values[cell_at(coast, x, z - 1)]) / 2}};
}

static float squared_distance(shore_point point, int x, int z) {
    return glms_vec2_norm2((brume_vec2){{point.x - (float)x, point.z - (float)z}});
}

static void offer(shore_point *nearest, shore_point point, int x, int z) {
    if (squared_distance(point, x, z) < squared_distance(*nearest, x, z))
        *nearest = point;
}

/* Where the depth passes zero between this cell and one beside it. */
static shore_point find_crossing(const brume_coast *coast, const float *depths, int x, int z) {
    static const int steps[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const float own = depths[cell_at(coast, x, z)];
    shore_point nearest = no_shore;
    for (int i = 0; i < 4; i++) {
        const float other = depths[cell_at(coast, x + steps[i][0], z + steps[i][1])];
        if ((own < 0) == (other < 0))
            continue;
        const float share = own / (own - other);
        const float slope = glms_vec2_norm(gradient_at(coast, depths, x, z)) / (float)coast->cell_m;
        const shore_point point = {(float)x + share * (float)steps[i][0],
                                   (float)z + share * (float)steps[i][1],
                                   1 - glm_smoothstep(0.25F, 0.6F, slope)};
        offer(&nearest, point, x, z);
    }
    return nearest;
}

/* Hands each cell's nearest point on to its neighbours, row after row in one direction. After
 * Danielsson, "Euclidean Distance Mapping", 1980. */
static void sweep(const brume_coast *coast, shore_point *nearest, int step) {
    const int width = (int)coast->width, height = (int)coast->height;
    for (int z = step > 0 ? 0 : height - 1; z >= 0 && z < height; z += step) {
        shore_point *row = &nearest[cell_at(coast, 0, z)];
        for (int x = 0; x < width; x++) {
            for (int across = -1; across <= 1; across++)
                offer(&row[x], nearest[cell_at(coast, x + across, z - step)], x, z);
            offer(&row[x], row[BRUME_MAX(x - 1, 0)], x, z);
        }
        for (int x = width - 2; x >= 0; x--)
            offer(&row[x], row[x + 1], x, z);
    }
}

static void blur_line(float *values, int count, size_t stride, int radius) {
    double sums[BRUME_COAST_MAX_SIDE + 1] = {0};
    for (int i = 0; i < count; i++)
        sums[i + 1] = sums[i] + values[i * stride];
    for (int i = 0; i < count; i++) {
        const int reach = BRUME_MIN(radius, BRUME_MIN(i, count - 1 - i));
        values[i * stride] = (float)((sums[i + reach + 1] - sums[i - reach]) / (2 * reach + 1));
    }
}

static void blur(const brume_coast *coast, float *values, int radius) {
    for (int round = 0; round < 2; round++) {
        for (size_t z = 0; z < coast->height; z++)
            blur_line(values + z * coast->width, (int)coast->width, 1, radius);
        for (size_t x = 0; x < coast->width; x++)
            blur_line(values + x, (int)coast->height, coast->width, radius);
    }
}

static void measure_shore(const brume_coast *coast, const float *depths, float *distances,
                          float *gentleness) {
    const int width = (int)coast->width, count = width * (int)coast->height;
    shore_point *nearest = brume_allocate(count, sizeof *nearest);
    for (int index = 0; index < count; index++)
        nearest[index] = find_crossing(coast, depths, index % width, index / width);
    sweep(coast, nearest, 1);
    sweep(coast, nearest, -1);
    for (int index = 0; index < count; index++) {
        const float cells = sqrtf(squared_distance(nearest[index], index % width, index / width));
        distances[index] = depths[index] < 0 ? -cells : cells;
        gentleness[index] = nearest[index].gentleness;
    }
    free(nearest);
}

static void fill_cells(brume_coast *coast, const float *depths, double surf_m) {
    const int width = (int)coast->width, count = width * (int)coast->height;
    float *distances = brume_allocate(2 * (size_t)count, sizeof *distances);
    float *gentleness = distances + count;
    measure_shore(coast, depths, distances, gentleness);
    /* Waves do not follow every notch of a shore. */
    const int radius = (int)fmin(fmax(0.012 * surf_m / coast->cell_m, 1), 32);
    blur(coast, distances, radius);
    blur(coast, gentleness, 2 * radius);

    coast->cells = brume_allocate(4 * (size_t)count, sizeof *coast->cells);
    for (int index = 0; index < count; index++) {
        const brume_vec2 gradient = gradient_at(coast, distances, index % width, index / width);
        const float openness =
            gentleness[index] * glm_smoothstep(0.1F, 0.9F, glms_vec2_norm(gradient));
        const brume_vec2 seaward = glms_vec2_scale_as(gradient, openness);
        const float values[4] = {depths[index], distances[index], seaward.x, seaward.y};
        for (size_t channel = 0; channel < 4; channel++)
            coast->cells[4 * (size_t)index + channel] = brume_half_from_float(values[channel]);
    }
    free(distances);
}

static void lay_out(brume_coast *coast, brume_box bounds, double margin_m) {
    const brume_dvec3 size = brume_box_size(bounds);
    const double width_m = size.x + 2 * margin_m, height_m = size.z + 2 * margin_m;
    coast->corner_x = bounds.min.x - margin_m;
    coast->corner_z = bounds.min.z - margin_m;
    coast->cell_m = fmax(fmax(width_m, height_m) / BRUME_COAST_MAX_SIDE, finest_cell_m);
    coast->width = (uint32_t)fmax(round(width_m / coast->cell_m), 2);
    coast->height = (uint32_t)fmax(round(height_m / coast->cell_m), 2);
}

void brume_coast_build(brume_coast *coast, const brume_coast_desc *desc) {
    brume_coast_free(coast);
    const bool is_given = !brume_box_is_empty(desc->bounds);
    const brume_box bounds = is_given ? desc->bounds : brume_shallows_bounds(desc);
    if (brume_box_is_empty(bounds))
        return;
    /* The margin leaves the map's fading edge outside the surf. */
    const brume_dvec3 size = brume_box_size(bounds);
    lay_out(coast, bounds, is_given ? 0 : 0.15 * fmin(size.x, size.z) + 0.6 * desc->surf_m);
    float *depths = brume_sound_depths(coast, desc);
    fill_cells(coast, depths, desc->surf_m);
    free(depths);
}

void brume_coast_free(brume_coast *coast) {
    free(coast->cells);
    *coast = (brume_coast){0};
}

brume_shore brume_coast_at(const brume_coast *coast, double x, double z) {
    const float cell_m = (float)coast->cell_m;
    const brume_vec2 size_m = {{cell_m * (float)coast->width, cell_m * (float)coast->height}};
    brume_shore shore = {.x_m = (float)(x - coast->corner_x), .z_m = (float)(z - coast->corner_z)};
    shore.presence = brume_coast_presence(size_m, shore.x_m, shore.z_m);
    if (!coast->cells || !(shore.presence > 0))
        return (brume_shore){0};
    const float across = shore.x_m / cell_m - 0.5F, down = shore.z_m / cell_m - 0.5F;
    float values[4] = {0};
    for (int corner = 0; corner < 4; corner++) {
        const int column = (int)floorf(across) + corner % 2, row = (int)floorf(down) + corner / 2;
        const float weight = (1 - fabsf(across - (float)column)) * (1 - fabsf(down - (float)row));
        const uint16_t *cell = &coast->cells[4 * cell_at(coast, column, row)];
        for (int channel = 0; channel < 4; channel++)
            values[channel] += weight * brume_half_to_float(cell[channel]);
    }
    shore.depth_m = values[0];
    shore.distance_m = values[1] * cell_m;
    shore.openness = hypotf(values[2], values[3]);
    return shore;
}
