/* Reads OBJ, FBX, PLY and STL through Assimp. */
#pragma once

#include "import/model/import.h"

/* By the extension, since these formats have no reliable signature. */
bool brume_assimp_reads(const char *path);

bool brume_assimp_import(brume_import *import, brume_bytes file, brume_error *error);
