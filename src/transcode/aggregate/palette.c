#include "transcode/aggregate/palette.h"

#include "transcode/shared/wrap.h"

#include <math.h>

struct brume_swatch {
    const brume_texture_data *texture; /* null until a slot uses it */
    uint8_t *levels[BRUME_TEXTURE_MAX_LEVELS];
};

static const brume_swatch *expand_swatch(brume_swatch *swatch, const brume_texture_data *texture) {
    for (uint32_t level = 0; !swatch->texture && level < texture->level_count; level++)
        swatch->levels[level] = brume_texture_expand(texture, level);
    swatch->texture = texture;
    return swatch;
}

static void add_swatches(brume_palette *palette, const brume_unpacked_group *group) {
    const brume_texture_data **textures = group->assets.color_textures;
    for (uint32_t slot = 0; slot < palette->slot_count; slot++)
        if (textures[slot] && textures[slot] - group->unique_textures >= palette->swatch_count)
            palette->swatch_count = textures[slot] - group->unique_textures + 1;
    palette->swatches = brume_allocate(palette->swatch_count, sizeof *palette->swatches);
    for (uint32_t slot = 0; slot < palette->slot_count; slot++)
        if (textures[slot])
            palette->slots[slot].swatch = expand_swatch(
                &palette->swatches[textures[slot] - group->unique_textures], textures[slot]);
}

static void describe_slots(brume_palette *palette, const brume_unpacked_group *group) {
    const brume_descriptor *descriptor = &group->descriptor;
    /* For each distinct mesh, the end of its families, or 0 before its first use. */
    uint32_t *ends = brume_allocate(descriptor->part_count, sizeof *ends);
    for (uint32_t index = 0; index < descriptor->part_count; index++) {
        const brume_descriptor_part *part = &descriptor->parts[index];
        uint32_t *end = &ends[group->assets.meshes[index] - group->unique_meshes];
        if (*end == 0)
            *end = palette->family_count += part->slot_count;
        for (uint32_t i = 0; i < part->slot_count; i++)
            palette->slots[part->first_slot + i] = (brume_palette_slot){
                .state = descriptor->slots[part->first_slot + i].state,
                .bone = part->first_bone,
                .family = *end - part->slot_count + i,
                .is_skinned = part->motion == BRUME_PART_SKINNED,
                .use = &descriptor->slots[part->first_slot + i].color_use,
            };
    }
    free(ends);
}

brume_palette brume_palette_create(const brume_unpacked_group *group) {
    brume_palette palette = {
        .slots = brume_allocate(group->descriptor.slot_count, sizeof *palette.slots),
        .slot_count = group->descriptor.slot_count,
        .bone_count = group->descriptor.bone_count,
    };
    for (int code = 0; code < 256; code++) {
        const double value = code / 255.0;
        palette.linear_from_srgb[code] =
            (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    describe_slots(&palette, group);
    add_swatches(&palette, group);
    return palette;
}

void brume_palette_free(brume_palette *palette) {
    for (uint32_t index = 0; index < palette->swatch_count; index++)
        for (int level = 0; level < BRUME_TEXTURE_MAX_LEVELS; level++)
            free(palette->swatches[index].levels[level]);
    free(palette->swatches);
    free(palette->slots);
}

brume_vec3 brume_palette_sample(const brume_palette *palette, uint32_t slot, brume_vec2 uv,
                                float uv_area) {
    const brume_swatch *swatch = palette->slots[slot].swatch;
    if (!swatch)
        return glms_vec3_one();
    const brume_texture_data *texture = swatch->texture;
    const brume_vec3 u = palette->slots[slot].use->u_from_uv;
    const brume_vec3 v = palette->slots[slot].use->v_from_uv;
    float texel_count = uv_area * fabsf(u.x * v.y - u.y * v.x) * texture->width * texture->height;
    uint32_t level = 0;
    for (; texel_count > 4 && level + 1 < texture->level_count; level++)
        texel_count /= 4;
    const uint32_t width = BRUME_MAX(texture->width >> level, 1);
    const uint32_t height = BRUME_MAX(texture->height >> level, 1);
    const brume_uvec2 wrap = palette->slots[slot].use->wrap;
    const size_t column = brume_wrap_texel(u.x * uv.x + u.y * uv.y + u.z, wrap.x, width);
    const size_t row = brume_wrap_texel(v.x * uv.x + v.y * uv.y + v.z, wrap.y, height);
    const uint8_t *texel = &swatch->levels[level][4 * (row * width + column)];
    const float *linear = palette->linear_from_srgb;
    return (brume_vec3){{linear[texel[0]], linear[texel[1]], linear[texel[2]]}};
}
