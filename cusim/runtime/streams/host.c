#include "cusim/runtime/streams/host.h"

Point host;

Point point_later(Point own, Point other, Order how)
{
    return (Point){clock_join(own.clock, other.clock, how), MAX(own.ms, other.ms)};
}
