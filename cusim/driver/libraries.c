#include "libraries.h"

#include <stdlib.h>

/* The maths, and placement new. */
static const char ON_BOTH[] = " math.h mathcalls.h cmath std_abs.h cstdlib new ";

/* Their constexpr functions, such as std::move, need no --expt-relaxed-constexpr. */
static const char ON_BOTH_IF_CONSTEXPR[] = " move.h initializer_list type_traits ";

/* Thrust's containers, and the runtime API. The rest of Thrust and of our headers suits both. */
static const char OURS_ON_HOST[] =
    " device_vector.h host_vector.h vector_base.h vector_base.inl overloads.h host_sizes.h ";

/* CUDA's part of the C library, and what compilers call unasked. */
static const char FUNCTIONS_ON_BOTH[] =
    " printf malloc free memcpy memmove memset abs labs llabs clock _Unwind_Resume "
    "_ZSt9terminatev _GLOBAL_OFFSET_TABLE_ ";

static bool is_listed(const char *list, const char *word)
{
    char *spaced = text(" %s ", word);
    bool found = strstr(list, spaced) != NULL;
    free(spaced);
    return found;
}

static bool is_in_constexpr_function(const Source *source, const SourceFile *file, int line)
{
    const Tokens *tokens = &source->tokens;
    for (size_t i = 0; i < source->functions.count; i++) {
        const Function *function = &source->functions.items[i];
        if (function->is_constexpr && function->body >= 0 &&
            token_file(tokens, function->name) == file &&
            token(tokens, function->first)->line <= line &&
            line <= token(tokens, token_partner(tokens, function->body))->line)
            return true;
    }
    return false;
}

CusimSide side_of_library_line(const Source *source, const SourceFile *file, int line)
{
    const char *name = basename(file->name);
    if (is_in_home(source, file, "/"))
        return is_listed(OURS_ON_HOST, name) ? CUSIM_ON_HOST : CUSIM_ON_EITHER;
    if (file->has_marks || is_listed(ON_BOTH, name)) return CUSIM_ON_EITHER;
    bool may_be_constexpr =
        source->settings.relaxed_constexpr || is_listed(ON_BOTH_IF_CONSTEXPR, name);
    return may_be_constexpr && is_in_constexpr_function(source, file, line) ? CUSIM_ON_EITHER
                                                                            : CUSIM_ON_HOST;
}

static bool is_declared_as_maths(const Source *source, const char *symbol)
{
    for (size_t i = 0; i < source->functions.count; i++) {
        int name = source->functions.items[i].name;
        if (token_is(&source->tokens, name, symbol) &&
            is_listed(ON_BOTH, basename(token_file(&source->tokens, name)->name)))
            return true;
    }
    return false;
}

CusimSide side_of_external(const Source *source, const char *symbol)
{
    if (is_listed(" threadIdx blockIdx blockDim gridDim ", symbol)) return CUSIM_ON_DEVICE;
    /* The compiler's own helpers, the simulator's, new and delete, and virtual functions' tables.
     */
    static const char *const starts[] = {"__", "cusim_", "_Znw", "_Zna", "_Zdl", "_Zda", "_ZT"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (starts_with(symbol, starts[i])) return CUSIM_ON_EITHER;
    return is_listed(FUNCTIONS_ON_BOTH, symbol) || is_declared_as_maths(source, symbol)
               ? CUSIM_ON_EITHER
               : CUSIM_ON_HOST;
}

static bool is_only_in_host_library(const Source *source, int name)
{
    bool found = false;
    for (size_t i = 0; i < source->functions.count; i++) {
        const Function *function = &source->functions.items[i];
        if (!tokens_equal(&source->tokens, function->name, name)) continue;
        const SourceFile *file = token_file(&source->tokens, function->name);
        if (!file->is_library || side_of_library_line(source, file, 0) != CUSIM_ON_HOST)
            return false;
        found |= !function->is_member;
    }
    char *word = tokens_text(&source->tokens, name, name + 1);
    found = found && side_of_external(source, word) == CUSIM_ON_HOST;
    free(word);
    return found;
}

bool may_call_host_library(const Source *source)
{
    const Tokens *tokens = &source->tokens;
    for (int i = 0; i < tokens->count; i++) {
        const Function *around = function_around(source, i);
        if (!around || around->side < CUSIM_ON_DEVICE || !token(tokens, i)->is_word ||
            token_file(tokens, i)->is_library || token_among(tokens, i - 1, " . -> "))
            continue;
        if (token_is(tokens, i + 1, "(") && is_only_in_host_library(source, i)) return true;
        if (token_is(tokens, i, "numeric_limits") && !source->settings.relaxed_constexpr)
            return true;
    }
    return false;
}
