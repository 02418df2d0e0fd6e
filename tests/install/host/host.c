/* host SKY.hdr
 * Loads a file through the installed library, and so through the installed transcoder. */
#include <brume/brume.h>

#include <stdio.h>

int main(int argument_count, char **arguments) {
    brume_context *context = NULL;
    if (argument_count != 2 || brume_context_create(NULL, &context) != BRUME_OK)
        return 2;
    const brume_sky_desc desc = {.struct_size = sizeof desc, .path = arguments[1]};
    brume_sky sky;
    const bool loaded = brume_sky_create(context, &desc, &sky) == BRUME_OK &&
                        brume_context_wait(context) == BRUME_OK;
    fputs(brume_context_error(context), stderr);
    brume_context_destroy(context);
    return loaded ? 0 : 1;
}
