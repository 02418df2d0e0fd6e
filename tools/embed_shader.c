/* embed_shader NAME IN.spv OUT.c [NAME_WITH_RAY_QUERIES]
 * Writes a shader as a brume_shader: its SPIR-V and the slots that it really uses. */
#include "base/file.h"

#include <spirv_cross_c.h>
#include <stdio.h>

static void stop(void *user, const char *message) {
    (void)user;
    fprintf(stderr, "embed_shader: %s\n", message);
    exit(EXIT_FAILURE);
}

static void print_slot(FILE *out, const char *name, const char *kind, bool written,
                       unsigned binding, size_t offset, size_t size) {
    fprintf(out, "    {\"%s\", BRUME_SLOT_%s, %d, %u, %zu, %zu},\n", name, kind, written, binding,
            offset, size);
}

static unsigned binding_of(spvc_compiler compiler, const spvc_reflected_resource *resource) {
    return spvc_compiler_get_decoration(compiler, resource->id, SpvDecorationBinding);
}

static void print_member(FILE *out, spvc_compiler compiler, spvc_type_id block_id, unsigned index) {
    spvc_type block = spvc_compiler_get_type_handle(compiler, block_id);
    spvc_type type =
        spvc_compiler_get_type_handle(compiler, spvc_type_get_member_type(block, index));
    const char *name = spvc_compiler_get_member_name(compiler, block_id, index);
    unsigned offset = 0;
    spvc_compiler_type_struct_member_offset(compiler, block, index, &offset);
    if (spvc_type_get_storage_class(type) == SpvStorageClassPhysicalStorageBuffer) {
        const bool written = !spvc_compiler_has_member_decoration(
            compiler, spvc_type_get_base_type_id(type), 0, SpvDecorationNonWritable);
        print_slot(out, name, "ADDRESS", written, 0, offset, sizeof(uint64_t));
        return;
    }
    size_t size = 0;
    spvc_compiler_get_declared_struct_member_size(compiler, block, index, &size);
    print_slot(out, name, "CONSTANT", false, 0, offset, size);
}

static void print_block(FILE *out, spvc_compiler compiler, const spvc_reflected_resource *block) {
    size_t size = 0, used_count = 0;
    spvc_compiler_get_declared_struct_size(
        compiler, spvc_compiler_get_type_handle(compiler, block->base_type_id), &size);
    print_slot(out, block->name, "BLOCK", false, binding_of(compiler, block), 0, size);
    const spvc_buffer_range *used = NULL;
    spvc_compiler_get_active_buffer_ranges(compiler, block->id, &used, &used_count);
    for (size_t i = 0; i < used_count; i++)
        print_member(out, compiler, block->base_type_id, used[i].index);
}

static void print_slots(FILE *out, spvc_compiler compiler) {
    spvc_set active = NULL;
    spvc_resources resources = NULL;
    spvc_compiler_get_active_interface_variables(compiler, &active);
    spvc_compiler_create_shader_resources_for_active_variables(compiler, &resources, active);
    const spvc_reflected_resource *list = NULL;
    size_t count = 0;
    fputs("static const brume_shader_slot slots[] = {\n", out);
    spvc_resources_get_resource_list_for_type(resources, SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, &list,
                                              &count);
    for (size_t i = 0; i < count; i++)
        print_block(out, compiler, &list[i]);
    spvc_resources_get_resource_list_for_type(resources, SPVC_RESOURCE_TYPE_SAMPLED_IMAGE, &list,
                                              &count);
    for (size_t i = 0; i < count; i++)
        print_slot(out, list[i].name, "SAMPLED_IMAGE", false, binding_of(compiler, &list[i]), 0, 0);
    spvc_resources_get_resource_list_for_type(resources, SPVC_RESOURCE_TYPE_STORAGE_IMAGE, &list,
                                              &count);
    for (size_t i = 0; i < count; i++)
        print_slot(out, list[i].name, "STORAGE_IMAGE",
                   !spvc_compiler_has_decoration(compiler, list[i].id, SpvDecorationNonWritable),
                   binding_of(compiler, &list[i]), 0, 0);
    /* C has no empty arrays. */
    fputs("    {0}};\n", out);
}

static void print_shader(FILE *out, const char *name, const char *twin, const uint32_t *words,
                         size_t word_count) {
    spvc_context context = NULL;
    spvc_parsed_ir parsed = NULL;
    spvc_compiler compiler = NULL;
    spvc_context_create(&context);
    spvc_context_set_error_callback(context, stop, NULL);
    spvc_context_parse_spirv(context, words, word_count, &parsed);
    spvc_context_create_compiler(context, SPVC_BACKEND_NONE, parsed,
                                 SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler);
    fputs("#include \"gpu/shader.h\"\nstatic const uint32_t code[] = {", out);
    for (size_t i = 0; i < word_count; i++)
        fprintf(out, "%s%u,", i % 16 ? "" : "\n", words[i]);
    fputs("};\n", out);
    print_slots(out, compiler);
    if (twin)
        fprintf(out, "BRUME_SHADER(%s);\n", twin);
    fprintf(
        out,
        "const brume_shader brume_shader_%s =\n"
        "    {\"%s\", code, sizeof code, %u, slots, sizeof slots / sizeof *slots - 1, %s%s};\n",
        name, name,
        spvc_compiler_get_execution_mode_argument_by_index(compiler, SpvExecutionModeLocalSize, 0),
        twin ? "&brume_shader_" : "0", twin ? twin : "");
    spvc_context_destroy(context);
}

int main(int argument_count, char **arguments) {
    if (argument_count != 4 && argument_count != 5)
        stop(NULL, "usage: embed_shader NAME IN.spv OUT.c [NAME_WITH_RAY_QUERIES]");
    brume_bytes code;
    brume_error error;
    if (!brume_file_map(arguments[2], &code, &error))
        stop(NULL, error.message);
    FILE *out = fopen(arguments[3], "w");
    if (!out)
        stop(NULL, "cannot create the output");
    print_shader(out, arguments[1], arguments[4], code.data, code.size / sizeof(uint32_t));
    brume_file_unmap(code);
    return fclose(out) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
