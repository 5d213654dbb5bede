/* A small random kernel, as data. program.cu runs one, and oracle.c says whether it races. */
#ifndef TESTS_SIM_RACES_PROGRAM_H
#define TESTS_SIM_RACES_PROGRAM_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Six threads of each block take part: three in its first warp, two in the next, one in a third. */
enum { BLOCKS = 3, ACTORS = 6, BLOCK_THREADS = 65, MOST_STEPS = 48 };
#define RANK_OF(actor) ((actor) < 3 ? (actor) : (actor) < 5 ? (actor) + 29 : 64)

enum { GLOBAL_CELLS = 3, CELLS = 5 }; /* the rest are in shared memory */

typedef enum {
    READ,
    READ_BYTE,
    WRITE,
    VOLATILE_READ,
    VOLATILE_WRITE,
    ATOMIC_ADD,
    ATOMIC_ADD_ZERO,
    ATOMIC_XOR,
    FENCE,
    SHUFFLE, /* orders nothing, but lets other threads run */
    RETURN,
    SYNC_WARP,
    SYNC_BLOCK,
    SYNC_GRID,
    ACTIONS
} Action;

typedef struct {
    Action action;
    int block;
    unsigned actors; /* a set. Only a barrier has more than one */
    int cell;
    bool block_scope, uses_result;
} Step;

/* Each thread takes the steps that name it, in order. */
typedef struct {
    int count;
    Step steps[MOST_STEPS];
} Program;

/* The steps in the order in which threads finished them. */
typedef struct {
    int count;
    int steps[MOST_STEPS * BLOCKS * ACTORS];
} Execution;

void execute(const Program *program, Execution *execution);
bool has_race(const Program *program, const Execution *execution);

#ifdef __cplusplus
}
#endif
#endif
