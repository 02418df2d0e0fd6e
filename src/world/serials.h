/* Numbers serials in the order in which they are first seen. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct brume_serial_entry {
    uint64_t serial;
    uint32_t index;
    bool is_used;
} brume_serial_entry;

/* A zeroed table is empty. Its owner frees `entries`. */
typedef struct brume_serials {
    brume_serial_entry *entries;
    size_t capacity; /* a power of two */
    uint32_t count;
} brume_serials;

/* A new serial gets the count of those before it. */
uint32_t brume_serials_index(brume_serials *serials, uint64_t serial);
void brume_serials_clear(brume_serials *serials);
