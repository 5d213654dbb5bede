/* The parts about streams as queues. */
#ifndef CH04_QUEUES_H
#define CH04_QUEUES_H

void show_queue(void);
void show_default_stream(void);
void show_timers(void);

#endif
