add_library(brume_scene_inputs STATIC inputs.c)
target_link_libraries(brume_scene_inputs PUBLIC brume_format brume_test_support)

brume_test(scene_file LINK brume_scene brume_scene_inputs brume_test_vdb NEEDS brume-transcode)
brume_test(scene_text LINK brume_scene brume_scene_inputs NEEDS brume-transcode)
