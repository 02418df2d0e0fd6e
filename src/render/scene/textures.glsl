/* Reading textures from their pages. Wrapping, the choice of level and anisotropy are ours; the
 * sampler only blends four texels. */
#ifndef BRUME_TEXTURES_GLSL
#define BRUME_TEXTURES_GLSL

#include "render/scene/scene.glsl"

/* In the order of brume_texture_kind. */
uniform sampler2DArray color_pages, data_pages, normal_pages;

struct texture_footprint {
    vec2 center, along_x, along_y;
};

mat3x2 transformed_uvs(brume_texture_use use, scene_triangle triangle) {
    mat3x2 uvs = triangle_uvs(triangle, use.uv_set);
    mat3x2 transform = transpose(mat2x3(use.u_from_uv, use.v_from_uv));
    return transform * mat3(vec3(uvs[0], 1), vec3(uvs[1], 1), vec3(uvs[2], 1));
}

texture_footprint footprint_of(brume_texture_use use, scene_triangle triangle,
                               triangle_point point) {
    mat3x2 uvs = transformed_uvs(use, triangle);
    mat2 edges = mat2(uvs[1] - uvs[0], uvs[2] - uvs[0]);
    return texture_footprint(uvs[0] + edges * point.weights.yz, edges * point.along_x.yz,
                             edges * point.along_y.yz);
}

/* In texels of its finest level. */
uvec2 texture_size(brume_texture_use use) {
    uint size = textures.at[use.index].size;
    return uvec2(size & 0xffffu, size >> 16);
}

/* Only repeating reaches into the border. The clamp also keeps a NaN inside the rectangle. */
vec2 wrapped_texel(vec2 uv, uvec2 wrap, vec2 size) {
    bvec2 repeats = equal(wrap, uvec2(BRUME_WRAP_REPEAT));
    vec2 mirrored = 1.0 - abs(1.0 - 2.0 * fract(0.5 * uv));
    uv = mix(mix(uv, mirrored, equal(wrap, uvec2(BRUME_WRAP_MIRROR))), fract(uv), repeats);
    vec2 inset = mix(vec2(0.5), vec2(0), repeats);
    return clamp(uv * size, inset, size - inset);
}

vec4 read_page(sampler2DArray pages, vec3 texel) {
    return textureLod(pages, vec3(texel.xy / vec2(textureSize(pages, 0).xy), texel.z), 0.0);
}

vec3 place_on_page(brume_texture_use use, vec2 uv, uint level, bool nearest) {
    vec2 size = vec2(max(texture_size(use) >> level, 1u));
    vec2 texel = wrapped_texel(uv, use.wrap, size);
    uint corner = textures.at[use.index].corners[level];
    return vec3((nearest ? floor(texel) + 0.5 : texel) + BRUME_TEXTURE_BORDER +
                    4.0 * vec2(corner & 0xfffu, (corner >> 12) & 0xfffu),
                corner >> 24);
}

vec4 read_color_level(brume_texture_use use, vec2 uv, uint level) {
    return read_page(color_pages, place_on_page(use, uv, level, false));
}

vec4 read_level(brume_texture_use use, vec2 uv, uint level, bool nearest) {
    vec3 place = place_on_page(use, uv, level, nearest);
    uint kind = textures.at[use.index].kind;
    if (kind == 0u)
        return read_page(color_pages, place);
    return kind == 1u ? read_page(data_pages, place) : read_page(normal_pages, place);
}

/* The longer axis of the footprint's ellipse in UV, and both axes' lengths in texels. */
struct texture_ellipse {
    vec2 major_uv;
    float major_texels, minor_texels;
};

texture_ellipse ellipse_of(texture_footprint footprint, vec2 size) {
    vec2 x = clamp(footprint.along_x * size, -1e6, 1e6);
    vec2 y = clamp(footprint.along_y * size, -1e6, 1e6);
    vec2 variances = x * x + y * y;
    float covariance = x.x * x.y + y.x * y.y;
    float major_squared = 0.5 * (variances.x + variances.y) +
                          length(vec2(0.5 * (variances.x - variances.y), covariance));
    vec2 axis = variances.x > variances.y ? vec2(major_squared - variances.y, covariance)
                                          : vec2(covariance, major_squared - variances.x);
    float major = sqrt(major_squared) + 1e-9;
    return texture_ellipse(axis * (major / (length(axis) + 1e-18)) / size, major,
                           abs(x.x * y.y - x.y * y.x) / major);
}

float level_for(float texels, uvec2 size) {
    return clamp(log2(max(texels, 1.0)), 0.0, float(findMSB(max(size.x, size.y))));
}

/* Trilinear, with up to `most_taps` along the footprint. */
vec4 sample_texture(brume_texture_use use, texture_footprint footprint, uint most_taps) {
    uvec2 size = texture_size(use);
    texture_ellipse ellipse = ellipse_of(footprint, vec2(size));
    float width = max(ellipse.minor_texels, ellipse.major_texels / float(most_taps));
    float level = level_for(width, size);
    uint taps = clamp(uint(ellipse.major_texels / max(width, 1.0) + 0.75), 1u, most_taps);
    bool nearest = use.magnify_nearest != 0u && level == 0.0;
    float coarse_share = fract(level);

    vec4 sum = vec4(0);
    for (uint tap = 0u; tap < taps; tap++) {
        vec2 uv = footprint.center + ellipse.major_uv * ((float(tap) + 0.5) / float(taps) - 0.5);
        vec4 texel = read_level(use, uv, uint(level), nearest);
        if (coarse_share > 0.0)
            texel = mix(texel, read_level(use, uv, uint(level) + 1u, false), coarse_share);
        sum += texel;
    }
    return sum / float(taps);
}

/* One bilinear tap, for the tests inside rasterisation and traversal. */
vec4 sample_texture_once(brume_texture_use use, texture_footprint footprint) {
    uvec2 size = texture_size(use);
    float area = abs(determinant(mat2(footprint.along_x, footprint.along_y)));
    uint level = uint(level_for(sqrt(area * float(size.x * size.y)), size));
    return read_level(use, footprint.center, level, use.magnify_nearest != 0u && level == 0u);
}

#endif
