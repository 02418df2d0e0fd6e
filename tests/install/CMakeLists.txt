# Projects of their own build these again. They are here to be checked like all other code.
add_library(brume_installed_host OBJECT host/host.c fetching/host.c)
target_link_libraries(brume_installed_host PRIVATE brume_flags)

foreach(name install package)
    add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh ${PROJECT_BINARY_DIR})
    set_tests_properties(${name} PROPERTIES RESOURCE_LOCK install_manifest)
endforeach()
