/* The pass graph: ordering, transients, history, timings and failure. */
#include "gpu/graph.h"
#include "support/program.h"
#include "support/support.h"

#include <signal.h>
#include <string.h>

BRUME_SHADER(add_words);

/* More than one row of groups. */
static const uint32_t count = 300000;
static const uint64_t bytes = 300000 * sizeof(uint32_t);

static brume_gpu *gpu;
static brume_graph *graph;
static brume_storage *download;
static brume_error error;

static int open_gpu(void **state) {
    (void)state;
    gpu = brume_gpu_create(NULL, scratch_path("").text, NULL, &error);
    assert_succeeds(gpu != NULL, error);
    graph = brume_graph_create(gpu);
    download = brume_storage_create(
        gpu, &(brume_storage_desc){.bytes = bytes, .placing = BRUME_FOR_DOWNLOAD});
    return 0;
}

static int close_gpu(void **state) {
    (void)state;
    brume_storage_destroy(download);
    brume_graph_destroy(graph);
    brume_gpu_destroy(gpu);
    return 0;
}

static brume_resource add_first(uint32_t word_count, brume_resource words, uint32_t addend,
                                brume_resource sums) {
    brume_graph_compute(graph, &(brume_pass_desc){
                                   .name = "test.add",
                                   .shader = &brume_shader_add_words,
                                   .reads = {{"words", words}},
                                   .writes = {{"sums", sums}},
                                   .constants = {{"count", BRUME_BYTES(word_count)},
                                                 {"addend", BRUME_BYTES(addend)}},
                                   .threads = count,
                               });
    return sums;
}

static brume_resource add(brume_resource words, uint32_t addend, brume_resource sums) {
    return add_first(count, words, addend, sums);
}

static brume_graph_times finish_with_all(brume_resource words, uint32_t expected) {
    brume_graph_times times;
    brume_graph_copy(graph, "test.copy", words, brume_graph_import(graph, download));
    assert_succeeds(brume_graph_submit(graph, &error) && brume_graph_wait(graph, &times, &error),
                    error);
    const uint32_t *result = brume_storage_contents(download);
    for (uint32_t i = 0; i < count; i++)
        assert_int_equal(result[i], expected);
    return times;
}

static void test_a_long_chain_needs_only_two_transients(void **state) {
    (void)state;
    const uint64_t before = brume_gpu_used_bytes(gpu);
    brume_graph_begin(graph, BRUME_GRAPH_IN_ORDER);
    brume_resource words = brume_graph_buffer(graph, bytes);
    brume_graph_fill(graph, "test.fill", words, 100);
    for (uint32_t i = 1; i <= 12; i++)
        words = add(words, i, brume_graph_buffer(graph, bytes));
    const brume_graph_times times = finish_with_all(words, 178);
    assert_int_equal(times.pass_count, 14);
    assert_string_equal(times.passes[1].name, "test.add");
    assert_true(brume_gpu_used_bytes(gpu) - before < 3 * bytes);
}

static void add_to_data(size_t data_bytes) {
    void *zeros = brume_allocate(data_bytes, 1);
    brume_graph_begin(graph, BRUME_GRAPH_IN_ORDER);
    const brume_resource words = brume_graph_data(graph, (brume_bytes){zeros, data_bytes});
    finish_with_all(add(words, 3, brume_graph_buffer(graph, bytes)), 3);
    free(zeros);
}

static void test_the_room_of_a_large_upload_is_given_back(void **state) {
    (void)state;
    const size_t large_bytes = 40 << 20;
    add_to_data(large_bytes);
    const uint64_t before = brume_gpu_used_bytes(gpu);
    add_to_data(bytes);
    assert_true(brume_gpu_used_bytes(gpu) + large_bytes / 2 < before);
}

static void test_history_carries_a_result_to_the_next_frame(void **state) {
    (void)state;
    brume_history history = {0};
    for (uint32_t frame = 0; frame < 4; frame++) {
        brume_graph_begin(graph, BRUME_GRAPH_IN_ORDER);
        const brume_history_frame words =
            brume_graph_history(graph, &history, &(brume_storage_desc){.bytes = bytes});
        assert_int_equal(words.has_previous, frame > 0);
        if (!words.has_previous)
            brume_graph_fill(graph, "test.fill", words.previous, 0);
        finish_with_all(add(words.previous, 5, words.current), 5 * (frame + 1));
    }
    brume_history_release(&history);
}

/* The second chain moves up beside the first, whose start is then written over. */
static void test_overlapping_keeps_what_depends_on_order(void **state) {
    (void)state;
    brume_graph_begin(graph, BRUME_GRAPH_OVERLAPPED);
    const brume_resource start = brume_graph_buffer(graph, bytes);
    brume_graph_fill(graph, "test.fill", start, 100);
    const brume_resource first =
        add(add(start, 1, brume_graph_buffer(graph, bytes)), 1, brume_graph_buffer(graph, bytes));
    brume_resource second = start;
    for (int i = 0; i < 4; i++)
        second = add(second, 10, brume_graph_buffer(graph, bytes));
    add(first, 1, start);
    const brume_graph_times times = finish_with_all(add(second, 5, first), 145);
    assert_int_equal(times.pass_count, 0);
    assert_true(times.total_ms > 0);
}

static void test_small_transients_lodge_in_a_large_one_that_comes_later(void **state) {
    (void)state;
    if (shaders_are_instrumented()) {
        print_message("skipped: under BRUME_VALIDATE=gpu, each has a buffer of its own\n");
        skip();
    }
    const uint64_t large_bytes = 64 << 20, before = brume_gpu_used_bytes(gpu);
    brume_graph_begin(graph, BRUME_GRAPH_IN_ORDER);
    brume_resource small[4];
    for (uint32_t i = 0; i < BRUME_COUNT(small); i++) {
        small[i] = brume_graph_buffer(graph, large_bytes / 4);
        brume_graph_fill(graph, "test.fill", small[i], i);
    }
    const brume_resource kept = brume_graph_buffer(graph, bytes);
    add(add(add(small[2], 10, small[0]), 10, small[3]), 10, small[1]);
    add(small[1], 10, kept);
    finish_with_all(add(kept, 10, brume_graph_buffer(graph, large_bytes)), 52);
    assert_true(brume_gpu_used_bytes(gpu) < before + large_bytes + large_bytes / 4);
}

/* So many slow groups are split into bands, over several submissions. */
static void test_a_slow_pass_leaves_out_no_thread(void **state) {
    (void)state;
    const uint32_t many = 4000000, addend = 3;
    brume_graph_begin(graph, BRUME_GRAPH_IN_ORDER);
    const brume_resource words = brume_graph_buffer(graph, many * sizeof(uint32_t)),
                         sums = brume_graph_buffer(graph, many * sizeof(uint32_t));
    brume_graph_fill(graph, "test.fill", words, 100);
    brume_graph_fill(graph, "test.fill", sums, 0);
    brume_graph_compute(
        graph, &(brume_pass_desc){
                   .name = "test.add",
                   .shader = &brume_shader_add_words,
                   .is_slow = true,
                   .reads = {{"words", words}},
                   .writes = {{"sums", sums}},
                   .constants = {{"count", BRUME_BYTES(many)}, {"addend", BRUME_BYTES(addend)}},
                   .threads = many,
               });
    brume_storage *all =
        brume_storage_create(gpu, &(brume_storage_desc){.bytes = many * sizeof(uint32_t),
                                                        .placing = BRUME_FOR_DOWNLOAD});
    brume_graph_copy(graph, "test.copy", sums, brume_graph_import(graph, all));
    finish_with_all(sums, 103);
    const uint32_t *result = brume_storage_contents(all);
    for (uint32_t i = 0; i < many; i++)
        assert_int_equal(result[i], 103);
    brume_storage_destroy(all);
}

static void test_serialising_poisons_what_was_never_written(void **state) {
    (void)state;
    brume_graph_begin(graph, BRUME_GRAPH_SERIALIZED);
    finish_with_all(add(brume_graph_buffer(graph, bytes), 0, brume_graph_buffer(graph, bytes)),
                    0x7fff7fff);
}

static void test_running_out_of_memory_is_reported_at_submission(void **state) {
    (void)state;
    brume_graph_begin(graph, BRUME_GRAPH_IN_ORDER);
    brume_graph_fill(graph, "test.fill", brume_graph_buffer(graph, 1ULL << 50), 0);
    assert_false(brume_graph_submit(graph, &error));
    assert_int_equal(error.code, BRUME_ERROR_DEVICE_MEMORY);
}

static int read_past_a_buffer(void) {
    open_gpu(NULL);
    brume_graph_begin(graph, BRUME_GRAPH_IN_ORDER);
    const brume_resource words = brume_graph_buffer(graph, bytes);
    brume_graph_fill(graph, "test.fill", words, 0);
    finish_with_all(add_first(1u << 29, words, 0, brume_graph_buffer(graph, bytes)), 0);
    return close_gpu(NULL);
}

static void test_validation_catches_a_stray_address(void **state) {
    (void)state;
    if (!shaders_are_instrumented()) {
        print_message("skipped: needs BRUME_VALIDATE=gpu\n");
        skip();
    }
    const program_run run = RUN_PROGRAM(BRUME_BUILD_FOLDER "/tests/graph_test", "stray");
    assert_contains(run.errors, "Device address out of bounds");
    assert_int_equal(run.status, 128 + SIGABRT);
}

int main(int argument_count, char **arguments) {
    if (argument_count > 1 && strcmp(arguments[1], "stray") == 0)
        return read_past_a_buffer();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_long_chain_needs_only_two_transients),
        cmocka_unit_test(test_the_room_of_a_large_upload_is_given_back),
        cmocka_unit_test(test_history_carries_a_result_to_the_next_frame),
        cmocka_unit_test(test_overlapping_keeps_what_depends_on_order),
        cmocka_unit_test(test_small_transients_lodge_in_a_large_one_that_comes_later),
        cmocka_unit_test(test_a_slow_pass_leaves_out_no_thread),
        cmocka_unit_test(test_serialising_poisons_what_was_never_written),
        cmocka_unit_test(test_running_out_of_memory_is_reported_at_submission),
        cmocka_unit_test(test_validation_catches_a_stray_address),
    };
    return cmocka_run_group_tests(tests, open_gpu, close_gpu);
}
