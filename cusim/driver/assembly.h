/* The compiler's assembly, read as a graph: which function or variable uses which, and on what
 * line. By now the compiler has resolved every overload and template, which the rewriter could not.
 */
#ifndef CUSIM_ASSEMBLY_H
#define CUSIM_ASSEMBLY_H

#include "source.h"

#include <search.h>

typedef struct Symbol Symbol;

typedef struct {
    Symbol *symbol; /* NULL where a function has been inlined */
    CusimSide side; /* that function's, if it is the user's */
    const SourceFile *file;
    int line;
    size_t statement;
} Use;

/* The most demanding code that leads to a symbol. */
typedef enum { UNREACHED, FROM_BOTH_SIDES, FROM_FUNCTOR, FROM_DEVICE_CODE, FROM_KERNEL } Reach;

struct Symbol {
    char *name;
    bool is_defined, is_function, is_variable, is_global, is_writable;
    size_t bytes;
    Symbol *alias; /* if this is only another name for that */
    LIST(Use) uses;
    const SourceFile *file; /* where a function begins */
    int line;

    bool has_side, is_functor; /* it has a mark, as functions.h describes */
    CusimSide side;
    CusimRecordKind record; /* if it is a record */

    CusimRecordKind recorded_as; /* if a record describes it; sides.c fills in the rest */
    Reach reach;
    size_t static_shared_bytes;
    const Symbol *last_visitor;
};

typedef enum {
    PLAIN,       /* it names no symbol */
    SECTION,     /* the lines that follow go into another section */
    LOCATION,    /* .loc, which gives the source line */
    LABEL,       /* it defines its owner */
    COMMON,      /* .comm, which defines its owner as so many zeros */
    BINDING,     /* .globl and its kin, which say who may see the owner */
    DESCRIPTION, /* .type and .size */
    INSTRUCTION,
    DATA,
    OTHER,
} StatementKind;

typedef struct {
    char *text; /* without its indent */
    StatementKind kind;
    Symbol *owner;    /* the function or variable that it is part of, or NULL */
    bool is_start_up; /* it lists a function to be run before or after main() */
} Statement;

typedef struct {
    LIST(Statement) statements;
    LIST(Symbol *) symbols;
    struct hsearch_data by_name;
} Assembly;

/* `text` is cut up, and must outlive the result. */
Assembly assembly_read(char *text, const Source *source);

/* NULL if there is none of that name. */
Symbol *assembly_find(const Assembly *assembly, const char *name, size_t length);

/* The next word of a statement, at or after `from`, that may be a symbol. NULL at the end. */
const char *next_symbol(const Statement *statement, const char *from, size_t *length);

/* A label that the compiler made for its own use. */
static inline bool is_temporary(const Symbol *symbol)
{
    return symbol->name[0] == '.';
}

#endif
