#include "fuzz/models.h"

#include "support/picture_files.h"
#include "support/transcoding.h"

#include <meshoptimizer.h>

static int add_triangle(gltf_writer *gltf) {
    return GLTF_FLOATS(gltf, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

static gltf_writer painted_quad(void) {
    uint8_t rgba[4 * 4 * 4];
    for (size_t index = 0; index < sizeof rgba; index++)
        rgba[index] = (uint8_t)(37 * index);
    const test_path path = scratch_path("paint.png");
    write_png(path.text, &(brume_display_image){4, 4, rgba}, false);
    const brume_writer picture = load_bytes(path.text);
    gltf_writer gltf = gltf_begin();
    gltf_add(&gltf, "images", "{'bufferView': %d, 'mimeType': 'image/png'}",
             gltf_add_view(&gltf, brume_writer_bytes(&picture), 0));
    free(picture.items);
    gltf_add(&gltf, "images", "{'uri': 'paint%%2epng'}");
    gltf_set(
        &gltf,
        "{'samplers': [{'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728}], 'textures':"
        " [{'source': 0, 'sampler': 0}, {'extensions': {'EXT_texture_webp': {'source': 1}}}]}");
    gltf_add(
        &gltf, "materials",
        "{'name': 'paint', 'alphaMode': 'MASK', 'alphaCutoff': 0.4, 'doubleSided': true,"
        " 'pbrMetallicRoughness': {'baseColorFactor': [1, 0.5, 0.5, 1], 'metallicFactor': 0.1,"
        " 'roughnessFactor': 0.6, 'baseColorTexture': {'index': 0, 'texCoord': 0,"
        " 'extensions': {'KHR_texture_transform': {'offset': [0.5, 0], 'rotation': 1,"
        " 'scale': [2, 2], 'texCoord': 0}}}}, 'normalTexture': {'index': 1, 'scale': 2},"
        " 'emissiveFactor': [1, 1, 0], 'extensions': {'KHR_materials_ior': {'ior': 1.4},"
        " 'KHR_materials_emissive_strength': {'emissiveStrength': 5}, 'KHR_materials_specular':"
        " {'specularFactor': 0.5, 'specularColorFactor': [1, 1, 0.5]},"
        " 'KHR_materials_transmission': {'transmissionFactor': 0.5}}}");
    gltf_add(&gltf, "materials",
             "{'alphaMode': 'BLEND', 'occlusionTexture': {'index': 0, 'strength': 0.5},"
             " 'extensions': {'KHR_materials_unlit': {}, 'KHR_materials_pbrSpecularGlossiness':"
             " {'diffuseFactor': [1, 1, 1, 0.5], 'specularFactor': [0.2, 0.2, 0.2],"
             " 'glossinessFactor': 0.3, 'specularGlossinessTexture': {'index': 0}}}}");
    for (int material = 0; material < 2; material++)
        gltf_add(&gltf, "nodes", "{'mesh': %d}", gltf_add_quad(&gltf, material));
    return gltf;
}

static gltf_writer moving_triangle(void) {
    const uint8_t joints[] = {0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0};
    gltf_writer gltf = gltf_begin();
    add_triangle(&gltf);
    gltf_add_accessor(&gltf, "VEC4", GLTF_UNSIGNED_BYTE, false, BRUME_BYTES(joints));
    GLTF_FLOATS(&gltf, "VEC4", 0.5F, 0.5F, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1);
    GLTF_FLOATS(&gltf, "SCALAR", 0, 1, 2);
    GLTF_FLOATS(&gltf, "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 2, 0, 0, 0, 0, 2, 0,
                0, 0, 0, 2, 0, 0, 1, 0, 1);
    GLTF_FLOATS(&gltf, "SCALAR", 0);
    gltf_set(
        &gltf,
        "{'meshes': [{'weights': [0.5], 'primitives': [{'attributes': {'POSITION': 0,"
        " 'NORMAL': 0, 'TANGENT': 2, 'COLOR_0': 2, 'JOINTS_0': 1, 'WEIGHTS_0': 2, 'JOINTS_1': 1,"
        " 'WEIGHTS_1': 2}, 'targets': [{'POSITION': 0, 'NORMAL': 0, 'TANGENT': 0}]}]}],"
        " 'skins': [{'joints': [1, 2], 'inverseBindMatrices': 4}], 'nodes': [{'mesh': 0,"
        " 'skin': 0, 'weights': [1], 'extras': {'slim': true}}, {'name': 'arm', 'children': [2],"
        " 'matrix': [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 1, 1, 1, 1]}, {'translation': [0, 1, 0],"
        " 'rotation': [0, 0, 0, 1], 'scale': [1, 2, 1]}], 'animations': [{'name': 'wave',"
        " 'samplers': [{'input': 3, 'output': 2}, {'input': 3, 'output': 3, 'interpolation':"
        " 'STEP'}, {'input': 5, 'output': 0, 'interpolation': 'CUBICSPLINE'}], 'channels': ["
        "{'sampler': 0, 'target': {'node': 1, 'path': 'rotation'}},"
        " {'sampler': 1, 'target': {'node': 0, 'path': 'weights'}},"
        " {'sampler': 2, 'target': {'node': 2, 'path': 'scale'}}]}]}");
    return gltf;
}

static gltf_writer lit_copies(void) {
    const uint16_t indices[] = {0, 1, 2, 0};
    const int16_t quantized[] = {0, 0, 0, 0, 900, 0, 0, 0, 0, -900, 0, 0};
    gltf_writer gltf = gltf_begin();
    add_triangle(&gltf);
    gltf_add_accessor(&gltf, "SCALAR", GLTF_UNSIGNED_SHORT, false, BRUME_BYTES(indices));
    gltf_add_accessor(&gltf, "VEC4", GLTF_SHORT, true, BRUME_BYTES(quantized));
    gltf_add(
        &gltf, "accessors",
        "{'bufferView': %d, 'byteOffset': 0, 'type': 'VEC3', 'componentType': 5122, 'count': 3}",
        gltf_add_view(&gltf, BRUME_BYTES(quantized), 8));
    gltf_add(&gltf, "accessors",
             "{'type': 'VEC3', 'componentType': 5126, 'count': 3, 'sparse': {'count': 2, 'values':"
             " {'bufferView': 0, 'byteOffset': 12}, 'indices': {'bufferView': 1, 'byteOffset': 2,"
             " 'componentType': 5123}}}");
    gltf_set(
        &gltf,
        "{'meshes': [{'primitives': [{'attributes': {'POSITION': 3}, 'indices': 1, 'mode': 5},"
        " {'attributes': {'POSITION': 4}, 'mode': 6}]}], 'scene': 0, 'scenes': [{'nodes':"
        " [0, 1, 2]}], 'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1, 'znear':"
        " 0.1, 'zfar': 9, 'aspectRatio': 2}}, {'type': 'orthographic', 'orthographic': {'xmag':"
        " 1, 'ymag': 1, 'znear': 0, 'zfar': 9}}], 'extensions': {'KHR_lights_punctual':"
        " {'lights': [{'type': 'spot', 'color': [1, 1, 0], 'intensity': 9, 'range': 4, 'spot':"
        " {'innerConeAngle': 0.1, 'outerConeAngle': 0.5}}, {'type': 'directional'}]}},"
        " 'nodes': [{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes':"
        " {'TRANSLATION': 0, 'ROTATION': 2, 'SCALE': 0}}}},"
        " {'camera': 0, 'extensions': {'KHR_lights_punctual': {'light': 0}}},"
        " {'camera': 1, 'extensions': {'KHR_lights_punctual': {'light': 1}}}]}");
    return gltf;
}

static void add_packed_view(gltf_writer *gltf, brume_bytes bytes, int stride, const char *members) {
    gltf_add(
        gltf, "bufferViews",
        "{'buffer': 0, 'byteLength': %d, 'extensions': {'EXT_meshopt_compression': {'buffer': 0,"
        " 'byteOffset': %zu, 'byteLength': %zu, 'byteStride': %d, 'count': 3, %s}}}",
        3 * stride, gltf_add_bytes(gltf, bytes), bytes.size, stride, members);
}

static gltf_writer packed_triangle(void) {
    const float positions[] = {0, 0, 0, 2, 0, 0, 0, 2, 0};
    uint32_t filtered[BRUME_COUNT(positions)];
    uint8_t packed[1024];
    meshopt_encodeFilterExp(filtered, 3, 12, 16, positions);
    gltf_writer gltf = gltf_begin();
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, filtered, 3, 12);
    add_packed_view(&gltf, (brume_bytes){packed, size}, 12,
                    "'mode': 'ATTRIBUTES', 'filter': 'EXPONENTIAL'");
    size = meshopt_encodeIndexBuffer(packed, sizeof packed, (const uint32_t[]){0, 1, 2}, 3);
    add_packed_view(&gltf, (brume_bytes){packed, size}, 2, "'mode': 'TRIANGLES'");
    gltf_set(&gltf,
             "{'extensionsRequired': ['EXT_meshopt_compression'], 'images': [{'uri':"
             " 'data:image/png;base64,AAAA'}], 'textures': [{'source': 0}], 'materials':"
             " [{'emissiveTexture': {'index': 0}, 'emissiveFactor': [1, 1, 1]}], 'accessors': ["
             "{'bufferView': 0, 'count': 3, 'type': 'VEC3', 'componentType': 5126},"
             " {'bufferView': 1, 'count': 3, 'type': 'SCALAR', 'componentType': 5123}], 'meshes':"
             " [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1, 'material': 0}]}],"
             " 'nodes': [{'mesh': 0}]}");
    return gltf;
}

gltf_writer fuzz_model(int index) {
    static gltf_writer (*const makers[FUZZ_MODEL_COUNT])(void) = {painted_quad, moving_triangle,
                                                                  lit_copies, packed_triangle};
    return makers[index]();
}
