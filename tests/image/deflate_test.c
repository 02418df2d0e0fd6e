/* The deflate encoder, as zlib reads it. */
#include "image/deflate.h"
#include "support/support.h"

#include <zlib.h>

/* Compresses it as two parts, and gives their size. */
static size_t check_round_trip(const uint8_t *bytes, size_t size, size_t split) {
    brume_writer deflated = {0};
    brume_deflate((brume_bytes){bytes, split}, false, &deflated);
    brume_deflate((brume_bytes){bytes + split, size - split}, true, &deflated);
    uint8_t *inflated = brume_allocate(size + 1, 1);
    z_stream stream = {.next_in = deflated.items,
                       .avail_in = deflated.count,
                       .next_out = inflated,
                       .avail_out = size + 1};
    assert_int_equal(inflateInit2(&stream, -MAX_WBITS), Z_OK);
    assert_int_equal(inflate(&stream, Z_FINISH), Z_STREAM_END);
    assert_int_equal(stream.total_in, deflated.count);
    assert_true(
        brume_bytes_equal((brume_bytes){inflated, stream.total_out}, (brume_bytes){bytes, size}));
    inflateEnd(&stream);
    free(inflated);
    free(deflated.items);
    return deflated.count;
}

static uint8_t input[200000];

static void runs_of_every_length_come_back(void **state) {
    (void)state;
    uint64_t random = 1;
    for (size_t size = 0; size < 600; size++) {
        for (size_t index = 0; index < size + 9; index++)
            input[index] = index < size ? 7 + index % 2 : (uint8_t)(256 * random_unit(&random));
        check_round_trip(input, size, 0);
        check_round_trip(input, size + 9, size % 11 / 2);
    }
}

static void a_constant_shrinks_and_noise_barely_grows(void **state) {
    (void)state;
    memset(input, 9, sizeof input);
    assert_in_range(check_round_trip(input, sizeof input, 1 << 16), 1, sizeof input / 100);
    uint64_t random = 2;
    for (size_t index = 0; index < sizeof input; index++)
        input[index] = (uint8_t)(256 * random_unit(&random));
    assert_in_range(check_round_trip(input, sizeof input, 70001), sizeof input,
                    sizeof input * 101 / 100);
}

/* Counts that double make the deepest tree. Every third byte breaks the runs. */
static void codes_keep_within_their_longest(void **state) {
    (void)state;
    for (uint32_t index = 0; index < 1 << 16; index++)
        input[index] = index % 3 ? __builtin_ctz(index) : 0;
    assert_in_range(check_round_trip(input, 1 << 16, 0), 1, (1 << 16) / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_of_every_length_come_back),
        cmocka_unit_test(a_constant_shrinks_and_noise_barely_grows),
        cmocka_unit_test(codes_keep_within_their_longest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
