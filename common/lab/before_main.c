/* Linked into the `main` that make builds for each chapter, so that it names its back end, and
 * hands over to its twin where there is no GPU. The linker's --wrap=main starts the program here,
 * which keeps all this out of the chapter's main.c. */
#include "common/lab/backend.h"

int __real_main(int argc, char **argv);

int __wrap_main(int argc, char **argv)
{
    backend_start(argv, false);
    return __real_main(argc, argv);
}
