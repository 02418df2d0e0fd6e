#include "export/gltf/textures.h"

#include "export/numbering.h"
#include "image/write.h"

#include <math.h>

enum {
    GL_NEAREST = 9728,
    GL_LINEAR = 9729,
    GL_LINEAR_MIPMAP_LINEAR = 9987,
    GL_REPEAT = 10497,
    GL_CLAMP_TO_EDGE = 33071,
    GL_MIRRORED_REPEAT = 33648
};

/* Only x and y are stored. */
static void complete_normal(uint8_t *texel) {
    const float x = texel[0] / 127.5f - 1, y = texel[1] / 127.5f - 1;
    texel[2] = (uint8_t)lroundf((sqrtf(fmaxf(1 - x * x - y * y, 0)) + 1) * 127.5f);
    texel[3] = UINT8_MAX;
}

static brume_writer encode_picture(const brume_texture_data *texture, brume_error *error) {
    uint8_t *rgba = brume_texture_expand(texture, 0);
    bool has_alpha = false;
    for (size_t texel = 0; texel < (size_t)texture->width * texture->height; texel++) {
        if (texture->kind == BRUME_TEXTURE_NORMAL)
            complete_normal(&rgba[4 * texel]);
        has_alpha |= rgba[4 * texel + 3] < UINT8_MAX;
    }
    brume_writer file = {0};
    brume_png_encode(&(brume_display_image){texture->width, texture->height, rgba}, has_alpha,
                     &file, error);
    free(rgba);
    return file;
}

static brume_bytes find_picture(brume_glb_pictures *pictures, const brume_texture_data *texture) {
    const uint32_t index = brume_export_number(&pictures->seen, BRUME_BYTES(texture->hash), 0);
    if (index == pictures->files.count)
        brume_array_push(&pictures->files, encode_picture(texture, &pictures->error));
    return brume_writer_bytes(&pictures->files.items[index]);
}

static uint32_t use_image(brume_glb_textures *textures, const brume_texture_data *texture) {
    const uint32_t known_count = textures->images.count;
    const uint32_t index = brume_export_number(&textures->images, BRUME_BYTES(texture->hash), 0);
    if (index < known_count)
        return index;
    const uint32_t view =
        brume_glb_add_view(textures->glb, find_picture(textures->pictures, texture));
    return brume_glb_append(textures->glb->root, "images",
                            json_pack("{s:i s:s}", "bufferView", view, "mimeType", "image/png"));
}

static uint32_t use_sampler(brume_glb_textures *textures, const brume_texture_use *use) {
    static const int wraps[] = {[BRUME_WRAP_REPEAT] = GL_REPEAT,
                                [BRUME_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                [BRUME_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    const int modes[] = {use->magnify_nearest ? GL_NEAREST : GL_LINEAR, wraps[use->wrap.x],
                         wraps[use->wrap.y]};
    const uint32_t known_count = textures->samplers.count;
    const uint32_t index = brume_export_number(&textures->samplers, BRUME_BYTES(modes), 0);
    if (index == known_count)
        brume_glb_append(textures->glb->root, "samplers",
                         json_pack("{s:i s:i s:i s:i}", "magFilter", modes[0], "minFilter",
                                   GL_LINEAR_MIPMAP_LINEAR, "wrapS", modes[1], "wrapT", modes[2]));
    return index;
}

/* The stored rows are (cos x, sin y, offset) and (-sin x, cos y, offset), for a scale of (x, y). */
static void set_transform(brume_glb *glb, json_t *info, const brume_texture_use *use) {
    const brume_vec3 u = use->u_from_uv, v = use->v_from_uv;
    if (glms_vec3_eqv(u, (brume_vec3){{1, 0, 0}}) && glms_vec3_eqv(v, (brume_vec3){{0, 1, 0}}))
        return;
    const double width = hypot((double)u.x, (double)v.x);
    const double angle = width > 0 ? atan2f(0 - v.x, u.x) : atan2f(u.y, v.y);
    json_object_update_new(brume_glb_extension(glb, info, "KHR_texture_transform"),
                           json_pack("{s:[ff] s:f s:[ff]}", "offset", u.z, v.z, "rotation", angle,
                                     "scale", width, sin(angle) * u.y + cos(angle) * v.y));
}

json_t *brume_glb_use_texture(brume_glb_textures *textures, const brume_texture_data *texture,
                              const brume_texture_use *use) {
    const uint32_t image = use_image(textures, texture), sampler = use_sampler(textures, use);
    const uint32_t known_count = textures->textures.count;
    const uint32_t index = brume_export_number(&textures->textures, BRUME_BYTES(image), sampler);
    if (index == known_count)
        brume_glb_append(textures->glb->root, "textures",
                         json_pack("{s:i s:i}", "source", image, "sampler", sampler));
    json_t *info = json_pack("{s:i}", "index", index);
    if (use->uv_set)
        brume_glb_set_index(info, "texCoord", use->uv_set);
    set_transform(textures->glb, info, use);
    return info;
}

void brume_glb_textures_free(brume_glb_textures *textures) {
    brume_serials_clear(&textures->images);
    brume_serials_clear(&textures->samplers);
    brume_serials_clear(&textures->textures);
}

void brume_glb_pictures_free(brume_glb_pictures *pictures) {
    for (size_t index = 0; index < pictures->files.count; index++)
        free(pictures->files.items[index].items);
    free(pictures->files.items);
    brume_serials_clear(&pictures->seen);
}
