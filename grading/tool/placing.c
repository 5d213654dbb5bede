/* A file is known by the functions that it defines, as students call their files anything. Its name
 * matters when that is not enough. */
#include "grading/tool/placing.h"

#include "grading/tool/code.h"
#include "grading/tool/newest.h"
#include "grading/tool/support.h"
#include "grading/tool/text.h"
#include "grading/tool/unpack.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* How good a claim a file has to be the answer. Only the best are compared for age. */
typedef enum {
    NO_CLAIM,
    UNTOUCHED,   /* the starter, or nothing but comments */
    UNUSABLE,    /* has the exercise's name, but cannot be read */
    SECOND_BEST, /* has its functions, but is a backup or a note, or may be another's answer */
    NAMED,       /* has its name, and no exercise's functions */
    ANSWERS,
} Claim;

/* What is worked out once for each file. */
typedef struct {
    File *file;
    char *code, *folded_name;
    bool is_source, is_document;
    const Exercise **defined; /* the exercises whose functions it has */
    int defined_count;
} Candidate;

static bool defines(const Candidate *candidate, const Exercise *exercise)
{
    for (int i = 0; candidate->code && i < exercise->entry_count; i++)
        if (defines_function(candidate->code, exercise->entries[i])) return true;
    return false;
}

/* "ex1a.cu" has the number 1a, and "11a.cu" and "1and2.cu" do not. */
static bool has_number(const char *name, const char *number, size_t length)
{
    if (!strpbrk(number, "0123456789") || strcspn(number, "0123456789") >= length) return false;
    for (const char *at = name; *at; at++)
        if (strncasecmp(at, number, length) == 0 && !isalnum((unsigned char)at[length]) &&
            (at == name || !isdigit((unsigned char)at[-1])))
            return true;
    return false;
}

/* 2 for the whole name, however it is spelled; 1 for its number or its words alone. */
static int naming(const Candidate *candidate, const Exercise *exercise)
{
    size_t number = strcspn(exercise->name, "_");
    char *whole = folded(exercise->name), *words = folded(exercise->name + number);
    int strength = strstr(candidate->folded_name, whole)                       ? 2
                   : *words && strstr(candidate->folded_name, words)           ? 1
                   : has_number(candidate->file->name, exercise->name, number) ? 1
                                                                               : 0;
    free(whole);
    free(words);
    return strength;
}

static bool share_an_entry(const Exercise *a, const Exercise *b)
{
    for (int i = 0; i < a->entry_count; i++)
        for (int j = 0; j < b->entry_count; j++)
            if (strcmp(a->entries[i], b->entries[j]) == 0) return true;
    return false;
}

/* One file may hold several answers, and two exercises may use the same function's name. */
static Claim claim_by_functions(const Candidate *candidate, const Exercise *exercise)
{
    int named = naming(candidate, exercise);
    Claim claim = candidate->is_source ? ANSWERS : SECOND_BEST;
    for (int i = 0; i < candidate->defined_count; i++) {
        const Exercise *other = candidate->defined[i];
        if (strcmp(other->name, exercise->name) == 0) continue;
        bool fits_better = naming(candidate, other) > named;
        bool shared = share_an_entry(exercise, other);
        if (shared && (fits_better || strcmp(candidate->code, other->starter_code) == 0) &&
            named < 2)
            return NO_CLAIM;
        if (fits_better || (shared && !named)) claim = SECOND_BEST;
    }
    return strcmp(candidate->code, exercise->starter_code) == 0 ? UNTOUCHED : claim;
}

static Claim claim_of(const Candidate *candidate, const Exercise *exercise)
{
    if (candidate->is_document) return NO_CLAIM;
    if (candidate->code && defines(candidate, exercise))
        return claim_by_functions(candidate, exercise);
    if (!candidate->is_source || candidate->defined_count > 0 || !naming(candidate, exercise))
        return NO_CLAIM;
    if (!candidate->code) return UNUSABLE;
    return *candidate->code ? NAMED : UNTOUCHED;
}

static Candidate examine(File *file, Exercises all)
{
    Candidate it = {.file = file, .folded_name = folded(file->name)};
    const char *dot = strchr(file->name, '.');
    it.is_source =
        dot &&
        matches(dot, "\\.(cu|cuda|c|cc|cpp|cxx)( ?\\([0-9]+\\)|-[0-9]+)?(\\.txt)?$", NULL, 0);
    it.is_document = !it.is_source && dot &&
                     matches(dot, "\\.(md|rtf|html?|ipynb|tex|patch|diff|log|ii)$", NULL, 0);
    if (file->text && !it.is_document) it.code = bare_code(file->text);
    for (int i = 0; i < all.count; i++)
        if (defines(&it, &all.items[i])) APPEND(it.defined, it.defined_count, &all.items[i]);
    for (int i = 0; it.is_source && !file->used && i < all.count; i++)
        file->used = claim_of(&it, &all.items[i]) != NO_CLAIM;
    file->used |= it.defined_count > 0;
    return it;
}

static bool same_code(const Candidate *a, const Candidate *b)
{
    return a->code && b->code && strcmp(a->code, b->code) == 0;
}

static Attempt choose(const Exercise *exercise, Candidate *candidates, Files *files)
{
    Claim *claims = zeroed(files->count, sizeof *claims);
    int best = 0;
    for (int i = 0; i < files->count; i++) {
        claims[i] = claim_of(&candidates[i], exercise);
        if (claims[i] > claims[best] || (claims[i] && claims[i] == claims[best] &&
                                         compare_ages(&files->items[i], &files->items[best]) > 0))
            best = i;
    }
    Attempt attempt = {.exercise = exercise};
    if (files->count > 0 && claims[best] != NO_CLAIM)
        attempt.answers[attempt.answer_count++] = answer_from(exercise, &files->items[best], files);

    bool several = false;
    for (int i = 0; i < files->count; i++) {
        if (i == best || claims[i] < SECOND_BEST || same_code(&candidates[i], &candidates[best]))
            continue;
        several = true;
        if (claims[i] == claims[best] && attempt.answer_count < MOST_ANSWERS &&
            compare_ages(&files->items[i], &files->items[best]) == 0)
            attempt.answers[attempt.answer_count++] =
                answer_from(exercise, &files->items[i], files);
    }
    attempt.several_copies = several;
    free(claims);
    return attempt;
}

/* Archives come first, as they are the likeliest to hold an answer. */
static char *list_unplaced(const Files *files, bool archives_only)
{
    enum { MOST_LISTED = 4 };
    char *list = NULL;
    int count = 0;
    for (int archives = 1; archives >= archives_only; archives--) {
        for (const File *file = files->items; file < files->items + files->count; file++) {
            if (file->used || is_archive(file->name) != archives || ++count > MOST_LISTED) continue;
            add_text(&list, ", ", file->path);
            add_text(&list, ", which ", file->trouble);
        }
    }
    if (count > MOST_LISTED) add_text(&list, ", ", "and more");
    return list;
}

Attempt *place_files(Files *files, Exercises chosen, Exercises all)
{
    Candidate *candidates = zeroed(files->count, sizeof *candidates);
    for (int i = 0; i < files->count; i++) candidates[i] = examine(&files->items[i], all);
    Attempt *attempts = zeroed(chosen.count, sizeof *attempts);
    for (int i = 0; i < chosen.count; i++)
        attempts[i] = choose(&chosen.items[i], candidates, files);

    for (Attempt *attempt = attempts; attempt < attempts + chosen.count; attempt++)
        attempt->unplaced = list_unplaced(files, was_worked_on(attempt));
    for (int i = 0; i < files->count; i++) {
        free(candidates[i].code);
        free(candidates[i].folded_name);
        free(candidates[i].defined);
    }
    free(candidates);
    return attempts;
}
