/* nvcc's options follow rules of their own (-arch=x, -arch x, -Ipath, lists with commas), which is
 * why this is a table and not a call to getopt. */
#include "command.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char USAGE[] =
    "usage: cusim [OPTION]... FILE...\n"
    "       cusim --env COMMAND...   run make or cmake with cusim as the CUDA toolkit\n"
    "Builds a CUDA program that runs without a GPU, and that checks itself as it runs.\n"
    "It takes nvcc's command line: .cu, .c, .cpp, .o and .a files, and\n"
    "  -o -c -dc -lib -E -M -MD -x -D -U -I -L -l -O -g -G -std -ccbin -Xcompiler -Xlinker\n"
    "  --default-stream --run --run-args\n"
    "Options about the GPU's architecture are ignored.\n\n"
    "The program reports its first error and ends with status 66. It reads these variables:\n"
    "  CUSIM_TIMELINE=1   draw the timeline, and say what prevented overlap\n"
    "  CUSIM_PROFILE=1    say what each kernel costs, and why\n"
    "  CUSIM_PROFILE_CSV=FILE  write each launch's counts and time\n"
    "  CUSIM_REGISTERS=N  registers a thread, for occupancy (32)\n"
    "  CUSIM_KEEP_GOING=1 report each faulty line once, and go on\n"
    "  CUSIM_LEAKS=1      report buffers, streams and events that are left at the end\n"
    "  CUSIM_STRICT=1     treat warnings as errors\n"
    "  CUSIM_MEMORY_MB=N  the size of the card's memory (4096)\n";

/* Each is a list of names, with a space before and after each. */
static const char IGNORED[] =
    " -lineinfo --generate-line-info -m64 --m64 -use_fast_math --use_fast_math -extended-lambda "
    "--extended-lambda -expt-extended-lambda --expt-extended-lambda "
    "-Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets "
    "-Wno-deprecated-declarations -allow-unsupported-compiler --allow-unsupported-compiler "
    "-forward-unknown-to-host-compiler --forward-unknown-to-host-compiler -res-usage "
    "--resource-usage -keep --keep -src-in-ptx --source-in-ptx -restrict --restrict -pg --profile "
    "-dlto --extra-device-vectorization -extra-device-vectorization ";
static const char IGNORED_WITH_VALUE[] =
    " -arch --gpu-architecture -code --gpu-code -gencode --generate-code "
    "-Xptxas --ptxas-options -Xnvlink --nvlink-options -Xcudafe -Xfatbin "
    "-maxrregcount --maxrregcount -cudart --cudart -t --threads -m --machine -ftz --ftz -prec-div "
    "--prec-div -prec-sqrt --prec-sqrt -fmad --fmad -Werror --Werror -diag-suppress "
    "--diag-suppress -dopt --dopt --optimize -keep-dir --keep-dir ";

/* Makefiles often name these without need. A real use is refused where its header is included. */
static const char CUDA_LIBRARIES[] = " cuda cudart cudart_static cudadevrt cublas cufft curand "
                                     "cusparse cusolver cudnn nccl nvrtc nvToolsExt ";

void give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("cusim: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void add_words(Words *words, ...)
{
    va_list arguments;
    va_start(arguments, words);
    for (const char *word; (word = va_arg(arguments, const char *));) APPEND(*words, word);
    va_end(arguments);
}

void add_all(Words *words, const Words *more)
{
    for (size_t i = 0; i < more->count; i++) APPEND(*words, more->items[i]);
}

static char **next_word;
static const char *value;

static bool is(const char *names)
{
    return !strchr(*next_word, ' ') && strstr(names, text(" %s ", *next_word));
}

/* Matches `-name value` and `-name=value`, and for a one-letter name `-Xvalue` too. */
static bool takes(const char *names)
{
    const char *word = *next_word;
    if (is(names)) {
        if (!(value = *++next_word)) give_up("%s needs a value", word);
        return true;
    }
    size_t length = strcspn(word, "= ");
    value = word + length + 1;
    if (word[length] == '=' && strstr(names, text(" %.*s ", (int)length, word))) return true;
    value = word + 2;
    return word[1] && strchr("DUILl", word[1]) && strstr(names, text(" -%c ", word[1]));
}

static void add_list(Words *words, const char *flag, const char *separators)
{
    for (char *item = strtok(text("%s", value), separators); item; item = strtok(NULL, separators))
        APPEND(*words, text("%s%s", flag, item));
}

/* A toolkit's own headers would hide ours. */
static void add_include_folders(Command *command, const char *flag)
{
    for (char *folder = strtok(text("%s", value), ","); folder; folder = strtok(NULL, ","))
        if (access(text("%s/cuda_runtime.h", folder), F_OK) != 0 &&
            access(text("%s/thrust/version.h", folder), F_OK) != 0)
            add_words(&command->preprocessor, flag, folder, NULL);
}

static void add_libraries(Command *command)
{
    for (char *name = strtok(text("%s", value), ","); name; name = strtok(NULL, ",")) {
        if (!strstr(CUDA_LIBRARIES, text(" %s ", name)))
            APPEND(command->inputs, text("-l%s", name));
    }
}

static bool is_ignored(void)
{
    return (*next_word)[1] == 'O' || is(IGNORED) || takes(IGNORED_WITH_VALUE);
}

static bool read_goal(Command *command)
{
    command->is_relocatable |= is(" -dc --device-c ");
    if (is(" -c --compile -dc --device-c -dw --device-w "))
        command->goal = COMPILE;
    else if (is(" -E --preprocess "))
        command->goal = PREPROCESS;
    else if (is(" -lib --lib "))
        command->goal = ARCHIVE;
    else if (is(" -dlink --device-link "))
        command->goal = DEVICE_LINK;
    else if (is(" -link --link "))
        command->goal = LINK;
    else if (is(" -run --run "))
        command->run = true;
    else if (takes(" -run-args --run-args "))
        add_list(&command->run_arguments, "", ", ");
    else if (takes(" -o --output-file "))
        command->output = value;
    else
        return false;
    return true;
}

static bool read_preprocessor_option(Command *command)
{
    Words *flags = &command->preprocessor;
    if (is(" -M -MM ")) command->goal = DEPENDENCIES;
    command->writes_dependencies |= is(" -MD -MMD ");
    if (is(" -M -MM -MD -MMD -MP "))
        add_words(&command->dependencies, *next_word, NULL);
    else if (takes(" -MF "))
        add_words(&command->dependencies, "-MF", value, NULL),
            command->names_dependency_file = true;
    else if (takes(" -MT "))
        add_words(&command->dependencies, "-MT", value, NULL), command->names_target = true;
    else if (takes(" -D --define-macro "))
        add_words(flags, "-D", value, NULL);
    else if (takes(" -U --undefine-macro "))
        add_words(flags, "-U", value, NULL);
    else if (takes(" -I --include-path "))
        add_include_folders(command, "-I");
    else if (takes(" -isystem --system-include "))
        add_include_folders(command, "-isystem");
    else if (takes(" -include --pre-include "))
        add_words(flags, "-include", value, NULL);
    else if (!takes(" -default-stream --default-stream "))
        return false;
    else if (strcmp(value, "per-thread") == 0)
        add_words(flags, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM", NULL);
    return true;
}

static bool read_tool_option(Command *command)
{
    if (is(" -g --debug "))
        command->debug = true;
    else if (is(" -G --device-debug "))
        command->debug_device = true;
    else if (is(" -expt-relaxed-constexpr --expt-relaxed-constexpr "))
        command->relaxed_constexpr = true;
    else if (takes(" -rdc --relocatable-device-code "))
        command->is_relocatable = strcmp(value, "true") == 0;
    else if (is(" -v --verbose "))
        command->verbose = true;
    else if (is(" -w --disable-warnings "))
        add_words(&command->host_flags, "-w", NULL), command->is_quiet = true;
    else if (is(" -shared --shared "))
        give_up("cusim does not support shared libraries (-shared)");
    else if (is(" -ptx --ptx -cubin --cubin -fatbin --fatbin "))
        give_up("cusim does not support GPU code as output (%s)", *next_word);
    else if (takes(" -x --x "))
        command->language = value;
    else if (takes(" -std --std "))
        command->standard = value;
    else if (takes(" -ccbin --compiler-bindir "))
        command->compiler =
            access(text("%s/g++", value), X_OK) == 0 ? text("%s/g++", value) : value;
    else if (takes(" -Xcompiler --compiler-options "))
        add_list(&command->host_flags, "", strncmp(value, "-Wl,", 4) ? ", " : " ");
    else if (takes(" -Xlinker --linker-options "))
        add_list(&command->linker, "-Wl,", ", ");
    else if (takes(" -L --library-path "))
        add_list(&command->linker, "-L", ",");
    else if (takes(" -l --library "))
        add_libraries(command);
    else
        return false;
    return true;
}

static void show(const char *message)
{
    fputs(message, stdout);
    exit(0);
}

Command command_read(int argc, char **argv)
{
    Command command = {.compiler = HOST_COMPILER};
    for (next_word = argv + 1; next_word < argv + argc; next_word++) {
        const char *word = *next_word;
        if (word[0] != '-')
            APPEND(command.inputs, word);
        else if (is(" -h --help "))
            show(USAGE);
        else if (is(" -V --version "))
            show("cusim: a CUDA simulator that stands in for nvcc\nCuda compilation tools, release "
                 "13.0, V13.0.0\n");
        else if (is_ignored() || read_goal(&command) || read_preprocessor_option(&command) ||
                 read_tool_option(&command))
            continue;
        else if (word[1] == 'W' || word[1] == 'f' || is(" -pthread -pedantic "))
            APPEND(command.host_flags, word);
        else
            give_up("unknown option %s; see --help", word);
    }
    return command;
}
