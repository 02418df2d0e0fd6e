brume_layer(transcode_field LINK brume_format brume_transcode_shared PACKAGES jansson)
# Its loops over corners and lanes are short, and gain much from being unrolled.
target_compile_options(brume_transcode_field PRIVATE $<$<NOT:$<BOOL:${BRUME_SANITIZE}>>:$<$<CONFIG:Release>:-O3>>)
