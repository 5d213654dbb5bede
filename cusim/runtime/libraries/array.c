#include "cusim/runtime/libraries/array.h"

#include "cusim/runtime/api/issue.h"
#include "cusim/runtime/api/items.h"
#include "cusim/runtime/checks/access.h"
#include "cusim/runtime/memory/region_report.h"

#include <stdlib.h>

Array array_transposed(Array array)
{
    return (Array){array.start, array.item_bytes,  array.columns,
                   array.rows,  array.column_step, array.row_step};
}

double load_number(const void *address, size_t bytes)
{
    return bytes == sizeof(float) ? *(const float *)address : *(const double *)address;
}

void store_number(void *address, size_t bytes, double value)
{
    if (bytes == sizeof(float))
        *(float *)address = (float)value;
    else
        *(double *)address = value;
}

void library_op_begin(Stream *stream)
{
    Op *op = op_new(CUSIM_THRUST, call_name(), stream, call_place());
    op->is_library_call = true;
    access_begin(op, THRUST_CODE);
}

Op *library_op_end(double least_ms)
{
    Op *op = access_end();
    op->own_ms = least_ms;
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
