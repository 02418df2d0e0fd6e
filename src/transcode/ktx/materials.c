/* All the layers of a model's materials: a row of arrays, with a JSON index and then KTX2 files. */
#include "transcode/ktx/transcode_ktx.h"

#include "import/model/texels.h"
#include "transcode/ktx/roughness.h"
#include "transcode/model/transcode_model.h"

static const char *const slot_names[BRUME_SLOT_COUNT] = {
    "base_color", "metallic_roughness", "normal",         "emission",
    "occlusion",  "specular",           "specular_color", "transmission"};

/* The textures are the import's, or BRUME_NONE. Only roughness has normals. */
typedef struct layer {
    uint32_t texture, normals;
    float roughness, normal_scale;
} layer;

typedef struct bindery {
    brume_import import;
    BRUME_ARRAY(layer) layers;
    BRUME_ARRAY(brume_writer) files; /* one for each layer; empty if it cannot be read */
} bindery;

/* It has no texels if it cannot be read. */
static brume_image read_picture(brume_import *import, uint32_t texture) {
    brume_texels texels = {0};
    brume_texels_make(import, &import->textures.items[texture], &texels);
    brume_texels_warn(import, &texels);
    return texels.picture;
}

static brume_writer encode_layer(brume_import *import, layer wanted) {
    static const brume_import_texture blank = {.kind = BRUME_TEXTURE_DATA};
    const bool is_blank = wanted.texture == BRUME_NONE;
    const brume_import_texture *texture =
        is_blank ? &blank : &import->textures.items[wanted.texture];
    const brume_image picture = is_blank
                                    ? (brume_image){1, 1, brume_duplicate("\xff\xff\xff\xff", 4, 1)}
                                    : read_picture(import, wanted.texture);
    const brume_image normals =
        wanted.normals == BRUME_NONE ? (brume_image){0} : read_picture(import, wanted.normals);
    brume_writer file = {0};
    if (picture.rgba && (normals.rgba || wanted.normals == BRUME_NONE)) {
        const brume_texture_source source = brume_texels_source(texture, &picture);
        brume_chain chain = brume_chain_make(&source, BRUME_MAX(normals.width, normals.height));
        if (normals.rgba)
            brume_roughen(&chain, wanted.roughness, &normals, wanted.normal_scale);
        const brume_block_family family = brume_job_family(import->job);
        const bool needs_bc5 = source.kind == BRUME_TEXTURE_NORMAL && family != BRUME_FAMILY_ETC2;
        file = brume_ktx_encode(&chain, needs_bc5 ? BRUME_FAMILY_BC5 : family,
                                brume_job_rdo(import->job));
        brume_chain_free(&chain);
    }
    free(normals.rgba);
    free(picture.rgba);
    return file;
}

/* Gives null if it cannot be made. Equal layers share a file. */
static json_t *add_layer(bindery *work, layer wanted, const brume_texture_use *use) {
    size_t index = 0;
    while (index < work->layers.count &&
           !brume_bytes_equal(BRUME_BYTES(work->layers.items[index]), BRUME_BYTES(wanted)))
        index++;
    if (index == work->layers.count) {
        brume_array_push(&work->layers, wanted);
        brume_array_push(&work->files, encode_layer(&work->import, wanted));
    }
    if (!work->files.items[index].count)
        return NULL;
    return json_pack("{s:i, s:i, s:[ffffff]}", "array", (int)index + 1, "uv_set", (int)use->uv_set,
                     "transform", use->u_from_uv.x, use->u_from_uv.y, use->u_from_uv.z,
                     use->v_from_uv.x, use->v_from_uv.y, use->v_from_uv.z);
}

static bool lie_together(brume_texture_use a, brume_texture_use b) {
    return a.uv_set == b.uv_set &&
           brume_bytes_equal(BRUME_BYTES(a.u_from_uv), BRUME_BYTES(b.u_from_uv)) &&
           brume_bytes_equal(BRUME_BYTES(a.v_from_uv), BRUME_BYTES(b.v_from_uv));
}

/* Null unless it has a normal map over which its roughness lies, or can be laid. */
static json_t *add_roughened_layer(bindery *work, const brume_material_data *material) {
    const brume_texture_use *normals = &material->textures[BRUME_SLOT_NORMAL];
    const brume_texture_use *own = &material->textures[BRUME_SLOT_METALLIC_ROUGHNESS];
    if (normals->index == BRUME_NONE || material->flags & BRUME_MATERIAL_SPECULAR_GLOSSINESS ||
        (own->index != BRUME_NONE && !lie_together(*own, *normals)))
        return NULL;
    return add_layer(
        work, (layer){own->index, normals->index, material->roughness, material->normal_scale},
        normals);
}

static json_t *describe_material(bindery *work, size_t index) {
    const brume_model_source *model = &work->import.model;
    const brume_material_data *material = &model->materials.items[index];
    json_t *layers = json_object(), *roughened = add_roughened_layer(work, material);
    for (uint32_t slot = 0; slot < BRUME_SLOT_COUNT; slot++) {
        const brume_texture_use *use = &material->textures[slot];
        if (slot == BRUME_SLOT_METALLIC_ROUGHNESS && roughened)
            json_object_set_new(layers, slot_names[slot], roughened);
        else if (use->index != BRUME_NONE)
            json_object_set_new(layers, slot_names[slot],
                                add_layer(work, (layer){use->index, .normals = BRUME_NONE}, use));
    }
    return json_pack("{s:o*, s:f, s:o}", "name",
                     json_string(model->text.items + model->material_names.items[index]),
                     "roughness", roughened ? 1.0 : material->roughness, "layers", layers);
}

static bool write_row(bindery *work, brume_error *error) {
    const brume_transcode_job *job = work->import.job;
    const size_t count = work->import.model.materials.count;
    json_t *materials = json_array(), *index = json_pack("{s:o}", "materials", materials);
    for (size_t material = 0; material < count; material++) {
        brume_log_progress(job->log, "materials", (float)material / (float)count);
        json_array_append_new(materials, describe_material(work, material));
    }
    char *text = json_dumps(index, JSON_COMPACT | JSON_REAL_PRECISION(9));
    brume_writer row = {0};
    brume_write_array(&row, text, strlen(text), 1);
    for (size_t file = 0; file < work->files.count; file++) {
        brume_write_array(&row, work->files.items[file].items, work->files.items[file].count, 1);
        free(work->files.items[file].items);
    }
    const bool succeeded = job->write(job->user, brume_writer_bytes(&row), error);
    free(row.items);
    free(text);
    json_decref(index);
    return succeeded;
}

bool brume_transcode_materials(const brume_transcode_job *job, brume_error *error) {
    bindery work = {.import.job = job};
    const bool succeeded = brume_model_file_read(&work.import, error) && write_row(&work, error);
    free(work.files.items);
    free(work.layers.items);
    brume_import_free(&work.import);
    return succeeded;
}
