#include "gpu/lavapipe.h"

/* From the SPIR-V specification. */
enum {
    ID_BOUND_WORD = 3,
    HEADER_WORDS = 5,
    OP_TYPE_POINTER = 32,
    OP_FUNCTION_END = 56,
    OP_VARIABLE = 59,
    OP_LOAD = 61,
    OP_ACCESS_CHAIN = 65,
    OP_DECORATE = 71,
    OP_INTEGER_ADD = 128,
    OP_BITWISE_AND = 199,
    OP_BIT_REVERSE = 204,
    OP_LABEL = 248,
    BUILT_IN = 11,
    LOCAL_INVOCATION_INDEX = 29,
    UNIFORM = 2,
    STORAGE_BUFFER = 12,
    PHYSICAL_STORAGE_BUFFER = 5349
};

static uint32_t opcode_of(const uint32_t *instruction) {
    return *instruction & UINT16_MAX;
}

static uint32_t length_of(const uint32_t *instruction) {
    return *instruction >> 16;
}

#define FOR_EACH_INSTRUCTION(at, code)                                                             \
    for (uint32_t * (at) = (code).items + HEADER_WORDS; (at) < (code).items + (code).count;        \
         (at) += length_of(at))

/* Lavapipe compiles a shader again for every dispatch, and some versions crash, when uniforms
 * decide much of its control flow. It leaves storage buffers alone. */
bool brume_blocks_are_storage(const brume_gpu *gpu) {
    return brume_gpu_is_cpu(gpu);
}

static void turn_blocks_into_storage(brume_words code) {
    FOR_EACH_INSTRUCTION(at, code) {
        if (opcode_of(at) == OP_TYPE_POINTER && at[2] == UNIFORM)
            at[2] = STORAGE_BUFFER;
        else if (opcode_of(at) == OP_VARIABLE && at[3] == UNIFORM)
            at[3] = STORAGE_BUFFER;
    }
}

typedef struct module_facts {
    uint32_t lane_variable, lane_type; /* 0 if the shader never asks for its index in the group */
    bool *is_address_type, *is_chain;  /* by id */
} module_facts;

static module_facts gather_facts(brume_words code) {
    module_facts facts = {.is_address_type =
                              brume_allocate(code.items[ID_BOUND_WORD], sizeof(bool)),
                          .is_chain = brume_allocate(code.items[ID_BOUND_WORD], sizeof(bool))};
    FOR_EACH_INSTRUCTION(at, code) {
        if (opcode_of(at) == OP_DECORATE && at[2] == BUILT_IN && at[3] == LOCAL_INVOCATION_INDEX)
            facts.lane_variable = at[1];
        else if (opcode_of(at) == OP_LOAD && at[3] == facts.lane_variable)
            facts.lane_type = at[1];
        else if (opcode_of(at) == OP_TYPE_POINTER)
            facts.is_address_type[at[1]] = at[2] == PHYSICAL_STORAGE_BUFFER;
        else if (opcode_of(at) == OP_ACCESS_CHAIN)
            facts.is_chain[at[2]] = true;
    }
    return facts;
}

/* Gives the id of the result. A `second` of 0 means that there is one operand. */
static uint32_t emit(brume_words *code, uint32_t opcode, uint32_t type, uint32_t first,
                     uint32_t second) {
    const uint32_t length = second ? 5 : 4, result = code->items[ID_BOUND_WORD]++;
    const uint32_t words[] = {length << 16 | opcode, type, result, first, second};
    for (uint32_t i = 0; i < length; i++)
        brume_array_push(code, words[i]);
    return result;
}

/* A small number has no bit in common with its mirror image, which the compiler does not know. */
static uint32_t emit_unseen_zero(brume_words *code, const module_facts *facts) {
    const uint32_t type = facts->lane_type;
    const uint32_t lane = emit(code, OP_LOAD, type, facts->lane_variable, 0);
    const uint32_t mirrored = emit(code, OP_BIT_REVERSE, type, lane, 0);
    return emit(code, OP_BITWISE_AND, type, lane, mirrored);
}

/* Newer versions read through an address that all threads share even where no thread runs, such as
 * after a `continue`, and fault. So the `i` of every `address.at[i]` is made to seem a thread's
 * own. */
static void separate_addresses(brume_words *code) {
    const brume_words old = *code;
    const module_facts facts = gather_facts(old);
    *code = (brume_words){0};
    for (size_t i = 0; i < HEADER_WORDS; i++)
        brume_array_push(code, old.items[i]);
    uint32_t zero = 0;
    bool has_begun = false;
    FOR_EACH_INSTRUCTION(at, old) {
        /* It is made ahead of any branch that could pin the thread's index down. */
        if (has_begun && !zero && facts.lane_type && opcode_of(at) != OP_VARIABLE)
            zero = emit_unseen_zero(code, &facts);
        has_begun = (has_begun || opcode_of(at) == OP_LABEL) && opcode_of(at) != OP_FUNCTION_END;
        zero = has_begun ? zero : 0;
        if (zero && opcode_of(at) == OP_ACCESS_CHAIN && length_of(at) > 5 &&
            facts.is_address_type[at[1]] && !facts.is_chain[at[3]])
            at[5] = emit(code, OP_INTEGER_ADD, facts.lane_type, at[5], zero);
        for (uint32_t i = 0; i < length_of(at); i++)
            brume_array_push(code, at[i]);
    }
    free(facts.is_address_type);
    free(facts.is_chain);
    free(old.items);
}

brume_words brume_code_for_driver(const brume_gpu *gpu, const brume_shader *shader) {
    const size_t count = shader->code_bytes / sizeof *shader->code;
    brume_words code = {brume_duplicate(shader->code, count, sizeof *shader->code), count, count};
    if (brume_blocks_are_storage(gpu))
        turn_blocks_into_storage(code);
    if (gpu->properties.vendorID == VK_VENDOR_ID_MESA &&
        VK_API_VERSION_MAJOR(gpu->properties.driverVersion) >= 25)
        separate_addresses(&code);
    return code;
}
