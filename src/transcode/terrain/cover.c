#include "transcode/terrain/cover.h"

#include "transcode/terrain/noise.h"

static const brume_vec3 SAND = {{0.50F, 0.44F, 0.32F}}, SHINGLE = {{0.36F, 0.35F, 0.32F}};
static const brume_vec3 WEED = {{0.035F, 0.05F, 0.025F}};
static const brume_vec3 LIMESTONE = {{0.38F, 0.36F, 0.32F}}, OCHRE = {{0.36F, 0.27F, 0.17F}};
static const brume_vec3 CREVICE = {{0.11F, 0.105F, 0.095F}};
static const brume_vec3 DRY_GRASS = {{0.21F, 0.175F, 0.085F}}, MEADOW = {{0.105F, 0.125F, 0.045F}};
static const brume_vec3 SCRUB = {{0.062F, 0.078F, 0.03F}}, FOREST = {{0.026F, 0.046F, 0.018F}};

static const float TREE_LINE_M = 1700;

/* A site with what all its layers go by. The noises are from about -1 to 1. */
typedef struct setting {
    const brume_ground_site *site;
    float spacing_m;
    float steepness;
    float regions, patches, grain; /* noises of kilometres, of fields and of single bushes */
} setting;

static float noise(const setting *at, brume_noise_band band) {
    return brume_fractal_noise(at->site->place_m, band, at->spacing_m);
}

static brume_vec3 blend(brume_vec3 from, brume_vec3 to, float start, float end, float value) {
    return glms_vec3_mix(from, to, glm_smoothstep(start, end, value));
}

static brume_vec3 mottle(brume_vec3 albedo, float amount) {
    return glms_vec3_scale(albedo, glm_max(1 + amount, 0.3F));
}

/* Seagrass needs light, but cannot hold on in the surf. */
static brume_vec3 shore_albedo(const setting *at) {
    const float depth_m = -at->site->height_m;
    const brume_vec3 bare = blend(SAND, SHINGLE, -0.3F, 0.6F, at->regions + 0.6F * at->patches);
    const float habitat = glm_smoothstep(1, 7, depth_m) - glm_smoothstep(22, 38, depth_m);
    const float growth = at->patches + 0.4F * at->regions + 0.2F * at->grain + 1.6F * habitat;
    return mottle(blend(bare, WEED, 1.5F, 1.75F, habitat > 0 ? growth : 0), 0.07F * at->grain);
}

/* Beds of rock lie nearly level, so they show as bands along a face. */
static brume_vec3 rock_albedo(const setting *at) {
    const brume_vec2 in_beds_m = {{at->site->height_m + 9 * at->patches, 40 * at->regions}};
    const float beds = brume_fractal_noise(in_beds_m, (brume_noise_band){16, 2, 0.8F, 5},
                                           at->spacing_m * at->steepness);
    const brume_vec3 stone = blend(LIMESTONE, OCHRE, 0.1F, 1.2F, 0.6F * beds - at->patches);
    return mottle(blend(stone, CREVICE, -0.1F, 1.1F, 0.5F * beds - at->grain), 0.15F * beds);
}

/* Trees favour hollows, hillsides and the shady side, which faces -Z. */
static brume_vec3 plant_albedo(const setting *at) {
    const brume_ground_site *site = at->site;
    const float shelter = glm_clamp(0.5F * site->slope.y - 1.6F * site->convexity, -0.5F, 0.6F);
    const float vigor =
        0.1F + shelter + 0.35F * at->regions + 0.45F * at->patches +
        0.4F * glm_smoothstep(0.02F, 0.25F, at->steepness) -
        1.5F * glm_smoothstep(0.4F * TREE_LINE_M, 1.2F * TREE_LINE_M, site->height_m);
    const float bushes = noise(at, (brume_noise_band){9, 3, 0.9F, 6});
    const brume_vec3 grass =
        blend(DRY_GRASS, MEADOW, -0.6F, 0.6F, shelter + at->regions - at->patches);
    const brume_vec3 woods = blend(SCRUB, FOREST, 0, 1, vigor + 0.5F * at->grain);
    /* Bushes too small to show still cover their share of the grass. */
    const float softness = glm_clamp(0.07F * at->spacing_m, 0.12F, 0.45F);
    return blend(mottle(grass, 0.25F * at->grain), mottle(woods, 0.6F * bushes), -softness,
                 softness, vigor + 0.55F * bushes + 0.25F * at->grain);
}

/* Rock shows on steep faces and ridges, and where the surf has stripped a slope. */
static float bareness(const setting *at) {
    const brume_ground_site *site = at->site;
    const float surf = 1 - glm_smoothstep(4, 16, fabsf(site->height_m) + 6 * at->patches);
    const float exposure = at->steepness * (1 + 3 * surf) + 0.3F * site->convexity +
                           0.3F * glm_smoothstep(0, 1.5F * TREE_LINE_M, site->height_m);
    const float roughening = 0.28F * at->patches + 0.2F * at->grain - 0.12F * at->regions;
    return glm_smoothstep(0.76F, 0.94F, exposure * (1 + roughening));
}

brume_vec3 brume_cover_albedo(const brume_ground_site *site, float spacing_m) {
    setting at = {.site = site, .spacing_m = spacing_m, .steepness = glms_vec2_norm(site->slope)};
    at.regions = noise(&at, (brume_noise_band){1800, 500, 0.6F, 2});
    at.patches = noise(&at, (brume_noise_band){240, 30, 0.7F, 3});
    at.grain = noise(&at, (brume_noise_band){17, 0.4F, 0.8F, 4});
    const float soil =
        glm_smoothstep(1.4F, 2.2F, site->height_m + 0.6F * at.patches + 0.4F * at.grain);
    brume_vec3 albedo = soil < 1 ? shore_albedo(&at) : glms_vec3_zero();
    if (soil > 0)
        albedo = glms_vec3_mix(albedo, plant_albedo(&at), soil);
    const float rock = bareness(&at);
    return rock > 0 ? glms_vec3_mix(albedo, rock_albedo(&at), rock) : albedo;
}
