add_library(brume_forms_fixture STATIC fixture.c)
target_link_libraries(brume_forms_fixture PUBLIC
    brume_test_gltf brume_test_transcoding brume_store brume_image)

brume_test(progressive LINK brume_forms_fixture brume_transcode_progressive)
brume_test(ktx SOURCES ktx_reader.c LINK brume_forms_fixture brume_transcode_ktx)

pkg_check_modules(gles REQUIRED QUIET IMPORTED_TARGET egl glesv2)
brume_test(ktx_decoders GPU SOURCES ktx_reader.c gles_decoder.c
    LINK brume_forms_fixture brume_transcode_ktx brume_device_decoder PkgConfig::gles)
