/* Joins a live world, and lists what stands in it: guest http://HOST:PORT/v1/worlds/main */
#include <brume/brume.h>
#include <brume/net.h>
#include <stdio.h>
#include <stdlib.h>
#include <threads.h>

static void print_message(void *user, brume_log_level level, const char *message) {
    (void)user;
    if (level <= BRUME_LOG_WARNING)
        fprintf(stderr, "%s\n", message);
}

static void check(brume_result result) {
    if (result != BRUME_OK)
        exit(EXIT_FAILURE);
}

/* A game would draw a frame after each update. */
static brume_guest_info follow_until_ready(brume_guest *guest) {
    brume_guest_info info = {.struct_size = sizeof info};
    for (int frame = 0; !info.is_ready && info.silent_seconds < 10; frame++) {
        check(brume_guest_update(guest, frame * 0.02, (brume_camera){0}));
        check(brume_guest_describe(guest, &info));
        thrd_sleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
    return info;
}

int main(int argument_count, char **arguments) {
    if (argument_count != 2) {
        fputs("usage: guest WORLD_URL\n", stderr);
        return 2;
    }
    brume_context *context;
    brume_context_desc setup = {.struct_size = sizeof setup, .log = print_message};
    check(brume_context_create(&setup, &context));

    brume_guest *guest;
    brume_guest_desc world = {
        .struct_size = sizeof world, .url = arguments[1], .token = getenv("BRUME_TOKEN")};
    check(brume_guest_create(context, &world, &guest));
    const brume_guest_info info = follow_until_ready(guest);

    /* The host's objects are in this context's scene, and can be read like any other. */
    for (uint32_t index = 0; index < info.replica_count; index++) {
        brume_replica_info replica = {.struct_size = sizeof replica};
        brume_extent extent = {.struct_size = sizeof extent};
        check(brume_guest_replica(guest, index, &replica));
        if (replica.object && brume_object_measure(context, replica.object, &extent) == BRUME_OK)
            printf("%s reaches up to %g m\n", replica.label, extent.max[1]);
    }

    brume_guest_destroy(guest);
    brume_context_destroy(context);
    return info.is_ready ? EXIT_SUCCESS : EXIT_FAILURE;
}
