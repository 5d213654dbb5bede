/* The smallest user of the installed library. */
#include <overlap_sort.h>
#include <stdio.h>

int main(void)
{
    int keys[] = {3, -1, 2};
    struct overlap_sort_arrays arrays = {OVERLAP_SORT_I32, keys, keys, 0, NULL, NULL};
    struct overlap_sorter *sorter;
    int error = overlap_sorter_create(&sorter, NULL);
    if (!error) error = overlap_sort(sorter, &arrays, 3);
    printf("%d %d %d: %s\n", keys[0], keys[1], keys[2], overlap_sort_error_string(error));
    overlap_sorter_destroy(sorter);
    return error != 0;
}
