/* The steamer, lying off the quay with steam up. */
#include "cli/demo/hull.h"
#include "cli/demo/subjects.h"

static const demo_hull hull = {27, 6, 2, DEMO_PAINT, 0x1e2026, 0xe8e2d4};
static const vec3s POSITION = {{17, 0, -33}};
static const float HEADING = -135;
static const vec3s FUNNEL_FOOT = {{-0.6f, 4.2f, 0}}, FUNNEL_TOP = {{-1.3f, 10.2f, 0}};

static void add_railing(demo_shape *shape, vec3s from, vec3s to) {
    const int post_count = (int)(glms_vec3_distance(from, to) / 1.1f) + 1;
    for (int post = 0; post <= post_count; post++) {
        const vec3s foot = glms_vec3_lerp(from, to, (float)post / (float)post_count);
        demo_rope(shape, foot, DEMO_VEC3(foot.x, foot.y + 0.9f, foot.z), 0, 0.025f);
    }
    for (int rail = 0; rail < 2; rail++) {
        from.y = to.y = from.y + 0.45f;
        demo_rope(shape, from, to, 0, 0.025f);
    }
}

/* A white house with windows all round, under a roof that overhangs by `eaves_m`. */
static void add_deckhouse(demo_shape *shape, vec3s min, vec3s max, float eaves_m) {
    demo_paint(shape, DEMO_PAINT, 0xece6d8);
    demo_box(shape, min, max);
    demo_box(shape, DEMO_VEC3(min.x - eaves_m, max.y, min.z - eaves_m),
             DEMO_VEC3(max.x + eaves_m, max.y + 0.14f, max.z + eaves_m));
    for (int axis = 0; axis < 3; axis += 2) {
        const float length = max.raw[axis] - min.raw[axis];
        const int count = (int)(length / 0.95f);
        for (int window = 0; window < count; window++) {
            vec3s low = glms_vec3_subs(min, 0.02f), high = glms_vec3_adds(max, 0.02f);
            low.raw[axis] = min.raw[axis] + length * (window + 0.24f) / count;
            high.raw[axis] = min.raw[axis] + length * (window + 0.76f) / count;
            low.y = max.y - 1.15f;
            high.y = max.y - 0.45f;
            demo_paint(shape,
                       demo_hash(window, axis, count) < 0.7f ? DEMO_BRIGHT_GLASS : DEMO_DIM_GLASS,
                       0);
            demo_box(shape, low, high);
        }
    }
}

static void add_funnel(demo_shape *shape) {
    static const float levels[] = {0, 0.62f, 0.76f, 1};
    static const uint32_t colors[] = {0xc83c20, 0xece6d8, 0x18181a};
    for (size_t band = 0; band < BRUME_COUNT(colors); band++) {
        demo_paint(shape, DEMO_PAINT, colors[band]);
        demo_tube(shape, glms_vec3_lerp(FUNNEL_FOOT, FUNNEL_TOP, levels[band]),
                  glms_vec3_lerp(FUNNEL_FOOT, FUNNEL_TOP, levels[band + 1]), 0.95f, 0.95f);
    }
    demo_paint(shape, DEMO_PAINT, 0xd8b878);
    for (int side = -1; side <= 1; side += 2) {
        const vec3s head = DEMO_VEC3(-3.6f, 5.9f, 1.3f * side);
        demo_tube(shape, DEMO_VEC3(head.x, 4.2f, head.z), head, 0.2f, 0.2f);
        demo_ball(shape, head, 0.27f);
        demo_tube(shape, head, DEMO_VEC3(head.x + 0.5f, head.y + 0.1f, head.z), 0.25f, 0.42f);
    }
}

/* Dressed overall, with bulbs from the bow over both masts to the stern. */
static void add_masts(demo_shape *shape) {
    const vec3s line[] = {demo_rail_point(&hull, 1, 0),
                          {{7.4f, 13, 0}},
                          {{-9.6f, 11, 0}},
                          demo_rail_point(&hull, 0, 0)};
    for (int mast = 1; mast <= 2; mast++) {
        demo_paint(shape, DEMO_PAINT, 0xb08850);
        demo_tube(shape, DEMO_VEC3(line[mast].x + 1, 1.5f, 0), line[mast], 0.16f, 0.07f);
        demo_paint(shape, DEMO_PAINT, 0x202020);
        for (int shroud = 0; shroud < 4; shroud++)
            demo_rope(shape, line[mast],
                      demo_rail_point(&hull, 0.5f + (line[mast].x + (shroud & 1)) / hull.length_m,
                                      shroud < 2 ? -1 : 1),
                      0, 0.018f);
    }
    for (int span = 0; span < 3; span += 2) {
        demo_paint(shape, DEMO_PAINT, 0x202020);
        demo_rope(shape, line[span], line[span + 1], 0.4f, 0.02f);
        demo_paint(shape, DEMO_BULB, 0);
        for (int bulb = 0; bulb <= 12; bulb++)
            demo_ball(shape, demo_rope_point(line[span], line[span + 1], 0.4f, bulb / 12.0f),
                      0.07f);
    }
}

static void add_portholes(demo_shape *shape) {
    demo_paint(shape, DEMO_DIM_GLASS, 0);
    for (int port = 0; port < 22; port++) {
        const int place = port / 2;
        const vec3s rail = demo_rail_point(&hull, 0.2f + 0.05f * place, port % 2 ? -1 : 1);
        demo_ball(shape, DEMO_VEC3(0.965f * rail.x, 0.6f * rail.y, 0.935f * rail.z), 0.17f);
    }
}

vec3s demo_add_steamer(demo_scene *scene) {
    demo_shape shape = {0};
    demo_add_hull(&shape, &hull);
    add_deckhouse(&shape, DEMO_VEC3(-7.5f, 1.3f, -1.9f), DEMO_VEC3(5, 4.1f, 1.9f), 0.8f);
    add_deckhouse(&shape, DEMO_VEC3(1.8f, 4.2f, -1.5f), DEMO_VEC3(4.7f, 6.4f, 1.5f), 0.3f);
    demo_paint(&shape, DEMO_PAINT, 0xece6d8);
    const vec3s corners[] = {
        {{-8.2f, 4.2f, -2.6f}}, {{5.7f, 4.2f, -2.6f}}, {{5.7f, 4.2f, 2.6f}}, {{-8.2f, 4.2f, 2.6f}}};
    for (int side = 0; side < 4; side++)
        add_railing(&shape, corners[side], corners[(side + 1) % 4]);
    add_funnel(&shape);
    add_masts(&shape);
    add_portholes(&shape);
    demo_place(scene, demo_shape_finish(scene, &shape, "steamer"), POSITION, HEADING);
    demo_add_lamplight(scene, demo_placed_point(DEMO_VEC3(9.5f, 5.5f, 0), POSITION, HEADING), 400,
                       0);
    demo_add_lamplight(scene, demo_placed_point(DEMO_VEC3(0.6f, 5.6f, -2.6f), POSITION, HEADING),
                       160, 12);
    return demo_placed_point(FUNNEL_TOP, POSITION, HEADING);
}
