/* Gives libFuzzer the target that FUZZ_TARGET names. Its seeds are written to the corpus, which is
 * the last argument. */
#include "base/file.h"
#include "fuzz/confine.h"
#include "fuzz/mutate.h"
#include "fuzz/target.h"

#include <sys/stat.h>

int LLVMFuzzerInitialize(int *argument_count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

int LLVMFuzzerInitialize(int *argument_count, char ***arguments) {
    /* Outside a test, cmocka would otherwise end the process without saying what failed. */
    setenv("CMOCKA_TEST_ABORT", "1", true);
    const char *corpus = (*arguments)[*argument_count - 1];
    struct stat status;
    const bool has_corpus = stat(corpus, &status) == 0 && S_ISDIR(status.st_mode);
    fuzz_confine();
    fuzz_inputs seeds = {0};
    FUZZ_TARGET.prepare(&seeds);
    for (size_t index = 0; has_corpus && index < seeds.count; index++) {
        char *path = brume_format("%s/seed-%zu", corpus, index);
        brume_error error;
        assert_succeeds(brume_file_write(path, brume_writer_bytes(&seeds.items[index]), &error),
                        error);
        if (!FUZZ_TARGET.read(brume_writer_bytes(&seeds.items[index])))
            fail_msg("%s is refused", path);
        free(path);
    }
    fuzz_inputs_free(&seeds);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FUZZ_TARGET.read((brume_bytes){data, size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    uint64_t random = seed;
    if (random_unit(&random) < 0.4)
        return LLVMFuzzerMutate(data, size, capacity);
    brume_writer input = {0};
    brume_write_bytes(&input, data, size);
    fuzz_mutate(&input, &random);
    size = BRUME_MIN(input.count, capacity);
    if (size)
        memcpy(data, input.items, size);
    free(input.items);
    return size;
}
