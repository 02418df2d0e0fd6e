brume_layer(gpu LINK brume_base ${CMAKE_DL_LIBS})
include(${PROJECT_SOURCE_DIR}/cmake/Shaders.cmake)
