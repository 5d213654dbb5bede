/* cusim: stands in for nvcc. Each source is preprocessed, rewritten (rewrite.h), and compiled by
 * the host's compiler with a hook before every load and store. The runtime is linked in. */
#include "annotate.h"
#include "command.h"
#include "rewrite.h"

#include <errno.h>
#include <libgen.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static Command command;
static const char *home; /* lib/cusim, which holds the headers and the runtime */
static char *work_folder;
static Words temporaries;

static void remove_temporaries(void)
{
    for (size_t i = 0; i < temporaries.count; i++) remove(temporaries.items[i]);
    if (work_folder) rmdir(work_folder);
}

static const char *temporary(const char *suffix)
{
    if (!work_folder) {
        work_folder = text("%s/cusim-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
        if (!mkdtemp(work_folder)) give_up("cannot make %s: %s", work_folder, strerror(errno));
        atexit(remove_temporaries);
    }
    const char *path = text("%s/%zu%s", work_folder, temporaries.count, suffix);
    return APPEND(temporaries, path);
}

/* No shell is involved, so a file's name can hold any character. */
static void run(Words words)
{
    for (size_t i = 0; command.verbose && i < words.count; i++)
        fprintf(stderr, "%s%c", words.items[i], i + 1 < words.count ? ' ' : '\n');
    APPEND(words, NULL);
    pid_t child;
    int status = posix_spawnp(&child, words.items[0], NULL, NULL, (char **)words.items, environ);
    if (status != 0) give_up("cannot run %s: %s", words.items[0], strerror(status));
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (WIFSIGNALED(status))
        fprintf(stderr, "cusim: %s: %s\n", words.items[0], strsignal(WTERMSIG(status)));
    if (status != 0) exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

static const char *suffix_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : path + strlen(path);
}

static const char *with_suffix(const char *path, const char *suffix)
{
    return text("%.*s%s", (int)(suffix_of(path) - path), path, suffix);
}

/* Where an object goes unless -o says otherwise. */
static const char *default_object(const char *source)
{
    return with_suffix(basename(text("%s", source)), ".o");
}

/* "cu", "c" or "c++", or NULL for what goes straight to the linker. */
static const char *language_of(const char *path)
{
    const char *suffix = text(" %s ", suffix_of(path));
    if (path[0] == '-' || strstr(" .o .obj .a .so ", suffix)) return NULL;
    if (command.language) return command.language;
    if (strstr(" .cu .c ", suffix)) return suffix_of(path) + 1;
    if (strstr(" .cpp .cc .cxx .C ", suffix)) return "c++";
    give_up("%s is not a .cu, .c, .cpp, .o or .a file", path);
}

static bool uses_clang(void)
{
    return strcmp(command.compiler, HOST_COMPILER) == 0 ? HOST_IS_CLANG
                                                        : strstr(command.compiler, "clang") != NULL;
}

/* Ours come after the user's, to win. One level of optimisation for all keeps verdicts the same. */
static Words compiler_for(const char *language)
{
    Words words = {0};
    add_words(&words, command.compiler, NULL);
    if (strcmp(language, "c") != 0)
        add_words(&words, text("-std=%s", command.standard ? command.standard : "gnu++17"), NULL);
    add_all(&words, &command.host_flags);
    add_words(&words, "-O1", "-pthread", NULL);
    return words;
}

static void preprocess(const char *source, const char *language, const char *output,
                       const char *object)
{
    Words words = compiler_for(language);
    add_words(&words, "-E", "-U_FORTIFY_SOURCE", "-D__NVCC__", "-isystem", text("%s/include", home),
              "-isystem", text("%s/cccl", home), NULL);
    /* Reports know Thrust's lines by their path, so gcc must not follow our links. */
    if (!uses_clang()) add_words(&words, "-fno-canonical-system-headers", NULL);
    if (!uses_clang() && strcmp(language, "c") != 0)
        add_words(&words, "-include", "cusim/library_copies.h", NULL);
    if (strcmp(language, "cu") == 0)
        add_words(&words, "-D__CUDACC__", "-D__CUDA_ARCH__=900", "-D__CUDACC_VER_MAJOR__=13",
                  "-D__CUDACC_VER_MINOR__=0", "-include", "cuda_runtime.h", NULL);
    add_all(&words, &command.preprocessor);
    if (command.writes_dependencies && !command.names_dependency_file)
        add_words(&words, "-MF", with_suffix(object, ".d"), NULL);
    if (command.writes_dependencies && !command.names_target)
        add_words(&words, "-MQ", object, NULL);
    add_words(&words, "-x", strcmp(language, "c") == 0 ? "c" : "c++", source, NULL);
    if (output) add_words(&words, "-o", output, NULL);
    run(words);
}

static Findings rewrite_file(const char *path)
{
    char *source = NULL;
    size_t capacity = 0;
    FILE *file = fopen(path, "r");
    if (!file) give_up("cannot read %s: %s", path, strerror(errno));
    bool is_empty = getdelim(&source, &capacity, '\0', file) < 0;
    if (!(file = freopen(path, "w", file))) give_up("cannot write %s: %s", path, strerror(errno));
    Findings found = rewrite(is_empty ? "" : source, file, stderr);
    if (found.errors > 0) exit(1);
    if (fclose(file) != 0) give_up("cannot write %s: %s", path, strerror(errno));
    free(source);
    return found;
}

/* Builtins would be expanded with no hooks in them. Merged, moved and tail calls would lose their
 * lines. Some warnings rely on seeing macros and comments, which are gone by now. */
static const char COMMON_FLAGS[] =
    "-fsanitize=thread -fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset "
    "-fno-builtin-memcmp -fno-builtin-strcpy -fno-builtin-strcmp -fno-builtin-printf "
    "-fno-optimize-sibling-calls -fno-strict-aliasing "
    "-fno-math-errno -fno-lto -fno-stack-protector -gdwarf-4 -Wno-unknown-pragmas";
static const char GCC_FLAGS[] =
    "--param=tsan-instrument-func-entry-exit=0 --param=tsan-distinguish-volatile=1 -fno-tree-ch "
    "-fno-tree-loop-im -Wno-tsan -Wno-implicit-fallthrough -Wno-attributes";
static const char CLANG_FLAGS[] =
    "-mllvm -tsan-instrument-func-entry-exit=0 -mllvm -tsan-distinguish-volatile=1 "
    "-mllvm -tsan-instrument-read-before-write=1 -mllvm -simplifycfg-sink-common=0 "
    "-mllvm -simplifycfg-hoist-common=0 -mllvm -enable-tail-merge=0 "
    "-mllvm -use-unknown-locations=Disable -Wno-parentheses-equality -Wno-self-assign "
    "-Wno-unused-command-line-argument -Wno-pass-failed -Wno-unknown-warning-option "
    "-Wno-gnu-line-marker";

static void add_hook_flags(Words *words)
{
    char *flags = text("%s %s %s %s", COMMON_FLAGS, uses_clang() ? CLANG_FLAGS : GCC_FLAGS,
                       annotate_flags(uses_clang()), command.debug ? "-g" : "-g1");
    for (char *flag = strtok(flags, " "); flag; flag = strtok(NULL, " ")) APPEND(*words, flag);
}

static void annotate_file(const char *path)
{
    char *assembly = NULL;
    size_t capacity = 0;
    FILE *file = fopen(path, "r");
    if (!file || getdelim(&assembly, &capacity, '\0', file) < 0 || !freopen(path, "w", file))
        give_up("cannot read %s: %s", path, strerror(errno));
    annotate(assembly, file);
    if (fclose(file) != 0) give_up("cannot write %s: %s", path, strerror(errno));
}

static void compile(const char *source, const char *language, const char *object)
{
    bool is_c = strcmp(language, "c") == 0;
    const char *rewritten = temporary(is_c ? ".i" : ".ii");
    preprocess(source, language, rewritten, object);
    Findings found = rewrite_file(rewritten);
    Words words = compiler_for(language);
    add_hook_flags(&words);
    /* gcc has no hook for a struct that goes straight from memory into a call, or back, unless it
     * must make every copy. A destructor could tell, and might then free a buffer twice. */
    if (!is_c && !uses_clang() && !found.has_destructor) APPEND(words, "-fno-elide-constructors");
    const char *assembly = temporary(".s");
    add_words(&words, "-x", is_c ? "cpp-output" : "c++-cpp-output", "-S", rewritten, "-o", assembly,
              NULL);
    run(words);
    if (strcmp(language, "cu") == 0) annotate_file(assembly);
    Words assembler = {0};
    add_words(&assembler, command.compiler, "-gdwarf-4", "-c", assembly, "-o", object, NULL);
    run(assembler);
}

static void link_program(const Words *objects, const char *program)
{
    Words words = {0};
    add_words(&words, command.compiler, "-Wno-unused-command-line-argument", NULL);
    add_all(&words, &command.host_flags);
    add_all(&words, &command.linker);
    add_all(&words, objects);
    add_words(&words, text("%s/runtime.o", home), text("@%s/wraps", home), "-pthread", "-lstdc++",
              "-lm", "-lrt", "-ldl", "-o", program, NULL);
    run(words);
}

static void finish(const Words *objects)
{
    Words words = {0};
    const char *output = command.output            ? command.output
                         : command.goal == ARCHIVE ? "a.a"
                                                   : "a.out";
    if (command.goal == ARCHIVE) {
        remove(output);
        add_words(&words, "ar", "rcs", output, NULL);
        add_all(&words, objects);
        run(words);
    }
    if (command.goal == LINK) link_program(objects, output);
    if (command.goal == LINK && command.run) {
        add_words(&words, strchr(output, '/') ? output : text("./%s", output), NULL);
        add_all(&words, &command.run_arguments);
        run(words);
    }
}

static void check_output(void)
{
    int sources = 0;
    const char *output = command.output ? realpath(command.output, NULL) : NULL;
    for (size_t i = 0; i < command.inputs.count; i++) {
        const char *input = command.inputs.items[i], *path = realpath(input, NULL);
        if (!path && input[0] != '-') give_up("cannot read %s: %s", input, strerror(errno));
        if (path && output && strcmp(path, output) == 0)
            give_up("%s is both an input and the output", input);
        sources += language_of(input) != NULL;
    }
    if (command.goal == COMPILE && command.output && sources > 1)
        give_up("-c with -o takes one source");
}

int main(int argc, char **argv)
{
    command = command_read(argc, argv);
    char *self = realpath("/proc/self/exe", NULL);
    if (!self) give_up("cannot find its own folder: %s", strerror(errno));
    home = text("%s/lib/cusim", dirname(dirname(self)));
    if (command.inputs.count == 0) give_up("no input files; see --help");
    check_output();

    if (command.goal == DEVICE_LINK) { /* there is no GPU code to link, but a file is expected */
        compile("/dev/null", "c", command.output ? command.output : "a_dlink.o");
        return 0;
    }
    Words objects = {0};
    for (size_t i = 0; i < command.inputs.count; i++) {
        const char *input = command.inputs.items[i], *language = language_of(input);
        if (!language) {
            APPEND(objects, input);
        } else if (command.goal == PREPROCESS || command.goal == DEPENDENCIES) {
            preprocess(input, language, command.output, default_object(input));
        } else {
            const char *object = command.goal != COMPILE ? temporary(".o")
                                 : command.output        ? command.output
                                                         : default_object(input);
            compile(input, language, object);
            APPEND(objects, object);
        }
    }
    finish(&objects);
    return 0;
}
