brume_layer(transcode_vdb LINK brume_import_vdb)

# With sanitizers, OpenVDB's templates take many times as long to compile.
set_source_files_properties(encode.cpp PROPERTIES COMPILE_OPTIONS "-fno-sanitize=all;-g0")
