#include "loop_path.h"

#include "hook_calls.h"

enum { MOST_VISITS = 4 * LONGEST_PATH };

typedef struct {
    size_t line;
    int from, distance; /* `from` is the visit that led here */
} Visit;

typedef struct {
    Visit visits[MOST_VISITS];
    int count;
} Search;

size_t next_instruction(CodeLines lines, size_t number)
{
    for (; number < lines.count; number++) {
        if (lines.items[number].is_instruction) return number;
        if (lines.items[number].is_unread_code) break;
    }
    return 0;
}

static void add_visit(Search *search, size_t line, int from)
{
    for (int i = 1; i < search->count; i++)
        if (search->visits[i].line == line) return;
    int distance = search->visits[from].distance + 1;
    if (line && distance <= LONGEST_PATH && search->count < MOST_VISITS)
        search->visits[search->count++] = (Visit){line, from, distance};
}

static LoopPath path_to(const Search *search, int last)
{
    LoopPath path = {.count = search->visits[last].distance};
    for (int i = path.count; i-- > 0;) {
        last = search->visits[last].from;
        path.lines[i] = search->visits[last].line;
    }
    return path;
}

/* A breadth-first search. */
LoopPath find_loop_path(CodeLines lines, size_t start)
{
    Search search = {{{start, 0, 0}}, 1};
    for (int i = 0; i < search.count; i++) {
        size_t number = search.visits[i].line;
        if (i > 0 && number == start) return path_to(&search, i);
        const CodeLine *line = &lines.items[number];
        const Instruction *instruction = &line->instruction;
        bool jumps = is_jump(instruction);
        if (!line->is_in_loop || (jumps && !line->target) ||
            (is_call(instruction) && !hook_called_by(line).bytes))
            continue;
        if (!jumps || has_condition(instruction))
            add_visit(&search, next_instruction(lines, number + 1), i);
        if (jumps) add_visit(&search, next_instruction(lines, line->target), i);
    }
    return (LoopPath){.count = 0};
}
