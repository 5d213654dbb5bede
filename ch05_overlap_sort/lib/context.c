/* cudaSetDevice cannot do this job. For a thread with no context, cudaGetDevice answers 0, and
 * going back to that device would set up a context on GPU 0, with hundreds of MB of its memory.
 *
 * The driver's calls can. They are looked up in the driver that CUDA has already loaded, so that
 * programs need not link it, and still start on a machine that has none. */
#include "context.h"

#include <dlfcn.h>
#include <stddef.h>

Context osort_current_context(void)
{
    Context context = {0};
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    if (!driver) return context; /* with no driver, there are no contexts to tell apart */
    context.get_current = (int (*)(void **))dlsym(driver, "cuCtxGetCurrent");
    context.set_current = (int (*)(void *))dlsym(driver, "cuCtxSetCurrent");
    dlclose(driver);
    context.get_current(&context.handle);
    return context;
}

Context osort_switch_context(Context context)
{
    Context before = context;
    if (!context.get_current) return before;
    context.get_current(&before.handle);
    if (before.handle != context.handle) context.set_current(context.handle);
    return before;
}
