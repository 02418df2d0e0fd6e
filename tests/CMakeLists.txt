pkg_check_modules(cmocka REQUIRED QUIET IMPORTED_TARGET cmocka)

add_library(brume_test_support STATIC support/support.c support/program.c support/comma_locale.c)
target_include_directories(brume_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(brume_test_support PUBLIC brume_base PkgConfig::cmocka)
target_compile_definitions(brume_test_support PUBLIC
    BRUME_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BRUME_BUILD_FOLDER="${PROJECT_BINARY_DIR}")

add_custom_target(cpu_tests)

# brume_test(NAME [GPU [INSTRUMENTED]] [SOURCES file...] [LINK library...] [NEEDS target...])
# Builds NAME_test.c. Tests that use no device get the label "cpu" and also run under sanitizers.
# Those labelled "instrumented" also run with GPU-assisted validation.
function(brume_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "GPU;INSTRUMENTED" "" "SOURCES;LINK;NEEDS")
    add_executable(${name}_test ${name}_test.c ${test_SOURCES})
    target_link_libraries(${name}_test PRIVATE brume_test_support ${test_LINK})
    set_target_properties(${name}_test PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    if(test_NEEDS)
        add_dependencies(${name}_test ${test_NEEDS})
    endif()
    add_test(NAME ${name} COMMAND ${name}_test)
    if(test_GPU)
        # These take the longest, so they start first.
        set_tests_properties(${name} PROPERTIES LABELS gpu COST 100)
    else()
        set_tests_properties(${name} PROPERTIES LABELS cpu)
        add_dependencies(cpu_tests ${name}_test)
    endif()
    if(test_INSTRUMENTED)
        set_property(TEST ${name} APPEND PROPERTY LABELS instrumented)
    endif()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
