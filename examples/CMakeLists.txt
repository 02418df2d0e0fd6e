add_executable(first_picture first_picture.c)
target_link_libraries(first_picture PRIVATE Brume::brume)
add_dependencies(first_picture brume-transcode)

add_executable(guest guest.c)
target_link_libraries(guest PRIVATE Brume::net)
