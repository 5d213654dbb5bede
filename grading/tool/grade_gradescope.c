/* grade-gradescope SUBMISSION JSON: grades one student, and writes Gradescope's results.json.
 * It runs only under grading/with-guards. */
#include "grading/tool/placing.h"
#include "grading/tool/report.h"
#include "grading/tool/support.h"

#include <locale.h>

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    if (argc != 3 || !setting("GUARD")) die("run this through Gradescope's run_autograder");
    Exercises all = all_exercises();
    read_entries(all);
    Exercises chosen = chosen_exercises(all);
    need_checks(chosen);
    long seed = choose_seed();

    Files files = {0};
    add_files(&files, argv[1]);
    Attempt *attempts = place_files(&files, chosen, all);
    free_files(&files);

    /* One exercise at a time, as the container is small. The file is whole after each one, in case
     * Gradescope's own time limit ends the run. */
    for (int i = 0; i < chosen.count; i++) {
        grade_attempt(&attempts[i], judge_fairly, seed);
        report_line(stdout, &attempts[i]);
        FILE *json = open_to_write(argv[2]);
        report_json(json, attempts, chosen.count, seed);
        close_written(json, argv[2]);
    }
    report_score(stdout, attempts, chosen.count);
    return 0;
}
