#include "support/comma_locale.h"
#include "support/support.h"

#include "base/debug_views.h"
#include "base/options.h"

#include <locale.h>
#include <string.h>

static brume_option_values defaults(void) {
    brume_option_values values;
    brume_option_reset(&values);
    return values;
}

static void set(brume_option_values *values, brume_option_source source, const char *name,
                const char *text) {
    brume_error error;
    assert_succeeds(brume_option_set(values, source, name, text, &error), error);
}

static brume_option_values with(const char *name, const char *text) {
    brume_option_values values = defaults();
    set(&values, BRUME_OPTION_FROM_USER, name, text);
    return values;
}

static brume_option_text get(const brume_option_values *values, const char *name) {
    brume_option_text value;
    brume_error error;
    assert_succeeds(brume_option_get(values, name, &value, &error), error);
    return value;
}

static void the_defaults_are_the_high_preset(void **state) {
    (void)state;
    brume_option_values values = defaults();
    assert_int_equal(values.frame.width, 1280);
    assert_int_equal(values.frame.height, 720);
    assert_int_equal(values.quality, BRUME_QUALITY_HIGH);
    assert_int_equal(values.samples, 16);
    assert_int_equal(values.frame.texture_taps, 8);
    assert_int_equal(values.frame.gi, BRUME_GI_ORCA);
    assert_int_equal(values.frame.tone_map, BRUME_TONE_MAP_AGX);
    assert_int_equal(values.frames.count, 0);
    assert_true(values.frame.auto_exposure && values.frame.occlusion_culling);
    assert_false(values.frame.serialize_passes || values.frame.reference);
}

static void values_reach_their_fields(void **state) {
    (void)state;
    assert_int_equal(with("size", "1921X1081").frame.height, 1081);
    assert_int_equal(with("frames", "10-12").frames.count, 3);
    assert_int_equal(with("frames", "7").frames.first, 7);
    assert_int_equal(with("seed", "4294967295").frame.seed, UINT32_MAX);
    assert_int_equal(with("store-size", "1.5G").store_capacity_bytes, 3u << 29);
    assert_int_equal(with("aov", "id, depth").aovs, BRUME_OPTION_AOV_ID | BRUME_OPTION_AOV_DEPTH);
    assert_int_equal(with("aov", "transmittance").aovs, BRUME_OPTION_AOV_TRANSMITTANCE);
    assert_int_equal(with("view", "Depth").frame.view, BRUME_VIEW_DEPTH);
    assert_int_equal(with("view", "diffuse-rays").frame.view, BRUME_VIEW_DIFFUSE_RAYS);
    assert_int_equal(with("tone_map", "none").frame.tone_map, BRUME_TONE_MAP_NONE);
    assert_int_equal(with("gi", "none").frame.gi, BRUME_GI_NONE);
    assert_int_equal(with("gi", "path").frame.gi, BRUME_GI_PATH);
    assert_int_equal(with("quality", "low").frame.gi, BRUME_GI_DFAO);
    assert_near(with("dfao_tint", "0.1, 0.2,0.5").frame.dfao_tint[2], 0.5, 0);
    assert_near(with("dfao_ground", "2").frame.dfao_ground[1], 2, 0);
    assert_int_equal(with("view", "global_field").frame.view, BRUME_VIEW_GLOBAL_FIELD);
    assert_int_equal(with("view", "gi_paths").frame.view, BRUME_VIEW_GI_PATHS);
    assert_true(with("reference", "true").frame.reference);
    assert_false(with("occlusion_culling", "off").frame.occlusion_culling);
    assert_false(with("exposure", "-2.5").frame.auto_exposure);
    assert_near(with("exposure", "-2.5").frame.exposure_ev100, -2.5, 0);
}

static void precedence_does_not_depend_on_order(void **state) {
    (void)state;
    static const struct {
        brume_option_source source;
        const char *name, *text;
    } steps[] = {
        {BRUME_OPTION_FROM_USER, "quality", "low"}, {BRUME_OPTION_FROM_SCENE, "quality", "ultra"},
        {BRUME_OPTION_FROM_SCENE, "samples", "5"},  {BRUME_OPTION_FROM_SCENE, "texture_taps", "2"},
        {BRUME_OPTION_FROM_USER, "samples", "7"},
    };
    for (size_t first = 0; first < BRUME_COUNT(steps); first++) {
        for (size_t stride = 1; stride < BRUME_COUNT(steps); stride++) {
            brume_option_values values = defaults();
            for (size_t count = 0; count < BRUME_COUNT(steps); count++) {
                size_t step = (first + count * stride) % BRUME_COUNT(steps);
                set(&values, steps[step].source, steps[step].name, steps[step].text);
            }
            assert_int_equal(values.samples, 7);
            assert_int_equal(values.frame.texture_taps, 2);
            assert_int_equal(values.frame.volume_shadow_size, 128);
        }
    }
}

static void merging_keeps_the_stronger_source(void **state) {
    (void)state;
    brume_option_values user = with("bounces", "1"), scene = defaults();
    set(&scene, BRUME_OPTION_FROM_SCENE, "bounces", "2");
    set(&scene, BRUME_OPTION_FROM_SCENE, "quality", "ultra");
    brume_option_merge(&user, &scene);
    assert_int_equal(user.frame.bounces, 1);
    assert_int_equal(user.samples, 64);
    assert_int_equal(brume_option_source_of(&user, "quality"), BRUME_OPTION_FROM_SCENE);
    assert_int_equal(brume_option_source_of(&user, "samples"), BRUME_OPTION_FROM_PRESET);
}

static void every_row_takes_back_what_it_gives(void **state) {
    (void)state;
    brume_option_values values = with("aov", "normal,motion");
    set(&values, BRUME_OPTION_FROM_USER, "frames", "3-9");
    set(&values, BRUME_OPTION_FROM_USER, "fps", "29.97");
    set(&values, BRUME_OPTION_FROM_USER, "transcoder_memory", "2GiB");
    brume_option_values copy = defaults();
    for (size_t index = 0; index < brume_option_row_count(); index++) {
        const char *name = brume_option_row_at(index).name;
        set(&copy, BRUME_OPTION_FROM_USER, name, get(&values, name).text);
    }
    assert_memory_equal(&copy, &values, offsetof(brume_option_values, sources));
}

static void mistakes_are_named_and_change_nothing(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"smaples", "4", "did you mean \"samples\""},
        {"taps", "4", "did you mean \"texture_taps\""},
        {"quality", "hgih", "did you mean \"high\""},
        {"aov", "depth,normals", "did you mean \"normal\""},
        {"size", "16385x2", "each from 1 to 16384"},
        {"size", "640", "WxH"},
        {"size", "0x0", "WxH"},
        {"size", "64x48x2", "WxH"},
        {"samples", "0", "from 1 to"},
        {"samples", "1.5", "whole number"},
        {"seed", "-1", "whole number"},
        {"time", "1,5", "\"1,5\" is not valid"},
        {"time", "nan", "a number"},
        {"time", "", "a number"},
        {"frames", "5-2", "A <= B"},
        {"dfao_tint", "0.1,0.2", "R,G,B"},
        {"dfao_tint", "0,0,0,", "R,G,B"},
        {"store_size", "3 potatoes", "bytes"},
        {"triangle-budget", "0", "whole number"},
    };
    for (size_t index = 0; index < BRUME_COUNT(cases); index++) {
        brume_option_values values = defaults(), untouched = values;
        brume_error error;
        assert_false(brume_option_set(&values, BRUME_OPTION_FROM_USER, cases[index][0],
                                      cases[index][1], &error));
        assert_int_equal(error.code, BRUME_ERROR_OPTION);
        assert_contains(error.message, cases[index][2]);
        assert_memory_equal(&values, &untouched, sizeof values);
    }
}

static void numbers_ignore_the_locale(void **state) {
    (void)state;
    use_comma_locale();
    brume_option_values values = with("time", "1.25");
    brume_option_text text = get(&values, "time");
    setlocale(LC_NUMERIC, "C");
    assert_near(values.time_seconds, 1.25, 0);
    assert_string_equal(text.text, "1.25");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_are_the_high_preset),
        cmocka_unit_test(values_reach_their_fields),
        cmocka_unit_test(precedence_does_not_depend_on_order),
        cmocka_unit_test(merging_keeps_the_stronger_source),
        cmocka_unit_test(every_row_takes_back_what_it_gives),
        cmocka_unit_test(mistakes_are_named_and_change_nothing),
        cmocka_unit_test(numbers_ignore_the_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
