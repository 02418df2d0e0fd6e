#include "import/assimp/ply.h"

#include "import/assimp/origin.h"
#include "import/assimp/ply_reader.h"

#include <math.h>
#include <string.h>

typedef struct ply_mesh {
    const brume_ply_element *vertex, *face;
    BRUME_ARRAY(brume_dvec3) positions;
    brume_writer attributes; /* each vertex's other values, as the copy holds them */
    BRUME_ARRAY(uint32_t) corner_counts;
    BRUME_ARRAY(uint32_t) corners;
    BRUME_ARRAY(float) corner_uvs; /* empty, or two for each corner */
} ply_mesh;

static bool is_named(const brume_ply_property *property, const char *name) {
    return strcmp(property->name, name) == 0;
}

/* -1 if it is no coordinate. */
static int axis_of(const brume_ply_property *property) {
    return is_named(property, "x")   ? 0
           : is_named(property, "y") ? 1
           : is_named(property, "z") ? 2
                                     : -1;
}

/* An integer keeps its type, since that gives the range of a colour. */
static void write_attribute(brume_writer *writer, const brume_ply_type *type, double value) {
    const float real = (float)value;
    const int64_t whole = fabs(value) <= UINT32_MAX ? (int64_t)value : 0;
    if (type->is_real)
        brume_write_bytes(writer, &real, sizeof real);
    else
        brume_write_bytes(writer, &whole, type->bytes);
}

static bool read_vertex(brume_ply_reader *reader, ply_mesh *mesh, brume_error *error) {
    brume_dvec3 position = {0};
    for (size_t i = 0; i < mesh->vertex->properties.count; i++) {
        const brume_ply_property *property = &mesh->vertex->properties.items[i];
        if (!brume_ply_read(reader, property, error))
            return false;
        if (property->count_type)
            continue;
        const int axis = axis_of(property);
        if (axis >= 0)
            position.raw[axis] = reader->values.items[0];
        else
            write_attribute(&mesh->attributes, property->type, reader->values.items[0]);
    }
    brume_array_push(&mesh->positions, position);
    return true;
}

static bool add_corners(const brume_ply_reader *reader, ply_mesh *mesh, brume_error *error) {
    const size_t vertex_count = mesh->vertex->count;
    for (size_t i = 0; i < reader->values.count; i++) {
        const double index = reader->values.items[i];
        if (!(index >= 0 && index < (double)vertex_count && index <= UINT32_MAX))
            return brume_fail(error, BRUME_ERROR_CORRUPT,
                              "index %.0f is out of range of %zu vertices", index, vertex_count);
        brume_array_push(&mesh->corners, (uint32_t)index);
    }
    return true;
}

static void pad_corner_uvs(ply_mesh *mesh, size_t corner_count) {
    while (mesh->corner_uvs.count < 2 * corner_count)
        brume_array_push(&mesh->corner_uvs, 0);
    mesh->corner_uvs.count = 2 * corner_count;
}

static bool read_face(brume_import *import, brume_ply_reader *reader, ply_mesh *mesh,
                      brume_error *error) {
    const size_t first_corner = mesh->corners.count;
    for (size_t i = 0; i < mesh->face->properties.count; i++) {
        const brume_ply_property *property = &mesh->face->properties.items[i];
        if (!brume_ply_read(reader, property, error))
            return false;
        if ((is_named(property, "vertex_indices") || is_named(property, "vertex_index")) &&
            !add_corners(reader, mesh, error))
            return false;
        if (is_named(property, "texcoord")) {
            pad_corner_uvs(mesh, first_corner);
            for (size_t k = 0; k < reader->values.count; k++)
                brume_array_push(&mesh->corner_uvs, (float)reader->values.items[k]);
        }
    }
    if (mesh->corners.count - first_corner >= 3) {
        brume_array_push(&mesh->corner_counts, mesh->corners.count - first_corner);
    } else {
        mesh->corners.count = first_corner;
        import->has_points_or_lines = true;
    }
    if (mesh->corner_uvs.count > 0)
        pad_corner_uvs(mesh, mesh->corners.count);
    return true;
}

static bool skip_item(brume_ply_reader *reader, const brume_ply_element *element,
                      brume_error *error) {
    for (size_t i = 0; i < element->properties.count; i++)
        if (!brume_ply_read(reader, &element->properties.items[i], error))
            return false;
    return true;
}

static bool read_element(brume_import *import, brume_ply_reader *reader,
                         const brume_ply_element *element, ply_mesh *mesh, brume_error *error) {
    for (size_t i = 0; element->properties.count > 0 && i < element->count; i++)
        if (!(element == mesh->vertex ? read_vertex(reader, mesh, error)
              : element == mesh->face ? read_face(import, reader, mesh, error)
                                      : skip_item(reader, element, error)))
            return brume_fail_within(error, "%s %zu", element->name, i);
    return true;
}

/* Null if it is absent or empty. */
static const brume_ply_element *find_element(const brume_ply_reader *reader, const char *name) {
    for (size_t i = 0; i < reader->elements.count; i++) {
        const brume_ply_element *element = &reader->elements.items[i];
        if (strcmp(element->name, name) == 0 && element->count > 0 && element->properties.count > 0)
            return element;
    }
    return NULL;
}

static bool read_mesh(brume_import *import, brume_ply_reader *reader, ply_mesh *mesh,
                      brume_error *error) {
    mesh->vertex = find_element(reader, "vertex");
    mesh->face = find_element(reader, "face");
    if (find_element(reader, "tristrips"))
        return brume_fail(error, BRUME_ERROR_UNSUPPORTED,
                          "it holds triangle strips; save it with faces instead");
    /* A point cloud may be huge, so it is refused unread. */
    for (size_t i = 0; mesh->vertex && mesh->face && i < reader->elements.count; i++)
        if (!read_element(import, reader, &reader->elements.items[i], mesh, error))
            return false;
    return mesh->corners.count > 0 ||
           brume_fail(error, BRUME_ERROR_UNSUPPORTED, "it has no triangles, only points or lines");
}

/* Frees the text. */
static void write_text(brume_writer *copy, char *text) {
    brume_write_bytes(copy, text, strlen(text));
    free(text);
}

static void write_header(const ply_mesh *mesh, brume_bytes texture_line, size_t vertex_count,
                         brume_writer *copy) {
    write_text(copy, brume_format("ply\nformat binary_little_endian 1.0\n%.*selement vertex %zu\n"
                                  "property float x\nproperty float y\nproperty float z\n",
                                  (int)texture_line.size,
                                  texture_line.data ? (const char *)texture_line.data : "",
                                  vertex_count));
    for (size_t i = 0; i < mesh->vertex->properties.count; i++) {
        const brume_ply_property *property = &mesh->vertex->properties.items[i];
        if (!property->count_type && axis_of(property) < 0)
            write_text(copy, brume_format("property %s %s\n",
                                          property->type->is_real ? "float" : property->type->name,
                                          property->name));
    }
    /* Without the carriage return, Assimp would skip a first byte that is a line feed. */
    write_text(copy,
               brume_format("%selement face %zu\nproperty list uint uint vertex_indices\n"
                            "end_header\r\n",
                            mesh->corner_uvs.count ? "property float s\nproperty float t\n" : "",
                            mesh->corner_counts.count));
}

/* Where corners have UVs of their own, each becomes a vertex. */
static void write_mesh(const ply_mesh *mesh, brume_bytes texture_line, brume_dvec3 origin,
                       brume_writer *copy) {
    const bool is_split = mesh->corner_uvs.count > 0;
    const size_t vertex_count = is_split ? mesh->corners.count : mesh->positions.count;
    const size_t attribute_bytes = mesh->attributes.count / mesh->vertex->count;
    write_header(mesh, texture_line, vertex_count, copy);
    for (size_t i = 0; i < vertex_count; i++) {
        const size_t vertex = is_split ? mesh->corners.items[i] : i;
        const brume_dvec3 moved = brume_dvec3_subtract(mesh->positions.items[vertex], origin);
        const float position[] = {(float)moved.x, (float)moved.y, (float)moved.z};
        brume_write_bytes(copy, position, sizeof position);
        if (attribute_bytes > 0)
            brume_write_bytes(copy, mesh->attributes.items + vertex * attribute_bytes,
                              attribute_bytes);
        if (is_split)
            brume_write_bytes(copy, &mesh->corner_uvs.items[2 * i], 2 * sizeof(float));
    }
    for (uint32_t face = 0, corner = 0; face < mesh->corner_counts.count; face++) {
        brume_write_bytes(copy, &mesh->corner_counts.items[face], sizeof(uint32_t));
        for (uint32_t i = 0; i < mesh->corner_counts.items[face]; i++, corner++)
            brume_write_bytes(copy, is_split ? &corner : &mesh->corners.items[corner],
                              sizeof corner);
    }
}

bool brume_ply_rewrite(brume_import *import, brume_bytes *file, brume_dvec3 *origin,
                       brume_error *error) {
    brume_ply_reader reader;
    ply_mesh mesh = {0};
    const bool succeeded =
        brume_ply_open(&reader, *file, error) && read_mesh(import, &reader, &mesh, error);
    if (succeeded) {
        brume_box bounds = brume_box_empty();
        for (size_t i = 0; i < mesh.positions.count; i++)
            bounds = brume_box_include(bounds, mesh.positions.items[i]);
        *origin = brume_assimp_choose_origin(bounds);
        brume_writer copy = {0};
        write_mesh(&mesh, reader.texture_line, *origin, &copy);
        *file = (brume_bytes){brume_import_keep(import, copy.items), copy.count};
    }
    free(mesh.positions.items);
    free(mesh.attributes.items);
    free(mesh.corner_counts.items);
    free(mesh.corners.items);
    free(mesh.corner_uvs.items);
    brume_ply_close(&reader);
    return succeeded;
}
