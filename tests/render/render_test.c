/* The shipped shaders against closed forms. An argument picks tests by a pattern. */
#include "stage.h"

int main(int argument_count, char **arguments) {
    if (argument_count > 1)
        cmocka_set_test_filter(arguments[1]);
    if (open_context(NULL))
        return EXIT_FAILURE;
    const int failures =
        run_visibility_tests() + run_lighting_tests() + run_lamp_tests() + run_shadow_tests() +
        run_sky_tests() + run_fog_tests() + run_transparency_tests() + run_texture_tests() +
        run_volume_tests() + run_volume_lighting_tests() + run_volume_material_tests() +
        run_volume_motion_tests() + run_volume_shadow_tests() + run_volume_sorting_tests() +
        run_volume_view_tests() + run_output_tests() + run_bloom_tests() + run_blur_tests() +
        run_debug_view_tests() + run_refinement_tests() + run_upscaling_tests() +
        run_matte_tests() + run_light_layer_tests() + run_level_tests() + run_water_optics_tests() +
        run_water_wave_tests() + run_water_scene_tests() + run_occlusion_tests() +
        run_occlusion_change_tests() + run_occlusion_light_tests() + run_fluid_flow_tests() +
        run_fluid_picture_tests() + run_accident_tests();
    close_context(NULL);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
