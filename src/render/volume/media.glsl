/* What the march found in front of a pixel. */
#ifndef BRUME_MEDIA_GLSL
#define BRUME_MEDIA_GLSL

uniform media_block {
    uint has_smoke;
};
uniform sampler2D media;

/* The smoke's transmittance, and the mean planar depth of what shows of it. */
vec2 load_media(ivec2 pixel) {
    return has_smoke != 0u ? texelFetch(media, pixel, 0).xy : vec2(1, 0);
}

#endif
