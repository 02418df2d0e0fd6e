/* What runtime forms hold, as JSON objects. Each is null, with an error, if the bytes are damaged.
 */
#pragma once

#include "format/bvol.h"

#include <jansson.h>

json_t *brume_summarize_model(brume_bytes bytes, brume_error *error);
json_t *brume_summarize_volume(brume_bytes bytes, brume_error *error);
json_t *brume_summarize_bvol(const brume_bvol *bvol);
json_t *brume_summarize_sky(brume_bytes bytes, brume_error *error);
json_t *brume_summarize_texture(brume_bytes bytes, brume_error *error);
