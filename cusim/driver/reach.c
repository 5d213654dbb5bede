#include "reach.h"

#include "host_variables.h"
#include "libraries.h"
#include "names.h"

bool is_device_variable(const Symbol *symbol)
{
    if (!symbol->is_defined || !symbol->is_variable) return false;
    if (starts_with(symbol->name, "_ZZ")) return false; /* it is inside a function */
    return symbol->recorded_as ? symbol->recorded_as != CUSIM_SHARED_RECORD
                               : symbol->side == CUSIM_ON_DEVICE;
}

/* Of a class's virtual functions. */
static bool is_users_table(const Symbol *symbol)
{
    return starts_with(symbol->name, "_ZTV") && !starts_with(readable_name(symbol), "std::") &&
           !strstr(symbol->name, "__cxxabiv1");
}

bool is_device_import(const Symbol *symbol)
{
    return !symbol->is_defined &&
           (symbol->has_side || (symbol->reach >= FROM_DEVICE_CODE && is_users_table(symbol)));
}

Symbol *subject_of(const Symbol *record)
{
    return record->uses.count > 0 ? record->uses.items[0].symbol : NULL;
}

/* Variables that compilers make have reserved names, and a function's own are on its side. */
static bool is_host_variable(const Symbol *symbol, const Source *source)
{
    static const char *const not_globals[] = {"__", "_ZZ", "_ZG", "_ZT", "DW.ref."};
    if (!symbol->is_variable || symbol->recorded_as || symbol->side == CUSIM_ON_DEVICE)
        return false;
    for (size_t i = 0; i < sizeof not_globals / sizeof *not_globals; i++)
        if (starts_with(symbol->name, not_globals[i])) return false;
    const char *name = readable_name(symbol), *colon = strrchr(name, ':');
    return symbol->is_writable || is_host_table(source, colon ? colon + 1 : name);
}

static void find_side(Symbol *symbol, const Source *source)
{
    if (symbol->has_side || symbol->alias || is_temporary(symbol)) return;
    if (!symbol->is_defined) {
        symbol->has_side = symbol->side != CUSIM_ON_EITHER && !starts_with(symbol->name, "__");
        if (!symbol->has_side) symbol->side = side_of_external(source, symbol->name);
    } else if (symbol->is_function) {
        symbol->side = symbol->file && symbol->file->is_library
                           ? side_of_library_line(source, symbol->file, symbol->line)
                           : CUSIM_ON_EITHER;
    } else if (is_host_variable(symbol, source)) {
        symbol->side = CUSIM_ON_HOST;
    }
}

/* A function of the user's that is for the host only is never part of the device's code. */
static void spread(Symbol *symbol, Reach reach)
{
    if (!symbol || symbol->reach >= reach) return;
    if (symbol->is_defined && symbol->has_side && symbol->side == CUSIM_ON_HOST) return;
    if (symbol->side == CUSIM_AS_KERNEL) reach = FROM_KERNEL;
    symbol->reach = reach;
    spread(symbol->alias, reach);
    for (size_t i = 0; i < symbol->uses.count; i++) spread(symbol->uses.items[i].symbol, reach);
}

static Reach reach_from_outside(const Symbol *symbol, const Source *source)
{
    const Symbol *real = symbol->alias ? symbol->alias : symbol;
    if (!real->is_defined) return UNREACHED;
    if (real->side == CUSIM_ON_DEVICE || real->record) return FROM_DEVICE_CODE;
    if (real->is_functor) return FROM_FUNCTOR;
    bool is_table = source->settings.is_relocatable && real->is_global && is_users_table(real);
    return real->has_side || is_table ? FROM_BOTH_SIDES : UNREACHED;
}

static size_t shared_bytes_from(Symbol *symbol, const Symbol *kernel)
{
    if (!symbol || symbol->last_visitor == kernel || symbol->reach == UNREACHED ||
        (symbol != kernel && symbol->side == CUSIM_AS_KERNEL))
        return 0;
    symbol->last_visitor = kernel;
    if (symbol->recorded_as == CUSIM_SHARED_RECORD) return symbol->bytes - 2 * (size_t)CUSIM_MARGIN;
    size_t bytes = shared_bytes_from(symbol->alias, kernel);
    for (size_t i = 0; i < symbol->uses.count; i++)
        bytes += shared_bytes_from(symbol->uses.items[i].symbol, kernel);
    return bytes;
}

void find_reach(Assembly *assembly, const Source *source)
{
    Symbol **symbols = assembly->symbols.items;
    size_t count = assembly->symbols.count;
    for (size_t i = 0; i < count; i++)
        if (symbols[i]->record > CUSIM_KERNEL_RECORD && subject_of(symbols[i]))
            subject_of(symbols[i])->recorded_as = symbols[i]->record;
    for (size_t i = 0; i < count; i++) find_side(symbols[i], source);
    for (size_t i = 0; i < count; i++) spread(symbols[i], reach_from_outside(symbols[i], source));
    for (size_t i = 0; i < count; i++)
        if (symbols[i]->side == CUSIM_AS_KERNEL)
            symbols[i]->static_shared_bytes = shared_bytes_from(symbols[i], symbols[i]);
}
