find_package(Python3 REQUIRED QUIET)
set(check Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/layout_test.py)
set(compiler ${CMAKE_C_COMPILER}
    "-I$<JOIN:$<TARGET_PROPERTY:brume_flags,INTERFACE_INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>"
    "-D$<JOIN:$<TARGET_PROPERTY:brume_flags,INTERFACE_COMPILE_DEFINITIONS>,$<SEMICOLON>-D>")

add_test(NAME layout COMMAND_EXPAND_LISTS COMMAND ${check} ${PROJECT_SOURCE_DIR}/src
    "$<TARGET_PROPERTY:brume_render,BRUME_SPIRV_FILES>" -- ${compiler})

add_library(brume_misplaced_shader OBJECT)
target_link_libraries(brume_misplaced_shader PRIVATE brume_flags)
brume_shaders(brume_misplaced_shader misplaced.comp)
add_test(NAME layout_mistake COMMAND_EXPAND_LISTS COMMAND ${check} ${CMAKE_CURRENT_SOURCE_DIR}
    "$<TARGET_PROPERTY:brume_misplaced_shader,BRUME_SPIRV_FILES>" -- ${compiler})
set_tests_properties(layout_mistake PROPERTIES PASS_REGULAR_EXPRESSION
    "failed.*in shader misplaced, offsetof\\(misplaced, second\\) == 16")
