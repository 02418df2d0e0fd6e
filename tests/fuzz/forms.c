/* An input is one of the forms that a store holds or a service sends, then a byte that says which.
 */
#include "store/forms.h"
#include "format/aggregate.h"
#include "format/design.h"
#include "format/field.h"
#include "format/field_source.h"
#include "format/ktx_layout.h"
#include "format/progressive.h"
#include "format/sky.h"
#include "fuzz/models.h"
#include "fuzz/samples.h"
#include "fuzz/stage.h"
#include "fuzz/target.h"
#include "transcode/progressive/pieces.h"

#include <math.h>

enum {
    SKY_HEAD_BYTES = 256
};

static brume_writer whole_sky, first_design;

static void check_texture(const brume_texture_data *texture) {
    const brume_texture_data tail = brume_texture_reduce(texture, 8);
    assert_in_range(tail.level_count, 1, 4);
    free(brume_texture_expand(&tail, 0));
}

static void check_mesh(const brume_mesh_data *mesh) {
    for (uint32_t index = 0; index < mesh->triangle_count; index++)
        for (int corner = 0; corner < 3; corner++)
            assert_true(mesh->triangles[index].raw[corner] < mesh->vertex_count);
    brume_matrix *joints = brume_allocate(mesh->joint_count, sizeof *joints);
    float *weights = brume_allocate(mesh->morph_count, sizeof *weights);
    brume_mesh_posed_bounds(mesh, mesh->joint_count ? joints : NULL,
                            mesh->morph_count ? weights : NULL);
    free(joints);
    free(weights);
}

static bool read_model(brume_bytes bytes, brume_error *error) {
    brume_model_data model;
    if (!brume_model_decode(&(brume_reader){.bytes = bytes}, &model, error))
        return false;
    for (uint32_t index = 0; index < model.mesh_count; index++)
        check_mesh(&model.meshes[index].data);
    for (uint32_t index = 0; index < model.texture_count; index++)
        check_texture(&model.textures[index]);
    brume_model_free(&model);
    return fuzz_stage_show(BRUME_KIND_MODEL, bytes, error);
}

static bool split(const char *form, brume_bytes bytes, brume_error *error) {
    brume_pieces pieces;
    if (!brume_form_pieces(brume_form_find(form), bytes, &pieces, error))
        return false;
    for (size_t index = 0; index < pieces.count; index++)
        assert_true(pieces.items[index].offset <= bytes.size &&
                    pieces.items[index].size <= bytes.size - pieces.items[index].offset);
    free(pieces.items);
    return true;
}

static bool read_progressive(brume_bytes bytes, brume_error *error) {
    brume_writer model = {0};
    const bool accepted = brume_progressive_decode(bytes, &model, error) &&
                          read_model(brume_writer_bytes(&model), error);
    free(model.items);
    return split("model-meshopt", bytes, error) && accepted;
}

static bool read_texture(brume_bytes bytes, brume_error *error) {
    brume_texture_data texture;
    if (!brume_texture_decode(&(brume_reader){.bytes = bytes}, &texture, error))
        return false;
    check_texture(&texture);
    return true;
}

/* A sky takes over a megabyte, so an input only replaces the start of one. */
static bool read_sky(brume_bytes head, brume_error *error) {
    memset(whole_sky.items, 0, SKY_HEAD_BYTES);
    memcpy(whole_sky.items, head.data, BRUME_MIN(head.size, SKY_HEAD_BYTES));
    brume_sky_data sky;
    if (!brume_sky_decode(&(brume_reader){.bytes = brume_writer_bytes(&whole_sky)}, &sky, error))
        return false;
    assert_true(isfinite(sky.nits_per_unit) && sky.radiance.texels);
    return true;
}

static bool read_fields(brume_bytes bytes, brume_error *error) {
    brume_field_data fields[BRUME_MAX_FIELDS_A_SOURCE];
    uint32_t count;
    if (!brume_fields_decode(bytes, fields, &count, error))
        return false;
    for (uint32_t index = 0; index < count; index++)
        for (int step = -1; step < 9; step++)
            assert_false(isnan(brume_field_distance(
                &fields[index], (brume_dvec3){{7.5 * step, 3.5 * step, 0.5 * step * step}})));
    return true;
}

static bool read_design(brume_bytes bytes, brume_error *error) {
    brume_design design;
    if (!brume_design_decode(bytes, &design, error))
        return false;
    for (uint32_t index = 0; index < design.descriptor.part_count; index++)
        assert_true(design.outlines[index].first_box < design.box_count);
    return true;
}

static bool read_field_source(brume_bytes bytes, brume_error *error) {
    brume_field_source source;
    const bool accepted = brume_field_source_unpack(bytes, &source, error);
    const brume_unpacked_group *group = &source.group;
    for (uint32_t part = 0; accepted && part < group->descriptor.part_count; part++)
        check_mesh(group->assets.meshes[part]);
    for (uint32_t slot = 0; accepted && slot < group->descriptor.slot_count; slot++)
        if (group->assets.color_textures[slot])
            check_texture(group->assets.color_textures[slot]);
    brume_unpacked_group_free(&source.group);
    return accepted;
}

static brume_bytes next_piece(brume_reader *row) {
    uint32_t size;
    const void *data = brume_read_array(row, 1, &size);
    return (brume_bytes){data, size};
}

static bool read_aggregate(brume_bytes bytes, brume_error *error) {
    brume_reader row = {.bytes = bytes};
    brume_design design;
    brume_aggregate_table table;
    brume_mesh_data mesh;
    assert_true(brume_design_decode(brume_writer_bytes(&first_design), &design, error));
    if (!split("aggregate", bytes, error) ||
        !brume_aggregate_table_decode(next_piece(&row), &table, error) ||
        !brume_level_decode(next_piece(&row), table.levels, &design.descriptor, &mesh, error))
        return false;
    check_mesh(&mesh);
    return true;
}

static bool read_materials(brume_bytes bytes, brume_error *error) {
    return split("materials-bc7", bytes, error);
}

typedef bool form_reader(brume_bytes bytes, brume_error *error);

static form_reader *const readers[] = {read_model,        read_progressive, read_texture,
                                       read_sky,          read_fields,      read_design,
                                       read_field_source, read_aggregate,   read_materials};

static void add_seed(fuzz_inputs *seeds, form_reader *reader, brume_writer form) {
    uint8_t kind = 0;
    while (readers[kind] != reader)
        kind++;
    brume_array_push(&form, kind);
    brume_array_push(seeds, form);
}

static brume_writer in_pieces(const brume_writer *form) {
    brume_model_data model;
    brume_writer pieces = {0};
    brume_error error;
    assert_succeeds(
        brume_model_decode(&(brume_reader){.bytes = brume_writer_bytes(form)}, &model, &error),
        error);
    brume_progressive_encode(&model, &pieces);
    brume_model_free(&model);
    return pieces;
}

/* Brume reads no more of a KTX file than where its levels are. */
static brume_writer outline_materials(void) {
    const struct {
        brume_ktx_header header;
        brume_ktx_level levels[2];
    } file = {{.width = 128, .height = 1, .level_count = 2},
              {{.offset = 16, .bytes = 16}, {.offset = 0, .bytes = 16}}};
    brume_writer row = {0};
    brume_write_array(&row, "{}", 2, 1);
    brume_write_array(&row, &file, sizeof file, 1);
    return row;
}

static void prepare(fuzz_inputs *seeds) {
    for (int index = 0; index < FUZZ_MODEL_COUNT - 1; index++) {
        const brume_writer model = fuzz_sample_model(index);
        add_seed(seeds, read_progressive, in_pieces(&model));
        add_seed(seeds, read_model, model);
        add_seed(seeds, read_design, fuzz_sample_design(index));
    }
    add_seed(seeds, read_field_source, fuzz_sample_field_source(0));
    add_seed(seeds, read_field_source, fuzz_sample_field_source(2));
    first_design = fuzz_sample_design(0);
    whole_sky = fuzz_sample_sky();
    brume_writer sky_head = {0};
    brume_write_bytes(&sky_head, whole_sky.items, SKY_HEAD_BYTES);
    add_seed(seeds, read_sky, sky_head);
    add_seed(seeds, read_texture, fuzz_sample_texture());
    add_seed(seeds, read_fields, fuzz_sample_fields());
    add_seed(seeds, read_aggregate, fuzz_sample_aggregate(0));
    add_seed(seeds, read_materials, outline_materials());
}

static bool read_form(brume_bytes input) {
    if (input.size == 0)
        return false;
    const uint8_t kind = ((const uint8_t *)input.data)[--input.size];
    brume_error error = {0};
    return fuzz_verdict(readers[kind % BRUME_COUNT(readers)](input, &error), &error);
}

const fuzz_target fuzz_forms = {prepare, read_form};
