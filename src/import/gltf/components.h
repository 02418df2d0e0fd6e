/* glTF's types of number. For C and C++. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum brume_component_type {
    BRUME_COMPONENT_INT8 = 5120,
    BRUME_COMPONENT_UINT8 = 5121,
    BRUME_COMPONENT_INT16 = 5122,
    BRUME_COMPONENT_UINT16 = 5123,
    BRUME_COMPONENT_UINT32 = 5125,
    BRUME_COMPONENT_FLOAT = 5126,
} brume_component_type;

/* `count` elements of `width` components each, with no gaps. */
typedef struct brume_components {
    void *data;
    size_t count;
    uint32_t width;
    brume_component_type type;
} brume_components;
