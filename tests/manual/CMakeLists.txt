add_executable(reader_keys reader_keys.c)
target_link_libraries(reader_keys PRIVATE brume_scene)
target_link_options(reader_keys PRIVATE -Wl,--wrap=brume_node_has_only)
# Beside the tests, from where the transcoder is found.
set_target_properties(reader_keys PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(reader_keys brume-transcode)
add_dependencies(cpu_tests reader_keys)

# The system's own Python is the one that has the package python3-jsonschema.
find_program(BRUME_SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME schema COMMAND ${BRUME_SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/schema_test.py -v)
set_tests_properties(schema PROPERTIES LABELS cpu ENVIRONMENT READER_KEYS=$<TARGET_FILE:reader_keys>)

add_test(NAME tutorial COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/tutorial_test.py -v)
set_tests_properties(tutorial PROPERTIES LABELS gpu ENVIRONMENT BRUME_PROGRAM=$<TARGET_FILE:brume>)
