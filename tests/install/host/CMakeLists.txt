cmake_minimum_required(VERSION 3.22)
project(Host C)

find_package(Brume 0.1 REQUIRED)

add_executable(shared_host host.c)
target_link_libraries(shared_host PRIVATE Brume::brume)
add_executable(static_host host.c)
target_link_libraries(static_host PRIVATE Brume::brume_static)
