#include "instructions.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Costs were timed in loops on an H100. nvcc unrolls loops and folds constants into addresses, so
 * moves, comparisons of integers and additions of constants are free, and branches and sums of
 * addresses nearly so. */
static const double BRANCH = 0.125, ADDRESS = 0.25, INTEGER = 1.5, INTEGER_DIVISION = 28,
                    CONVERSION = 2;
static const double DIVISION = 16, SQUARE_ROOT = 13, FAST_FUNCTION = 5, DOUBLE_FACTOR = 2;
static const double COMPARISON = 2; /* of floats, with the choice that follows */

static const struct {
    const char *names;
    double single, wide;
} FUNCTIONS[] = {
    {" exp exp2 exp10 expm1 ldexp ", 12, 60},
    {" log log2 log10 log1p tanh sinh cosh cbrt hypot erf atan asin acos ", 28, 110},
    {" sin cos tan sincos atan2 erfc fmod remainder ", 36, 110},
    {" pow tgamma lgamma ", 95, 300},
    {" fma fmin fmax floor ceil trunc round rint nearbyint lrint lround ", 1, 2},
};

static bool is_among(const char *name, size_t length, const char *names)
{
    char word[24] = " ";
    if (length + 3 > sizeof word) return false;
    memcpy(word + 1, name, length);
    word[length + 1] = ' ';
    return strstr(names, word) != NULL;
}

bool is_named(const char *name, const char *names)
{
    return is_among(name, strlen(name), names);
}

static bool starts(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* An x86 name may end in a letter for the size of its integers. */
static bool is_one_of(const Instruction *instruction, const char *names)
{
    size_t length = strlen(instruction->name);
    return is_among(instruction->name, length, names) ||
           (strchr("bwlq", instruction->name[length - 1]) &&
            is_among(instruction->name, length - 1, names));
}

bool instruction_read(const char *line, Instruction *instruction)
{
    const char *name = line + strspn(line, " \t");
    size_t length = strcspn(name, " \t");
    if (name == line || !islower((unsigned char)*name) || name[length - 1] == ':') return false;
    snprintf(instruction->name, sizeof instruction->name, "%.*s", (int)length, name);
    instruction->operands = name + length + strspn(name + length, " \t");
    return true;
}

bool is_call(const Instruction *instruction)
{
    return is_one_of(instruction, " call bl blr ");
}

bool is_return(const Instruction *instruction)
{
    return starts(instruction->name, "ret");
}

bool is_jump(const Instruction *instruction)
{
    const char *name = instruction->name;
    return name[0] == 'j' || starts(name, "b.") ||
           (strchr("bct", name[0]) &&
            is_among(name, strlen(name),
                     " b br cbz cbnz tbz tbnz beq bne bcs bhs bcc blo bmi bpl bvs bvc bhi bls bge "
                     "blt bgt ble "));
}

bool has_condition(const Instruction *jump)
{
    return is_jump(jump) && !is_one_of(jump, " jmp b br ");
}

bool reads_flags(const Instruction *instruction)
{
    const char *name = instruction->name;
    return name[0] == 'j' || starts(name, "set") || strstr(name, "cmov") ||
           is_one_of(instruction, " adc adcx adox sbb rcl rcr cmc lahf pushf ");
}

bool overwrites_flags(const Instruction *instruction)
{
    return strstr(instruction->name, "comis") ||
           is_one_of(instruction, " cmp test add sub and or xor neg call ret ");
}

bool stores_float_in_array(const Instruction *instruction)
{
    const char *operands = instruction->operands;
    if (strcmp(instruction->name, "str") == 0)
        return strchr("sd", operands[0]) && !strstr(operands, "[sp");
    return strstr(instruction->name, "movs") && starts(operands, "%xmm") && strchr(operands, '(') &&
           !strstr(operands, "(%rsp)");
}

static double call_cycles(const char *callee, bool is_intrinsic)
{
    size_t length = strcspn(callee, "@ \t");
    for (size_t i = 0; length > 0 && i < sizeof FUNCTIONS / sizeof *FUNCTIONS; i++) {
        if (is_among(callee, length, FUNCTIONS[i].names)) return FUNCTIONS[i].wide;
        if (callee[length - 1] != 'f' || !is_among(callee, length - 1, FUNCTIONS[i].names))
            continue;
        bool is_fast = is_intrinsic && FUNCTIONS[i].single > FAST_FUNCTION;
        return is_fast ? FAST_FUNCTION : FUNCTIONS[i].single;
    }
    return 0;
}

/* False if it is no floating-point instruction: x86's mulss and vmulsd, or Arm's fmul. */
static bool add_floating(Arithmetic *sum, const Instruction *instruction, bool is_intrinsic)
{
    const char *name = instruction->name + (instruction->name[0] == 'v');
    size_t length = strlen(name);
    bool is_x86 = length > 4 && is_among(name + length - 2, 2, " ss sd ps pd ");
    if (!is_x86 && name[0] != 'f') return false;
    bool is_double = is_x86 ? name[length - 1] == 'd' : instruction->operands[0] == 'd';
    double factor = is_double ? DOUBLE_FACTOR : 1;

    if (strstr(name, "mul"))
        sum->multiplies += factor;
    else if (strstr(name, "madd") || strstr(name, "msub") || strstr(name, "min") ||
             strstr(name, "max"))
        sum->others += factor;
    else if (strstr(name, "comi") || strstr(name, "cmp"))
        sum->others += COMPARISON;
    else if (strstr(name, "add") || strstr(name, "sub"))
        sum->additions += factor;
    else if (strstr(name, "div"))
        sum->others += factor * (is_intrinsic && !is_double ? FAST_FUNCTION / 2 : DIVISION);
    else if (strstr(name, "sqrt"))
        sum->others += factor * (is_intrinsic && !is_double ? FAST_FUNCTION / 2 : SQUARE_ROOT);
    return true;
}

static double integer_cycles(const Instruction *instruction)
{
    if (is_one_of(instruction, " div idiv sdiv udiv ")) return INTEGER_DIVISION;
    const char *operands = instruction->operands, *last = strrchr(operands, ',');
    if (!last) return 0;
    size_t first_length = (size_t)(last - operands);
    last += 1 + strspn(last + 1, " ");
    bool is_wide = instruction->name[strlen(instruction->name) - 1] == 'q' || operands[0] == 'x';
    bool has_constant = operands[0] == '$' || strchr("#:0123456789", last[0]);

    if (is_one_of(instruction, " add sub "))
        return has_constant ? 0 : is_wide ? ADDRESS : INTEGER / 2;
    if (is_one_of(instruction, " sal shl lsl ") && is_wide) return ADDRESS;
    if (is_one_of(instruction, " xor ") && strncmp(operands, last, first_length) == 0)
        return 0; /* it only makes a zero */
    bool computes = starts(instruction->name, "cmov") ||
                    is_one_of(instruction, " imul mul madd msub and or orr xor eor sal shl sar shr "
                                           "rol ror lsl lsr asr csel ");
    return computes ? INTEGER : 0;
}

void arithmetic_add(Arithmetic *sum, const Instruction *instruction, bool is_intrinsic)
{
    if (strstr(instruction->name, "mov") == instruction->name) return;
    if (is_call(instruction))
        sum->others += call_cycles(instruction->operands, is_intrinsic);
    else if (is_jump(instruction))
        sum->others += has_condition(instruction) ? BRANCH : 0;
    else if (strstr(instruction->name, "cvt"))
        sum->others += CONVERSION;
    else if (!add_floating(sum, instruction, is_intrinsic) && !is_intrinsic)
        sum->others += integer_cycles(instruction);
}

double arithmetic_cycles(const Arithmetic *sum)
{
    return (sum->multiplies > sum->additions ? sum->multiplies : sum->additions) + sum->others;
}
