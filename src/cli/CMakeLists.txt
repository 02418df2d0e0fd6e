brume_layer(cli LINK brume_base EXCLUDE main.c)

if(TARGET brume_api)
    target_link_libraries(brume_cli PUBLIC brume_service brume_viewer)
    add_executable(brume main.c)
    target_link_libraries(brume PRIVATE brume_cli)
    add_dependencies(brume brume-transcode)
endif()

# The program finds the benchmarks from its own place: beside it, or where they are installed.
file(RELATIVE_PATH data_from_programs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
target_compile_definitions(brume_cli PRIVATE BRUME_DATA_FROM_PROGRAMS="${data_from_programs}")
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/bench ${PROJECT_BINARY_DIR}/bench SYMBOLIC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/bench DESTINATION ${CMAKE_INSTALL_DATADIR}/brume)
