/* A pixel is blurred as its surface is, as its smoke is, or as a mixture of the two. */
#include "render/surface/surface.glsl"
#include "render/volume/media.glsl"

/* A switch from one to the other would draw a line around the thick of the smoke. */
float smoke_share(pixel_media smoke) {
    return smoothstep(0.2, 0.9, 1.0 - smoke.transmittance);
}
