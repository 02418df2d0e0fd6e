#include "api/exr_layers.h"

#include "base/memory.h"
#include "image/write.h"

#include <string.h>

typedef enum layer_kind {
    LAYER_COLOR,
    LAYER_FLOAT,
    LAYER_INTEGER,
} layer_kind;

typedef struct layer {
    const void *values; /* null if the picture lacks it */
    const char *name;   /* what the names of its channels start with */
    const char *parts;  /* the last letter of each; empty if `name` is its one channel's */
    layer_kind kind;
} layer;

typedef struct channel_list {
    size_t pixel_count;
    brume_gamut gamut;
    BRUME_ARRAY(brume_exr_channel) channels;
    BRUME_ARRAY(void *) owned; /* their names and converted values */
} channel_list;

static void *own(channel_list *list, void *memory) {
    brume_array_push(&list->owned, memory);
    return memory;
}

static void add_layer(channel_list *list, layer added) {
    if (!added.values)
        return;
    const size_t width = BRUME_MAX(strlen(added.parts), 1);
    if (added.kind == LAYER_COLOR && list->gamut == BRUME_GAMUT_ACESCG)
        added.values = own(list, brume_acescg_from_rec709(added.values, list->pixel_count, width));
    for (size_t part = 0; part < width; part++) {
        const brume_exr_channel channel = {
            .name = own(list, brume_format("%s%.1s", added.name, &added.parts[part])),
            .type = added.kind == LAYER_INTEGER ? BRUME_EXR_UINT32 : BRUME_EXR_FLOAT,
            .values = (const uint32_t *)added.values + part,
            .stride_bytes = width * sizeof(uint32_t),
        };
        brume_array_push(&list->channels, channel);
    }
}

static void list_channels(channel_list *list, const brume_picture *picture) {
    const layer layers[] = {
        {picture->linear, "", "RGBA", LAYER_COLOR},
        {picture->depth, "Z", "", LAYER_FLOAT},
        {picture->normal, "normal.", "XYZ", LAYER_FLOAT},
        {picture->albedo, "albedo.", "RGB", LAYER_COLOR},
        {picture->motion, "motion.", "XY", LAYER_FLOAT},
        {picture->id, "id", "", LAYER_INTEGER},
        {picture->transmittance, "transmittance", "", LAYER_FLOAT},
        {picture->reactive, "reactive", "", LAYER_FLOAT},
        {picture->emission, "emission.", "RGB", LAYER_COLOR},
    };
    for (size_t index = 0; index < BRUME_COUNT(layers); index++)
        add_layer(list, layers[index]);
    for (uint32_t group = 0; group < picture->light_group_count; group++) {
        const char *name = own(list, brume_format("light_%s.", picture->light_group_names[group]));
        add_layer(list, (layer){picture->light_groups[group], name, "RGB", LAYER_COLOR});
    }
}

/* A program may have filled the picture itself. */
static bool names_its_groups(const brume_picture *picture) {
    for (uint32_t group = 0; group < picture->light_group_count; group++)
        if (!picture->light_groups || !picture->light_group_names ||
            !picture->light_group_names[group])
            return false;
    return true;
}

static void free_list(channel_list *list) {
    for (size_t index = 0; index < list->owned.count; index++)
        free(list->owned.items[index]);
    free((void *)list->owned.items);
    free(list->channels.items);
}

bool brume_exr_layers_check(const brume_picture *picture, brume_error *error) {
    if (!names_its_groups(picture))
        return brume_fail(error, BRUME_ERROR_ARGUMENT,
                          "the picture's light groups or their names are null");
    channel_list list = {.gamut = BRUME_GAMUT_REC709};
    list_channels(&list, picture);
    free_list(&list);
    return list.channels.count > 0 ||
           brume_fail(error, BRUME_ERROR_ARGUMENT,
                      "the picture was rendered without BRUME_OUTPUT_LINEAR");
}

bool brume_exr_layers_encode(const brume_picture *picture, brume_gamut gamut, brume_writer *file,
                             brume_error *error) {
    channel_list list = {.pixel_count = (size_t)picture->width * picture->height, .gamut = gamut};
    list_channels(&list, picture);
    const brume_exr_image image = {picture->width, picture->height, list.channels.items,
                                   list.channels.count, gamut};
    const bool encoded = brume_exr_encode(&image, file, error);
    free_list(&list);
    return encoded;
}
