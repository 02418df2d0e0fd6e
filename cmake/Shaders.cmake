# Compiles GLSL to SPIR-V at build time and embeds it, with its reflected interface, as C.

find_program(BRUME_GLSLC glslc REQUIRED)
find_path(BRUME_NANOVDB_INCLUDE nanovdb/PNanoVDB.h REQUIRED)
pkg_check_modules(spirv_cross REQUIRED QUIET IMPORTED_TARGET spirv-cross-c-shared)
add_executable(brume_embed_shader ${PROJECT_SOURCE_DIR}/tools/embed_shader.c)
target_link_libraries(brume_embed_shader PRIVATE brume_base PkgConfig::spirv_cross)
set_target_properties(brume_embed_shader PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools)

# The SPIR-V keeps its names, which passes bind by; drivers do the optimising.
function(brume_compile_shader target shader name twin)
    cmake_path(ABSOLUTE_PATH shader)
    set(base ${CMAKE_CURRENT_BINARY_DIR}/${name})
    add_custom_command(OUTPUT ${base}_spirv.c
        COMMAND ${BRUME_GLSLC} --target-env=vulkan1.2 -Werror -fauto-bind-uniforms ${ARGN}
            -I ${PROJECT_SOURCE_DIR}/src -I ${BRUME_NANOVDB_INCLUDE}
            -MD -MF ${base}.d -MT ${base}_spirv.c
            ${shader} -o ${base}.spv
        COMMAND brume_embed_shader ${name} ${base}.spv ${base}_spirv.c ${twin}
        DEPENDS ${shader} brume_embed_shader
        DEPFILE ${base}.d
        COMMENT "Compiling shader ${name}"
        VERBATIM)
    target_sources(${target} PRIVATE ${base}_spirv.c)
    set_property(TARGET ${target} APPEND PROPERTY BRUME_SPIRV_FILES ${base}.spv)
endfunction()

# brume_shaders(TARGET file.comp... [TRACING name...])
# A device without ray queries cannot load a shader that names them, so those that trace rays are
# compiled twice.
function(brume_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 shaders "" "" TRACING)
    foreach(shader IN LISTS shaders_UNPARSED_ARGUMENTS)
        cmake_path(GET shader STEM name)
        set(twin "")
        if(name IN_LIST shaders_TRACING)
            set(twin ${name}_queries)
            brume_compile_shader(${target} ${shader} ${twin} "" -DRAY_QUERIES)
        endif()
        brume_compile_shader(${target} ${shader} ${name} "${twin}")
    endforeach()
endfunction()
