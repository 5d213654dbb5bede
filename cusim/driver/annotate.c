#include "annotate.h"

const char *annotate_flags(bool is_clang)
{
    (void)is_clang;
    return "";
}

void annotate(char *assembly, FILE *output)
{
    fputs(assembly, output);
}
