/* Scene files as people save them: each is read, or its error gives the cause and the line. */
#include "scene/inputs.h"
#include "scene/scene.h"
#include "support/comma_locale.h"

#include <locale.h>
#include <string.h>
#include <sys/stat.h>

/* Gives the far corner of all that the scene holds. */
static bool read_scene(test_path path, brume_dvec3 *corner, brume_error *error) {
    captured_log captured;
    capture_log(&captured);
    brume_option_values options;
    brume_option_reset(&options);
    brume_world *world =
        brume_world_create(&(brume_world_desc){.options = &options, .log = &captured.log});
    const brume_scene_inputs inputs = {.paths = (const char *[]){path.text}, .path_count = 1};
    const bool is_read = brume_scene_read(world, &inputs, &options, &captured.log, error);
    if (is_read && corner)
        memcpy(corner->raw, brume_world_measure_all(world).max, sizeof corner->raw);
    brume_world_destroy(world);
    return is_read;
}

static void assert_refused(const void *text, size_t size, const char *place, const char *cause) {
    brume_error error;
    assert_false(read_scene(write_bytes("scene.json", text, size), NULL, &error));
    assert_contains(error.message, place);
    assert_contains(error.message, cause);
}

static void test_every_spelling_gives_the_same_scene(void **state) {
    (void)state;
    static const char *const texts[] = {
        "{'models': [{'file': 'Mes modèles/Boîte.OBJ', 'scale': 1.5}]}",
        "\xEF\xBB\xBF{\r\n\t'models': [{'file': 'Mes modèles\\\\Boîte.OBJ', 'scale': "
        "1.5}]\r\n}\r\n",
        "\n\n{\r'models': [{'file': '.\\/Mes mod\\u00e8les\\/Bo\\u00EEte.OBJ', 'scale': 15E-1}]}",
        "{'$schema': 'scene.schema.json', 'sky': null, 'comment': 'été',"
        " 'models': [{'scale': 150, 'units': 'CM', 'file': '.\\\\Mes modèles\\\\Boîte.OBJ'}]}",
    };
    mkdir(scratch_path("Mes modèles").text, 0700);
    write_box("Mes modèles/Boîte.OBJ", 1, 2, 3);
    for (size_t index = 0; index < BRUME_COUNT(texts); index++) {
        brume_dvec3 corner = {0};
        brume_error error;
        assert_succeeds(
            read_scene(write_text("Ma scène.JSON", "%s", texts[index]), &corner, &error), error);
        assert_near(corner.z, 4.5, 1e-6);
    }
}

static void test_numbers_ignore_the_locale(void **state) {
    (void)state;
    write_box("box.obj", 1, 2, 3);
    const test_path path = write_text(
        "scene.json", "{'models': [{'file': 'box.obj', 'scale': 0.5}], 'render': {'fps': 29.97}}");
    brume_dvec3 corner = {0};
    brume_error error;
    use_comma_locale();
    const bool is_read = read_scene(path, &corner, &error);
    setlocale(LC_NUMERIC, "C");
    assert_succeeds(is_read, error);
    assert_near(corner.z, 1.5, 1e-6);
}

static void test_a_zero_byte_after_a_value_is_refused(void **state) {
    (void)state;
    static const char number[] = "{\"fog\":\n{\"density\": 1\0, \"other\": 1}}";
    static const char word[] = "{\"sky\": null\0,\n\"other\": 1}";
    assert_refused(number, sizeof number - 1, "scene.json: line 2", "not valid UTF-8 JSON");
    assert_refused(word, sizeof word - 1, "scene.json: line 1", "not valid UTF-8 JSON");
}

static void test_usual_slips_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\"sky\": {},\n}", "no comma before a closing bracket"},
        {"\xEF\xBB\xBF{\"fog\": [{},\r\n ]}", "no comma before a closing bracket"},
        {"{\n// Dusk\n}", "JSON has no comments"},
        {"{\n/* Dusk */}", "JSON has no comments"},
        {"{}\n# Dusk", "JSON has no comments"},
        {"{\"sky\":\n{\"file\": \"C:\\skies\\dusk.hdr\"}}", "a backslash must be written twice"},
        {"{\"sky\":\n{\"file\": \"skies\\noon.hdr\"}}", "a backslash here as an escape"},
        {"{\"sky\":\n{\"file\": \"e\\u0301te\\u0301.hdr\"}}", "its accents"},
        {"{\n'sky': {}}", "straight double quotes"},
        {"{\n“sky”: {}}", "straight double quotes"},
        {"{\n\"comment\": \"\xE9t\xE9\"}", "not valid UTF-8"},
        {"{\"camera\":\n{\"position\": [0,5, 1, 2]}}", "found a list of 4"},
    };
    for (size_t index = 0; index < BRUME_COUNT(cases); index++)
        assert_refused(cases[index][0], strlen(cases[index][0]), "scene.json: line 2",
                       cases[index][1]);
    assert_refused("\xFF\xFE{\0}\0", 6, "line 1", "UTF-16; save it as UTF-8");
    assert_refused("\xFE\xFF\0{\0}", 6, "line 1", "UTF-16; save it as UTF-8");
    assert_refused("{\0}\0", 4, "line 1", "UTF-16; save it as UTF-8");
}

static void test_a_mistake_in_a_value_names_its_line(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"'type': 'sun',\n'intensity': -1", "4", "line 6: lights[1].intensity: -1 is out of range"},
        {"'type': 'sun', 'color': [1,\n1,\ntrue]", "4", "line 7: lights[1].color[2]: expected"},
        {"'type': 'sun',\n\n'colour' : 1", "4", "line 7: lights[1].colour: unknown key"},
        {"'type': 'sun',\n'radius': 1", "4", "line 6: lights[1].radius: a sun has no"},
        {"\n'color': 1", "4", "line 5: lights[1].type: this key is needed"},
        {"'type': 'spot',\n'projector': 'gone.png'", "4", "line 6: lights[1].projector: "},
        {"'type': 'sun'", "0", "line 7: render.samples: "},
    };
    for (size_t index = 0; index < BRUME_COUNT(cases); index++) {
        const test_path path =
            write_text("scene.json",
                       "\xEF\xBB\xBF{\r\n"
                       "'comment': ['\\'lights\\': [{,\\\\', {'lights': []}],\r\n"
                       "'lights': [\r\n"
                       "{'type': 'sun', 'intensity': 1, 'color': [1, 1, 1]},\r\n"
                       "{%s}],\r\n"
                       "'render': {\r\n"
                       "'samples': %s}}",
                       cases[index][0], cases[index][1]);
        brume_error error;
        assert_false(read_scene(path, NULL, &error));
        assert_contains(error.message, cases[index][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_spelling_gives_the_same_scene),
        cmocka_unit_test(test_numbers_ignore_the_locale),
        cmocka_unit_test(test_a_zero_byte_after_a_value_is_refused),
        cmocka_unit_test(test_usual_slips_are_named),
        cmocka_unit_test(test_a_mistake_in_a_value_names_its_line),
    };
    setenv("BRUME_CACHE", scratch_path("cache").text, 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
