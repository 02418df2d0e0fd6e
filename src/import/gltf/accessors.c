#include "import/gltf/accessors.h"

#include "import/gltf/buffers.h"

#include <math.h>
#include <string.h>

enum {
    MAX_ELEMENTS = 3 * BRUME_MESH_MAX_TRIANGLES,
    MAX_COMPONENTS_WITHOUT_VIEW = 1 << 26,
    /* Such elements cost a file nothing, but an honest one has as many of something else. */
    FREE_ELEMENTS_WITHOUT_VIEW = 1 << 16,
    ELEMENTS_WITHOUT_VIEW_A_BYTE = 64
};

/* How one element lies in a view. Only matrices have several columns, or padding. */
typedef struct element_layout {
    brume_component_type type;
    uint32_t rows, columns;
    size_t column_bytes, column_stride;
} element_layout;

static size_t component_bytes(size_t type) {
    switch (type) {
    case BRUME_COMPONENT_INT8:
    case BRUME_COMPONENT_UINT8:
        return 1;
    case BRUME_COMPONENT_INT16:
    case BRUME_COMPONENT_UINT16:
        return 2;
    case BRUME_COMPONENT_UINT32:
    case BRUME_COMPONENT_FLOAT:
        return 4;
    default:
        return 0;
    }
}

static double component_at(const brume_components *components, size_t index) {
    switch (components->type) {
    case BRUME_COMPONENT_INT8:
        return ((const int8_t *)components->data)[index];
    case BRUME_COMPONENT_UINT8:
        return ((const uint8_t *)components->data)[index];
    case BRUME_COMPONENT_INT16:
        return ((const int16_t *)components->data)[index];
    case BRUME_COMPONENT_UINT16:
        return ((const uint16_t *)components->data)[index];
    case BRUME_COMPONENT_UINT32:
        return ((const uint32_t *)components->data)[index];
    default:
        return ((const float *)components->data)[index];
    }
}

static bool is_signed(brume_component_type type) {
    return type == BRUME_COMPONENT_INT8 || type == BRUME_COMPONENT_INT16;
}

static bool read_layout(brume_gltf_item item, element_layout *layout) {
    static const char *const shapes[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                         "MAT2",   "MAT3", "MAT4", NULL};
    const uint32_t shape = brume_gltf_choice(item, "type", shapes);
    const size_t type = brume_gltf_size(item, "componentType", 0);
    if (!brume_gltf_require(item, "componentType"))
        return false;
    if (component_bytes(type) == 0)
        return brume_gltf_fail(item, "\"componentType\" %zu is unknown", type);
    const bool is_matrix = shape >= 4;
    layout->type = type;
    layout->rows = is_matrix ? shape - 2 : shape + 1;
    layout->columns = is_matrix ? layout->rows : 1;
    layout->column_bytes = layout->rows * component_bytes(type);
    layout->column_stride = brume_round_up(layout->column_bytes, is_matrix ? 4 : 1);
    return true;
}

static size_t packed_bytes(const element_layout *layout) {
    return layout->columns * layout->column_bytes;
}

static brume_components allocate_components(const element_layout *layout, size_t count) {
    return (brume_components){brume_allocate(count, packed_bytes(layout)), count,
                              layout->rows * layout->columns, layout->type};
}

/* Copies the elements at an item's "bufferView" and "byteOffset". The caller frees them. */
static bool copy_elements(brume_gltf_item item, const element_layout *layout, size_t count,
                          brume_components *components) {
    const brume_gltf_item view = brume_gltf_follow(item, "bufferView", BRUME_GLTF_BUFFER_VIEWS);
    const size_t offset = brume_gltf_size(item, "byteOffset", 0);
    const size_t padded_bytes = layout->columns * layout->column_stride;
    const size_t declared_stride = brume_gltf_size(view, "byteStride", 0);
    const size_t stride = declared_stride ? declared_stride : padded_bytes;
    brume_bytes bytes;
    if (!brume_gltf_view_bytes(item, &bytes))
        return false;
    if (stride < padded_bytes || stride > bytes.size + padded_bytes + UINT8_MAX)
        return brume_gltf_fail(view, "\"byteStride\" %zu does not suit elements of %zu bytes",
                               stride, padded_bytes);
    /* The padding after the very last column may be left out. */
    const size_t last_bytes = padded_bytes - layout->column_stride + layout->column_bytes;
    if (count > bytes.size || (count && offset + (count - 1) * stride + last_bytes > bytes.size))
        return brume_gltf_fail(item, "its %zu elements are out of range of a view of %zu bytes",
                               count, bytes.size);
    *components = allocate_components(layout, count);
    uint8_t *target = components->data;
    for (size_t i = 0; i < count; i++)
        for (size_t column = 0; column < layout->columns; column++, target += layout->column_bytes)
            memcpy(target,
                   (const uint8_t *)bytes.data + offset + i * stride +
                       column * layout->column_stride,
                   layout->column_bytes);
    return true;
}

static bool check_index_type(brume_gltf_item item, const brume_components *indices) {
    return (indices->width == 1 && indices->type != BRUME_COMPONENT_FLOAT &&
            !is_signed(indices->type)) ||
           brume_gltf_fail(item, "indices must be unsigned whole scalars");
}

static void apply_sparse(brume_gltf_item sparse, const element_layout *layout,
                         brume_components *components) {
    const brume_gltf_item places = brume_gltf_child(sparse, "indices");
    const size_t count = brume_gltf_size(sparse, "count", 0), size = packed_bytes(layout);
    element_layout index_layout;
    brume_components indices = {0}, values = {0};
    bool is_sound = read_layout(places, &index_layout) &&
                    copy_elements(places, &index_layout, count, &indices) &&
                    check_index_type(places, &indices) &&
                    copy_elements(brume_gltf_child(sparse, "values"), layout, count, &values);
    for (size_t i = 0; is_sound && i < count; i++) {
        const size_t index = (size_t)component_at(&indices, i);
        is_sound = index < components->count ||
                   brume_gltf_fail(sparse, "sparse index %zu is out of range of %zu elements",
                                   index, components->count);
        if (is_sound)
            memcpy((uint8_t *)components->data + index * size, (uint8_t *)values.data + i * size,
                   size);
    }
    free(indices.data);
    free(values.data);
}

static bool check_count_without_view(brume_gltf_item accessor, const element_layout *layout,
                                     size_t count) {
    const size_t most_elements =
        FREE_ELEMENTS_WITHOUT_VIEW + ELEMENTS_WITHOUT_VIEW_A_BYTE * accessor.gltf->read_bytes;
    return brume_gltf_within_limit(accessor, "components without a buffer view",
                                   count * layout->rows * layout->columns,
                                   MAX_COMPONENTS_WITHOUT_VIEW) &&
           brume_gltf_within_limit(accessor, "elements without a buffer view, in a file this small",
                                   count, most_elements);
}

/* The caller frees the components, even after a failure. */
static bool read_components(brume_gltf_item accessor, brume_components *components) {
    const size_t count = brume_gltf_size(accessor, "count", 0);
    element_layout layout;
    if (!brume_gltf_require(accessor, "count") || !brume_gltf_require(accessor, "type") ||
        !read_layout(accessor, &layout) ||
        !brume_gltf_within_limit(accessor, "elements", count, MAX_ELEMENTS))
        return false;
    if (brume_gltf_has(accessor, "bufferView")) {
        if (!copy_elements(accessor, &layout, count, components))
            return false;
    } else {
        if (!check_count_without_view(accessor, &layout, count))
            return false;
        *components = allocate_components(&layout, count);
    }
    const brume_gltf_item sparse = brume_gltf_child(accessor, "sparse");
    if (sparse.json)
        apply_sparse(sparse, &layout, components);
    return !accessor.gltf->failed;
}

static float *to_floats(brume_gltf_item accessor, const brume_components *components) {
    const size_t count = components->count * components->width;
    float *floats = brume_import_allocate(accessor.gltf->import, count, sizeof *floats);
    if (components->type == BRUME_COMPONENT_FLOAT)
        return memcpy(floats, components->data, count * sizeof *floats);
    const bool is_normalized = brume_gltf_flag(accessor, "normalized");
    const int bits = 8 * (int)component_bytes(components->type) - is_signed(components->type);
    const double largest = ldexp(1, bits) - 1;
    for (size_t i = 0; i < count; i++) {
        const double value = component_at(components, i);
        floats[i] = (float)(is_normalized ? BRUME_MAX(value / largest, -1) : value);
    }
    return floats;
}

static bool check_width(brume_gltf_item accessor, uint32_t width, uint32_t min, uint32_t max) {
    return (width >= min && width <= max) ||
           brume_gltf_fail(accessor, "has the wrong type: %u components where %u are needed", width,
                           max);
}

brume_gltf_values brume_gltf_convert_values(brume_gltf_item accessor, uint32_t min_width,
                                            uint32_t max_width,
                                            const brume_components *components) {
    if (!check_width(accessor, components->width, min_width, max_width))
        return (brume_gltf_values){0};
    return (brume_gltf_values){to_floats(accessor, components), components->count,
                               components->width};
}

brume_gltf_values brume_gltf_read_values(brume_gltf_item accessor, uint32_t min_width,
                                         uint32_t max_width) {
    element_layout layout;
    if (!accessor.json || !read_layout(accessor, &layout))
        return (brume_gltf_values){0};
    const uint32_t width = layout.rows * layout.columns;
    brume_bytes *floats = &brume_gltf_memo_of(accessor)->bytes;
    brume_components components = {0};
    if (check_width(accessor, width, min_width, max_width) && !floats->data &&
        read_components(accessor, &components))
        *floats = (brume_bytes){to_floats(accessor, &components),
                                components.count * width * sizeof(float)};
    free(components.data);
    if (accessor.gltf->failed)
        return (brume_gltf_values){0};
    return (brume_gltf_values){floats->data, floats->size / (width * sizeof(float)), width};
}

brume_gltf_values brume_gltf_read_finite(brume_gltf_item accessor, uint32_t width) {
    const brume_gltf_values floats = brume_gltf_read_values(accessor, width, width);
    for (size_t i = 0; floats.values && i < floats.count * width; i++) {
        if (!isfinite(floats.values[i])) {
            brume_gltf_reject(accessor, "element %zu is NaN or infinite", i / width);
            return (brume_gltf_values){0};
        }
    }
    return floats;
}

const uint32_t *brume_gltf_read_indices(brume_gltf_item accessor, size_t *count) {
    brume_components components = {0};
    uint32_t *indices = NULL;
    if (read_components(accessor, &components) && check_index_type(accessor, &components)) {
        indices = brume_import_allocate(accessor.gltf->import, components.count, sizeof *indices);
        for (size_t i = 0; i < components.count; i++)
            indices[i] = (uint32_t)component_at(&components, i);
    }
    *count = indices ? components.count : 0;
    free(components.data);
    return indices;
}
