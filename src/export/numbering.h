/* Telling things apart by their bytes. */
#pragma once

#include "world/resource.h"
#include "world/serials.h"

/* Equal bytes with equal tags get equal numbers. A new pair gets the count of those before it. */
static inline uint32_t brume_export_number(brume_serials *seen, brume_bytes bytes, uint32_t tag) {
    return brume_serials_index(seen, brume_serial_of_hash(brume_hash_bytes(bytes)) ^ tag);
}
