brume_test(options)
