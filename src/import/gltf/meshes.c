#include "import/gltf/meshes.h"

#include "import/gltf/accessors.h"
#include "import/gltf/buffers.h"
#include "import/gltf/draco.h"
#include "import/gltf/materials.h"
#include "import/model/influences.h"

#include <stdio.h>
#include <string.h>

enum {
    MODE_TRIANGLES = 4,
    MODE_STRIP = 5,
    MODE_FAN = 6
};

typedef struct primitive_reader {
    brume_import *import;
    brume_gltf_item primitive, attributes;
    brume_gltf_item draco_attributes;
    brume_draco_mesh *draco; /* null unless it is compressed */
    brume_part_source part;
} primitive_reader;

typedef struct attribute_name {
    char text[32];
} attribute_name;

static attribute_name numbered(const char *semantic, uint32_t set) {
    attribute_name name;
    snprintf(name.text, sizeof name.text, "%s_%u", semantic, set);
    return name;
}

static brume_gltf_values read_unchecked(primitive_reader *reader, brume_gltf_item owner,
                                        const char *name, uint32_t min_width, uint32_t max_width) {
    const brume_gltf_item accessor = brume_gltf_follow(owner, name, BRUME_GLTF_ACCESSORS);
    if (!accessor.json || owner.json != reader->attributes.json ||
        !brume_gltf_has(reader->draco_attributes, name))
        return brume_gltf_read_values(accessor, min_width, max_width);
    brume_components components;
    const size_t id = brume_gltf_size(reader->draco_attributes, name, 0);
    if (brume_draco_attribute(reader->draco, id, &components))
        return brume_gltf_convert_values(accessor, min_width, max_width, &components);
    brume_gltf_reject(owner, "its Draco data has no usable %s", name);
    return (brume_gltf_values){0};
}

/* `owner` is the primitive's attributes, or a morph target. */
static brume_gltf_values read_attribute(primitive_reader *reader, brume_gltf_item owner,
                                        const char *name, uint32_t min_width, uint32_t max_width) {
    const brume_gltf_values values = read_unchecked(reader, owner, name, min_width, max_width);
    if (!values.values || values.count == reader->part.vertex_count)
        return values;
    brume_gltf_reject(owner, "%s has %zu elements for %u vertices", name, values.count,
                      reader->part.vertex_count);
    return (brume_gltf_values){0};
}

static const float *read_vectors(primitive_reader *reader, brume_gltf_item owner, const char *name,
                                 uint32_t width) {
    return read_attribute(reader, owner, name, width, width).values;
}

static const float *read_colors(primitive_reader *reader) {
    const brume_gltf_values colors = read_attribute(reader, reader->attributes, "COLOR_0", 3, 4);
    if (colors.width != 3)
        return colors.values;
    float *opaque = brume_import_allocate(reader->import, colors.count, sizeof(brume_vec4));
    for (size_t i = 0; i < 4 * colors.count; i++)
        opaque[i] = i % 4 == 3 ? 1 : colors.values[i / 4 * 3 + i % 4];
    return opaque;
}

static void read_influences(primitive_reader *reader) {
    const brume_gltf_item attributes = reader->attributes;
    uint32_t set_count = 0;
    while (brume_gltf_has(attributes, numbered("JOINTS", set_count).text) &&
           brume_gltf_has(attributes, numbered("WEIGHTS", set_count).text))
        set_count++;
    if (set_count == 0)
        return;
    const brume_influences influences =
        brume_influences_attach(reader->import, &reader->part, 4 * set_count);
    for (uint32_t set = 0; set < set_count; set++) {
        const float *joints = read_vectors(reader, attributes, numbered("JOINTS", set).text, 4);
        const float *weights = read_vectors(reader, attributes, numbered("WEIGHTS", set).text, 4);
        for (size_t i = 0; joints && weights && i < (size_t)4 * reader->part.vertex_count; i++) {
            if (joints[i] >= 0 && joints[i] <= UINT16_MAX)
                brume_influences_add(&influences, i / 4, (uint16_t)joints[i], weights[i]);
            else if (weights[i] > 0)
                brume_gltf_reject(attributes, "joint %g is out of range", joints[i]);
        }
    }
}

static void read_morphs(primitive_reader *reader, uint32_t morph_count) {
    const size_t count = brume_gltf_length(reader->primitive, "targets");
    if (count == 0)
        return;
    brume_morph_source *morphs = brume_import_allocate(reader->import, morph_count, sizeof *morphs);
    for (size_t i = 0; i < count; i++) {
        const brume_gltf_item target = brume_gltf_element(reader->primitive, "targets", i);
        morphs[i].positions = read_vectors(reader, target, "POSITION", 3);
        if (reader->part.normals)
            morphs[i].normals = read_vectors(reader, target, "NORMAL", 3);
        if (reader->part.tangents)
            morphs[i].tangents = read_vectors(reader, target, "TANGENT", 3);
    }
    reader->part.morphs = morphs;
}

static bool read_vertices(primitive_reader *reader, const uint32_t uv_sets[2]) {
    brume_part_source *part = &reader->part;
    const brume_gltf_item attributes = reader->attributes;
    const brume_gltf_values positions = read_unchecked(reader, attributes, "POSITION", 3, 3);
    if (!positions.values ||
        !brume_gltf_within_limit(attributes, "vertices", positions.count, BRUME_MESH_MAX_VERTICES))
        return false;
    part->positions = positions.values;
    part->vertex_count = positions.count;
    part->normals = read_vectors(reader, attributes, "NORMAL", 3);
    /* The specification has tangents ignored where normals are absent. */
    if (part->normals)
        part->tangents = read_vectors(reader, attributes, "TANGENT", 4);
    for (int i = 0; i < 2; i++)
        if (uv_sets[i] != BRUME_NONE)
            part->uvs[i] =
                read_vectors(reader, attributes, numbered("TEXCOORD", uv_sets[i]).text, 2);
    part->colors = read_colors(reader);
    read_influences(reader);
    return !attributes.gltf->failed;
}

/* Makes a list of a strip or a fan, with the corners in the specification's order. */
static void unroll(primitive_reader *reader, size_t mode, size_t index_count) {
    brume_part_source *part = &reader->part;
    part->triangle_count = index_count < 3 ? 0 : index_count - 2;
    brume_uvec3 *triangles =
        brume_import_allocate(reader->import, part->triangle_count, sizeof *triangles);
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        triangles[i] = mode == MODE_FAN ? (brume_uvec3){{i + 1, i + 2, 0}}
                                        : (brume_uvec3){{i, i + 1 + i % 2, i + 2 - i % 2}};
        for (int corner = 0; part->indices && corner < 3; corner++)
            triangles[i].raw[corner] = part->indices[triangles[i].raw[corner]];
    }
    part->indices = (const uint32_t *)triangles;
}

static void read_triangles(primitive_reader *reader, size_t mode) {
    brume_part_source *part = &reader->part;
    const brume_gltf_item accessor =
        brume_gltf_follow(reader->primitive, "indices", BRUME_GLTF_ACCESSORS);
    size_t count = part->vertex_count;
    if (reader->draco) {
        count = 3 * brume_draco_triangle_count(reader->draco);
        uint32_t *indices = brume_import_allocate(reader->import, count, sizeof *indices);
        brume_draco_copy_indices(reader->draco, indices);
        part->indices = indices;
    } else if (accessor.json) {
        part->indices = brume_gltf_read_indices(accessor, &count);
    }
    for (size_t i = 0; part->indices && i < count; i++)
        if (part->indices[i] >= part->vertex_count)
            brume_gltf_reject(reader->primitive, "index %u is out of range of %u vertices",
                              part->indices[i], part->vertex_count);
    part->triangle_count = count / 3;
    if (mode != MODE_TRIANGLES && !reader->draco)
        unroll(reader, mode, count);
}

static bool decompress(primitive_reader *reader) {
    const brume_gltf_item draco =
        brume_gltf_extension(reader->primitive, "KHR_draco_mesh_compression");
    reader->draco_attributes = brume_gltf_child(draco, "attributes");
    brume_bytes bytes;
    if (!draco.json)
        return true;
    if (!brume_gltf_view_bytes(draco, &bytes))
        return false;
    reader->draco = brume_draco_decode(bytes.data, bytes.size);
    return reader->draco || brume_gltf_fail(draco, "its Draco data is damaged");
}

/* False if it is skipped or faulty. */
static bool read_primitive(brume_gltf_item primitive, uint32_t morph_count,
                           brume_part_source *part) {
    primitive_reader reader = {.import = primitive.gltf->import,
                               .primitive = primitive,
                               .attributes = brume_gltf_child(primitive, "attributes")};
    const size_t mode = brume_gltf_size(primitive, "mode", MODE_TRIANGLES);
    if (mode > MODE_FAN)
        return brume_gltf_fail(primitive, "\"mode\" %zu is unknown", mode);
    reader.import->has_points_or_lines |= mode < MODE_TRIANGLES;
    if (mode < MODE_TRIANGLES || !brume_gltf_has(reader.attributes, "POSITION"))
        return false;
    const brume_gltf_memo *material = brume_gltf_use_material(primitive);
    if (decompress(&reader) && read_vertices(&reader, material->uv_sets)) {
        read_morphs(&reader, morph_count);
        read_triangles(&reader, mode);
    }
    brume_draco_free(reader.draco);
    brume_array_push(&reader.import->model.part_materials, material->index);
    *part = reader.part;
    return !primitive.gltf->failed;
}

static uint32_t add_mesh(brume_gltf_item mesh) {
    brume_import *import = mesh.gltf->import;
    const size_t count = brume_gltf_length(mesh, "primitives");
    brume_part_source *parts = brume_import_allocate(import, count, sizeof *parts);
    brume_mesh_source source = {.parts = parts};
    for (size_t i = 0; i < count; i++) {
        const size_t targets =
            brume_gltf_length(brume_gltf_element(mesh, "primitives", i), "targets");
        source.morph_count = BRUME_MAX(source.morph_count, targets);
    }
    for (size_t i = 0; i < count && !mesh.gltf->failed; i++)
        source.part_count += read_primitive(brume_gltf_element(mesh, "primitives", i),
                                            source.morph_count, &parts[source.part_count]);
    return brume_import_add_mesh(import, brume_gltf_label(mesh), source);
}

uint32_t brume_gltf_use_mesh(brume_gltf_item mesh) {
    brume_gltf_memo *memo = brume_gltf_memo_of(mesh);
    if (!memo->is_known)
        *memo = (brume_gltf_memo){.is_known = true, .index = add_mesh(mesh)};
    return memo->index;
}
