#include "model/draco_encoder.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

size_t encode_with_draco(const float *positions, const unsigned char *colors, int triangle_count,
                         char *result, size_t capacity) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(triangle_count);
    builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
    for (draco::FaceIndex face(0); face < triangle_count; ++face, positions += 9, colors += 9) {
        builder.SetAttributeValuesForFace(0, face, positions, positions + 3, positions + 6);
        builder.SetAttributeValuesForFace(1, face, colors, colors + 3, colors + 6);
    }
    draco::Encoder encoder;
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    draco::EncoderBuffer buffer;
    if (!encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok() || buffer.size() > capacity)
        return 0;
    memcpy(result, buffer.data(), buffer.size());
    return buffer.size();
}
