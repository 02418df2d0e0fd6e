brume_test(sky LINK brume_format)
