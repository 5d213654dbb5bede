/* What grading a class leaves in the folder of grades. */
#ifndef GRADING_TOOL_MARKS_H
#define GRADING_TOOL_MARKS_H

#include "grading/tool/students.h"

/* Gives each student a label that is unique, and can be a file's name. */
void label_students(Students *students);

/* LABEL.txt, and under graded/LABEL/ the files that it is about, which its command regrades. */
void write_report(const char *grades, const Student *student, Exercises chosen, long seed);

void write_grades(const char *path, const Students *students, Exercises chosen);

#endif
