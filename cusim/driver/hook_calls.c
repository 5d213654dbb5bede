#include "hook_calls.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Hook hook_called_by(const CodeLine *line)
{
    Hook hook = {.bytes = 0};
    char size[3] = "";
    if (line->is_instruction && strncmp(line->instruction.name, "call", 4) == 0)
        sscanf(line->instruction.operands, "__tsan_%5[a-z]%2[0-9]", hook.access, size);
    hook.reads = strcmp(hook.access, "read") == 0;
    hook.bytes = (int)strtol(size, NULL, 10);
    return hook;
}
