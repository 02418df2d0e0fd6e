add_library(brume_model_fixture STATIC fixture.c)
target_link_libraries(brume_model_fixture PUBLIC
    brume_test_gltf brume_test_transcoding brume_transcode_model)

brume_test(gltf_geometry SOURCES draco_encoder.cpp LINK brume_model_fixture)
brume_test(gltf_materials LINK brume_model_fixture)
brume_test(gltf_scene LINK brume_model_fixture)
brume_test(gltf_faults LINK brume_model_fixture)
brume_test(other_formats LINK brume_model_fixture)
brume_test(model_files LINK brume_model_fixture brume_store NEEDS brume-transcode)

set_tests_properties(other_formats PROPERTIES
    ENVIRONMENT LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/support/library_leaks.txt)
# The longest under the sanitizers, so it starts first there.
set_tests_properties(model_files PROPERTIES COST 50)
