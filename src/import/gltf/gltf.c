/* The container, the version and the required extensions. */
#include "import/gltf/gltf.h"

#include "base/file.h"
#include "import/gltf/animations.h"
#include "import/gltf/nodes.h"

#include <string.h>

enum {
    GLB_JSON_CHUNK = 0x4e4f534a,
    GLB_BINARY_CHUNK = 0x004e4942
};

typedef struct glb_header {
    uint32_t magic, version, length;
} glb_header;

typedef struct glb_chunk_header {
    uint32_t length, type;
} glb_chunk_header;

static const char *const read_extensions[] = {
    "EXT_mesh_gpu_instancing", "EXT_meshopt_compression",
    "EXT_texture_webp",        "KHR_draco_mesh_compression",
    "KHR_lights_punctual",     "KHR_materials_emissive_strength",
    "KHR_materials_ior",       "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",  "KHR_materials_transmission",
    "KHR_materials_unlit",     "KHR_mesh_quantization",
    "KHR_texture_basisu", /* each texture without a fallback gets its own warning */
    "KHR_texture_transform",   NULL,
};

/* A model is still itself without these. */
static const char *const unshaded_extensions[] = {
    "KHR_materials_anisotropy", "KHR_materials_clearcoat",   "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion", "KHR_materials_iridescence", "KHR_materials_sheen",
    "KHR_materials_variants",   "KHR_materials_volume",      NULL,
};

static bool starts_with(brume_bytes bytes, const char *prefix) {
    return bytes.size >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

static brume_bytes skip(brume_bytes bytes, size_t count) {
    return (brume_bytes){(const uint8_t *)bytes.data + count, bytes.size - count};
}

static bool take_chunk(brume_bytes *rest, uint32_t *type, brume_bytes *chunk, brume_error *error) {
    glb_chunk_header header = {0};
    if (rest->size >= sizeof header)
        memcpy(&header, rest->data, sizeof header);
    if (rest->size < sizeof header + header.length)
        return brume_fail(error, BRUME_ERROR_CORRUPT, "a GLB chunk is truncated");
    *type = header.type;
    *chunk = (brume_bytes){skip(*rest, sizeof header).data, header.length};
    *rest = skip(*rest, sizeof header + header.length);
    return true;
}

static bool split_glb(brume_bytes file, brume_bytes *text, brume_bytes *binary,
                      brume_error *error) {
    glb_header header;
    if (file.size < sizeof header)
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the GLB header is truncated");
    memcpy(&header, file.data, sizeof header);
    if (header.version != 2)
        return brume_fail(error, BRUME_ERROR_UNSUPPORTED,
                          "it is GLB version %u; only version 2 is read", header.version);
    if (header.length > file.size)
        return brume_fail(error, BRUME_ERROR_CORRUPT,
                          "the file is truncated: it has %zu of its %u bytes", file.size,
                          header.length);
    file.size = BRUME_MAX(header.length, sizeof header);
    brume_bytes rest = skip(file, sizeof header), chunk = {0};
    uint32_t type = 0;
    if (!take_chunk(&rest, &type, text, error))
        return false;
    if (type != GLB_JSON_CHUNK)
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the first GLB chunk is not JSON");
    if (rest.size >= sizeof(glb_chunk_header) && !take_chunk(&rest, &type, &chunk, error))
        return false;
    if (type == GLB_BINARY_CHUNK)
        *binary = chunk;
    return true;
}

static bool parse(brume_gltf *gltf, brume_bytes file) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const bool is_glb = starts_with(file, "glTF");
    brume_bytes text = file;
    if (is_glb && !split_glb(file, &text, &gltf->binary_chunk, gltf->error))
        return false;
    if (starts_with(text, byte_order_mark))
        text = skip(text, strlen(byte_order_mark));
    /* Some writers pad the JSON chunk with zeros instead of spaces. */
    const size_t flags =
        JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL | (is_glb ? JSON_DISABLE_EOF_CHECK : 0);
    json_error_t fault;
    gltf->root = json_loadb(text.data, text.size, flags, &fault);
    if (gltf->root)
        return true;
    const bool ends_early = json_error_code(&fault) == json_error_premature_end_of_input;
    return brume_fail(gltf->error, BRUME_ERROR_CORRUPT, "%s: line %d, column %d: %s",
                      ends_early ? "the JSON is truncated" : "not valid glTF (JSON in UTF-8)",
                      fault.line, fault.column, fault.text);
}

static void check_version(brume_gltf_item root) {
    const brume_gltf_item asset = brume_gltf_child(root, "asset");
    const char *version = brume_gltf_string(asset, "version");
    const char *least = brume_gltf_string(asset, "minVersion");
    if (!version)
        brume_gltf_reject(root, "not a glTF file: it has no \"asset\" with a \"version\"");
    else if (least ? strcmp(least, "2.0") != 0 : strtol(version, NULL, 10) != 2)
        brume_gltf_record_fault(root, BRUME_ERROR_UNSUPPORTED,
                                "it needs glTF %s; only glTF 2.0 is read", least ? least : version);
}

static bool is_listed(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

static void check_extensions(brume_gltf_item root) {
    const json_t *required = json_object_get(root.json, "extensionsRequired");
    for (size_t i = 0; i < brume_gltf_length(root, "extensionsRequired"); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (!name)
            brume_gltf_reject(root, "\"extensionsRequired\" must hold strings");
        else if (is_listed(name, unshaded_extensions))
            brume_log_print(root.gltf->import->job->log, BRUME_LOG_WARNING,
                            "the required extension %s is not shaded", name);
        else if (!is_listed(name, read_extensions))
            brume_gltf_record_fault(root, BRUME_ERROR_UNSUPPORTED,
                                    "the required extension %s is not supported", name);
    }
}

bool brume_gltf_reads(const char *path, brume_bytes file) {
    return brume_path_has_extension(path, ".gltf") || brume_path_has_extension(path, ".glb") ||
           starts_with(file, "glTF") || starts_with(file, "{");
}

bool brume_gltf_import(brume_import *import, brume_bytes file, brume_error *error) {
    brume_gltf gltf = {.import = import, .read_bytes = file.size, .error = error};
    if (!parse(&gltf, file))
        return false;
    check_version(brume_gltf_root(&gltf));
    check_extensions(brume_gltf_root(&gltf));
    brume_gltf_index_lists(&gltf);
    if (!gltf.failed)
        brume_gltf_add_scene(&gltf);
    if (!gltf.failed)
        brume_gltf_add_animations(&gltf);
    json_decref(gltf.root);
    return !gltf.failed;
}
