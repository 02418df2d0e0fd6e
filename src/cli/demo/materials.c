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
    [DEMO_WATER] = {"water", demo_ripples, 19, true, {.roughness = 0.13, .ior = 1.333}},
    [DEMO_HAZE] = {"haze", NULL, 1, false, {.color = {16, 16, 16}, .unlit = true}},
    [DEMO_DARK_GLASS] = {"dark glass", NULL, 1, false, {.roughness = 0.1}},
    [DEMO_DIM_GLASS] = {"dim glass", demo_curtains, 5, false, {.emission_nits = {11, 3.2, 0.4}}},
    [DEMO_BRIGHT_GLASS] =
        {"bright glass", demo_curtains, 5, false, {.emission_nits = {40, 13, 1.6}}},
    [DEMO_BULB] = {"bulb", NULL, 1, false, {.emission_nits = {170, 62, 12}}},
};

float demo_tile_size_m(demo_finish finish) {
    return recipes[finish].tile_m;
}

static vec3s color_at(const demo_texel *texels, int x, int y) {
    const demo_texel texel = texels[y * SIZE + x];
    const float shift = 0.07f * texel.warmth;
    return glms_vec3_scale(DEMO_VEC3(1 + shift, 1, 1 - shift), texel.shade);
}

static float height_at(const demo_texel *texels, int x, int y) {
    return texels[(y + SIZE) % SIZE * SIZE + (x + SIZE) % SIZE].height_m;
}

/* Rows run down, and a normal map's +y is up. */
static vec3s normal_at(const demo_texel *texels, int x, int y, float tile_m) {
    const vec3s normal =
        DEMO_VEC3(height_at(texels, x - 1, y) - height_at(texels, x + 1, y),
                  height_at(texels, x, y + 1) - height_at(texels, x, y - 1), 2 * tile_m / SIZE);
    return glms_vec3_adds(glms_vec3_scale_as(normal, 0.5f), 0.5f);
}

static brume_texture add_texture(demo_scene *scene, const finish_recipe *recipe,
                                 const demo_texel *texels, brume_texels kind) {
    uint8_t *rgba = brume_allocate((size_t)SIZE * SIZE, 4);
    for (int index = 0; index < SIZE * SIZE; index++) {
        const int x = index % SIZE, y = index / SIZE;
        const vec3s value = kind == BRUME_TEXELS_NORMAL ? normal_at(texels, x, y, recipe->tile_m)
                                                        : color_at(texels, x, y);
        for (int channel = 0; channel < 3; channel++)
            rgba[4 * index + channel] = (uint8_t)lroundf(255 * glm_clamp_zo(value.raw[channel]));
        rgba[4 * index + 3] = 255;
    }
    const brume_texture_desc desc = {.struct_size = sizeof desc,
                                     .label = recipe->label,
                                     .texels = kind,
                                     .width = SIZE,
                                     .height = SIZE,
                                     .rgba = rgba};
    brume_texture texture = {0};
    DEMO_TRY(scene, brume_texture_create, &desc, &texture);
    free(rgba);
    return texture;
}

static void add_textures(demo_scene *scene, const finish_recipe *recipe,
                         brume_material_desc *desc) {
    demo_texel *texels = brume_allocate((size_t)SIZE * SIZE, sizeof *texels);
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            texels[y * SIZE + x] = recipe->pattern((x + 0.5f) / SIZE, (y + 0.5f) / SIZE);
    const brume_texture color = add_texture(scene, recipe, texels, BRUME_TEXELS_COLOR);
    *(desc->emission_nits[0] > 0 ? &desc->emission_texture : &desc->color_texture) = color;
    if (recipe->has_relief)
        desc->normal_texture = add_texture(scene, recipe, texels, BRUME_TEXELS_NORMAL);
    free(texels);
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
