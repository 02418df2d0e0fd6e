brume_layer(store LINK brume_format PACKAGES libxxhash)

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_BINDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
    OUTPUT_VARIABLE programs_from_libraries)
target_compile_definitions(brume_store PRIVATE
    BRUME_PROGRAMS_FROM_LIBRARIES="${programs_from_libraries}")

# Only a transcoder program uses the sandbox, so this is not among the packages that hosts link.
pkg_check_modules(libseccomp REQUIRED QUIET IMPORTED_TARGET GLOBAL libseccomp)
target_link_libraries(brume_store PRIVATE PkgConfig::libseccomp)
