# A host that fetches Brume's source, for tools/check_release.sh.
cmake_minimum_required(VERSION 3.22)
project(Host C)

include(FetchContent)
FetchContent_Declare(Brume GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${TAG})
FetchContent_MakeAvailable(Brume)

add_executable(host host.c)
target_link_libraries(host PRIVATE Brume::brume)
