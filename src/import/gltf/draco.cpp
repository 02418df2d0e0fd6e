#include "import/gltf/draco.h"

#include <draco/compression/decode.h>
#include <draco/core/draco_version.h>

struct brume_draco_mesh {
    draco::Mesh mesh;
    std::vector<uint8_t> attribute;
};

namespace {

bool find_component_type(draco::DataType source, brume_component_type *type) {
    static const std::pair<draco::DataType, brume_component_type> types[] = {
        {draco::DT_INT8, BRUME_COMPONENT_INT8},     {draco::DT_UINT8, BRUME_COMPONENT_UINT8},
        {draco::DT_INT16, BRUME_COMPONENT_INT16},   {draco::DT_UINT16, BRUME_COMPONENT_UINT16},
        {draco::DT_UINT32, BRUME_COMPONENT_UINT32}, {draco::DT_FLOAT32, BRUME_COMPONENT_FLOAT},
    };
    for (const auto &[draco_type, gltf_type] : types) {
        if (draco_type == source) {
            *type = gltf_type;
            return true;
        }
    }
    return false;
}

} // namespace

const char *brume_draco_version(void) {
    return draco::kDracoVersion;
}

brume_draco_mesh *brume_draco_decode(const void *data, size_t size) {
    /* Damaged counts reach the allocator, which throws. */
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(static_cast<const char *>(data), size);
        auto decoded = std::make_unique<brume_draco_mesh>();
        if (!draco::Decoder().DecodeBufferToGeometry(&buffer, &decoded->mesh).ok())
            return nullptr;
        return decoded.release();
    } catch (const std::exception &) {
        return nullptr;
    }
}

void brume_draco_free(brume_draco_mesh *mesh) {
    delete mesh;
}

size_t brume_draco_triangle_count(const brume_draco_mesh *mesh) {
    return mesh->mesh.num_faces();
}

void brume_draco_copy_indices(const brume_draco_mesh *mesh, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < mesh->mesh.num_faces(); ++face)
        for (const draco::PointIndex &point : mesh->mesh.face(face))
            *indices++ = point.value();
}

bool brume_draco_attribute(brume_draco_mesh *mesh, size_t id, brume_components *components) {
    const draco::PointAttribute *attribute =
        id <= UINT32_MAX ? mesh->mesh.GetAttributeByUniqueId(static_cast<uint32_t>(id)) : nullptr;
    if (!attribute || !find_component_type(attribute->data_type(), &components->type))
        return false;
    components->count = mesh->mesh.num_points();
    components->width = attribute->num_components();
    const size_t element_bytes = components->width * draco::DataTypeLength(attribute->data_type());
    mesh->attribute.resize(components->count * element_bytes + 1);
    components->data = mesh->attribute.data();
    for (draco::PointIndex point(0); point < mesh->mesh.num_points(); ++point) {
        if (attribute->mapped_index(point) >= attribute->size())
            return false;
        memcpy(&mesh->attribute[point.value() * element_bytes],
               attribute->GetAddressOfMappedIndex(point), element_bytes);
    }
    return true;
}
