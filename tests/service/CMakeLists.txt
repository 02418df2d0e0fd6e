# These speak HTTP to real processes, which Python's library does in the fewest words.
foreach(name routes safety upkeep scale kept_folder)
    add_test(NAME service_${name} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py -v)
    set_tests_properties(service_${name} PROPERTIES
        LABELS cpu ENVIRONMENT BRUME_PROGRAM=$<TARGET_FILE:brume> SKIP_RETURN_CODE 77)
endforeach()
add_dependencies(cpu_tests brume)
