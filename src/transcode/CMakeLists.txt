# Each folder here is one transcoder: brume_layer(transcode_NAME ...), and a row in main.c.
# Only shared/ is not: it holds what several of them use.
add_executable(brume-transcode main.c)
target_link_libraries(brume-transcode PRIVATE brume_store)

file(GLOB transcoders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
foreach(transcoder IN LISTS transcoders)
    cmake_path(GET transcoder PARENT_PATH name)
    add_subdirectory(${name})
    target_link_libraries(brume-transcode PRIVATE brume_transcode_${name})
endforeach()
