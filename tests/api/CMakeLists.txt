add_library(brume_api_fixture STATIC fixture.c)
target_link_libraries(brume_api_fixture PUBLIC brume_api brume_test_gltf)
add_dependencies(brume_api_fixture brume-transcode)

brume_test(api_arguments LINK brume_api_fixture)
brume_test(api_color LINK brume_api_fixture brume_test_pictures)
brume_test(api_document LINK brume_api_fixture)
brume_test(api_files LINK brume_api_fixture brume_test_vdb)
brume_test(api_frames GPU LINK brume_api_fixture brume_test_vdb)
