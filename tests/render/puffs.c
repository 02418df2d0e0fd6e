#include "puffs.h"

#include "world/fields.h"

enum {
    QUADRATURE_STEPS = 32
};

static const double field_radius = 0.45, far_m = 200;

double puff_density(const puff *ball, brume_dvec3 point) {
    const double share =
        brume_dvec3_length(brume_dvec3_subtract(point, ball->center)) / ball->radius_m;
    return ball->density * fmax(1 - share * share, 0);
}

brume_dvec3 voxel_center(size_t voxel) {
    brume_dvec3 center;
    for (int axis = 0; axis < 3; axis++, voxel /= FIELD_VOXELS)
        center.raw[axis] = ((double)(voxel % FIELD_VOXELS) + 0.5) / FIELD_VOXELS - 0.5;
    return center;
}

brume_grid add_field(brume_grid_desc desc) {
    desc.struct_size = sizeof desc;
    for (int axis = 0; axis < 3; axis++) {
        desc.counts[axis] = FIELD_VOXELS;
        desc.voxel_size[axis] = 1.0 / FIELD_VOXELS;
        desc.origin[axis] = voxel_center(0).raw[axis];
    }
    brume_grid grid;
    MUST(brume_grid_create(context, &desc, &grid));
    return (brume_grid){keep(grid.id)};
}

brume_grid add_puff_field(uint32_t bits) {
    static float values[FIELD_SIZE];
    for (size_t i = 0; i < FIELD_SIZE; i++)
        values[i] =
            (float)puff_density(&(puff){.radius_m = field_radius, .density = 1}, voxel_center(i));
    return add_field((brume_grid_desc){.bits = bits, .values = values});
}

void add_puff(cloud *smoke, puff ball) {
    if (!smoke->grid.id)
        smoke->grid = add_puff_field(4);
    const double scale = ball.radius_m / field_radius;
    smoke->puffs[smoke->count] = ball;
    smoke->volumes[smoke->count++] =
        VOLUME(.grid = smoke->grid, .literal = BRUME_FIELD_ALBEDO, .density = ball.density,
               .albedo = {ball.albedo[0], ball.albedo[1], ball.albedo[2]},
               .anisotropy = ball.anisotropy,
               .transform = {.position = {ball.center.x, ball.center.y, ball.center.z},
                             .scale = {scale, scale, scale}});
}

void light_every_pixel(void) {
    set_option("volume_half_rate_below", "0");
    set_option("volume_quarter_rate_below", "0");
}

static brume_dvec3 along(brume_dvec3 from, brume_dvec3 direction, double distance_m) {
    return brume_dvec3_add(from, brume_dvec3_scale(direction, distance_m));
}

sight sight_of(const brume_dvec3 *eye, size_t pixel) {
    const brume_dvec3 place = pixel_center(pixel);
    if (!eye)
        return (sight){POINT(place.x, place.y, 10), POINT(place.x, place.y, -far_m)};
    const brume_dvec3 back = brume_dvec3_normalize(*eye),
                      right = brume_dvec3_normalize(brume_dvec3_cross(POINT(0, 1, 0), back)),
                      up = brume_dvec3_cross(back, right);
    const double reach_m = far_m * tan(M_PI / 9);
    const brume_dvec3 ahead = along(*eye, back, -far_m);
    return (sight){*eye, along(along(ahead, right, reach_m * place.x), up, reach_m * place.y)};
}

/* Where a line is in a puff. Distances run from the line's point that is nearest to the centre. */
typedef struct chord {
    brume_dvec3 nearest, direction;
    double half_length_m, start_m, end_m;
} chord;

static bool find_chord(const puff *ball, sight line, chord *found) {
    const brume_dvec3 way = brume_dvec3_subtract(line.to, line.from),
                      offset = brume_dvec3_subtract(ball->center, line.from);
    const double length_m = brume_dvec3_length(way),
                 nearest_m = brume_dvec3_dot(offset, way) / length_m;
    const double squared =
        ball->radius_m * ball->radius_m + nearest_m * nearest_m - brume_dvec3_dot(offset, offset);
    if (squared <= 0)
        return false;
    const brume_dvec3 direction = brume_dvec3_normalize(way);
    const double half_m = sqrt(squared);
    *found = (chord){along(line.from, direction, nearest_m), direction, half_m,
                     fmax(-half_m, -nearest_m), fmin(half_m, length_m - nearest_m)};
    return found->start_m < found->end_m;
}

double optical_depth(const cloud *smoke, sight line) {
    double depth = 0;
    chord part;
    for (const puff *ball = smoke->puffs; ball < smoke->puffs + smoke->count; ball++)
        if (find_chord(ball, line, &part))
            depth += ball->density / pow(ball->radius_m, 2) *
                     (pow(part.half_length_m, 2) * (part.end_m - part.start_m) -
                      (pow(part.end_m, 3) - pow(part.start_m, 3)) / 3);
    return depth;
}

double phase_of(double cosine, double anisotropy) {
    const double squared = anisotropy * anisotropy;
    return (1 - squared) / (4 * M_PI * pow(1 + squared - 2 * anisotropy * cosine, 1.5));
}

double lux_through(const cloud *smoke, const brume_light_desc *light, brume_dvec3 point,
                   brume_dvec3 *to_light) {
    const bool is_sun = light->kind == BRUME_LIGHT_SUN;
    const brume_dvec3 source = is_sun ? along(point, brume_dvec3_from(light->direction), -far_m)
                                      : brume_dvec3_from(light->position),
                      way = brume_dvec3_subtract(source, point);
    *to_light = brume_dvec3_normalize(way);
    const double shadowed_m = brume_dvec3_length(way) - light->radius_m / 2;
    const double depth =
        light->no_volume_shadows || shadowed_m <= 0
            ? 0
            : optical_depth(smoke, (sight){point, along(point, *to_light, shadowed_m)});
    return light->intensity * exp(-depth) /
           (is_sun ? 1 : fmax(brume_dvec3_dot(way, way), pow(light->radius_m, 2)));
}

/* For an albedo of 1. */
static double scattered_in(const cloud *smoke, const puff *ball, const brume_light_desc *light,
                           sight line) {
    chord part;
    if (!find_chord(ball, line, &part))
        return 0;
    const double step_m = (part.end_m - part.start_m) / QUADRATURE_STEPS;
    double nits = 0;
    for (int i = 0; i < QUADRATURE_STEPS; i++) {
        const brume_dvec3 point =
            along(part.nearest, part.direction, part.start_m + (i + 0.5) * step_m);
        brume_dvec3 to_light;
        const double lux = lux_through(smoke, light, point, &to_light);
        nits += lux * phase_of(brume_dvec3_dot(to_light, part.direction), ball->anisotropy) *
                puff_density(ball, point) * step_m *
                exp(-optical_depth(smoke, (sight){line.from, point}));
    }
    return nits;
}

brume_dvec3 scattered_by(const cloud *smoke, const brume_light_desc *light, sight line) {
    brume_dvec3 nits = {0};
    for (const puff *ball = smoke->puffs; ball < smoke->puffs + smoke->count; ball++)
        nits = along(nits, brume_dvec3_from(ball->albedo), scattered_in(smoke, ball, light, line));
    return nits;
}

double transmittance_error(brume_picture picture, const cloud *smoke, const brume_dvec3 *eye) {
    double worst = 0;
    for (size_t i = 0; i < SIDE * SIDE; i++)
        worst = worse_error(
            worst, 1 + picture.transmittance[i] - exp(-optical_depth(smoke, sight_of(eye, i))), 1);
    return worst;
}

double scattering_error(brume_picture picture, const cloud *smoke, const brume_light_desc *light,
                        const brume_dvec3 *eye) {
    static float expected[SIDE * SIDE][4];
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        const brume_dvec3 nits = scattered_by(smoke, light, sight_of(eye, i));
        for (int channel = 0; channel < 3; channel++)
            expected[i][channel] = (float)nits.raw[channel];
    }
    return difference(picture, 1, expected[0]);
}
