/* Layers of patterned gauze, from wall to wall of a room. */
#include "cli/bench/generated.h"
#include "cli/demo/cargo.h"
#include "cli/demo/materials.h"

enum {
    VEIL_COUNT = 8
};

static const float HALF_WIDTH_M = 5, HEIGHT_M = 5, BACK_Z = -10, FRONT_Z = 2;

/* The wall at +x is a row of piers, for the sun to shine between. */
static void add_room(demo_scene *scene) {
    const float half = HALF_WIDTH_M;
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_PLANKS, 0xa88458);
    demo_box(&shape, DEMO_VEC3(-half, -0.3f, BACK_Z), DEMO_VEC3(half, 0, FRONT_Z));
    demo_paint(&shape, DEMO_PLASTER, 0xe0d4bc);
    demo_box(&shape, DEMO_VEC3(-half, HEIGHT_M, BACK_Z), DEMO_VEC3(half, HEIGHT_M + 0.3f, FRONT_Z));
    demo_box(&shape, DEMO_VEC3(-half - 0.3f, 0, BACK_Z), DEMO_VEC3(-half, HEIGHT_M, FRONT_Z));
    demo_paint(&shape, DEMO_BRICK, 0x94604c);
    demo_box(&shape, DEMO_VEC3(-half, 0, BACK_Z - 0.3f), DEMO_VEC3(half, HEIGHT_M, BACK_Z));
    for (int pier = 0; pier < 6; pier++) {
        const float z = BACK_Z + 2.2f * pier;
        demo_box(&shape, DEMO_VEC3(half, 0, z), DEMO_VEC3(half + 0.3f, HEIGHT_M, z + 0.8f));
    }
    demo_place(scene, demo_shape_finish(scene, &shape, "room"), glms_vec3_zero(), 0);
    demo_cargo cargo = demo_make_cargo(scene);
    for (int heap = 0; heap < 3; heap++)
        demo_add_heap(scene, &cargo, DEMO_VEC3(3.0f * (heap - 1), 0, -7 - heap % 2));
}

static vec4s paint_gauze(const void *user, float u, float v) {
    const int veil = *(const int *)user;
    const float weave = sinf(2 * GLM_PIf * (3 + veil) * u) * sinf(2 * GLM_PIf * (10 - veil) * v);
    vec4s texel = {.w = 0.16f + 0.11f * weave};
    for (int channel = 0; channel < 3; channel++)
        texel.raw[channel] = 0.7f + 0.3f * sinf(veil + 2.1f * channel + weave);
    return texel;
}

static void add_veil(demo_scene *scene, brume_mesh sheet, int veil) {
    const brume_material_desc gauze = {
        .struct_size = sizeof gauze,
        .alpha = BRUME_ALPHA_BLEND,
        .double_sided = true,
        .color_texture = demo_add_picture(scene, "gauze", paint_gauze, &veil),
    };
    /* Out of order, as a game would submit them. */
    brume_instance_desc desc = {.struct_size = sizeof desc,
                                .mesh = sheet,
                                .transform.position = {0, 0, -1.5 - 0.4 * (veil * 3 % VEIL_COUNT)}};
    DEMO_TRY(scene, brume_material_create, &gauze, &desc.material);
    DEMO_TRY(scene, brume_instance_create, &desc, &(brume_instance){0});
}

brume_result benchmark_build_veils(brume_context *context) {
    demo_scene scene = {.context = context};
    demo_add_materials(&scene);
    add_room(&scene);
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_PAINT, 0xffffff);
    DEMO_POLYGON(&shape, {{-HALF_WIDTH_M, 0, 0}}, {{HALF_WIDTH_M, 0, 0}},
                 {{HALF_WIDTH_M, HEIGHT_M, 0}}, {{-HALF_WIDTH_M, HEIGHT_M, 0}});
    const brume_mesh sheet = demo_shape_finish(&scene, &shape, "veil");
    for (int veil = 0; veil < VEIL_COUNT; veil++)
        add_veil(&scene, sheet, veil);
    return scene.result;
}
