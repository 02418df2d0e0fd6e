#include "api/summary.h"

#include "base/json.h"
#include "format/bvol.h"
#include "format/sky.h"
#include "world/reach.h"
#include "world/slim/address.h"

static json_t *vector_json(brume_dvec3 vector) {
    return brume_json_vector(vector.raw);
}

/* Null for an empty box. */
static json_t *box_json(brume_box box) {
    if (brume_box_is_empty(box))
        return NULL;
    return json_pack("{s:o s:o}", "min", vector_json(box.min), "max", vector_json(box.max));
}

static void set_count(json_t *object, const char *key, uint64_t count) {
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

static json_t *list_animations(const brume_model_data *model) {
    json_t *list = json_array();
    for (uint32_t index = 0; index < model->animation_count; index++)
        json_array_append_new(list,
                              json_pack("{s:o? s:f}", "name",
                                        json_string(model->text + model->animation_names[index]),
                                        "seconds", model->animations[index].end_seconds));
    return list;
}

static json_t *summarize_layout(const brume_layout *layout) {
    const brume_model_data *model = layout->model;
    const brume_model_address address = brume_model_address_find(layout);
    uint64_t stored = 0, vertices = 0;
    for (uint32_t index = 0; index < model->mesh_count; index++) {
        stored += model->meshes[index].data.triangle_count;
        vertices += model->meshes[index].data.vertex_count;
    }
    brume_rig *rig = brume_rig_create(layout, brume_clips_default(model));
    json_t *summary = json_pack("{s:s s:s s:o?}", "type", "model", "address",
                                brume_hash_to_text(address.address).text, "bounds",
                                box_json(brume_rig_bounds(rig)));
    brume_rig_destroy(rig);
    set_count(summary, "triangles", layout->triangle_count);
    set_count(summary, "unique_triangles", stored);
    set_count(summary, "unique_vertices", vertices);
    set_count(summary, "instances", layout->draws.count);
    set_count(summary, "groups", address.group_count);
    set_count(summary, "designs", address.design_count);
    set_count(summary, "meshes", model->mesh_count);
    set_count(summary, "nodes", model->node_count);
    set_count(summary, "materials", model->material_count);
    set_count(summary, "textures", model->texture_count);
    set_count(summary, "skins", model->skin_count);
    set_count(summary, "cameras", model->camera_count);
    set_count(summary, "lights", layout->light_nodes.count);
    json_object_set_new(summary, "animations", list_animations(model));
    return summary;
}

json_t *brume_summarize_model(brume_bytes bytes, brume_error *error) {
    brume_model_data model;
    brume_layout layout;
    json_t *summary = NULL;
    if (!brume_model_decode(&(brume_reader){.bytes = bytes}, &model, error))
        return NULL;
    if (brume_layout_build(&model, &layout, error)) {
        summary = summarize_layout(&layout);
        brume_layout_free(&layout);
    }
    brume_model_free(&model);
    return summary;
}

static json_t *summarize_channel(brume_channel kind, const brume_bvol_channel *channel) {
    brume_dvec3 voxel_size;
    for (int axis = 0; axis < 3; axis++)
        voxel_size.raw[axis] =
            brume_dvec3_length(brume_affine_column(&channel->volume_from_voxel, axis));
    return json_pack("{s:s s:o? s:i s:o s:f s:f}", "channel", brume_channel_name(kind), "grid",
                     json_string(channel->grid_name), "bits", (int)channel->bits, "voxel_size",
                     vector_json(voxel_size), "min", channel->statistics.min_value, "max",
                     channel->statistics.max_value);
}

json_t *brume_summarize_bvol(const brume_bvol *bvol) {
    const brume_bvol_description *description = &bvol->description;
    json_t *channels = json_array();
    for (brume_channel kind = 0; kind < BRUME_CHANNEL_COUNT; kind++)
        if (description->channels[kind].bits)
            json_array_append_new(channels, summarize_channel(kind, &description->channels[kind]));
    uint64_t largest = 0;
    for (uint32_t frame = 0; frame < description->frame_count; frame++)
        largest = BRUME_MAX(largest, brume_bvol_memory_bytes(bvol, frame, 0, BRUME_CHANNELS_ALL));

    json_t *summary = json_pack(
        "{s:s s:i s:f s:o? s:s s:o}", "type", "volume", "frames", (int)description->frame_count,
        "fps", description->frames_per_second, "bounds", box_json(description->bounds), "smoke",
        brume_channel_name(description->smoke_channel), "channels", channels);
    set_count(summary, "mips", description->mip_count);
    set_count(summary, "packed_bytes", bvol->source.bytes.size);
    set_count(summary, "largest_frame_bytes", largest);
    return summary;
}

json_t *brume_summarize_volume(brume_bytes bytes, brume_error *error) {
    brume_bvol bvol;
    return brume_bvol_open(bytes, &bvol, error) ? brume_summarize_bvol(&bvol) : NULL;
}

json_t *brume_summarize_sky(brume_bytes bytes, brume_error *error) {
    brume_sky_data sky;
    if (!brume_sky_decode(&(brume_reader){.bytes = bytes}, &sky, error))
        return NULL;
    const double *to_sun = sky.sun.direction, *lux = sky.sun.lux;
    json_t *sun = sky.sun.diameter_radians == 0
                      ? NULL
                      : json_pack("{s:[fff] s:[fff] s:f}", "direction", -to_sun[0], -to_sun[1],
                                  -to_sun[2], "lux", lux[0], lux[1], lux[2], "angle",
                                  sky.sun.diameter_radians / BRUME_RADIANS_PER_DEGREE);
    return json_pack("{s:s s:i s:i s:f s:o*}", "type", "sky", "width", (int)sky.radiance.width,
                     "height", (int)sky.radiance.height, "mean_nits", sky.mean_nits, "sun", sun);
}

json_t *brume_summarize_texture(brume_bytes bytes, brume_error *error) {
    brume_texture_data texture;
    if (!brume_texture_decode(&(brume_reader){.bytes = bytes}, &texture, error))
        return NULL;
    return json_pack("{s:s s:i s:i s:i}", "type", "texture", "stored_width", (int)texture.width,
                     "stored_height", (int)texture.height, "mips", (int)texture.level_count);
}
