/* Scene files that stay open. None of it opens a device. */
#include "base/file.h"
#include "fixture.h"

#include <stdio.h>

#define KITE "\"file\": \"kite.obj\""

static brume_document document;

static void write_kite(int width) {
    char *text = brume_format("v 0 0 0\nv %d 0 0\nv 0 1 0\nf 1 2 3\n", width);
    brume_error error;
    assert_succeeds(
        brume_file_write(scratch_path("kite.obj").text, (brume_bytes){text, strlen(text)}, &error),
        error);
    free(text);
}

static brume_result read_text(const char *text, bool reloads) {
    const test_path path = scratch_path("scene.json");
    const brume_document_desc *desc =
        SIZED(document_desc, .path = path.text, .text = text, .reloads = reloads);
    return document.id ? brume_document_update(context, document, desc)
                       : brume_document_create(context, desc, &document);
}

static int begin(void **state) {
    document.id = 0;
    write_kite(1);
    return open_context(state);
}

static brume_id object_at(const char *list, size_t index) {
    brume_id object;
    MUST(brume_document_object(context, document, list, index, &object));
    return object;
}

static double x_of(brume_id object) {
    double world_from_object[16];
    MUST(brume_object_locate(context, object, world_from_object));
    return world_from_object[12];
}

static brume_extent scene_extent(void) {
    brume_extent extent = {.struct_size = sizeof extent};
    MUST(brume_scene_measure(context, &extent));
    return extent;
}

static const char *option(const char *name) {
    brume_option_state *state = SIZED(option_state, .value = NULL);
    MUST(brume_context_get_option(context, name, state));
    return state->value;
}

static void only_changed_entries_are_made_again(void **state) {
    (void)state;
    MUST(read_text("{\"models\": [{" KITE "}, {" KITE ", \"scale\": 2}, {" KITE ", \"scale\": 3}]}",
                   false));
    const brume_id moved = object_at("models", 0), changed = object_at("models", 1),
                   same = object_at("models", 2);
    MUST(read_text("{\"models\": [{" KITE ", \"position\": [7, 0, 0]}, {" KITE
                   ", \"scale\": 3}, {" KITE ", \"scale\": 4}]}",
                   false));
    assert_int_equal(object_at("models", 0), moved);
    assert_int_equal(object_at("models", 1), same);
    REFUSED(brume_object_poll(context, changed), BRUME_ERROR_HANDLE, "");
    assert_near(x_of(moved), 7, 0);
    assert_near(scene_extent().max[1], 4, 1e-3);
    REFUSED(brume_document_object(context, document, "models", 3, &(brume_id){0}),
            BRUME_ERROR_ARGUMENT, "no models[3]");
    MUST(brume_object_destroy(context, document.id));
    assert_true(scene_extent().min[0] > scene_extent().max[0]);
}

enum {
    CROWD = 200
};

/* Kites come in equal pairs, and each pair has a size of its own. */
static void read_crowd(int (*pair_at)(int index), int x) {
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    fputs("{\"models\": [", file);
    for (int index = 0; index < CROWD; index++)
        fprintf(file, "%s{" KITE ", \"scale\": %d, \"position\": [%d, 0, 0]}", index ? "," : "",
                1 + pair_at(index), x);
    fputs("]}", file);
    fclose(file);
    MUST(read_text(text, false));
    free(text);
}

static int rising(int index) {
    return index / 2;
}

static int falling(int index) {
    return rising(CROWD - 1 - index);
}

static void a_crowd_keeps_its_objects_when_it_is_reordered_or_moved(void **state) {
    (void)state;
    brume_id before[CROWD];
    read_crowd(rising, 0);
    for (size_t index = 0; index < CROWD; index++)
        before[index] = object_at("models", index);
    read_crowd(falling, 0);
    read_crowd(falling, 5);
    for (size_t index = 0; index < CROWD; index++) {
        assert_int_equal(object_at("models", index), before[(CROWD - 1 - index) ^ 1]);
        assert_near(x_of(object_at("models", index)), 5, 0);
    }
}

static void members_follow_a_group_that_moves_or_is_replaced(void **state) {
    (void)state;
    static const char *const groups[] = {"\"position\": [1, 0, 0]", "\"position\": [2, 0, 0]",
                                         "\"position\": [3, 0, 0], \"scale\": 2"};
    for (size_t index = 0; index < BRUME_COUNT(groups); index++) {
        char *text = brume_format("{\"groups\": [{\"name\": \"g\", %s}], \"models\": [{" KITE
                                  ", \"group\": \"g\"}]}",
                                  groups[index]);
        MUST(read_text(text, false));
        free(text);
        assert_near(x_of(object_at("models", 0)), index + 1, 0);
    }
}

static void a_failed_update_changes_nothing(void **state) {
    (void)state;
    MUST(read_text("{\"models\": [{" KITE
                   "}], \"camera\": {\"position\": [5, 0, 0]}, \"render\": {\"seed\": 4}}",
                   false));
    const brume_id kite = object_at("models", 0);
    REFUSED(read_text("{\"models\": [{" KITE
                      ", \"scale\": 9}], \"camera\": {\"position\": [6, 0, 0]}, "
                      "\"render\": {\"seed\": 5}, \"sky\": {\"file\": \"absent.hdr\"}}",
                      false),
            BRUME_ERROR_FILE, "scene.json: sky.file");
    REFUSED(read_text("[]", false), BRUME_ERROR_CORRUPT, "expected an object");
    assert_int_equal(object_at("models", 0), kite);
    assert_near(scene_extent().max[0], 1, 1e-3);
    assert_string_equal(option("seed"), "4");
    brume_camera_state *camera = SIZED(camera_state, .fx = 0);
    MUST(brume_camera_resolve(context, (brume_camera){0}, 4, 4, camera));
    assert_near(camera->world_from_camera[12], 5, 0);

    const char *sources;
    MUST(brume_context_sources(context, &sources));
    assert_contains(sources, "kite.obj");
    assert_contains(sources, "absent.hdr");
}

static void a_changed_source_is_read_by_a_reload(void **state) {
    (void)state;
    MUST(read_text("{\"models\": [{" KITE "}]}", false));
    write_kite(20);
    MUST(read_text("{\"models\": [{" KITE "}]}", false));
    assert_near(scene_extent().max[0], 1, 1e-3);
    MUST(read_text("{\"models\": [{" KITE "}]}", true));
    assert_near(scene_extent().max[0], 20, 1e-2);
}

static void options_go_with_their_text_and_give_way_to_the_program(void **state) {
    (void)state;
    const char *text = "{\"render\": {\"quality\": \"low\", \"seed\": 4}}";
    MUST(brume_context_set_option(context, "seed", "9"));
    MUST(read_text(text, false));
    assert_string_equal(option("seed"), "9");
    MUST(brume_context_unset_option(context, "seed"));
    assert_string_equal(option("seed"), "0");
    assert_string_equal(option("samples"), "4");
    MUST(read_text(text, false));
    assert_string_equal(option("seed"), "4");
    MUST(read_text("{}", false));
    assert_string_equal(option("samples"), "16");
    REFUSED(brume_context_unset_option(context, "sead"), BRUME_ERROR_OPTION, "seed");
}

static void a_light_is_located_along_its_keyframes(void **state) {
    (void)state;
    MUST(read_text("{\"fog\": {}, \"lights\": [{\"type\": \"point\", \"keyframes\": [{\"time\": 0, "
                   "\"position\": [0, 0, 0]}, {\"time\": 2, \"position\": [8, 0, 0]}]}]}",
                   false));
    MUST(brume_scene_set_time(context, 0.5));
    assert_near(x_of(object_at("lights", 0)), 2, 1e-12);
    REFUSED(brume_object_locate(context, object_at("fog", 0), (double[16]){0}), BRUME_ERROR_HANDLE,
            "no place");
}

#define DOCUMENT_TEST(name) cmocka_unit_test_setup_teardown(name, begin, close_context)

int main(void) {
    const struct CMUnitTest tests[] = {
        DOCUMENT_TEST(only_changed_entries_are_made_again),
        DOCUMENT_TEST(a_crowd_keeps_its_objects_when_it_is_reordered_or_moved),
        DOCUMENT_TEST(members_follow_a_group_that_moves_or_is_replaced),
        DOCUMENT_TEST(a_failed_update_changes_nothing),
        DOCUMENT_TEST(a_changed_source_is_read_by_a_reload),
        DOCUMENT_TEST(options_go_with_their_text_and_give_way_to_the_program),
        DOCUMENT_TEST(a_light_is_located_along_its_keyframes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
