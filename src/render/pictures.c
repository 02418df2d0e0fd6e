#include "render/pictures.h"

#include "base/debug_views.h"

#include <stdio.h>

static uint64_t bytes_of(const brume_frame_settings *settings, brume_render_output output) {
    static const uint64_t words[BRUME_RENDER_EMISSION] = {
        [BRUME_RENDER_DISPLAY] = 1, [BRUME_RENDER_LINEAR] = 4,        [BRUME_RENDER_DEPTH] = 1,
        [BRUME_RENDER_NORMAL] = 3,  [BRUME_RENDER_ALBEDO] = 3,        [BRUME_RENDER_MOTION] = 2,
        [BRUME_RENDER_ID] = 1,      [BRUME_RENDER_TRANSMITTANCE] = 1, [BRUME_RENDER_REACTIVE] = 1,
    };
    const uint64_t word_count = output < BRUME_RENDER_EMISSION ? words[output] : 3;
    return word_count * sizeof(uint32_t) * settings->width * settings->height;
}

static brume_resource import_sized(brume_gpu *gpu, brume_graph *graph, brume_storage **buffer,
                                   uint64_t bytes, brume_placing placing) {
    if (!*buffer || brume_storage_describe(*buffer)->bytes != bytes) {
        brume_storage_destroy(*buffer);
        *buffer =
            brume_storage_create(gpu, &(brume_storage_desc){.bytes = bytes, .placing = placing});
    }
    return brume_graph_import(graph, *buffer);
}

brume_resource brume_pictures_target(brume_pictures *pictures, brume_gpu *gpu, brume_graph *graph,
                                     const brume_frame_settings *settings,
                                     brume_render_output output) {
    return import_sized(gpu, graph, &pictures->on_device[output], bytes_of(settings, output),
                        BRUME_ON_DEVICE);
}

void brume_pictures_queue(brume_pictures *pictures, brume_gpu *gpu, brume_graph *graph,
                          const brume_render_request *request, uint32_t sample_count,
                          uint64_t frame_count) {
    const brume_frame_settings *settings = request->settings;
    brume_queued_picture *picture =
        &pictures->queue[pictures->queued_count++ % BRUME_COUNT(pictures->queue)];
    picture->width = settings->width;
    picture->height = settings->height;
    picture->outputs = request->outputs;
    picture->is_transparent = settings->transparent && settings->view == BRUME_VIEW_PICTURE;
    picture->sample_count = sample_count;
    picture->frame_count = frame_count;
    for (uint32_t group = 0; group < BRUME_MAX_LIGHT_GROUPS; group++)
        if (request->outputs >> (BRUME_RENDER_LIGHT_GROUPS + group) & 1)
            snprintf(picture->group_names[group], sizeof picture->group_names[group], "%s",
                     request->snapshot->light_group_names[group]);
    for (brume_render_output output = 0; output < BRUME_RENDER_OUTPUT_COUNT; output++)
        if (request->outputs >> output & 1)
            brume_graph_copy(graph, "post.read_back",
                             brume_pictures_target(pictures, gpu, graph, settings, output),
                             import_sized(gpu, graph, &picture->downloads[output],
                                          bytes_of(settings, output), BRUME_FOR_DOWNLOAD));
}

brume_resource brume_pictures_next_image(brume_pictures *pictures, brume_gpu *gpu,
                                         brume_graph *graph, const brume_frame_settings *settings) {
    brume_storage **image =
        &pictures->images[pictures->image_count % BRUME_COUNT(pictures->images)];
    const brume_storage_desc *old = *image ? brume_storage_describe(*image) : NULL;
    if (!old || old->width != settings->width || old->height != settings->height) {
        brume_storage_destroy(*image);
        *image = brume_storage_create(gpu, &(brume_storage_desc){.format = BRUME_FORMAT_RGBA8_UNORM,
                                                                 .width = settings->width,
                                                                 .height = settings->height});
    }
    return brume_graph_import(graph, *image);
}

void brume_pictures_keep_image(brume_pictures *pictures) {
    pictures->kept = brume_storage_for_host(
        pictures->images[pictures->image_count++ % BRUME_COUNT(pictures->images)]);
}

const brume_queued_picture *brume_pictures_take(brume_pictures *pictures) {
    if (pictures->read_count == pictures->queued_count)
        return NULL;
    return &pictures->queue[pictures->read_count++ % BRUME_COUNT(pictures->queue)];
}

brume_render_picture brume_pictures_contents(const brume_queued_picture *queued) {
    brume_render_picture picture = {.width = queued->width,
                                    .height = queued->height,
                                    .is_transparent = queued->is_transparent,
                                    .sample_count = queued->sample_count};
    for (brume_render_output output = 0; output < BRUME_RENDER_OUTPUT_COUNT; output++)
        if (queued->outputs >> output & 1)
            picture.outputs[output] = brume_storage_contents(queued->downloads[output]);
    for (uint32_t group = 0; group < BRUME_MAX_LIGHT_GROUPS; group++) {
        const float *nits = picture.outputs[BRUME_RENDER_LIGHT_GROUPS + group];
        if (!nits)
            continue;
        picture.light_groups[picture.light_group_count] = nits;
        picture.light_group_names[picture.light_group_count++] = queued->group_names[group];
    }
    return picture;
}

void brume_pictures_free(brume_pictures *pictures) {
    for (size_t i = 0; i < BRUME_COUNT(pictures->images); i++)
        brume_storage_destroy(pictures->images[i]);
    for (brume_render_output output = 0; output < BRUME_RENDER_OUTPUT_COUNT; output++) {
        brume_storage_destroy(pictures->on_device[output]);
        for (size_t i = 0; i < BRUME_COUNT(pictures->queue); i++)
            brume_storage_destroy(pictures->queue[i].downloads[output]);
    }
}
