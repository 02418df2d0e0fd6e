brume_test(aggregate SOURCES fixture.c detail.c hidden.c
    LINK brume_transcode_aggregate brume_test_shapes)
