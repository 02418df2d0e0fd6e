#include "forms/ktx_reader.h"

#include <zstd.h>

/* By VkFormat. Each has its sRGB twin after it, except those of two channels. */
static const struct known_format {
    uint32_t format, model, block_bytes, sample_count, first_channel;
} known_formats[] = {
    {131, 128, 8, 1, 0}, {133, 128, 8, 1, 1},   {141, 132, 16, 2, 0}, {145, 134, 16, 1, 0},
    {147, 161, 8, 1, 2}, {151, 161, 16, 2, 15}, {155, 161, 16, 2, 0},
};

static uint64_t number_at(brume_bytes file, size_t offset, size_t size) {
    uint64_t number = 0;
    assert_true(offset + size <= file.size);
    memcpy(&number, (const uint8_t *)file.data + offset, size);
    return number;
}

/* Gives the bytes of a block. */
static uint32_t check_descriptor(brume_bytes file, size_t start, uint32_t format) {
    const bool is_srgb = format % 2 == 0;
    size_t index = 0;
    while (index + 1 < BRUME_COUNT(known_formats) &&
           known_formats[index].format != format - is_srgb)
        index++;
    const struct known_format known = known_formats[index];
    assert_int_equal(known.format, format - is_srgb);
    const size_t size = 28 + 16 * known.sample_count;
    assert_int_equal(number_at(file, 48, 8), start | size << 32);
    assert_int_equal(number_at(file, start, 8), size);
    assert_int_equal(number_at(file, start + 8, 4), 2 | (size - 4) << 16);
    assert_int_equal(number_at(file, start + 12, 1), known.model);
    assert_int_equal(number_at(file, start + 14, 2), is_srgb ? 2 : 1);
    assert_int_equal(number_at(file, start + 16, 4), 0x0303);
    assert_int_equal(number_at(file, start + 20, 8), known.block_bytes);
    assert_int_equal(number_at(file, start + 31, 1) & 15, known.first_channel);
    assert_int_equal(number_at(file, start + size - 16, 2) + number_at(file, start + size - 14, 1) +
                         1,
                     8 * known.block_bytes);
    assert_int_equal(number_at(file, 56, 4), start + size);
    assert_string_equal((const char *)file.data + start + size + 4, "KTXwriter");
    return known.block_bytes;
}

ktx_level read_ktx(brume_bytes file, uint32_t level) {
    static const uint8_t identifier[] = {0xAB, 0x4B, 0x54, 0x58, 0x20, 0x32,
                                         0x30, 0xBB, 0x0D, 0x0A, 0x1A, 0x0A};
    assert_memory_equal(file.data, identifier, sizeof identifier);
    const uint32_t width = number_at(file, 20, 4), height = number_at(file, 24, 4);
    ktx_level read = {.format = number_at(file, 12, 4), .level_count = number_at(file, 40, 4)};
    assert_int_equal(number_at(file, 16, 4), 1);
    assert_int_equal(number_at(file, 28, 8), 0);
    assert_int_equal(number_at(file, 36, 4), 1);
    assert_int_equal(number_at(file, 44, 4), 2);
    assert_int_equal(BRUME_MAX(width, height) >> (read.level_count - 1), 1);
    const uint32_t block_bytes = check_descriptor(file, 80 + 24 * read.level_count, read.format);
    size_t end = number_at(file, 56, 4) + number_at(file, 60, 4);
    for (uint32_t each = read.level_count; each-- > 0;) {
        const uint32_t across = BRUME_MAX(width >> each, 1), down = BRUME_MAX(height >> each, 1);
        const size_t size = number_at(file, 88 + 24 * each, 8);
        const size_t expanded = brume_divide_up(across, 4) * brume_divide_up(down, 4) * block_bytes;
        assert_int_equal(number_at(file, 80 + 24 * each, 8), end);
        assert_int_equal(number_at(file, 96 + 24 * each, 8), expanded);
        if (each == level) {
            read.width = across;
            read.height = down;
            read.blocks.count = ZSTD_decompress(brume_array_reserve(&read.blocks, expanded),
                                                expanded, (const uint8_t *)file.data + end, size);
            assert_int_equal(read.blocks.count, expanded);
        }
        end += size;
    }
    assert_int_equal(end, file.size);
    return read;
}
