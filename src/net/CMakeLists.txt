brume_layer(net LINK brume_api PACKAGES libcurl)

# The shared libarchive also reads a format of XML, for which a tarball would have to carry 13 MB of
# Unicode tables. From the static one, only tar and zip are linked.
find_library(static_archive libarchive.a REQUIRED)
target_link_libraries(brume_net PRIVATE ${static_archive} zstd z lzma bz2 nettle)
target_link_options(brume_net INTERFACE LINKER:--gc-sections)
