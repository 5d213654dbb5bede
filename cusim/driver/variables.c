/* Rewrites the declarations of CUDA's own kinds of variable, so that the runtime knows of each.
 *
 *     __device__ int a[4];       ->  int a[4]; static cusim::Variable v(&a, sizeof a, ...);
 *     __shared__ int a[4];       ->  typedef int T[4]; static T &a = memory with a margin round it;
 *     extern __shared__ int a[]; ->  typedef int T[];  static T &a = the launch's dynamic memory;
 *
 * Through the typedef, the compiler does the hard work of reading the type. */
#include "rewrite.h"

#include "cusim/runtime/base/base.h"

#include <stdlib.h>

typedef struct {
    int first, end; /* `end` is the semicolon */
    LIST(int) names;
} Declaration;

static bool has_word(const Tokens *tokens, const Declaration *declaration, const char *words)
{
    for (int i = declaration->first; i < declaration->names.items[0]; i++)
        if (token_among(tokens, i, words)) return true;
    return false;
}

static int skip_initialiser(const Tokens *tokens, int index)
{
    while (index >= 0 && index < tokens->count - 1 && !token_among(tokens, index, " , ; ")) {
        bool is_template = token_is(tokens, index, "<") &&
                           token_among(tokens, token_partner(tokens, index) + 1, " ( { :: ; ");
        if (is_template || token_among(tokens, index, " ( [ { "))
            index = token_partner(tokens, index);
        if (index >= 0) index++;
    }
    return index;
}

/* A variable's name is the last word before its [, =, comma or semicolon. A ( means a function,
 * unless it begins (*name). */
static bool read_declarators(const Tokens *tokens, int index, Declaration *declaration)
{
    int name = -1;
    bool name_is_final = false;
    while (index >= 0 && index < tokens->count - 1) {
        int next = after_attribute(tokens, index);
        if (next > index) {
            index = next;
        } else if (token_among(tokens, index, " , ; ")) {
            if (name < 0) return false;
            APPEND(declaration->names, name);
            declaration->end = index;
            if (token_is(tokens, index++, ";")) return true;
            name = -1;
            name_is_final = false;
        } else if (token_is(tokens, index, "=")) {
            index = skip_initialiser(tokens, index);
        } else if (token_among(tokens, index, " operator ) } ")) {
            return false;
        } else if (token_among(tokens, index, " ( [ { < ")) {
            int close = token_partner(tokens, index);
            if (token_is(tokens, index, "(") && !name_is_final &&
                !token_among(tokens, index - 1, " decltype __typeof__ ")) {
                if (!token_is(tokens, index + 1, "*")) return false;
                for (name = index + 1;
                     token_among(tokens, name, " * const volatile __restrict__ ");)
                    name++;
                if (token_is(tokens, name + 1, "(")) return false;
                name_is_final = true;
            }
            index = close < 0 ? -1 : close + 1;
        } else {
            if (token(tokens, index)->is_word && !name_is_final) name = index;
            index++;
        }
    }
    return false;
}

/* "a", "file.cu", 12 */
static char *describe(const Tokens *tokens, int name)
{
    const Token *word = token(tokens, name);
    return text("\"%.*s\", %.*s, %d", word->length, word->start, word->file_length, word->file,
                word->line);
}

static void rewrite_shared(Tokens *tokens, const Declaration *declaration, int qualifier)
{
    bool is_dynamic = has_word(tokens, declaration, " extern ");
    insert_before(tokens, qualifier, " typedef ");
    for (int i = declaration->first; i < declaration->end; i++) {
        if (token_among(tokens, i, " static extern ")) remove_tokens(tokens, i, i + 1);
        remove_tokens(tokens, i,
                      after_attribute(tokens, i)); /* our memory is aligned for anything */
    }
    for (size_t i = 0; i < declaration->names.count; i++) {
        int name = declaration->names.items[i];
        char *variable = tokens_text(tokens, name, name + 1), *facts = describe(tokens, name);
        char *type = text("cusim_%s_%d", variable, token(tokens, name)->line);
        remove_tokens(tokens, name, name + 1);
        insert_before(tokens, name, "%s", type);
        if (!is_dynamic)
            insert_after(tokens, declaration->end,
                         " struct %s_tag { static void add(char *at) { cusim_add_variable(at, "
                         "sizeof(%s), CUSIM_SHARED, %s); } };",
                         type, type, facts);
        insert_after(tokens, declaration->end, " static %s &%s __attribute__((unused)) = (%s &)",
                     type, variable, type);
        if (is_dynamic)
            insert_after(tokens, declaration->end, "cusim_dynamic_shared;");
        else
            insert_after(tokens, declaration->end,
                         "::cusim::Shared<%s_tag, sizeof(%s)>::memory.bytes;", type, type);
        free(variable);
        free(facts);
        free(type);
    }
}

static void rewrite_global(Tokens *tokens, const Declaration *declaration)
{
    if (has_word(tokens, declaration, " extern constexpr template ")) return;
    const char *kind = has_word(tokens, declaration, " __managed__ ")    ? "MANAGED"
                       : has_word(tokens, declaration, " __constant__ ") ? "CONSTANT"
                                                                         : "DEVICE";
    /* The alignment keeps variables apart, so that an overrun of one does not land in the next. */
    insert_before(tokens, declaration->first, " __attribute__((aligned(4096))) ");
    for (size_t i = 0; i < declaration->names.count; i++) {
        int name = declaration->names.items[i];
        char *variable = tokens_text(tokens, name, name + 1), *facts = describe(tokens, name);
        insert_after(tokens, declaration->end,
                     " static ::cusim::Variable cusim_%s(&%s, sizeof %s, CUSIM_%s, %s);", variable,
                     variable, variable, kind, facts);
        free(variable);
        free(facts);
    }
}

bool rewrite_variables(Tokens *tokens, int index)
{
    if (token_is(tokens, index - 1, "]") && !token_is(tokens, index - 2, "]")) return false;
    Declaration declaration = {.first = index};
    bool is_variable = read_declarators(tokens, index + 1, &declaration);
    if (is_variable) {
        while (declaration.first > 0 && !token_among(tokens, declaration.first - 1, " ; { } : "))
            declaration.first--;
        if (has_word(tokens, &declaration, " __shared__ "))
            rewrite_shared(tokens, &declaration, index);
        else
            rewrite_global(tokens, &declaration);
        for (int i = index; i < declaration.end; i++)
            if (token_among(tokens, i, " __device__ __shared__ __constant__ __managed__ "))
                remove_tokens(tokens, i, i + 1);
    }
    free(declaration.names.items);
    return is_variable;
}
