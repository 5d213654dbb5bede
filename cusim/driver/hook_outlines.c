#include "hook_outlines.h"

#include "flags.h"

#include <string.h>

bool can_use_outlines(const Command *command)
{
#if defined __x86_64__ && !defined __clang__ /* as the runtime was compiled */
    return !uses_clang(command) && !command->debug_device;
#else
    (void)command;
    return false;
#endif
}

/* It must seem to use its arguments. no_reorder has gcc compile it before its callers. */
static void write_outline(const char *name, int arguments, FILE *out)
{
    static const char *const parameters[] = {"void *a", "void *a, void *b",
                                             "void *a, void *b, void *c"};
    fprintf(out, "__attribute__((no_reorder, noinline, noclone)) void __builtin___%s(%s) {", name,
            parameters[arguments - 1]);
    for (int i = 0; i < arguments; i++)
        fprintf(out, "__asm__ volatile(\"\" : : \"r\"(%c) : \"memory\");", 'a' + i);
    fputs("__asm__ volatile(\"\" : : : \"rax\", \"rcx\", \"rdx\", \"rsi\", \"rdi\", \"r8\", "
          "\"r9\", \"r10\", \"r11\", \"xmm0\", \"xmm1\", \"xmm2\", \"xmm3\", \"xmm4\", "
          "\"xmm5\", \"xmm6\", \"xmm7\"); }\n",
          out);
}

void write_outlines(bool is_cpp, bool is_cuda, FILE *out)
{
    if (is_cpp) fputs("extern \"C\" {\n", out);
    for (int bytes = 1; bytes <= 16; bytes *= 2) {
        write_outline(text("tsan_read%d", bytes), 1, out);
        write_outline(text("tsan_write%d", bytes), 1, out);
    }
    if (is_cuda) {
        write_outline("ubsan_handle_out_of_bounds", 2, out);
        write_outline("ubsan_handle_type_mismatch_v1", 2, out);
        write_outline("ubsan_handle_float_cast_overflow", 2, out);
        write_outline("ubsan_handle_divrem_overflow", 3, out);
        write_outline("ubsan_handle_shift_out_of_bounds", 3, out);
    }
    if (is_cpp) fputs("}\n", out);
}

bool remove_outlines(char *assembly)
{
    static const char *const namings[] = {"\t.globl\t", "\t.type\t", "", "\t.size\t"};
    for (size_t i = 0; i < 2 * sizeof namings / sizeof *namings; i++) {
        char *start = text("\n%s__%s_", namings[i / 2], i % 2 ? "tsan" : "ubsan");
        for (char *line = assembly; (line = strstr(line, start));)
            memset(line + 1, ' ', strcspn(line + 1, "\n"));
    }
    return !strstr(assembly, "\n\tv"); /* every instruction of AVX's begins so */
}
