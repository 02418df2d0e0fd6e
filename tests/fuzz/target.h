/* A parser, as both libFuzzer and the seeded test drive it. */
#pragma once

#include "base/bytes.h"
#include "support/support.h"

typedef BRUME_ARRAY(brume_writer) fuzz_inputs;

typedef struct fuzz_target {
    /* Called once, before all else. Adds inputs that `read` accepts. */
    void (*prepare)(fuzz_inputs *seeds);
    /* Whether the input, which is aligned to 16, was accepted. It fails the running test if what
     * it accepts is unsound, or if a refusal gives no reason. */
    bool (*read)(brume_bytes input);
} fuzz_target;

extern const fuzz_target fuzz_bvol, fuzz_forms, fuzz_gltf, fuzz_live, fuzz_scene, fuzz_service,
    fuzz_viewer;

/* Passes `accepted` on. The error must have started zeroed. */
static inline bool fuzz_verdict(bool accepted, const brume_error *error) {
    assert_true(accepted || (error->code != BRUME_OK && error->message[0]));
    return accepted;
}

static inline void fuzz_inputs_free(fuzz_inputs *inputs) {
    for (size_t index = 0; index < inputs->count; index++)
        free(inputs->items[index].items);
    free(inputs->items);
}

/* A copy in which ' has become ", so that JSON reads well in C. */
static inline brume_writer fuzz_quote(const char *text) {
    brume_writer copy = {0};
    for (; *text; text++)
        brume_array_push(&copy, *text == '\'' ? '"' : *text);
    return copy;
}
