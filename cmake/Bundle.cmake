# Run by CPack before it packs. Adds to the tarball every library that a bare server may lack, with
# its licence.

if(NOT CPACK_GENERATOR STREQUAL TZST)
    return()
endif()

set(root ${CPACK_TEMPORARY_DIRECTORY})

# Opened at run time: the Vulkan loader, and what NVIDIA's driver needs even with no display.
set(opened libvulkan.so.1 libEGL.so.1 libXext.so.6)
list(TRANSFORM opened PREPEND ${CPACK_BRUME_SYSTEM_LIBRARIES}/)

# Every system has the C and C++ runtimes, and its drivers may need newer ones than ours.
file(GLOB programs ${root}/bin/*)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${opened}
    RESOLVED_DEPENDENCIES_VAR linked
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|mvec|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")

set(licence_folder ${root}/${CPACK_BRUME_DOC_FOLDER}/licences)
file(MAKE_DIRECTORY ${root}/${CPACK_BRUME_BUNDLE_FOLDER} ${licence_folder})
foreach(library IN LISTS opened linked)
    cmake_path(GET library FILENAME name)
    file(COPY_FILE ${library} ${root}/${CPACK_BRUME_BUNDLE_FOLDER}/${name})
    list(APPEND patterns *-linux-gnu/${name})
endforeach()

# It prints lines of "package:architecture: path".
execute_process(COMMAND dpkg-query --search ${patterns} COMMAND cut --delimiter=: --fields=1
    OUTPUT_VARIABLE owners COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" packages "${owners}")
foreach(package IN LISTS packages)
    file(COPY_FILE /usr/share/doc/${package}/copyright ${licence_folder}/${package}.txt)
endforeach()
