/* Four bilinear taps, `reach` texels of the image away from a place, make a smooth filter. */
vec3 read_blurred(sampler2D image, vec2 uv, float reach) {
    vec2 offset = reach / vec2(textureSize(image, 0));
    return 0.25 * (textureLod(image, uv - offset, 0.0) + textureLod(image, uv + offset, 0.0) +
                   textureLod(image, uv + vec2(offset.x, -offset.y), 0.0) +
                   textureLod(image, uv - vec2(offset.x, -offset.y), 0.0))
                      .rgb;
}
