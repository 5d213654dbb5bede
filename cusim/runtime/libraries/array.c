#include "cusim/runtime/libraries/array.h"

#include "cusim/runtime/api/issue.h"
#include "cusim/runtime/api/items.h"
#include "cusim/runtime/api/repeat.h"
#include "cusim/runtime/checks/access.h"
#include "cusim/runtime/checks/current.h"
#include "cusim/runtime/libraries/small_float.h"
#include "cusim/runtime/memory/region_report.h"

#include <stdlib.h>

Array array_transposed(Array array)
{
    return (Array){array.start, array.item_bytes,  array.columns,
                   array.rows,  array.column_step, array.row_step};
}

enum { HALF_FRACTION_BITS = 10 };

double load_number(const void *address, size_t bytes)
{
    if (bytes == 2) return cusim_from_small(*(const uint16_t *)address, HALF_FRACTION_BITS);
    return bytes == sizeof(float) ? *(const float *)address : *(const double *)address;
}

void store_number(void *address, size_t bytes, double value)
{
    if (bytes == 2)
        *(uint16_t *)address = cusim_to_small(value, HALF_FRACTION_BITS);
    else if (bytes == sizeof(float))
        *(float *)address = (float)value;
    else
        *(double *)address = value;
}

void fail_null_handle(const char *type)
{
    Report *misuse =
        report("api-misuse", call_place(), "%s fails, and the program never checks: the %s is NULL",
               call_name(), type);
    report_fix(misuse, "create the %s before its first use", type);
    fail_quietly(misuse);
}

Op *library_op(Stream *stream, void (*compute)(const void *), const void *arguments, size_t bytes,
               double steps)
{
    static const double STEPS_PER_MS = 25e9; /* cuBLAS's multiply-adds on an H100 */
    Op *op = op_new(CUSIM_THRUST, call_name(), stream, call_place());
    op->is_library_call = true;
    op->own_ms = steps / STEPS_PER_MS;
    if (!repeat_launch(op, &(Launch){.parameters = arguments, .parameter_bytes = bytes},
                       (const void *)compute)) {
        access_begin(op, THRUST_CODE);
        compute(arguments);
        access_end();
        current.accesses += (size_t)steps; /* what a repeat would save */
        repeat_remember(op);
    }
    op_issue(op);
    return op;
}

static void check_extent(const Array *array, bool writes)
{
    const char *first = array->start,
               *last = array_item(array, array->rows - 1, array->columns - 1);
    const char *low = MIN(first, last), *who = writes ? "it writes" : "it reads";
    const Region *region = region_near(low);
    if (!region) {
        Report *bad = report("invalid-pointer", call_place(), "%s is given %s for an array",
                             call_name(), low ? "ordinary host memory" : "NULL");
        report_fix(bad, "give it a buffer from cudaMalloc");
        report_error(bad);
    }
    size_t bytes = (size_t)(MAX(first, last) - low) + array->item_bytes;
    if (region->freed || !region_holds(region, low, bytes))
        report_error(
            region_fault(region, low, bytes, call_place(), text("%s: %s", call_name(), who)));
}

void array_check(const Array *given, bool writes)
{
    if (given->rows == 0 || given->columns == 0) return;
    check_extent(given, writes);
    Array array = given->row_step == 1 && given->rows > 1 ? *given : array_transposed(*given);
    size_t together = array.row_step == 1 ? array.rows : 1;
    for (size_t column = 0; column < array.columns; column++)
        for (size_t row = 0; row < array.rows; row += together)
            check_items(array_item(&array, row, column), together, array.item_bytes, writes);
}
