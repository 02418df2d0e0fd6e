/* Where a glTF file's bytes come from: URIs, buffers and buffer views. */
#pragma once

#include "import/gltf/document.h"

bool brume_gltf_is_data_uri(const char *uri);

/* Reads a data URI or a file; anything remote is refused. The error does not name the URI. */
bool brume_gltf_read_uri(brume_import *import, const char *uri, brume_bytes *bytes,
                         brume_error *error);
/* A file's URI without its percent-encoding. It lasts as long as the import. */
const char *brume_gltf_uri_path(brume_import *import, const char *uri);

/* The bytes of the "bufferView" that `user` must name, decompressed. */
bool brume_gltf_view_bytes(brume_gltf_item user, brume_bytes *bytes);
