#include "names.h"

char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

static char *last_outside_brackets(char *name, char wanted)
{
    char *found = NULL;
    for (int depth = 0; *name; name++) {
        if (depth == 0 && *name == wanted) found = name;
        depth += (strchr("(<{", *name) != NULL) - (strchr(")>}", *name) != NULL);
    }
    return found;
}

const char *readable_name(const Symbol *symbol)
{
    char *name =
        starts_with(symbol->name, "_Z") ? __cxa_demangle(symbol->name, NULL, NULL, NULL) : NULL;
    if (!name) return symbol->name;
    if ((strstr(name, "{lambda") || strchr(name, '$')) && strstr(name, "::operator()"))
        return "a lambda";
    char *parameters = last_outside_brackets(name, '(');
    if (parameters) *parameters = '\0';
    char *space = strstr(name, "operator") ? NULL : last_outside_brackets(name, ' ');
    char *lambda = strpbrk(name, "{$"); /* its type has no name that the user would know */
    if (lambda) name[strcspn(name, "<")] = '\0';
    return space ? space + 1 : name; /* a template's name has its result's type before it */
}
