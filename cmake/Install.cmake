# What `cmake --install` and `cpack` deliver. An installed tree may be moved as a whole.

set(programs brume brume-transcode)
set(shared_libraries brume_shared brume_net_shared)
add_custom_target(product)
add_dependencies(product ${programs} ${shared_libraries} brume_static)

# The tarball keeps other projects' libraries in this folder. Unlike the newer RUNPATH, a program's
# RPATH also serves those libraries themselves, and the driver.
set(CPACK_BRUME_BUNDLE_FOLDER ${CMAKE_INSTALL_LIBDIR}/brume)
file(RELATIVE_PATH libraries_from_programs
    ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(${programs} PROPERTIES INSTALL_RPATH "$ORIGIN/${libraries_from_programs}/brume")
set_target_properties(${shared_libraries} PROPERTIES INSTALL_RPATH "$ORIGIN/brume")
set_property(TARGET ${programs} ${shared_libraries} APPEND
    PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)

install(TARGETS ${programs})
install(TARGETS ${shared_libraries} brume_static EXPORT Brume)
install(DIRECTORY include/brume TYPE INCLUDE)
foreach(form man bash)
    add_custom_command(OUTPUT brume.${form} DEPENDS brume
        COMMAND brume options --as ${form} > brume.${form})
endforeach()
add_custom_target(brume_references ALL DEPENDS brume.man brume.bash)
add_dependencies(product brume_references)
install(FILES ${PROJECT_BINARY_DIR}/brume.man DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME brume.1)
install(FILES ${PROJECT_BINARY_DIR}/brume.bash
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME brume)
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/brume)
install(FILES LICENSE TYPE DOC)
install(FILES /usr/share/doc/libarchive-dev/copyright OPTIONAL
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME libarchive.txt)
install(FILES /usr/share/doc/fonts-dejavu-core/copyright OPTIONAL
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME dejavu.txt)
install(DIRECTORY docs/ TYPE DOC PATTERN pictures EXCLUDE)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(BrumeConfigVersion.cmake COMPATIBILITY SameMajorVersion)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Brume)
install(EXPORT Brume NAMESPACE Brume:: FILE BrumeConfig.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/BrumeConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_libraries
    ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN static_dependencies " -l" private_libraries)
foreach(name brume brume-net)
    configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

set(CPACK_GENERATOR DEB TZST)
set(CPACK_PACKAGE_NAME brume)
set(CPACK_PACKAGE_FILE_NAME brume-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The Brume authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/Bundle.cmake)
set(CPACK_POST_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/Tighten.cmake)
set(CPACK_BRUME_SYSTEM_LIBRARIES /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE})
set(CPACK_BRUME_DOC_FOLDER ${CMAKE_INSTALL_DOCDIR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Renders glTF models and VDB volumes, with or without a GPU.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvulkan1, libegl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd, ffmpeg")
if(PROJECT_IS_TOP_LEVEL)
    include(CPack)
endif()
