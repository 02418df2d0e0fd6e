#include "cli/demo/materials.h"

#include "base/memory.h"
#include "cli/demo/patterns.h"

enum {
    SIZE = 256
};

typedef struct finish_recipe {
    const char *label;
    demo_pattern *pattern; /* may be null */
    float tile_m;
    bool has_relief;
    brume_material_desc desc;
} finish_recipe;

static const finish_recipe recipes[DEMO_FINISH_COUNT] = {
    [DEMO_PAINT] = {"paint", demo_worn_paint, 4, false, {.roughness = 0.5}},
    [DEMO_PLASTER] = {"plaster", demo_plaster, 6, true, {.roughness = 0.9, .specular = 0.3}},
    [DEMO_BRICK] = {"brick", demo_bricks, 3, true, {.roughness = 0.85, .specular = 0.3}},
    [DEMO_STONE] = {"stone", demo_ashlar, 4.4f, true, {.roughness = 0.75, .specular = 0.4}},
    [DEMO_COBBLES] = {"cobbles", demo_cobbles, 3.2f, true, {.roughness = 0.42, .specular = 0.6}},
    [DEMO_TILES] = {"roof tiles", demo_roof_tiles, 3, true, {.roughness = 0.6}},
    [DEMO_PLANKS] = {"planks", demo_planks, 3, true, {.roughness = 0.7, .specular = 0.4}},
    [DEMO_LAND] = {"land", NULL, 1, false, {.roughness = 1, .specular = 0.1}},
    [DEMO_DARK_GLASS] = {"dark glass", NULL, 1, false, {.roughness = 0.1}},
    [DEMO_DIM_GLASS] = {"dim glass", demo_curtains, 5, false, {.emission_nits = {11, 3.2, 0.4}}},
    [DEMO_BRIGHT_GLASS] =
        {"bright glass", demo_curtains, 5, false, {.emission_nits = {40, 13, 1.6}}},
    [DEMO_LANTERN_GLASS] = {"lantern glass",
                            NULL,
                            1,
                            false,
                            {.roughness = 0.1, .transmission = 1, .emission_nits = {9, 3.4, 0.7}}},
    [DEMO_CLEAR_GLASS] = {"clear glass", NULL, 1, false, {.roughness = 0.05, .transmission = 1}},
    [DEMO_BULB] = {"bulb", NULL, 1, false, {.emission_nits = {170, 62, 12}}},
    [DEMO_EMBER] = {"ember", NULL, 1, false, {.emission_nits = {150, 30, 2}}},
};

float demo_tile_size_m(demo_finish finish) {
    return recipes[finish].tile_m;
}

typedef struct swatch {
    demo_texel texels[SIZE][SIZE];
    float tile_m;
} swatch;

static vec4s paint_color(const void *user, float u, float v) {
    const demo_texel texel = ((const swatch *)user)->texels[(int)(v * SIZE)][(int)(u * SIZE)];
    const float shift = 0.07f * texel.warmth;
    return glms_vec4(glms_vec3_scale(DEMO_VEC3(1 + shift, 1, 1 - shift), texel.shade), 1);
}

static float height_at(const swatch *made, int x, int y) {
    return made->texels[(y + SIZE) % SIZE][(x + SIZE) % SIZE].height_m;
}

/* Rows run down, and a normal map's +y is up. */
static vec4s paint_normal(const void *user, float u, float v) {
    const swatch *made = user;
    const int x = (int)(u * SIZE), y = (int)(v * SIZE);
    const vec3s normal =
        DEMO_VEC3(height_at(made, x - 1, y) - height_at(made, x + 1, y),
                  height_at(made, x, y + 1) - height_at(made, x, y - 1), 2 * made->tile_m / SIZE);
    return glms_vec4(glms_vec3_adds(glms_vec3_scale_as(normal, 0.5f), 0.5f), 1);
}

static brume_texture add_texture(demo_scene *scene, const char *label, brume_texels kind,
                                 demo_painter *painter, const void *user) {
    uint8_t *rgba = brume_allocate((size_t)SIZE * SIZE, 4);
    for (int index = 0; index < SIZE * SIZE; index++) {
        const int x = index % SIZE, y = index / SIZE;
        const vec4s value = painter(user, (x + 0.5f) / SIZE, (y + 0.5f) / SIZE);
        for (int channel = 0; channel < 4; channel++)
            rgba[4 * index + channel] = (uint8_t)lroundf(255 * glm_clamp_zo(value.raw[channel]));
    }
    const brume_texture_desc desc = {.struct_size = sizeof desc,
                                     .label = label,
                                     .texels = kind,
                                     .width = SIZE,
                                     .height = SIZE,
                                     .rgba = rgba};
    brume_texture texture = {0};
    DEMO_TRY(scene, brume_texture_create, &desc, &texture);
    free(rgba);
    return texture;
}

brume_texture demo_add_picture(demo_scene *scene, const char *label, demo_painter *painter,
                               const void *user) {
    return add_texture(scene, label, BRUME_TEXELS_COLOR, painter, user);
}

static void add_textures(demo_scene *scene, const finish_recipe *recipe,
                         brume_material_desc *desc) {
    swatch *made = brume_allocate(1, sizeof *made);
    made->tile_m = recipe->tile_m;
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            made->texels[y][x] = recipe->pattern((x + 0.5f) / SIZE, (y + 0.5f) / SIZE);
    const brume_texture color = demo_add_picture(scene, recipe->label, paint_color, made);
    *(desc->emission_nits[0] > 0 ? &desc->emission_texture : &desc->color_texture) = color;
    if (recipe->has_relief)
        desc->normal_texture =
            add_texture(scene, recipe->label, BRUME_TEXELS_NORMAL, paint_normal, made);
    free(made);
}

void demo_add_materials(demo_scene *scene) {
    for (int finish = 0; finish < DEMO_FINISH_COUNT; finish++) {
        brume_material_desc desc = recipes[finish].desc;
        desc.struct_size = sizeof desc;
        desc.label = recipes[finish].label;
        desc.double_sided = true;
        if (recipes[finish].pattern)
            add_textures(scene, &recipes[finish], &desc);
        DEMO_TRY(scene, brume_material_create, &desc, &scene->materials[finish]);
    }
}
