/* Holds a decoded model to the promises of model.h, so that its users need no checks. */
#pragma once

#include "format/model.h"

/* All but their indices. */
bool brume_texture_uses_are_sound(const brume_material_data *material);

/* Names the first part that is not sound, such as "nodes". Null if all are. */
const char *brume_model_find_fault(const brume_model_data *model);
