brume_test(kept_files LINK brume_scene NEEDS brume-transcode)
brume_test(interface LINK brume_net_shared)

add_executable(first_program 0.1/program.c)
target_link_libraries(first_program PRIVATE brume_flags brume_shared m)
set_target_properties(first_program PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(first_program brume-transcode)
add_test(NAME first_program WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/0.1
    COMMAND first_program ${CMAKE_CURRENT_BINARY_DIR}/store $<TARGET_FILE:brume-transcode>)
