/* Numbers of any width, packed with the lowest bit first. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* `failed` is sticky. Past the end nothing is written, and zeros are read. */
typedef struct brume_bits {
    uint8_t *bytes;
    size_t byte_count, position;
    bool failed;
} brume_bits;

/* `width` is at most 64. */
void brume_bits_put(brume_bits *bits, uint64_t value, uint32_t width);
uint64_t brume_bits_take(brume_bits *bits, uint32_t width);

/* A byte for each 7 bits that the value needs. */
void brume_bits_put_count(brume_bits *bits, uint32_t count);
uint32_t brume_bits_take_count(brume_bits *bits);

/* Whole. One that is not finite fails. */
void brume_bits_put_real(brume_bits *bits, double value);
double brume_bits_take_real(brume_bits *bits);

static inline size_t brume_bits_used_bytes(const brume_bits *bits) {
    return (bits->position + 7) / 8;
}
