# Objects, because some of their functions take the place of those of libraries.
add_library(brume_fuzz_support OBJECT confine.c mutate.c plain_streams.c web.c)
target_link_libraries(brume_fuzz_support PUBLIC
    brume_test_support PkgConfig::libseccomp PkgConfig::libzstd PkgConfig::libmicrohttpd)

add_library(brume_fuzz_targets STATIC
    bvol.c forms.c gltf.c live.c models.c samples.c scene.c service.c stage.c viewer.c)
target_link_libraries(brume_fuzz_targets PUBLIC brume_test_gltf brume_test_transcoding
    brume_transcode_model brume_transcode_progressive brume_service brume_viewer)

brume_test(mutation LINK brume_fuzz_support brume_fuzz_targets)

# Only a build with BRUME_FUZZ links this. It is here to be checked like all other code.
add_library(brume_fuzz_entry OBJECT libfuzzer.c)
target_compile_definitions(brume_fuzz_entry PRIVATE FUZZ_TARGET=fuzz_bvol)
target_link_libraries(brume_fuzz_entry PRIVATE brume_test_support)

if(BRUME_FUZZ)
    foreach(target bvol forms gltf live scene service viewer)
        add_executable(fuzz_${target} libfuzzer.c)
        target_compile_definitions(fuzz_${target} PRIVATE FUZZ_TARGET=fuzz_${target})
        target_link_libraries(fuzz_${target} PRIVATE brume_fuzz_support brume_fuzz_targets)
        target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
    endforeach()
endif()
