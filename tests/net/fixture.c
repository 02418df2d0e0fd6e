#include "fixture.h"

#include <stdio.h>

#define TRANSCODER BRUME_BUILD_FOLDER "/brume-transcode"

brume_service *service;
char service_url[64];

void start_service(brume_service_desc desc) {
    brume_error error;
    desc.token = TOKEN;
    desc.transcoder_path = TRANSCODER;
    service = brume_service_start(&desc, &error);
    assert_succeeds(service, error);
    snprintf(service_url, sizeof service_url, "http://127.0.0.1:%u", brume_service_port(service));
}

int stop_service(void **state) {
    (void)state;
    brume_service_stop(service);
    service = NULL;
    return 0;
}

test_path url_of(const char *path) {
    test_path url;
    snprintf(url.text, sizeof url.text, "%s%s", service_url, path);
    return url;
}

brume_context *create_context(void) {
    static int count;
    char name[32];
    snprintf(name, sizeof name, "store-%d", count++);
    const test_path store = scratch_path(name);
    capture_log(&messages);
    assert_int_equal(
        brume_context_create(SIZED(context_desc, .store_folder = store.text,
                                   .transcoder_path = TRANSCODER, .log = messages.log.message,
                                   .user = messages.log.user),
                             &context),
        BRUME_OK);
    return context;
}

uint32_t transcode_count(brume_context *of) {
    return brume_store_transcode_count(brume_world_store(of->world));
}

brume_group add_group(const char *label, int count, brume_material material) {
    const brume_part_desc part = square_part(material);
    brume_mesh mesh;
    brume_group group;
    MUST(brume_mesh_create(context, SIZED(mesh_desc, .parts = &part, .part_count = 1), &mesh));
    MUST(brume_group_create(context, SIZED(group_desc, .label = label), &group));
    for (int index = 0; index < count; index++)
        MUST(brume_instance_create(context,
                                   SIZED(instance_desc, .mesh = mesh, .group = group,
                                         .transform.position = {index, 0, 0.1 * index}),
                                   &(brume_instance){0}));
    return group;
}
