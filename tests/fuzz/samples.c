#include "fuzz/samples.h"

#include "format/aggregate.h"
#include "format/bvol_writer.h"
#include "format/design.h"
#include "format/field.h"
#include "format/field_source.h"
#include "format/mesh_storage.h"
#include "format/sky.h"
#include "fuzz/models.h"
#include "support/transcoding.h"
#include "transcode/model/transcode_model.h"

enum {
    MOST_PARTS = 2,
    MOST_BOXES = 8
};

brume_writer fuzz_sample_model(int index) {
    gltf_writer gltf = fuzz_model(index);
    const test_path path = gltf_save(&gltf, "sample.glb");
    assert_succeeds(run_transcoder(brume_transcode_model, &(const char *){path.text}, 1, NULL),
                    latest.error);
    const brume_writer form = latest.result;
    latest.result = (brume_writer){0};
    return form;
}

brume_writer fuzz_sample_texture(void) {
    const uint8_t rgba[8 * 4 * 4] = {255, 0, 90, 255};
    brume_writer form = {0};
    brume_error error;
    assert_succeeds(
        brume_texture_encode(&(brume_texture_source){8, 4, .rgba = rgba}, &form, &error), error);
    return form;
}

/* A black one, written directly because filtering any sky takes seconds under the sanitizers. */
brume_writer fuzz_sample_sky(void) {
    static const uint16_t black[512 * 256][4];
    const struct {
        float nits_per_unit, mean_nits;
        uint32_t width, height;
    } header = {1, 1, 2, 1};
    brume_writer form = {0};
    brume_write_array(&form, &header, 1, sizeof header);
    brume_write_array(&form, black, 2, sizeof *black);
    brume_write_array(&form, &(brume_sky_sun){{0, 1, 0}, {9, 9, 9}, 0.01}, 1,
                      sizeof(brume_sky_sun));
    brume_write_array(&form, black, 128 * 64, sizeof *black);
    for (int level = 0; level < BRUME_SKY_SPECULAR_LEVELS; level++)
        brume_write_array(&form, black, BRUME_COUNT(black) >> 2 * level, sizeof *black);
    return form;
}

static bool append(void *user, brume_bytes bytes, brume_error *error) {
    (void)error;
    brume_write_bytes(user, bytes.data, bytes.size);
    return true;
}

/* Stripes of one value and of nothing, so that cells share bricks. */
static brume_voxel_channel make_stripes(brume_channel channel, int length) {
    const brume_voxel_box box = {{{1, 1, 1}}, {{length, 2, 2}}};
    brume_voxel_channel voxels = {.volume_from_voxel = brume_affine_identity()};
    for (uint32_t component = 0; component < brume_channel_component_count(channel); component++) {
        brume_voxel_grid *grid = &voxels.components[component];
        brume_error error;
        assert_succeeds(brume_voxel_grid_create(box, grid, &error), error);
        BRUME_FOR_EACH_INDEX(voxel, box) {
            *brume_voxel_grid_edit(grid, voxel) = voxel.x % 24 < 15 ? 1.0F + component : 0;
        }
    }
    return voxels;
}

brume_writer fuzz_sample_volume(brume_channel second, uint32_t bits, int length) {
    brume_writer file = {0};
    brume_bvol_writer_desc desc = {.channels = {{bits, "soot"}}, .write = append, .user = &file};
    desc.channels[second].bits = bits;
    brume_voxel_channel channels[BRUME_CHANNEL_COUNT] = {make_stripes(0, length)};
    const brume_voxel_channel nothing[BRUME_CHANNEL_COUNT] = {0};
    channels[second] = make_stripes(second, 2);
    brume_bvol_writer *writer = brume_bvol_writer_create(&desc);
    brume_error error;
    assert_succeeds(brume_bvol_writer_add(writer, channels, 2, &error) &&
                        brume_bvol_writer_add(writer, nothing, 1, &error) &&
                        brume_bvol_writer_finish(writer, &error),
                    error);
    brume_bvol_writer_destroy(writer);
    brume_voxel_channel_free(&channels[0]);
    brume_voxel_channel_free(&channels[second]);
    return file;
}

brume_writer fuzz_sample_fields(void) {
    const uint32_t table[2 + BRUME_FIELD_PAGE_ENTRIES] = {BRUME_FIELD_PAGE | 2, 2};
    const uint16_t brick[BRUME_FIELD_BRICK_SAMPLES] = {0};
    const brume_field_data fields[] = {
        {.voxel = 1, .opacity = 1, .block_counts = {2, 1, 1}, BRUME_COUNT(table), 1, table, brick},
        {.voxel = 2, .height_counts = {3, 2}, .heights = (const float[]){0, 1, 2, 3, 2, 1}},
    };
    brume_writer form = {0};
    brume_fields_encode(fields, BRUME_COUNT(fields), &form);
    return form;
}

typedef struct sample_group {
    brume_writer model_form, descriptor_form;
    brume_model_data model;
    const brume_mesh_data *mesh;
    const brume_texture_data *texture;
    brume_descriptor descriptor;
} sample_group;

static sample_group make_group(int index) {
    sample_group group = {.model_form = fuzz_sample_model(index)};
    brume_error error;
    brume_reader reader = {.bytes = brume_writer_bytes(&group.model_form)};
    assert_succeeds(brume_model_decode(&reader, &group.model, &error), error);
    group.mesh = &group.model.meshes->data;
    group.texture = group.model.texture_count ? group.model.textures : NULL;
    const brume_descriptor_slot slot =
        brume_descriptor_slot_of(group.model.materials, group.texture);
    const brume_descriptor_slot slots[MOST_PARTS] = {slot, slot};
    const brume_part_input part = {group.mesh, brume_affine_identity(),
                                   group.mesh->joint_count ? BRUME_PART_SKINNED : BRUME_PART_RIGID,
                                   .joint_count = group.mesh->joint_count};
    group.descriptor = brume_descriptor_encode(&(brume_descriptor_input){&part, slots, 1},
                                               &group.descriptor_form, &(uint32_t){0});
    return group;
}

static void free_group(sample_group *group) {
    brume_model_free(&group->model);
    free(group->model_form.items);
    free(group->descriptor_form.items);
}

brume_writer fuzz_sample_design(int index) {
    sample_group group = make_group(index);
    const brume_mesh_data *mesh = group.mesh;
    const brume_trs rest = {.rotation.w = 1, .scale = {{1, 1, 1}}};
    const brume_design_joint joints[] = {{rest, 0, 0}, {rest, 0, 1}};
    const brume_mesh_outline outline = {
        .bounds = mesh->bounds, mesh->triangle_count, mesh->joint_count, mesh->morph_count};
    const brume_box boxes[MOST_BOXES] = {mesh->bounds, mesh->bounds, mesh->bounds};
    brume_writer form = {0};
    brume_design_encode(&(brume_design){group.descriptor, joints, &outline, boxes, 2,
                                        mesh->joint_count + 1 + mesh->morph_count},
                        &form);
    free_group(&group);
    return form;
}

brume_writer fuzz_sample_field_source(int index) {
    sample_group group = make_group(index);
    const brume_field_slot slots[MOST_PARTS] = {{BRUME_ROLE_MASKED, 0, 1, 0.5F}};
    const brume_texture_data *textures[MOST_PARTS] = {group.texture, group.texture};
    brume_writer form = {0};
    brume_field_source_pack(&(brume_field_settings){brume_affine_identity(), .voxel_count = 8},
                            slots, &group.descriptor, &(brume_group_assets){&group.mesh, textures},
                            &form);
    free_group(&group);
    return form;
}

brume_writer fuzz_sample_aggregate(int index) {
    sample_group group = make_group(index);
    brume_writer level = {0}, row = {0};
    brume_mesh_write(group.mesh, &level);
    const brume_aggregate_table table = {
        .area = 1,
        .level_count = 1,
        .levels = {{level.count, group.mesh->triangle_count, .batch_count = 1}}};
    brume_write_array(&row, &table, sizeof table, 1);
    brume_write_array(&row, level.items, level.count, 1);
    free(level.items);
    free_group(&group);
    return row;
}
