/* Small glTF files that between them use all that the importer reads. */
#pragma once

#include "support/gltf_writer.h"

enum {
    FUZZ_MODEL_COUNT = 4
};

gltf_writer fuzz_model(int index);
