add_library(brume_forms_fixture STATIC fixture.c)
target_link_libraries(brume_forms_fixture PUBLIC
    brume_test_gltf brume_test_transcoding brume_store brume_image)

brume_test(progressive LINK brume_forms_fixture brume_transcode_progressive)
