add_library(brume_packing_fixture STATIC fixture.c)
target_link_libraries(brume_packing_fixture PUBLIC
    brume_test_vdb brume_test_transcoding brume_transcode_volume)

brume_test(bvol LINK brume_format)
brume_test(vdb_grids LINK brume_packing_fixture)
brume_test(vdb_choice LINK brume_packing_fixture)
brume_test(vdb_sequences LINK brume_packing_fixture brume_store NEEDS brume-transcode)
brume_test(vdb_samples LINK brume_packing_fixture)

set_tests_properties(vdb_grids PROPERTIES
    ENVIRONMENT LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/support/library_leaks.txt)
