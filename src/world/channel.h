/* Sampling a model's animation channels, as appendix C of the glTF 2.0 specification defines it. */
#pragma once

#include "format/model.h"

/* Writes channel->width values. Outside its keys a channel holds the nearest one. */
void brume_channel_sample(const brume_model_data *model, const brume_model_channel *channel,
                          double seconds, double *values);
