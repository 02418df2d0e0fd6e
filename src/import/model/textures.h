/* Collects the textures that an import's materials use, and encodes each once. */
#pragma once

#include "import/model/import.h"

/* A texture that cannot be made is a warning, and its materials go without it. */
void brume_import_encode_textures(brume_import *import);
