#include "image/deflate.h"

#include "image/huffman.h"

#include <endian.h>

enum {
    BLOCK_BYTES = 1 << 16,
    /* A run repeats a pair of bytes, which is what OpenEXR's predictor makes of a constant. */
    RUN_DISTANCE = 2,
    WORD_BYTES = sizeof(uint64_t),
    LONGEST_RUN = 256,
    END_OF_BLOCK = 256,
    BLOCK_TYPE_DYNAMIC = 2,
    /* A block's table, the stream's end, and the word that a flush stores past it. */
    OVERHEAD_BYTES = 256
};

typedef struct byte_run {
    uint32_t start, length;
} byte_run;

typedef struct block_plan {
    uint32_t counts[BRUME_HUFFMAN_SYMBOLS];
    size_t run_count;
    byte_run runs[BLOCK_BYTES / WORD_BYTES];
} block_plan;

typedef struct bit_writer {
    uint8_t *next;
    uint64_t bits;
    uint32_t count;
} bit_writer;

/* At most 56 bits may be put between two flushes. */
static inline void put_bits(bit_writer *writer, uint32_t bits, uint32_t count) {
    writer->bits |= (uint64_t)bits << writer->count;
    writer->count += count;
}

static inline void put_code(bit_writer *writer, brume_huffman_code code) {
    put_bits(writer, code.bits, code.length);
}

static inline void flush_bits(bit_writer *writer) {
    const uint64_t word = htole64(writer->bits);
    memcpy(writer->next, &word, sizeof word);
    writer->next += writer->count / 8;
    writer->bits >>= writer->count & ~7u;
    writer->count %= 8;
}

typedef struct run_symbol {
    uint32_t symbol, extra, extra_bit_count;
} run_symbol;

static run_symbol symbol_of_run(uint32_t length) {
    const uint32_t above_least = length - 3;
    const uint32_t shift = above_least < 8 ? 0 : 29 - __builtin_clz(above_least);
    return (run_symbol){END_OF_BLOCK + 1 + 4 * shift + (above_least >> shift),
                        above_least & ((1u << shift) - 1), shift};
}

static inline bool word_repeats(const uint8_t *bytes) {
    return memcmp(bytes, bytes - RUN_DISTANCE, WORD_BYTES) == 0;
}

static uint32_t measure_run(const uint8_t *bytes, uint32_t limit) {
    uint32_t length = WORD_BYTES;
    while (length + WORD_BYTES <= limit && word_repeats(bytes + length))
        length += WORD_BYTES;
    while (length < limit && bytes[length] == (bytes - RUN_DISTANCE)[length])
        length++;
    return length;
}

static void plan_block(const uint8_t *bytes, uint32_t size, block_plan *plan) {
    /* Neighbours are often equal, and would wait for each other at one counter. */
    uint32_t literals[4][256] = {0};
    memset(plan->counts, 0, sizeof plan->counts);
    plan->run_count = 0;
    uint32_t at = 0;
    while (at + WORD_BYTES <= size) {
        if (at >= RUN_DISTANCE && word_repeats(bytes + at)) {
            const byte_run run = {at, measure_run(bytes + at, BRUME_MIN(size - at, LONGEST_RUN))};
            plan->runs[plan->run_count++] = run;
            plan->counts[symbol_of_run(run.length).symbol]++;
            at += run.length;
            continue;
        }
#pragma GCC unroll 8
        for (size_t lane = 0; lane < WORD_BYTES; lane++)
            literals[lane % 4][bytes[at + lane]]++;
        at += WORD_BYTES;
    }
    for (; at < size; at++)
        literals[0][bytes[at]]++;
    for (size_t value = 0; value < 256; value++)
        plan->counts[value] =
            literals[0][value] + literals[1][value] + literals[2][value] + literals[3][value];
    plan->counts[END_OF_BLOCK] = 1;
}

/* The lengths have a code of their own. Ours gives each four bits, and has no repeats. */
static void put_table(bit_writer *writer, const brume_huffman_code *codes) {
    enum {
        DISTANCE_CODES = RUN_DISTANCE,
        LENGTH_CODES = 19,
        REPEAT_CODES = 3 /* which come first */
    };
    put_bits(writer, BLOCK_TYPE_DYNAMIC << 1, 3);
    put_bits(writer, BRUME_HUFFMAN_SYMBOLS - 257, 5);
    put_bits(writer, DISTANCE_CODES - 1, 5);
    put_bits(writer, LENGTH_CODES - 4, 4);
    for (int code = 0; code < LENGTH_CODES; code++) {
        put_bits(writer, code < REPEAT_CODES ? 0 : 4, 3);
        flush_bits(writer);
    }
    for (int symbol = 0; symbol < BRUME_HUFFMAN_SYMBOLS + DISTANCE_CODES; symbol++) {
        const uint32_t length = symbol < BRUME_HUFFMAN_SYMBOLS ? codes[symbol].length : 1;
        put_bits(writer, brume_reverse_bits(length, 4), 4);
        flush_bits(writer);
    }
}

/* The writer goes by value, so that it stays in registers while bytes are stored. */
static bit_writer put_literals(bit_writer writer, const brume_huffman_code *codes,
                               const uint8_t *next, const uint8_t *end) {
    _Static_assert(4 * BRUME_HUFFMAN_LONGEST <= 56, "four codes fit between two flushes");
    for (; end - next >= 4; next += 4) {
#pragma GCC unroll 4
        for (int lane = 0; lane < 4; lane++)
            put_code(&writer, codes[next[lane]]);
        flush_bits(&writer);
    }
    for (; next < end; next++)
        put_code(&writer, codes[*next]);
    flush_bits(&writer);
    return writer;
}

static void put_block(bit_writer *writer, const uint8_t *bytes, uint32_t size,
                      const block_plan *plan) {
    brume_huffman_code codes[BRUME_HUFFMAN_SYMBOLS];
    brume_huffman_build(plan->counts, codes);
    put_table(writer, codes);
    uint32_t at = 0;
    for (const byte_run *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        *writer = put_literals(*writer, codes, bytes + at, bytes + run->start);
        const run_symbol length = symbol_of_run(run->length);
        put_code(writer, codes[length.symbol]);
        put_bits(writer, length.extra, length.extra_bit_count);
        put_bits(writer, RUN_DISTANCE - 1, 1);
        flush_bits(writer);
        at = run->start + run->length;
    }
    *writer = put_literals(*writer, codes, bytes + at, bytes + size);
    put_code(writer, codes[END_OF_BLOCK]);
    flush_bits(writer);
}

/* An empty stored block, which is the format's way to reach a whole byte. */
static void put_end(bit_writer *writer, bool is_last) {
    put_bits(writer, is_last, 3);
    writer->count = brume_round_up(writer->count, 8);
    put_bits(writer, 0xFFFF0000, 32);
    flush_bits(writer);
}

void brume_deflate(brume_bytes input, bool is_last, brume_writer *output) {
    const size_t overhead_bytes = (input.size / BLOCK_BYTES + 1) * OVERHEAD_BYTES;
    brume_array_reserve(output,
                        output->count + input.size * BRUME_HUFFMAN_LONGEST / 8 + overhead_bytes);
    bit_writer writer = {.next = output->items + output->count};
    block_plan *plan = brume_reallocate(NULL, 1, sizeof *plan);
    for (size_t start = 0; start < input.size; start += BLOCK_BYTES) {
        const uint8_t *bytes = (const uint8_t *)input.data + start;
        const uint32_t size = BRUME_MIN(input.size - start, BLOCK_BYTES);
        plan_block(bytes, size, plan);
        put_block(&writer, bytes, size, plan);
    }
    free(plan);
    put_end(&writer, is_last);
    output->count = (size_t)(writer.next - output->items);
}
