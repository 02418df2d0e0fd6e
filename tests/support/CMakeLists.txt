add_library(brume_test_gltf STATIC gltf_writer.c)
target_link_libraries(brume_test_gltf PUBLIC brume_test_support)

add_library(brume_test_vdb STATIC vdb_writer.cpp)
target_link_libraries(brume_test_vdb PUBLIC brume_test_support brume_import_vdb)
# Optimising or sanitizing OpenVDB's templates would take longer than the tests that use them.
set_source_files_properties(vdb_writer.cpp PROPERTIES COMPILE_OPTIONS "-O1;-fno-sanitize=all;-g0")
# OpenVDB's templates have statics, which a program must share with the library.
set_target_properties(brume_test_vdb PROPERTIES CXX_VISIBILITY_PRESET default)

add_library(brume_test_transcoding STATIC transcoding.c)
target_link_libraries(brume_test_transcoding PUBLIC brume_test_support)
