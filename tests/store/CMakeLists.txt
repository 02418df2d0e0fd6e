add_executable(mock-transcode mock_transcoder.c)
target_link_libraries(mock-transcode PRIVATE brume_store)
set_target_properties(mock-transcode PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_library(brume_store_fixture STATIC fixture.c)
target_link_libraries(brume_store_fixture PUBLIC brume_store brume_test_support)
add_dependencies(brume_store_fixture mock-transcode)

brume_test(store_keys LINK brume_store_fixture)
brume_test(store_folder LINK brume_store_fixture)
brume_test(store_sandbox LINK brume_store_fixture)
brume_test(store_processes LINK brume_store_fixture NEEDS brume-transcode)
