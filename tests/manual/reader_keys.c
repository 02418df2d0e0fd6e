/* Reads a scene file, and prints a line for each of its objects: the path, and the keys that the
 * reader allows there. The linker sends the reader's checks of keys through here. */
#include "scene/node.h"
#include "scene/scene.h"

#include <stdio.h>

bool check_keys(brume_node object, const char *const *keys) __asm__("__real_brume_node_has_only");
bool print_keys(brume_node object, const char *const *keys) __asm__("__wrap_brume_node_has_only");

bool print_keys(brume_node object, const char *const *keys) {
    if (object.json) {
        printf("%s:", object.path);
        for (const char *const *key = keys; *key; key++)
            printf(" %s", *key);
        putchar('\n');
    }
    return check_keys(object, keys);
}

int main(int count, char **arguments) {
    const brume_log log = {0};
    brume_option_values options;
    brume_option_reset(&options);
    brume_world *world = brume_world_create(&(brume_world_desc){.options = &options, .log = &log});
    const brume_scene_inputs inputs = {.paths = (const char *const *)arguments + 1,
                                       .path_count = (size_t)count - 1};
    brume_error error;
    const bool is_read = brume_scene_read(world, &inputs, &options, &log, &error);
    if (!is_read)
        fprintf(stderr, "%s\n", error.message);
    brume_world_destroy(world);
    return !is_read;
}
