#pragma once

#include <brume/brume.h>

/* A cube of one metre around its origin. */
brume_mesh cube_create(brume_context *context, const brume_material_desc *look);
