#include "fixture.h"

brume_context *context;
captured_log messages;

int open_context(void **state) {
    (void)state;
    capture_log(&messages);
    const test_path store = scratch_path("store");
    return brume_context_create(SIZED(context_desc, .store_folder = store.text,
                                      .transcoder_path = BRUME_BUILD_FOLDER "/brume-transcode",
                                      .log = messages.log.message, .user = messages.log.user),
                                &context);
}

int close_context(void **state) {
    (void)state;
    brume_context_destroy(context);
    return 0;
}

void check_result(brume_result result, brume_result expected, const char *part, const char *file,
                  int line) {
    if (result != expected) {
        print_error("%s (%s)\n", brume_result_message(result), brume_context_error(context));
        _fail(file, line);
    }
    check_contains(brume_context_error(context), part, file, line);
}

brume_part_desc square_part(brume_material material) {
    static const float positions[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
    static const float uvs[] = {0, 1, 1, 1, 1, 0, 0, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return *SIZED(part_desc, .vertex_count = 4, .index_count = 6, .indices = indices,
                  .positions = positions, .uvs = uvs, .material = material);
}
