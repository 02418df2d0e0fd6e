add_library(brume_test_pictures STATIC pictures.c ../support/program.c)
target_link_libraries(brume_test_pictures PUBLIC brume_test_support brume_image)

brume_test(image_read LINK brume_test_pictures z)
brume_test(image_write LINK brume_test_pictures)
brume_test(video LINK brume_test_pictures)
brume_test(image_transcode LINK brume_test_pictures brume_store brume_format NEEDS brume-transcode)
