#include "cusim/runtime/streams/host.h"

#include "cusim/runtime/base/host_work.h"

Point host;

Point point_later(Point own, Point other, Order how)
{
    return (Point){clock_join(own.clock, other.clock, how), MAX(own.ms, other.ms)};
}

void host_catch_up(void)
{
    host.ms += host_work_take_ms();
}
