/* The row of gabled warehouses. Each is modelled with its front at z = 0, facing +z. */
#include "cli/demo/materials.h"
#include "cli/demo/subjects.h"
#include "cli/demo/window.h"

static const float STOREY_M = 2.8f, DEPTH_M = 14;

typedef struct warehouse {
    int bays, storeys;
    demo_finish finish;
    uint32_t color, door_color;
    bool stepped_gable;
} warehouse;

/* What is carried from one house to the next. */
typedef struct street {
    int random;
    brume_texture panes;
    BRUME_ARRAY(vec3s) bright_windows; /* the middles of those of the present house */
} street;

static float half_width(const warehouse *house) {
    return 1.05f * (float)house->bays + 0.45f;
}

static void add_window(demo_shape *shape, float x, float sill, float height, street *row) {
    const float chance = demo_random(&row->random, 0, 1);
    const bool is_bright = chance < (sill < STOREY_M ? 0.6f : 0.27f);
    if (is_bright)
        brume_array_push(&row->bright_windows, DEMO_VEC3(x, sill + height / 2, 0));
    demo_add_window(shape, DEMO_VEC3(x, sill, 0), height,
                    is_bright        ? DEMO_BRIGHT_GLASS
                    : chance < 0.52f ? DEMO_DIM_GLASS
                                     : DEMO_DARK_GLASS);
}

static void add_door(demo_shape *shape, const warehouse *house, float x, float floor) {
    demo_paint(shape, DEMO_PLASTER, 0xb0a898);
    demo_box(shape, DEMO_VEC3(x - 0.85f, floor, 0), DEMO_VEC3(x + 0.85f, floor + 2.35f, 0.06f));
    demo_paint(shape, DEMO_PLANKS, house->door_color);
    demo_box(shape, DEMO_VEC3(x - 0.7f, floor + 0.1f, 0), DEMO_VEC3(x - 0.02f, floor + 2.2f, 0.1f));
    demo_box(shape, DEMO_VEC3(x + 0.02f, floor + 0.1f, 0), DEMO_VEC3(x + 0.7f, floor + 2.2f, 0.1f));
}

/* With an odd count of bays, the middle one has loading doors all the way up. */
static void add_openings(demo_shape *shape, const warehouse *house, street *row) {
    for (int storey = 0; storey < house->storeys; storey++)
        for (int bay = 0; bay < house->bays; bay++) {
            const float x = 2.1f * (bay - (house->bays - 1) / 2.0f), floor = storey * STOREY_M;
            if (bay == house->bays / 2 && (storey == 0 || house->bays == 5))
                add_door(shape, house, x, floor + 0.2f * (storey > 0));
            else
                add_window(shape, x, floor + 0.85f, 1.45f, row);
        }
    add_window(shape, 0, house->storeys * STOREY_M + 0.6f, 1.2f, row);
}

/* They show only where no neighbour stands. */
static void add_side_windows(demo_shape *shape, const warehouse *house, street *row, int side) {
    demo_shape_turn(shape, -90 * side);
    for (int storey = 0; storey < house->storeys; storey++)
        for (int bay = 0; bay < 5; bay++) {
            const vec3s sill =
                DEMO_VEC3(side * (1.8f + 2.6f * bay), storey * STOREY_M + 0.85f, half_width(house));
            const float chance = demo_random(&row->random, 0, 1);
            demo_add_window(shape, sill, 1.45f,
                            chance < 0.3f   ? DEMO_BRIGHT_GLASS
                            : chance < 0.6f ? DEMO_DIM_GLASS
                                            : DEMO_DARK_GLASS);
        }
    demo_shape_turn(shape, 90 * side);
}

static void add_roof(demo_shape *shape, const warehouse *house, float eaves, float ridge) {
    const float half = half_width(house), front = house->stepped_gable ? -0.3f : 0.45f;
    for (int side = -1; side <= 1; side += 2) {
        const vec3s low = DEMO_VEC3(side * (half + 0.2f), eaves - 0.1f, front);
        const vec3s high = DEMO_VEC3(0, ridge + 0.12f, front);
        demo_paint(shape, DEMO_TILES, house->bays % 2 ? 0x8e4630 : 0x4a4a52);
        DEMO_POLYGON(shape, low, {{low.x, low.y, -DEPTH_M}}, {{0, high.y, -DEPTH_M}}, high);
        demo_paint(shape, DEMO_PAINT, 0xd8d2c4);
        if (!house->stepped_gable)
            demo_beam(shape, low, high, 0.12f, 0.3f);
    }
    demo_paint(shape, DEMO_BRICK, 0x80483a);
    demo_box(shape, DEMO_VEC3(0.7f, eaves, -4.2f), DEMO_VEC3(1.5f, ridge + 0.9f, -3));
    demo_box(shape, DEMO_VEC3(0.6f, ridge + 0.9f, -4.3f), DEMO_VEC3(1.6f, ridge + 1.1f, -2.9f));
    for (int pot = 0; pot < 2; pot++)
        DEMO_LATHE(shape, DEMO_VEC3(1.1f, ridge + 1.1f, -3.3f - 0.6f * pot), {0.16f, 0},
                   {0.12f, 0.55f});

    demo_paint(shape, DEMO_PAINT, 0x2c2420);
    demo_beam(shape, DEMO_VEC3(0, ridge - 1, 0), DEMO_VEC3(0, ridge - 1, 1.5f), 0.2f, 0.22f);
    demo_rope(shape, DEMO_VEC3(0, ridge - 1, 1.3f), DEMO_VEC3(0, ridge - 2.6f, 1.3f), 0, 0.025f);
    demo_ball(shape, DEMO_VEC3(0, ridge - 2.6f, 1.3f), 0.13f);
}

static void add_gable_steps(demo_shape *shape, const warehouse *house, float eaves, float ridge) {
    const int count = house->bays + 2;
    for (int step = 0; step < count; step++) {
        const float half = half_width(house) * (count - step) / count;
        const float low = glm_lerp(eaves, ridge + 0.6f, (float)step / count);
        const float high = glm_lerp(eaves, ridge + 0.6f, (float)(step + 1) / count);
        demo_paint(shape, house->finish, house->color);
        demo_box(shape, DEMO_VEC3(-half, low, -0.45f), DEMO_VEC3(half, high, 0));
        demo_paint(shape, DEMO_PLASTER, 0xc0b8a8);
        for (int side = -1; side <= 1; side += 2)
            demo_beam(shape, DEMO_VEC3(side * (half + 0.1f), high, -0.22f),
                      DEMO_VEC3(side * (half - half_width(house) / count), high, -0.22f), 0.62f,
                      0.12f);
    }
}

static brume_mesh make_warehouse(demo_scene *scene, const warehouse *house, street *row,
                                 int open_side) {
    const float half = half_width(house), eaves = house->storeys * STOREY_M;
    const float ridge = eaves + 1.15f * half;
    demo_shape shape = {0};
    demo_paint(&shape, house->finish, house->color);
    demo_box(&shape, DEMO_VEC3(-half, 0, -DEPTH_M), DEMO_VEC3(half, eaves, 0));
    if (house->stepped_gable)
        add_gable_steps(&shape, house, eaves, ridge);
    else
        DEMO_POLYGON(&shape, {{-half, eaves, 0}}, {{half, eaves, 0}}, {{0, ridge, 0}});
    demo_paint(&shape, DEMO_STONE, 0x6c665e);
    demo_box(&shape, DEMO_VEC3(-half, 0, 0), DEMO_VEC3(half, 0.6f, 0.05f));
    demo_paint(&shape, DEMO_PLASTER, 0xc0b8a8);
    for (int band = 0; band < 2; band++) {
        const float y = band ? eaves : STOREY_M;
        demo_beam(&shape, DEMO_VEC3(-half, y, 0), DEMO_VEC3(half, y, 0), 0.22f, 0.16f);
    }
    demo_paint(&shape, DEMO_PAINT, 0x303436);
    demo_tube(&shape, DEMO_VEC3(0.15f - half, 0, 0.2f), DEMO_VEC3(0.15f - half, eaves, 0.2f), 0.07f,
              0.07f);
    add_openings(&shape, house, row);
    if (open_side)
        add_side_windows(&shape, house, row, open_side);
    add_roof(&shape, house, eaves, ridge);
    return demo_shape_finish(scene, &shape, "warehouse");
}

/* Two panes by three, as a lamp in the room throws them. */
static vec4s paint_panes(const void *user, float u, float v) {
    (void)user;
    const float across = fabsf(sinf(2 * GLM_PIf * glm_percentc(0.15f, 0.85f, u)));
    const float down = fabsf(sinf(3 * GLM_PIf * glm_percentc(0.05f, 0.95f, v)));
    const float open = glm_smoothstep(0.2f, 0.5f, fminf(across, down));
    return (vec4s){{open, open, open, 1}};
}

/* Only the two lowest storeys are near enough to the quay to show on it. */
static void light_windows(demo_scene *scene, street *row, vec3s foot) {
    const brume_light_desc glow = {
        .label = "window",
        .kind = BRUME_LIGHT_RECTANGLE,
        .color = {1, 0.52, 0.18},
        .intensity = 1500,
        .range_m = 12,
        .width_m = 0.5,
        .height_m = 0.5,
        .outer_angle = 24,
        .projector = row->panes,
    };
    for (size_t index = 0; index < row->bright_windows.count; index++) {
        const vec3s middle =
            glms_vec3_add(row->bright_windows.items[index], DEMO_VEC3(0, 0, 0.35f));
        if (middle.y < 2 * STOREY_M)
            demo_add_light(scene, demo_placed_point(middle, foot, 90),
                           DEMO_VEC3(1, -0.35f - 0.12f * middle.y, 0), glow);
    }
    row->bright_windows.count = 0;
}

void demo_add_warehouses(demo_scene *scene) {
    static const warehouse houses[] = {
        {4, 3, DEMO_PLASTER, 0xd8c8a8, 0x30483c, false},
        {3, 3, DEMO_BRICK, 0x94604c, 0x284038, true},
        {3, 3, DEMO_PLASTER, 0xe0a840, 0x402820, false},
        {3, 4, DEMO_PLANKS, 0x4c7c9c, 0x602820, false},
        {5, 3, DEMO_BRICK, 0x8c5a48, 0x284838, true},
        {3, 3, DEMO_PLASTER, 0xe0d4bc, 0x283850, false},
        {4, 4, DEMO_PLANKS, 0xa04838, 0x302824, false},
        {3, 3, DEMO_PLASTER, 0xd89048, 0x283830, true},
        {3, 2, DEMO_PLANKS, 0x6c9078, 0x502820, false},
        {5, 4, DEMO_BRICK, 0x8c5444, 0x283850, true},
        {4, 2, DEMO_PLASTER, 0xd8c088, 0x402820, false},
        {5, 2, DEMO_PLANKS, 0x9c3828, 0x302824, false},
    };
    float z = 10;
    street row = {.panes = demo_add_picture(scene, "panes", paint_panes, NULL)};
    for (const warehouse *house = houses; house < houses + BRUME_COUNT(houses); house++) {
        const float x = DEMO_FRONTS_X + demo_random(&row.random, -0.4f, 0.4f);
        const vec3s foot = DEMO_VEC3(x, DEMO_QUAY_HEIGHT_M, z - half_width(house));
        const int open_side = (house + 1 == houses + BRUME_COUNT(houses)) - (house == houses);
        demo_place(scene, make_warehouse(scene, house, &row, open_side), foot, 90);
        light_windows(scene, &row, foot);
        z -= 2 * half_width(house) + 0.05f;
    }
    free(row.bright_windows.items);
}
