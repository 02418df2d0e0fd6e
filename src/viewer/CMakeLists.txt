brume_layer(viewer LINK brume_net PACKAGES glfw3 libmicrohttpd stb)

# The window's font is compiled in, since a server's desktop may have none.
find_file(viewer_font DejaVuSans.ttf REQUIRED
    PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF)
set_property(SOURCE window/font.c PROPERTY COMPILE_DEFINITIONS BRUME_FONT_PATH="${viewer_font}")

# The page's files are compiled in, as the table that web/page.h declares.
file(GLOB page_files CONFIGURE_DEPENDS web/page/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
foreach(path IN LISTS page_files)
    cmake_path(GET path FILENAME name)
    file(READ ${path} digits HEX)
    string(REGEX REPLACE ".." "0x\\0," bytes ${digits})
    string(APPEND rows "{\"${name}\", (const char *)(const unsigned char[]){${bytes} 0}},\n")
endforeach()
file(CONFIGURE OUTPUT page.c CONTENT
    "#include \"viewer/web/page.h\"\nconst viewer_page_file viewer_page_files[] = {\n@rows@{0}};\n")
target_sources(brume_viewer PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page.c)
