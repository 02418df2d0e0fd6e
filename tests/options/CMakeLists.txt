brume_test(options SOURCES ../support/program.c)
