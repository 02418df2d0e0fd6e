# As a real host does, it links the loader beside the shared library, which hides its own Vulkan.
pkg_check_modules(loader REQUIRED QUIET IMPORTED_TARGET vulkan)
brume_test(embedding GPU SOURCES host.c ../api/fixture.c
    LINK Brume::brume PkgConfig::loader brume_test_gltf)

# The system's own Python is the one that has the package python3-numpy.
find_program(BRUME_SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME python_batch
    COMMAND ${BRUME_SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/python_batch_test.py -v)
set_tests_properties(python_batch PROPERTIES LABELS gpu ENVIRONMENT
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/examples/python;LD_LIBRARY_PATH=$<TARGET_FILE_DIR:brume_shared>")

if(TARGET smoke_room)
    add_test(NAME smoke_room COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x720x24"
        ${BRUME_SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/smoke_room_test.py -v)
    set_tests_properties(smoke_room PROPERTIES
        LABELS gpu ENVIRONMENT SMOKE_ROOM=$<TARGET_FILE:smoke_room>)
endif()
