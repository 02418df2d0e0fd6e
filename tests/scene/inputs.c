#include "scene/inputs.h"

#include "base/file.h"
#include "format/bvol_writer.h"

#include <stdio.h>
#include <string.h>

test_path write_bytes(const char *name, const void *bytes, size_t size) {
    test_path path = scratch_path(name);
    brume_error error;
    assert_succeeds(brume_file_write(path.text, (brume_bytes){bytes, size}, &error), error);
    return path;
}

test_path write_text(const char *name, const char *format, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof text - 1);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return write_bytes(name, text, (size_t)length);
}

test_path write_box(const char *name, double x, double y, double z) {
    return write_text(name,
                      "v 0 0 0\nv %g 0 0\nv 0 %g 0\nv %g %g 0\n"
                      "v 0 0 %g\nv %g 0 %g\nv 0 %g %g\nv %g %g %g\n"
                      "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n",
                      x, y, x, y, z, x, z, y, z, x, y, z);
}

static bool append(void *user, brume_bytes bytes, brume_error *error) {
    (void)error;
    assert_int_equal(fwrite(bytes.data, 1, bytes.size, user), bytes.size);
    return true;
}

test_path write_column(const char *name) {
    test_path path = scratch_path(name);
    FILE *file = fopen(path.text, "wb");
    assert_non_null(file);
    brume_error error;
    brume_voxel_box box = {.last = {{7, 15, 7}}};
    brume_voxel_channel channels[BRUME_CHANNEL_COUNT] = {[BRUME_CHANNEL_DENSITY].volume_from_voxel =
                                                             brume_affine_identity()};
    brume_voxel_grid *density = &channels[BRUME_CHANNEL_DENSITY].components[0];
    assert_succeeds(brume_voxel_grid_create(box, density, &error), error);
    brume_voxel_grid_fill(density, box, 1);
    brume_bvol_writer *writer = brume_bvol_writer_create(&(brume_bvol_writer_desc){
        .channels[BRUME_CHANNEL_DENSITY] = {8, "density"}, .write = append, .user = file});
    assert_succeeds(brume_bvol_writer_add(writer, channels, 1, &error), error);
    assert_succeeds(brume_bvol_writer_finish(writer, &error), error);
    brume_bvol_writer_destroy(writer);
    brume_voxel_grid_free(density);
    assert_int_equal(fclose(file), 0);
    return path;
}
