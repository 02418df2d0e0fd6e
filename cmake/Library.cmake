# libbrume, shared and static, and libbrume-net. Each shows only functions marked BRUME_API.

set(host_layers base image format sea store world export scene gpu render)
list(TRANSFORM host_layers PREPEND brume_)

add_library(brume_shared SHARED $<TARGET_OBJECTS:brume_api>)
target_link_libraries(brume_shared PRIVATE brume_api)
target_link_options(brume_shared PRIVATE LINKER:--as-needed,--no-undefined,--exclude-libs,ALL)
set_target_properties(brume_shared PROPERTIES
    EXPORT_NAME brume VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
# A project that fetches Brume builds only what it links.
add_dependencies(brume_shared brume-transcode)

# An archive hides nothing by itself. The layers are joined into one object, whose hidden symbols
# are then made local, so that none can clash with a host's own, such as volk's.
list(TRANSFORM host_layers REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
add_custom_command(OUTPUT brume.o
    COMMAND ${CMAKE_LINKER} -r -o brume.o --whole-archive $<TARGET_FILE:brume_api>
            --no-whole-archive --start-group ${archives} --end-group
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden brume.o
    DEPENDS brume_api ${host_layers}
    VERBATIM)
add_library(brume_static STATIC ${PROJECT_BINARY_DIR}/brume.o)
set_target_properties(brume_static PROPERTIES LINKER_LANGUAGE C)
add_dependencies(brume_static brume-transcode)

set(static_dependencies meshoptimizer m)
foreach(layer IN LISTS host_layers)
    get_target_property(libraries ${layer} BRUME_PACKAGE_LIBRARIES)
    list(APPEND static_dependencies ${libraries})
endforeach()
list(REMOVE_DUPLICATES static_dependencies)
target_link_libraries(brume_static INTERFACE ${static_dependencies})

# This one is apart so that a program which never uses the network need not load libcurl. It takes
# what it needs of the layers as a hidden copy, since libbrume shows none of their functions.
add_library(brume_net_shared SHARED $<TARGET_OBJECTS:brume_net>)
target_link_libraries(brume_net_shared PRIVATE brume_net INTERFACE brume_shared)
target_link_options(brume_net_shared PRIVATE LINKER:--as-needed,--no-undefined,--exclude-libs,ALL)
set_target_properties(brume_net_shared PROPERTIES OUTPUT_NAME brume-net
    EXPORT_NAME net VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

foreach(library brume_shared brume_static)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME brume)
    target_include_directories(${library} INTERFACE
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
add_library(Brume::brume ALIAS brume_shared)
add_library(Brume::brume_static ALIAS brume_static)
add_library(Brume::net ALIAS brume_net_shared)
