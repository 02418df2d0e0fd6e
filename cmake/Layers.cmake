# How every part of Brume is compiled.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Assertions guard our own bugs and cost little, so releases keep them.
set(CMAKE_C_FLAGS_RELEASE -O2)
set(CMAKE_CXX_FLAGS_RELEASE -O2)

add_library(brume_flags INTERFACE)
target_include_directories(brume_flags INTERFACE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(brume_flags INTERFACE _GNU_SOURCE CGLM_ALL_UNALIGNED)
# Fused multiply-adds would make transcoders' output depend on the processor.
target_compile_options(brume_flags INTERFACE
    -Wall -Wextra -Wshadow -Wvla -ffp-contract=off -fno-math-errno
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${BRUME_WERROR}>:-Werror>)
if(BRUME_SANITIZE OR BRUME_FUZZ)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(brume_flags INTERFACE ${sanitizers} -O1 -fno-omit-frame-pointer -g1)
    target_link_options(brume_flags INTERFACE ${sanitizers})
endif()
if(BRUME_FUZZ)
    target_compile_options(brume_flags INTERFACE -fsanitize=fuzzer-no-link)
endif()

# brume_layer(NAME [LINK library...] [PACKAGES pkg-config-name...] [EXCLUDE file...])
# Builds every source under the current folder as the static library brume_NAME.
function(brume_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "LINK;PACKAGES;EXCLUDE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c *.cpp)
    list(REMOVE_ITEM sources "" ${layer_EXCLUDE})
    add_library(brume_${name} STATIC ${sources})
    target_link_libraries(brume_${name} PUBLIC brume_flags ${layer_LINK})
    set(libraries "")
    foreach(package IN LISTS layer_PACKAGES)
        pkg_check_modules(${package} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${package})
        target_link_libraries(brume_${name} PUBLIC PkgConfig::${package})
        list(APPEND libraries ${${package}_LIBRARIES})
    endforeach()
    set_target_properties(brume_${name} PROPERTIES BRUME_PACKAGE_LIBRARIES "${libraries}")
endfunction()
