/* This example ends at its first failure. */
#pragma once

#include <brume/brume.h>
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan_core.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
/* A descriptor, with its size set. */
#define SIZED(type, ...) (&(brume_##type){.struct_size = sizeof(brume_##type), __VA_ARGS__})

static inline _Noreturn void fail(const char *message) {
    fprintf(stderr, "smoke_room: %s\n", message);
    exit(EXIT_FAILURE);
}

/* The context's log has had the cause by now. */
static inline void check(brume_result result) {
    if (result != BRUME_OK)
        exit(EXIT_FAILURE);
}

static inline void check_vulkan(VkResult result, const char *action) {
    if (result >= VK_SUCCESS)
        return;
    fprintf(stderr, "smoke_room: cannot %s (VkResult %d)\n", action, result);
    exit(EXIT_FAILURE);
}
