/* Lossless compression of an array of equal items: a filter that suits them, then Zstandard. */
#pragma once

#include "format/bvol_layout.h"

/* Appends the packed form of `items`, whose size is a multiple of `item_bytes`. */
void brume_stream_pack(brume_bytes items, size_t item_bytes, brume_writer *packed);

/* Appends the items, and takes their size out of `budget_bytes`. The caller frees the writer
 * whatever the outcome. */
bool brume_stream_unpack(brume_field_reader *packed, size_t item_bytes, uint64_t *budget_bytes,
                         brume_writer *items, brume_error *error);
