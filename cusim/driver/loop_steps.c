#include "loop_steps.h"

#include "cusim/runtime/base/hash.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 4, LONGEST_STEP = 1 << 20 };

/* The registers are kept in memory, each at the address that is its number. */
enum { RSI, RDI, RSP, RBP, RAX, RBX, RCX, RDX, OTHER_REGISTER = 16 };

typedef struct {
    struct {
        uint64_t address, value;
    } stores[2 * ROUNDS * LONGEST_PATH];
    int count;
    uint64_t seed;
} Machine;

static uint64_t mix(uint64_t bits)
{
    return hash_bytes(&bits, sizeof bits);
}

static uint64_t unknown(Machine *machine)
{
    return mix(--machine->seed);
}

static uint64_t load(Machine *machine, uint64_t address)
{
    if (address == OTHER_REGISTER) return unknown(machine);
    for (int i = machine->count; i-- > 0;)
        if (machine->stores[i].address == address) return machine->stores[i].value;
    return mix(address);
}

static void store(Machine *machine, uint64_t address, uint64_t value)
{
    machine->stores[machine->count].address = address;
    machine->stores[machine->count++].value = value;
}

/* `name` follows the %. A part of a register, such as eax or al, counts as the whole. */
static uint64_t register_number(const char *name)
{
    static const char *const names[] = {"si", "di", "sp", "bp", "a", "b", "c", "d"};
    name += *name == 'r' || *name == 'e';
    if (isdigit((unsigned char)*name)) return strtoul(name, NULL, 10);
    for (int i = RSI; i <= RDX; i++)
        if (strncmp(name, names[i], strlen(names[i])) == 0) return i;
    return OTHER_REGISTER;
}

/* Of %rax, or of 8(%rax,%rcx,4) with any of its parts left out. */
static uint64_t address_of(Machine *machine, const char *operand)
{
    const char *base = strchr(operand, '(');
    if (*operand == '%' && !strchr(operand, ':')) return register_number(operand + 1);
    char *name;
    uint64_t address = (uint64_t)strtoll(operand, &name, 10);
    for (; *name && name != base; name++) address = mix(address + (unsigned char)*name);
    if (!base || strstr(base, "%rip")) return address;
    const char *index = strchr(base, ','), *scale = index ? strchr(index + 1, ',') : NULL;
    if (base[1] == '%') address += load(machine, register_number(base + 2));
    if (index)
        address +=
            load(machine, register_number(index + 2)) * (scale ? strtoul(scale + 1, NULL, 10) : 1);
    return address;
}

static uint64_t value_of(Machine *machine, const char *operand)
{
    return *operand == '$' ? (uint64_t)strtoll(operand + 1, NULL, 10)
                           : load(machine, address_of(machine, operand));
}

/* Cuts `text` at the commas that are in no bracket. */
static int split_operands(char *text, const char *operands[4])
{
    int count = 0;
    for (text[strcspn(text, "#")] = '\0'; *text && count < 4;) {
        operands[count++] = text += strspn(text, " \t");
        text += strcspn(text, ",(");
        if (*text == '(') text += strcspn(text, ")");
        text += strcspn(text, ",");
        if (*text) *text++ = '\0';
    }
    return count;
}

static uint64_t result_of(Machine *machine, const char *name, const char *operands[], int count)
{
    uint64_t first = value_of(machine, operands[0]), last = value_of(machine, operands[count - 1]);
    if (is_named(name, " movq movl movslq ")) return first;
    if (is_named(name, " leaq leal ")) return address_of(machine, operands[0]);
    if (is_named(name, " addq addl ")) return last + first;
    if (is_named(name, " subq subl ")) return last - first;
    if (is_named(name, " incq incl ")) return last + 1;
    if (is_named(name, " decq decl ")) return last - 1;
    if (is_named(name, " imulq imull ") && count > 1) return first * value_of(machine, operands[1]);
    if (is_named(name, " salq sall shlq shll ") && *operands[0] == '$') return last << first % 64;
    return unknown(machine);
}

static void run(Machine *machine, const Instruction *instruction)
{
    const char *name = instruction->name, *operands[4];
    if (is_jump(instruction) ||
        is_named(name, " cmpq cmpl cmpw cmpb testq testl testw testb cltq "))
        return;
    char *copy = text("%s", instruction->operands);
    int count = split_operands(copy, operands);
    if (count == 0 || is_named(name, " divq divl idivq idivl mulq mull ") ||
        (count == 1 && is_named(name, " imulq imull "))) {
        store(machine, RAX, unknown(machine));
        store(machine, RDX, unknown(machine));
    } else {
        uint64_t result = result_of(machine, name, operands, count);
        store(machine, address_of(machine, operands[count - 1]), result);
    }
    free(copy);
}

void find_steps(CodeLines lines, const LoopPath *path, int steps[LONGEST_PATH])
{
    Machine machine = {.count = 0};
    uint64_t addresses[ROUNDS][LONGEST_PATH];
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < path->count; i++) {
            const CodeLine *line = &lines.items[path->lines[i]];
            addresses[round][i] = load(&machine, RDI);
            if (!is_call(&line->instruction)) run(&machine, &line->instruction);
        }
    for (int i = 0; i < path->count; i++) {
        uint64_t step = addresses[2][i] - addresses[1][i];
        bool is_even =
            addresses[3][i] - addresses[2][i] == step && step + LONGEST_STEP <= 2ULL * LONGEST_STEP;
        steps[i] = is_even ? (int)step : UNEVEN;
    }
}
