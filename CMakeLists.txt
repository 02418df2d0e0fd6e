cmake_minimum_required(VERSION 3.22)
project(Brume VERSION 0.1.0 DESCRIPTION "A real-time renderer on Vulkan compute" LANGUAGES C CXX)

option(BRUME_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BRUME_WERROR "Treat warnings as errors" OFF)
option(BRUME_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BRUME_FUZZ "Build the fuzzers, under both sanitizers. It needs Clang" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Layers.cmake)

# In the order of docs/architecture.md: each layer uses only those before it.
foreach(layer base image format sea store import transcode world export scene gpu render
              api net service viewer cli)
    add_subdirectory(src/${layer})
endforeach()

include(cmake/Library.cmake)
include(cmake/Install.cmake)
if(PROJECT_IS_TOP_LEVEL OR BRUME_TESTS)
    add_subdirectory(examples)
endif()

if(BRUME_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
