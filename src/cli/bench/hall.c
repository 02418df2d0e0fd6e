/* A storage hall: a lamp in each bay, among columns, girders and cargo. */
#include "cli/bench/generated.h"
#include "cli/demo/cargo.h"
#include "cli/demo/materials.h"

enum {
    COLUMNS = 50,
    ROWS = 30,
    PROJECTOR_COUNT = 8
};

static const float BAY_M = 5, CEILING_M = 8;

static void add_building(demo_scene *scene) {
    const float width = COLUMNS * BAY_M, depth = ROWS * BAY_M;
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_COBBLES, 0xa09890);
    demo_box(&shape, DEMO_VEC3(0, -1, -depth), DEMO_VEC3(width, 0, 0));
    demo_paint(&shape, DEMO_BRICK, 0x94604c);
    demo_box(&shape, DEMO_VEC3(0, -0.5f, -depth), DEMO_VEC3(width, CEILING_M, 0));
    demo_place(scene, demo_shape_finish(scene, &shape, "hall"), glms_vec3_zero(), 0);

    demo_paint(&shape, DEMO_PAINT, 0x7c9098);
    demo_lattice(&shape, glms_vec3_zero(), DEMO_VEC3(0, CEILING_M, 0), 0.4f, 0.3f, 8);
    demo_lattice(&shape, DEMO_VEC3(-BAY_M, 4, 0), DEMO_VEC3(BAY_M, 4, 0), 0.3f, 0.3f, 10);
    const brume_mesh frame = demo_shape_finish(scene, &shape, "column and girder");
    demo_cargo cargo = demo_make_cargo(scene);
    for (int row = 1; row < ROWS; row++)
        for (int column = 1; column < COLUMNS; column++) {
            const vec3s corner = DEMO_VEC3(column * BAY_M, 0, -row * BAY_M);
            if (row % 2 && column % 2)
                demo_place(scene, frame, corner, 0);
            else if (demo_hash(column, row, 0) < 0.55f)
                demo_add_heap(scene, &cargo, corner);
        }
}

/* A grille of spokes and rings. */
static vec4s paint_grille(const void *user, float u, float v) {
    const int variant = *(const int *)user;
    const float spokes = fabsf(sinf((3 + variant) * atan2f(v - 0.5f, u - 0.5f)));
    const float rings = fabsf(cosf((14 + 3 * variant) * hypotf(u - 0.5f, v - 0.5f)));
    const float open = glm_smoothstep(0.15f, 0.35f, fminf(spokes, rings));
    return (vec4s){{open, open, open, 1}};
}

/* Two lamps in three hang from the roof and project a picture. The third is a bare bulb, low down.
 */
static brume_light_desc describe_lamp(int column, int row, const brume_texture *projectors) {
    const int index = row * COLUMNS + column;
    const float warmth = demo_hash(column, row, 1);
    brume_light_desc lamp = {
        .struct_size = sizeof lamp,
        .position = {(column + 0.5) * BAY_M, 2.8, -(row + 0.5) * BAY_M},
        .color = {0.6 + 0.4 * warmth, 0.7, 1 - 0.7 * warmth},
        .intensity = 120,
        .radius_m = 0.05,
        .range_m = 7,
    };
    if (index % 3 == 0)
        return lamp;
    lamp.kind = BRUME_LIGHT_SPOT;
    lamp.position[1] = 6.5;
    lamp.direction[0] = demo_hash(column, row, 2) - 0.5;
    lamp.direction[1] = -2;
    lamp.direction[2] = demo_hash(column, row, 3) - 0.5;
    lamp.intensity = 1500;
    lamp.range_m = 11;
    lamp.inner_angle = 25;
    lamp.outer_angle = 38;
    lamp.projector = projectors[index % PROJECTOR_COUNT];
    return lamp;
}

/* Ten lamps, on both sides of the aisle at x = 130, where the benchmarks' camera looks. */
static bool swings(int column, int row) {
    return (column == 25 || column == 26) && row >= 20 && row < 25;
}

static void add_lamps(demo_scene *scene) {
    brume_texture projectors[PROJECTOR_COUNT];
    for (int variant = 0; variant < PROJECTOR_COUNT; variant++)
        projectors[variant] = demo_add_picture(scene, "grille", paint_grille, &variant);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            const brume_light_desc desc = describe_lamp(column, row, projectors);
            const vec3s middle = DEMO_VEC3(desc.position[0], desc.position[1], desc.position[2]);
            brume_light lamp = {0};
            DEMO_TRY(scene, brume_light_create, &desc, &lamp);
            if (swings(column, row))
                demo_swing(scene, lamp.id, BRUME_FIELD_POSITION, middle,
                           DEMO_VEC3(0.8f, 0.1f, 0.8f), 8.0 / (2 + row % 3));
        }
}

brume_result benchmark_build_hall(brume_context *context) {
    demo_scene scene = {.context = context};
    demo_add_materials(&scene);
    add_building(&scene);
    add_lamps(&scene);
    return scene.result;
}
