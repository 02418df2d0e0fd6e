/* A small valid instance of each stored form. The caller frees the items. */
#pragma once

#include "base/bytes.h"
#include "format/volume.h"

/* Those of fuzz/models.h. */
brume_writer fuzz_sample_model(int index);
brume_writer fuzz_sample_texture(void);
brume_writer fuzz_sample_sky(void);
/* Three frames, with density and one other channel. */
brume_writer fuzz_sample_volume(brume_channel second, uint32_t bits, int length);
brume_writer fuzz_sample_fields(void);
/* These three are of the first mesh of a sample model. */
brume_writer fuzz_sample_design(int index);
brume_writer fuzz_sample_field_source(int index);
brume_writer fuzz_sample_aggregate(int index);
