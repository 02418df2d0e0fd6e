#include "import/model/texels.h"

#include <string.h>

enum {
    ALPHA = 3
};

static size_t pixel_count(const brume_image *picture) {
    return (size_t)picture->width * picture->height;
}

static bool has_alpha(const brume_image *picture) {
    for (size_t i = 0; i < pixel_count(picture); i++)
        if (picture->rgba[4 * i + ALPHA] != UINT8_MAX)
            return true;
    return false;
}

/* Normals point out of the surface, so their maps are far bluer than they are red or green. */
static bool holds_normals(const brume_image *picture) {
    int64_t excess_blue = 0;
    for (size_t i = 0; i < pixel_count(picture); i++)
        excess_blue +=
            2 * picture->rgba[4 * i + 2] - picture->rgba[4 * i] - picture->rgba[4 * i + 1];
    return excess_blue > 64 * (int64_t)pixel_count(picture);
}

/* Gives no pixels for an image that is absent or unusable. */
static brume_image decode(const brume_import *import, uint32_t image, bool may_be_heights,
                          brume_texels *texels) {
    brume_image picture = {0};
    if (image == BRUME_NONE)
        return picture;
    brume_error *error = &texels->failures[texels->failure_count].error;
    if (brume_image_decode(import->images.items[image].bytes, &picture, error)) {
        if (!may_be_heights || holds_normals(&picture))
            return picture;
        brume_error_set(error, BRUME_ERROR_UNSUPPORTED, "it is a height map, not a normal map");
        free(picture.rgba);
    }
    texels->failures[texels->failure_count++].image = image;
    return (brume_image){0};
}

/* Takes the nearest texel where the sizes differ. */
static void copy_channel(const brume_image *from, int from_channel, brume_image *to,
                         int to_channel) {
    for (size_t y = 0; y < to->height; y++) {
        const size_t row = (2 * y + 1) * from->height / (2 * to->height) * from->width;
        for (size_t x = 0; x < to->width; x++) {
            const size_t column = (2 * x + 1) * from->width / (2 * to->width);
            to->rgba[4 * (y * to->width + x) + to_channel] =
                from->rgba[4 * (row + column) + from_channel];
        }
    }
}

/* Keeps the picture's content, or starts from white. */
static void enlarge(brume_image *picture, uint32_t width, uint32_t height) {
    brume_image larger = {width, height, brume_allocate((size_t)width * height, 4)};
    memset(larger.rgba, UINT8_MAX, 4 * pixel_count(&larger));
    for (int channel = 0; picture->rgba && channel < 4; channel++)
        copy_channel(picture, channel, &larger, channel);
    free(picture->rgba);
    *picture = larger;
}

static void apply_map(const brume_image *map, int channel, brume_image *picture) {
    if (!picture->rgba || pixel_count(map) > pixel_count(picture))
        enlarge(picture, map->width, map->height);
    /* Maps that pack several channels do it as glTF does, and a grey one has all three alike. */
    copy_channel(map, channel == ALPHA && !has_alpha(map) ? 1 : channel, picture, channel);
}

void brume_texels_make(const brume_import *import, const brume_import_texture *texture,
                       brume_texels *texels) {
    const brume_texture_recipe *recipe = &texture->recipe;
    brume_image *picture = &texels->picture;
    texels->failure_count = 0;
    *picture = decode(import, recipe->image, recipe->may_be_heights, texels);
    for (int channel = 0; channel < 4; channel++) {
        const brume_image map = decode(import, recipe->channel_maps[channel], false, texels);
        if (map.rgba)
            apply_map(&map, channel, picture);
        free(map.rgba);
    }
    /* Blocks then spend all their bits on the channels that are read. */
    if (picture->rgba && texture->alpha_use == BRUME_ALPHA_IGNORED)
        for (size_t i = 0; i < pixel_count(picture); i++)
            picture->rgba[4 * i + ALPHA] = UINT8_MAX;
}

void brume_texels_warn(brume_import *import, const brume_texels *texels) {
    for (uint32_t i = 0; i < texels->failure_count; i++) {
        brume_import_image *image = &import->images.items[texels->failures[i].image];
        if (!image->has_warned)
            brume_import_warn_of_texture(import, image->label, texels->failures[i].error.message);
        image->has_warned = true;
    }
}

brume_texture_source brume_texels_source(const brume_import_texture *texture,
                                         const brume_image *picture) {
    return (brume_texture_source){
        .width = picture->width,
        .height = picture->height,
        .rgba = picture->rgba,
        .kind = texture->kind,
        .alpha_is_coverage = texture->alpha_use == BRUME_ALPHA_COVERAGE,
        .alpha_cutoff = texture->alpha_cutoff,
    };
}
