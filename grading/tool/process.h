/* Runs a command, and brings back its output in a form that is safe to show and to store. */
#ifndef GRADING_TOOL_PROCESS_H
#define GRADING_TOOL_PROCESS_H

typedef struct {
    int status;   /* the exit status, or 128 + the signal */
    char *output; /* printable UTF-8, with the middle left out if it was long */
} Process;

/* `secret` waits for the command in a pipe on descriptor 3. */
Process run_process(char *const command[], const char *secret);

void remove_folder(const char *path);

#endif
