#include "cli/demo/sail.h"

typedef struct strip {
    const demo_sail *sail;
    float low, high; /* shares of the cloth that is left */
} strip;

static vec3s strip_point(const void *user, float u, float v) {
    const strip *band = user;
    const demo_sail *sail = band->sail;
    const float ragged = 1 + 0.7f * demo_fractal(DEMO_VEC3(3.3f * u, sail->tack.x, 0.5f), 3, 0);
    const float up =
        glm_lerp(fminf(sail->burnt * ragged, 0.93f), 1, glm_lerp(band->low, band->high, v));
    vec3s point = glms_vec3_lerp(glms_vec3_lerp(sail->tack, sail->clew, u),
                                 glms_vec3_lerp(sail->throat, sail->peak, u), up);
    point.z += 0.12f * glms_vec3_distance(sail->tack, sail->clew) * sinf(GLM_PIf * u) *
               sinf(GLM_PIf * glm_lerp(0.15f, 0.95f, up));
    return point;
}

/* A burnt edge glows, and is charred above that. */
void demo_add_sail(demo_shape *shape, const demo_sail *sail) {
    const bool is_burning = sail->burnt > 0;
    const int columns = is_burning ? 28 : 8;
    demo_sheet(shape, strip_point, &(strip){sail, is_burning ? 0.16f : 0, 1}, columns, 8);
    if (!is_burning)
        return;
    demo_paint(shape, DEMO_CANVAS, 0x201610);
    demo_sheet(shape, strip_point, &(strip){sail, 0.02f, 0.16f}, columns, 1);
    demo_paint(shape, DEMO_SMOULDER, 0);
    demo_sheet(shape, strip_point, &(strip){sail, 0, 0.02f}, columns, 1);
}
