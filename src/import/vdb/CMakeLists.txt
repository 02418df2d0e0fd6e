# OpenVDB has neither a pkg-config file nor a CMake package of its own.
find_library(BRUME_OPENVDB_LIBRARY openvdb REQUIRED)
brume_layer(import_vdb LINK brume_format ${BRUME_OPENVDB_LIBRARY} PACKAGES tbb Imath)

# With sanitizers, OpenVDB's templates take many times as long to compile.
set_source_files_properties(vdb_file.cpp PROPERTIES COMPILE_OPTIONS "-fno-sanitize=all;-g0")
