#include "grading/tool/marks.h"

#include "grading/tool/csv.h"
#include "grading/tool/process.h"
#include "grading/tool/report.h"
#include "grading/tool/support.h"
#include "grading/tool/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_taken(const Students *students, int count, const char *label)
{
    for (int i = 0; i < count; i++)
        if (strcasecmp(students->items[i].label, label) == 0) return true;
    return false;
}

void label_students(Students *students)
{
    for (int i = 0; i < students->count; i++) {
        Student *student = &students->items[i];
        bool both = *student->name && *student->id && strcmp(student->name, student->id) != 0;
        char *label = text_of("%.160s%s%.60s", student->name, both ? "_" : "",
                              both || !*student->name ? student->id : "");
        make_printable(label, strlen(label));
        for (char *at = label; *at; at++)
            if (*at == '/' || (*at == '.' && at == label)) *at = '_';
        student->label = label;
        for (int copy = 2; is_taken(students, i, student->label); copy++)
            student->label = text_of("%s (%d)", label, copy);
    }
}

/* As a word for the shell, after `before`. */
static void write_word(FILE *out, const char *before, const char *word)
{
    if (!word) return;
    fprintf(out, "%s'", before);
    for (; *word; word++) fprintf(out, *word == '\'' ? "'\\''" : "%c", *word);
    fputs("' ", out);
}

/* The settings go in front, since make would expand a $ in its own arguments. */
static void write_command(FILE *out, const char *files, Exercises chosen, long seed)
{
    char *names = NULL, *course = get_current_dir_name();
    for (int i = 0; i < chosen.count; i++) add_text(&names, ",", chosen.items[i].name);
    fputs("To grade these files again, after changing them or not:\n", out);
    write_word(out, "  FROM=", files);
    write_word(out, "MY_EXERCISES=", setting("MY_EXERCISES"));
    write_word(out, "TIME_LIMIT=", setting("TIME_LIMIT"));
    write_word(out, "EX=", names);
    fprintf(out, "SEED=%ld ", seed);
    write_word(out, "make -s -C ", course);
    fputs("regrade\n", out);
    free(course);
    free(names);
}

/* Each answer has a folder of its own, as two may come with different headers of one name. */
static void keep_files(const char *files, const Student *student, int count)
{
    remove_folder(files); /* an interrupted run may have left some */
    make_folders(files);
    for (const Attempt *attempt = student->attempts; attempt < student->attempts + count;
         attempt++) {
        char *folder = text_of("%s/%s", files, attempt->exercise->name);
        if (attempt->graded) write_answer(attempt->graded, folder);
        free(folder);
    }
}

void write_report(const char *grades, const Student *student, Exercises chosen, long seed)
{
    char *path = text_of("%s/%s.txt", grades, student->label);
    char *files = text_of("%s/graded/%s", grades, student->label);
    keep_files(files, student, chosen.count);

    FILE *report = open_to_write(path);
    fprintf(report, "%s\n", student->name);
    if (*student->id) fprintf(report, "ID: %s\n", student->id);
    if (student->note) fprintf(report, "note: %s\n", student->note);
    write_command(report, files, chosen, seed);
    for (int i = 0; i < chosen.count; i++) {
        char *lines = files_behind(&student->attempts[i]);
        fputc('\n', report);
        report_detail(report, &student->attempts[i]);
        report_lines(report, "  ", lines);
        free(lines);
    }
    fputc('\n', report);
    report_score(report, student->attempts, chosen.count);
    close_written(report, path);
    free(files);
    free(path);
}

static char *notes_on(const Student *student, Exercises chosen)
{
    char *notes = NULL;
    if (student->path_count == 0) notes = text_of("Handed in nothing: every file is missing.");
    add_text(&notes, " ", student->note);
    for (int i = 0; student->path_count > 0 && i < chosen.count; i++) {
        char *note = note_on(&student->attempts[i]);
        if (!note) continue;
        add_text(&notes, " ", chosen.items[i].name);
        add_text(&notes, ": ", note);
        add_text(&notes, "", ".");
        free(note);
    }
    return notes;
}

static void write_row(FILE *csv, const Student *student, Exercises chosen)
{
    const Attempt *attempts = student->attempts;
    char *notes = notes_on(student, chosen);
    write_text_cell(csv, student->name);
    fprintf(csv, ",%d,%d", points_won(attempts, chosen.count),
            points_possible(attempts, chosen.count));
    for (int i = 0; i < chosen.count; i++) fprintf(csv, ",%d", points_won(&attempts[i], 1));
    fputc(',', csv);
    write_text_cell(csv, notes ? notes : "");
    fputc(',', csv);
    write_text_cell(csv, student->id);
    fputs("\r\n", csv);
    free(notes);
}

void write_grades(const char *path, const Students *students, Exercises chosen)
{
    FILE *csv = open_to_write(path);
    fputs("student,score,total", csv);
    for (int i = 0; i < chosen.count; i++) fprintf(csv, ",%s", chosen.items[i].name);
    fputs(",notes,id\r\n", csv);
    for (int i = 0; i < students->count; i++) write_row(csv, &students->items[i], chosen);
    close_written(csv, path);
}
