/* Shares a model out among the pieces of format/progressive.h. */
#pragma once

#include "format/model.h"

void brume_progressive_encode(const brume_model_data *model, brume_writer *writer);
