#include "cli/demo/hull.h"

/* `up` runs from 0 under the water to 1 at the rail. */
static vec3s hull_point(const demo_hull *hull, float along, float up, float side) {
    const float from_middle = 2 * along - 1, fore = fmaxf(from_middle, 0),
                aft = fmaxf(-from_middle, 0);
    const float plan = (1 - powf(fore, 2.4f)) * sqrtf(fmaxf(1 - powf(aft, 4), 0));
    const float sheer = 1 + 0.65f * fore * fore + 0.2f * aft * aft;
    const float flare = glm_lerp(0.8f - 0.35f * from_middle * from_middle, 1, sqrtf(up));
    return DEMO_VEC3(from_middle * hull->length_m / 2 * glm_lerp(0.88f, 1, up),
                     hull->freeboard_m * glm_lerp(-0.25f, sheer, up),
                     side * hull->beam_m / 2 * plan * flare);
}

vec3s demo_rail_point(const demo_hull *hull, float along, float side) {
    return hull_point(hull, along, 1, side);
}

typedef struct strake {
    const demo_hull *hull;
    float low, high, side;
} strake;

/* The ends curve most, so they get the most columns. */
static float crowd_ends(float u) {
    return (1 - cosf(GLM_PIf * u)) / 2;
}

static vec3s strake_point(const void *user, float u, float v) {
    const strake *band = user;
    return hull_point(band->hull, crowd_ends(u), glm_lerp(band->low, band->high, v), band->side);
}

static vec3s deck_point(const void *user, float u, float v) {
    return hull_point(user, glm_lerp(0.001f, 0.999f, crowd_ends(u)), 0.75f, 1 - 2 * v);
}

void demo_add_hull(demo_shape *shape, const demo_hull *hull) {
    enum {
        COLUMNS = 32
    };
    const float levels[] = {0, 0.32f, 0.8f, 1};
    const uint32_t colors[] = {0x601c14, hull->color, hull->stripe_color};
    shape->is_upright = true;
    for (int side = -1; side <= 1; side += 2) {
        for (size_t band = 0; band < BRUME_COUNT(colors); band++) {
            demo_paint(shape, hull->finish, colors[band]);
            demo_sheet(shape, strake_point, &(strake){hull, levels[band], levels[band + 1], side},
                       COLUMNS, 3);
        }
        demo_paint(shape, DEMO_PAINT, 0x5c3c24);
        for (int column = 0; column < COLUMNS; column++)
            demo_rope(shape, demo_rail_point(hull, crowd_ends((float)column / COLUMNS), side),
                      demo_rail_point(hull, crowd_ends((float)(column + 1) / COLUMNS), side), 0,
                      0.055f);
    }
    shape->is_upright = false;
    demo_paint(shape, DEMO_PLANKS, 0x94785a);
    demo_sheet(shape, deck_point, hull, COLUMNS, 1);
}
