find_package(X11 REQUIRED)

brume_test(viewer_parts LINK brume_viewer)

# What the tests below use beside the program: a writer of VDB files, and a hand that drops files.
add_executable(write_puff write_puff.c)
target_link_libraries(write_puff PRIVATE brume_test_vdb)
add_executable(send_to_window send_to_window.c)
target_link_libraries(send_to_window PRIVATE brume_base X11::X11)
set_target_properties(write_puff send_to_window PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

foreach(name editing page window)
    add_test(NAME viewer_${name} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py -v)
    set_tests_properties(viewer_${name} PROPERTIES
        LABELS gpu COST 100 ENVIRONMENT BRUME_PROGRAM=$<TARGET_FILE:brume> SKIP_RETURN_CODE 77)
endforeach()
