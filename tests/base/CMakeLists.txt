brume_test(file)
brume_test(numbers)
