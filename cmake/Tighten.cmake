# Run by CPack after it packs. Its own level of compression is fixed, and a fast one.

if(NOT CPACK_GENERATOR STREQUAL TZST)
    return()
endif()

execute_process(COMMAND zstd --decompress --stdout ${CPACK_PACKAGE_FILES}
    COMMAND zstd -9 --long=25 --quiet -o ${CPACK_PACKAGE_FILES}.tight COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${CPACK_PACKAGE_FILES}.tight ${CPACK_PACKAGE_FILES})
