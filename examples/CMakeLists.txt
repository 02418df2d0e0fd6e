add_executable(first_picture first_picture.c)
target_link_libraries(first_picture PRIVATE Brume::brume)

add_executable(guest guest.c)
target_link_libraries(guest PRIVATE Brume::net)

pkg_check_modules(window QUIET IMPORTED_TARGET glfw3 vulkan)
if(window_FOUND)
    file(GLOB sources CONFIGURE_DEPENDS smoke_room/*.c)
    add_executable(smoke_room ${sources})
    target_link_libraries(smoke_room PRIVATE Brume::brume PkgConfig::window m)
endif()
