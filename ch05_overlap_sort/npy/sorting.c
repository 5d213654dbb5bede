/* The library takes six types of key as they are, and sorts in place. Any other key, and any sort
 * on the host, goes by way of tags: their sorted indices say where each key and value belongs. */
#include "ch05_overlap_sort/npy/sorting.h"

#include "ch05_overlap_sort/lib/overlap_sort.h"
#include "ch05_overlap_sort/npy/host/moves.h"
#include "ch05_overlap_sort/npy/host/sort.h"
#include "common/errors.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A plain dtype reads like '<f8' or '>M8[ns]': a byte order, a kind and a size. */
KeyType key_type_of(const NpyArray *keys)
{
    static const uint64_t infinities[] = {[2] = 0x7c00, [4] = 0x7f800000, [8] = 0x7ff0000000000000};
    const char *dtype = keys->header.dtype;
    const char *quote = strpbrk(dtype, "'\"[");
    char kind = quote[1 + strspn(quote + 1, "<>=|")];
    size_t size = keys->header.item_size;
    bool is_time = kind == 'm' || kind == 'M';
    bool size_fits =
        size == 8 || (!is_time && (size == 4 || size == 2 || (size == 1 && kind != 'f')));
    if (*quote == '[' || !strchr("buifmM", kind) || !size_fits)
        die("%s: unsupported dtype %.60s. Keys must be bool, integers, floats of up to 64 bits, "
            "datetime64 or timedelta64",
            keys->path, dtype);

    uint64_t sign = kind == 'u' || kind == 'b' ? 0 : UINT64_C(1) << (8 * size - 1);
    return (KeyType){{size, sign, kind == 'f' ? infinities[size] : 0}, quote[1] == '>', is_time};
}

static bool needs_tags(const Request *request)
{
    KeyType type = request->key_type;
    return request->on_host || type.format.size < 4 || type.big_endian || type.is_time;
}

static enum overlap_sort_key_type library_type(KeyFormat format)
{
    if (format.infinity) return format.size == 4 ? OVERLAP_SORT_F32 : OVERLAP_SORT_F64;
    if (format.sign) return format.size == 4 ? OVERLAP_SORT_I32 : OVERLAP_SORT_I64;
    return format.size == 4 ? OVERLAP_SORT_U32 : OVERLAP_SORT_U64;
}

static size_t row_length_of(const NpyArray *keys)
{
    return keys->header.shape[keys->header.dimensions - 1];
}

void require_room(const Request *request)
{
    double count = (double)request->keys->header.count;
    double keys = (double)npy_bytes(request->keys);
    double values = request->values ? (double)npy_bytes(request->values) : 0;
    double larger_array = keys > values ? keys : values;
    /* Beside the arrays and the indices: first the other tags, and later the copy of one array. */
    double tags = count * (request->on_host ? 24 : 8);
    double need = keys + values + (needs_tags(request) || request->indices ? count * 8 : 0);
    if (needs_tags(request)) need += tags > larger_array ? tags : larger_array;
    double have = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    if (need > have)
        die("sorting %s needs %.1f GB of host memory, and this machine has %.1f GB",
            request->keys->path, need / 1e9, have / 1e9);
}

static void call_library(const Request *request, enum overlap_sort_key_type type, void *keys,
                         void *values, size_t value_size)
{
    size_t row_length = row_length_of(request->keys);
    if (value_size == 0) values = NULL;
    struct overlap_sort_arrays arrays = {type, keys, keys, value_size, values, values};
    struct overlap_sorter *sorter;
    int error =
        overlap_sorter_create(&sorter, &(struct overlap_sort_options){request->device_limit, 0});
    if (!error)
        error = overlap_sort_rows(sorter, &arrays, request->keys->header.count / row_length,
                                  row_length);
    overlap_sorter_destroy(sorter);
    if (error) die("cannot sort %s: %s", request->keys->path, overlap_sort_error_string(error));
}

static void sort_indices(const Request *request, int64_t *indices)
{
    size_t count = request->keys->header.count, row_length = row_length_of(request->keys);
    HostTags tags = {large_array(count * sizeof *tags.codes), indices};
    make_codes(request->pool, tags.codes, request->keys->data, request->key_type, count);
    if (request->on_host) {
        HostTags spare = {large_array(count * sizeof *tags.codes),
                          large_array(count * sizeof *indices)};
        if (!sort_on_host(request->pool, tags, spare, count / row_length, row_length))
            die("cannot sort %s: out of host memory", request->keys->path);
        free(spare.codes);
        free(spare.indices);
    } else {
        call_library(request, OVERLAP_SORT_U64, tags.codes, indices, sizeof *indices);
    }
    free(tags.codes);
}

/* What belongs to one key, be that one value or a row of them, moves as one item. */
static void reorder(const Request *request, NpyArray *array, const int64_t *indices)
{
    size_t count = request->keys->header.count;
    Items items = {large_array(npy_bytes(array)), array->data, npy_bytes(array) / count, count};
    take_along_rows(request->pool, items, indices, row_length_of(request->keys));
    free(array->data);
    array->data = items.to;
}

void sort_arrays(const Request *request)
{
    NpyArray *keys = request->keys, *values = request->values;
    size_t count = keys->header.count;
    if (count == 0) return;
    int64_t *indices = NULL;
    if (request->indices || needs_tags(request)) {
        indices = large_array(count * sizeof *indices);
        make_indices(request->pool, indices, count, row_length_of(keys));
    }
    if (needs_tags(request)) {
        sort_indices(request, indices);
        if (request->wants_keys) reorder(request, keys, indices);
        if (values) reorder(request, values, indices);
    } else {
        const NpyArray *beside = values ? values : request->indices;
        call_library(request, library_type(request->key_type.format), keys->data,
                     values ? values->data : indices, beside ? npy_bytes(beside) / count : 0);
    }
    if (request->indices)
        request->indices->data = indices;
    else
        free(indices);
}
