#include "cli/demo/materials.h"

#include "base/jobs.h"
#include "base/memory.h"
#include "cli/demo/patterns.h"

enum {
    SWATCH_SIZE = 512,
    PICTURE_SIZE = 256
};

typedef struct finish_recipe {
    const char *label;
    demo_pattern *pattern; /* may be null */
    float tile_m;
    vec3s stain; /* sRGB */
    brume_material_desc desc;
} finish_recipe;

#define RUST                                                                                       \
    {                                                                                              \
        { 0.6f, 0.38f, 0.24f }                                                                     \
    }
#define MOSS                                                                                       \
    {                                                                                              \
        { 0.42f, 0.52f, 0.3f }                                                                     \
    }
#define SOOT                                                                                       \
    {                                                                                              \
        { 0.42f, 0.44f, 0.46f }                                                                    \
    }

static const finish_recipe recipes[DEMO_FINISH_COUNT] = {
    [DEMO_PAINT] = {"paint", demo_worn_paint, 4, RUST, {.roughness = 0.75}},
    [DEMO_PLASTER] = {"plaster",
                      demo_plaster,
                      6.5f,
                      {{0.82f, 0.66f, 0.58f}},
                      {.roughness = 0.9, .specular = 0.3}},
    [DEMO_BRICK] = {"brick", demo_bricks, 4, SOOT, {.roughness = 0.85, .specular = 0.3}},
    [DEMO_STONE] = {"stone", demo_ashlar, 4.4f, MOSS, {.roughness = 0.75, .specular = 0.4}},
    [DEMO_COBBLES] = {"cobbles", demo_cobbles, 6.4f, MOSS, {.roughness = 0.8, .specular = 0.8}},
    [DEMO_TILES] = {"roof tiles", demo_roof_tiles, 6, MOSS, {.roughness = 0.6}},
    [DEMO_PLANKS] =
        {"planks", demo_planks, 3, {{0.62f, 0.56f, 0.5f}}, {.roughness = 0.7, .specular = 0.4}},
    [DEMO_LAND] = {"land", NULL, 1, .desc = {.roughness = 1, .specular = 0.1}},
    [DEMO_GROUND] = {"ground", demo_heath, 18, .desc = {.roughness = 1, .specular = 0.1}},
    [DEMO_ROCK] = {"rock", demo_crags, 5, MOSS, {.roughness = 0.8, .specular = 0.5}},
    [DEMO_LEAVES] = {"leaves", demo_leaves, 6, .desc = {.roughness = 1, .specular = 0.1}},
    [DEMO_CANVAS] =
        {"canvas", demo_canvas, 4, {{0.7f, 0.62f, 0.52f}}, {.roughness = 0.9, .specular = 0.2}},
    [DEMO_DARK_GLASS] = {"dark glass", NULL, 1, .desc = {.roughness = 0.1}},
    [DEMO_DIM_GLASS] = {"dim glass", demo_curtains, 5, .desc = {.emission_nits = {11, 3.2, 0.4}}},
    [DEMO_BRIGHT_GLASS] = {"bright glass", demo_curtains, 5,
                           .desc = {.emission_nits = {40, 13, 1.6}}},
    [DEMO_LANTERN_GLASS] = {"lantern glass", NULL, 1,
                            .desc = {.roughness = 0.1,
                                     .transmission = 1,
                                     .emission_nits = {9, 3.4, 0.7}}},
    [DEMO_CLEAR_GLASS] = {"clear glass", NULL, 1, .desc = {.roughness = 0.05, .transmission = 1}},
    [DEMO_BULB] = {"bulb", NULL, 1, .desc = {.emission_nits = {170, 62, 12}}},
    [DEMO_EMBER] = {"ember", NULL, 1, .desc = {.emission_nits = {150, 30, 2}}},
    [DEMO_SMOULDER] = {"smoulder", NULL, 1, .desc = {.emission_nits = {24, 3.2, 0.2}}},
};

float demo_tile_size_m(demo_finish finish) {
    return recipes[finish].tile_m;
}

typedef struct swatch {
    const finish_recipe *recipe;
    demo_texel texels[SWATCH_SIZE][SWATCH_SIZE];
} swatch;

static demo_texel texel_at(const swatch *made, float u, float v) {
    return made->texels[(int)((v + 1) * SWATCH_SIZE) % SWATCH_SIZE]
                       [(int)((u + 1) * SWATCH_SIZE) % SWATCH_SIZE];
}

static vec4s paint_color(const void *user, float u, float v) {
    const swatch *made = user;
    const demo_texel texel = texel_at(made, u, v);
    const float shift = 0.07f * texel.warmth;
    const vec3s tint =
        glms_vec3_lerp(DEMO_VEC3(1 + shift, 1, 1 - shift), made->recipe->stain, texel.stain);
    return glms_vec4(glms_vec3_scale(tint, texel.shade), 1);
}

static vec4s paint_roughness(const void *user, float u, float v) {
    return (vec4s){{0, 1 - 0.88f * texel_at(user, u, v).polish, 0, 1}};
}

/* Rows run down, and a normal map's +y is up. */
static vec4s paint_normal(const void *user, float u, float v) {
    const swatch *made = user;
    const float step = 1.0f / SWATCH_SIZE;
    const vec3s normal =
        DEMO_VEC3(texel_at(made, u - step, v).height_m - texel_at(made, u + step, v).height_m,
                  texel_at(made, u, v + step).height_m - texel_at(made, u, v - step).height_m,
                  2 * made->recipe->tile_m * step);
    return glms_vec4(glms_vec3_adds(glms_vec3_scale_as(normal, 0.5f), 0.5f), 1);
}

static brume_texture add_texture(demo_scene *scene, const char *label, brume_texels kind, int size,
                                 demo_painter *painter, const void *user) {
    uint8_t *rgba = brume_allocate((size_t)size * size, 4);
    for (int index = 0; index < size * size; index++) {
        const int x = index % size, y = index / size;
        const vec4s value = painter(user, (x + 0.5f) / size, (y + 0.5f) / size);
        for (int channel = 0; channel < 4; channel++)
            rgba[4 * index + channel] = (uint8_t)lroundf(255 * glm_clamp_zo(value.raw[channel]));
    }
    const brume_texture_desc desc = {.struct_size = sizeof desc,
                                     .label = label,
                                     .texels = kind,
                                     .width = size,
                                     .height = size,
                                     .rgba = rgba};
    brume_texture texture = {0};
    DEMO_TRY(scene, brume_texture_create, &desc, &texture);
    free(rgba);
    return texture;
}

brume_texture demo_add_picture(demo_scene *scene, const char *label, demo_painter *painter,
                               const void *user) {
    return add_texture(scene, label, BRUME_TEXELS_COLOR, PICTURE_SIZE, painter, user);
}

static void fill_row(void *user, size_t y) {
    swatch *made = user;
    for (int x = 0; x < SWATCH_SIZE; x++)
        made->texels[y][x] =
            made->recipe->pattern((x + 0.5f) / SWATCH_SIZE, (y + 0.5f) / SWATCH_SIZE);
}

static bool has_polish(const swatch *made) {
    for (int y = 0; y < SWATCH_SIZE; y++)
        if (made->texels[y][y].polish > 0)
            return true;
    return false;
}

static void add_textures(demo_scene *scene, const finish_recipe *recipe,
                         brume_material_desc *desc) {
    swatch *made = brume_allocate(1, sizeof *made);
    made->recipe = recipe;
    brume_parallel_for(SWATCH_SIZE, fill_row, made);
    const char *label = recipe->label;
    if (desc->emission_nits[0] > 0) {
        desc->emission_texture = demo_add_picture(scene, label, paint_color, made);
    } else {
        desc->color_texture =
            add_texture(scene, label, BRUME_TEXELS_COLOR, SWATCH_SIZE, paint_color, made);
        desc->normal_texture =
            add_texture(scene, label, BRUME_TEXELS_NORMAL, SWATCH_SIZE, paint_normal, made);
    }
    if (has_polish(made))
        desc->metallic_roughness_texture =
            add_texture(scene, label, BRUME_TEXELS_DATA, SWATCH_SIZE, paint_roughness, made);
    free(made);
}

void demo_add_materials(demo_scene *scene) {
    for (int finish = 0; finish < DEMO_FINISH_COUNT; finish++) {
        brume_material_desc desc = recipes[finish].desc;
        desc.struct_size = sizeof desc;
        desc.label = recipes[finish].label;
        desc.double_sided = true;
        if (scene->omission == DEMO_OMITS_GLASS && finish == DEMO_CLEAR_GLASS)
            desc.transmission = 0;
        if (recipes[finish].pattern)
            add_textures(scene, &recipes[finish], &desc);
        DEMO_TRY(scene, brume_material_create, &desc, &scene->materials[finish]);
    }
}
