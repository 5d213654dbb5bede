/* A graph is work that has been written down once, to be launched as a whole many times. */
#ifndef CH04_GRAPHS_H
#define CH04_GRAPHS_H

#include "rig.h"

/* The part that times many small launches against one graph of them. */
void show_graph(void);

/* Queues, as a graph, work that leaves twice host_in in host_out. `broken` leaves an edge out. */
void round_trip_as_graph(const Rig *rig, bool broken);

#endif
