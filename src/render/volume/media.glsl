/* What the march found in front of a pixel. */
uniform sampler2D media;

/* Transmittance, and the mean planar depth of the smoke that shows. */
vec2 load_media(ivec2 pixel) {
    return texelFetch(media, min(pixel, textureSize(media, 0) - 1), 0).xy;
}
