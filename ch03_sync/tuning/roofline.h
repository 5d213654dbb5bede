/* The parts about arithmetic: the card's two limits, and what divergence does to one of them. */
#ifndef CH03_TUNING_ROOFLINE_H
#define CH03_TUNING_ROOFLINE_H

#include "common/lab/chart.h"

extern CurveChart roofline_chart;
void draw_roofline(void);
void compare_branches(void);
double arithmetic_floor_ms(double operations);

#endif
