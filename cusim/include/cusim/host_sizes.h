/* Where the compiler can see which variable a copy's pointer leads to, it knows how much room there
 * is. These inline forms of the copying calls tell the runtime, and then make the real call. */
#ifndef CUSIM_HOST_SIZES_H
#define CUSIM_HOST_SIZES_H

/* The addresses are numbers, or gcc would warn that the unwritten destination is read. */
void cusim_note_room(size_t to, size_t to_room, size_t from, size_t from_room);

#if __has_builtin(__builtin_dynamic_object_size)
#define CUSIM_ROOM(pointer) __builtin_dynamic_object_size(pointer, 0)
#else
#define CUSIM_ROOM(pointer) __builtin_object_size(pointer, 0)
#endif

#define CUSIM_WITH_ROOM(name, parameters, arguments)                                               \
    cudaError_t cusim_real_##name parameters;                                                      \
    extern __inline__ __attribute__((gnu_inline, always_inline)) cudaError_t name parameters       \
    {                                                                                              \
        cusim_note_room((size_t)to, CUSIM_ROOM(to), (size_t)from, CUSIM_ROOM(from));               \
        return cusim_real_##name arguments;                                                        \
    }

// clang-format off
#define CUSIM_COPYING_CALLS(X) \
    X(cudaMemcpy, (void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind), \
      (to, from, bytes, kind)) \
    X(cudaMemcpyAsync, (void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind, \
                        cudaStream_t stream), (to, from, bytes, kind, stream)) \
    X(cudaMemcpy2D, (void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, \
                     size_t height, enum cudaMemcpyKind kind), \
      (to, to_pitch, from, from_pitch, width, height, kind)) \
    X(cudaMemcpyToSymbol, (const void *to, const void *from, size_t bytes, size_t offset, \
                           enum cudaMemcpyKind kind), (to, from, bytes, offset, kind)) \
    X(cudaMemcpyFromSymbol, (void *to, const void *from, size_t bytes, size_t offset, \
                             enum cudaMemcpyKind kind), (to, from, bytes, offset, kind))
// clang-format on

#ifndef CUSIM_DEFINES_COPYING_CALLS
CUSIM_COPYING_CALLS(CUSIM_WITH_ROOM)
#endif

#endif
