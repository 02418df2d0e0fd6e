#include "net/live/bits.h"

#include "base/memory.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static bool has_room(brume_bits *bits, uint32_t width) {
    bits->failed |= bits->position + width > 8 * bits->byte_count;
    return !bits->failed;
}

static uint64_t lowest_bits(uint64_t value, uint32_t count) {
    return count < 8 ? value & ((1u << count) - 1) : value & UINT8_MAX;
}

void brume_bits_put(brume_bits *bits, uint64_t value, uint32_t width) {
    while (width && has_room(bits, width)) {
        const uint32_t used = bits->position % 8, count = BRUME_MIN(8 - used, width);
        uint8_t *byte = &bits->bytes[bits->position / 8];
        const uint32_t kept = used ? lowest_bits(*byte, used) : 0;
        *byte = (uint8_t)(kept | lowest_bits(value, count) << used);
        value >>= count;
        width -= count;
        bits->position += count;
    }
}

uint64_t brume_bits_take(brume_bits *bits, uint32_t width) {
    assert(width <= 64);
    uint64_t value = 0;
    for (uint32_t done = 0; done < width && has_room(bits, width - done);) {
        const uint32_t used = bits->position % 8, count = BRUME_MIN(8 - used, width - done);
        value |= lowest_bits(bits->bytes[bits->position / 8] >> used, count) << done;
        done += count;
        bits->position += count;
    }
    return value;
}

void brume_bits_put_count(brume_bits *bits, uint32_t count) {
    for (; count > 127; count >>= 7)
        brume_bits_put(bits, count | 128, 8);
    brume_bits_put(bits, count, 8);
}

uint32_t brume_bits_take_count(brume_bits *bits) {
    uint32_t count = 0;
    for (uint32_t shift = 0; shift < 32; shift += 7) {
        const uint32_t byte = (uint32_t)brume_bits_take(bits, 8);
        count |= (byte & 127) << shift;
        if (byte < 128)
            return count;
    }
    bits->failed = true;
    return 0;
}

void brume_bits_put_real(brume_bits *bits, double value) {
    uint64_t pattern;
    memcpy(&pattern, &value, sizeof value);
    brume_bits_put(bits, pattern, 64);
}

double brume_bits_take_real(brume_bits *bits) {
    const uint64_t pattern = brume_bits_take(bits, 64);
    double value;
    memcpy(&value, &pattern, sizeof value);
    bits->failed |= !isfinite(value);
    return isfinite(value) ? value : 0;
}
