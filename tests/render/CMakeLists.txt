# One program, because the CPU driver compiles the shaders anew for each.
brume_test(render GPU
    SOURCES stage.c bloom.c blur.c debug_views.c fog.c lamps.c levels.c lighting.c output.c shadows.c
            sky.c light_layers.c refinement.c mattes.c textures.c transparency.c visibility.c puffs.c volumes.c
            volume_lighting.c volume_materials.c volume_motion.c volume_shadows.c volume_sorting.c
            volume_views.c water_optics.c water_scene.c water_waves.c
            upscaling.c tank.c fluid_flow.c fluid_pictures.c accidents.c
            occlusion.c occlusion_changes.c occlusion_light.c ../fields/arm.c ../terrain/heightmaps.c
    LINK brume_api_fixture brume_image brume_test_transcoding brume_test_shapes)
# The longest of all: any later start would leave it running alone at the end.
set_tests_properties(render PROPERTIES COST 200)

# Single files, so that they run without Vulkan and under the sanitizers.
brume_test(atlas SOURCES ${PROJECT_SOURCE_DIR}/src/render/shadow/atlas.c)
brume_test(traced SOURCES ${PROJECT_SOURCE_DIR}/src/render/light/traced.c)
brume_test(residents SOURCES ${PROJECT_SOURCE_DIR}/src/render/shared/residents.c LINK brume_world)
