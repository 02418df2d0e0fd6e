/* The address of a whole model, as `brume info` gives it. */
#pragma once

#include "world/layout.h"

typedef struct brume_model_address {
    /* That of its group's descriptor, if it is one marked group. Otherwise that of a descriptor
     * whose parts are its marked groups, and one more group for all its other draws. */
    brume_hash address;
    uint32_t group_count, design_count; /* of marked groups, and of their distinct addresses */
} brume_model_address;

brume_model_address brume_model_address_find(const brume_layout *layout);
