#include "transcode/terrain/cover.h"

#include "transcode/terrain/noise.h"

static const brume_vec3 SAND = {{0.42F, 0.36F, 0.25F}}, SHINGLE = {{0.31F, 0.29F, 0.25F}};
static const brume_vec3 WEED = {{0.04F, 0.05F, 0.025F}};
static const brume_vec3 LIMESTONE = {{0.31F, 0.285F, 0.235F}}, OCHRE = {{0.30F, 0.21F, 0.125F}};
static const brume_vec3 CREVICE = {{0.085F, 0.08F, 0.065F}};
static const brume_vec3 DRY_GRASS = {{0.16F, 0.13F, 0.068F}}, MEADOW = {{0.11F, 0.11F, 0.048F}};
static const brume_vec3 SCRUB = {{0.062F, 0.068F, 0.032F}}, FOREST = {{0.026F, 0.039F, 0.019F}};

static const float TREE_LINE_M = 1700;

/* A site with what all its layers go by. The noises are from about -1 to 1. */
typedef struct setting {
    const brume_ground_site *site;
    float spacing_m;
    float steepness;
    float regions, patches, grain, bushes; /* from kilometres down to metres */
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
    const brume_vec3 bare = blend(SAND, SHINGLE, -0.4F, 0.9F, at->regions + 0.3F * at->patches);
    const float habitat = glm_smoothstep(1, 7, depth_m) - glm_smoothstep(20, 38, depth_m);
    const float growth = at->patches + 0.3F * at->regions + 0.35F * at->grain + 1.6F * habitat;
    return mottle(blend(bare, WEED, 1.4F, 1.9F, habitat > 0 ? growth : 0), 0.07F * at->grain);
}

/* Beds of rock lie nearly level, so they show as ledges along a face. From about -1 to 1. */
static float find_beds(const setting *at) {
    const brume_vec2 in_beds_m = {{at->site->height_m + 7 * at->patches + 1.5F * at->grain,
                                   25 * at->regions + 8 * at->patches}};
    return brume_fractal_noise(in_beds_m, (brume_noise_band){22, 2, 0.8F, 5},
                               at->spacing_m * glm_max(at->steepness, 0.5F));
}

static brume_vec3 rock_albedo(const setting *at, float beds) {
    const brume_vec3 stone = blend(LIMESTONE, OCHRE, 0, 1.2F, 0.5F * beds - at->patches);
    const float cracks = 1 - 2.5F * fabsf(at->grain + 0.4F * beds);
    return mottle(blend(stone, CREVICE, 0.3F, 1.3F, cracks), 0.22F * beds + 0.2F * at->bushes);
}

/* Trees favour hollows, hillsides and the shady side, which faces -Z. */
static brume_vec3 plant_albedo(const setting *at) {
    const brume_ground_site *site = at->site;
    const float shelter = glm_clamp(0.3F * site->slope.y - 1.1F * site->convexity, -0.3F, 0.5F);
    const float altitude = glm_smoothstep(0.4F * TREE_LINE_M, 1.2F * TREE_LINE_M, site->height_m);
    const float vigor = shelter + 0.25F * at->regions + 0.55F * at->patches - 1.3F * altitude +
                        0.35F * glm_smoothstep(0.02F, 0.25F, at->steepness);
    const brume_vec3 grass =
        blend(DRY_GRASS, MEADOW, -0.4F, 1, shelter + at->regions - at->patches);
    const brume_vec3 woods = blend(SCRUB, FOREST, -0.2F, 0.9F, vigor + 0.7F * at->grain);
    /* Bushes too small to show still cover their share of the grass. */
    const float softness = glm_clamp(0.06F * at->spacing_m, 0.1F, 0.5F);
    return blend(mottle(grass, 0.3F * at->grain), mottle(woods, 0.8F * at->bushes), -softness,
                 softness, vigor + 0.8F * at->bushes + 0.45F * at->grain);
}

/* Rock is laid bare on steep faces and ridges, and where the surf has stripped a slope. At 1 it
 * covers half of the ground. */
static float find_exposure(const setting *at) {
    const brume_ground_site *site = at->site;
    const float surf = 1 - glm_smoothstep(4, 18, fabsf(site->height_m) + 6 * at->patches);
    return at->steepness * (1.15F + 5 * surf) + 0.45F * site->convexity +
           0.45F * glm_smoothstep(0, TREE_LINE_M, site->height_m);
}

static brume_vec3 add_outcrops(const setting *at, brume_vec3 albedo) {
    const float exposure = glm_min(find_exposure(at), 1.5F);
    if (exposure < 0.35F)
        return albedo;
    const float beds = find_beds(at);
    const float roughening = 0.45F * at->patches + 0.35F * beds - 0.35F * at->bushes +
                             0.25F * at->grain - 0.1F * at->regions;
    const float softness = glm_clamp(0.025F * at->spacing_m, 0.07F, 0.3F);
    return blend(albedo, rock_albedo(at, beds), 1 - softness, 1 + softness,
                 exposure * (1 + roughening));
}

brume_vec3 brume_cover_albedo(const brume_ground_site *site, float spacing_m) {
    setting at = {.site = site, .spacing_m = spacing_m, .steepness = glms_vec2_norm(site->slope)};
    at.regions = noise(&at, (brume_noise_band){1800, 500, 0.6F, 2});
    at.patches = noise(&at, (brume_noise_band){260, 40, 0.75F, 3});
    at.grain = noise(&at, (brume_noise_band){24, 0.5F, 0.7F, 4});
    at.bushes = noise(&at, (brume_noise_band){7, 1, 0.7F, 6});
    const float above_beach_m =
        site->height_m - BRUME_BEACH_TOP_M + 0.5F * at.patches + 0.4F * (at.grain + at.bushes);
    const float soil = glm_smoothstep(-0.4F, 0.4F, above_beach_m);
    const brume_vec3 shore = soil < 1 ? shore_albedo(&at) : glms_vec3_zero();
    return add_outcrops(&at, soil > 0 ? glms_vec3_mix(shore, plant_albedo(&at), soil) : shore);
}
