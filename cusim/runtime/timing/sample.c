#include "cusim/runtime/timing/sample.h"

#include <math.h>

enum {
    ONE_IN = 64,
    FEWEST_SAMPLES = 8,
    MOST_SAMPLES = 256,
    SMALL_GRID = 16,
    FIRST_ALLOWANCE = 1 << 20, /* in events */
    STEADY_ENOUGH = 8,
    MOST_REUSES = 15,
};

/* The last traced launch of a kernel with a small grid. */
typedef struct {
    void (*kernel)(void);
    size_t blocks, threads, shared_bytes;
    uint64_t parameters; /* a hash of them */
    const LaunchCounts *sums;
    double accesses;
    int steady; /* how many times in a row its parameters changed, and its work did not */
    int reuses;
} Precedent;

static struct {
    double spent; /* events, less what the program has earned */
    Precedent precedents[64];

    /* For this launch. The grid is cut in equal runs of blocks, and one of each run is traced. */
    size_t blocks, runs;
    bool first_is_apart; /* block 0 often has work of its own, so it stands only for itself */
    Precedent launch;
} sample;

static uint64_t mix(uint64_t bits)
{
    bits = (bits + 1) * 0x9e3779b97f4a7c15;
    return (bits ^ bits >> 32) * 0xd6e8feb86659fd93 >> 16;
}

static uint64_t hash_parameters(const Launch *launch)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < launch->parameter_bytes; i++)
        hash = mix(hash + ((const unsigned char *)launch->parameters)[i]);
    return hash;
}

/* Its precedent, which is empty if it has none. The table is kept with the latest first. */
static Precedent *precedent_of(const Precedent *launch)
{
    enum { KEPT = sizeof sample.precedents / sizeof *sample.precedents };
    Precedent found = {0}, *kept = sample.precedents;
    size_t i = 0;
    for (; i < KEPT && !found.sums; i++)
        if (kept[i].kernel == launch->kernel && kept[i].blocks == launch->blocks &&
            kept[i].threads == launch->threads && kept[i].shared_bytes == launch->shared_bytes)
            found = kept[i];
    while (--i > 0) kept[i] = kept[i - 1];
    *kept = found;
    return kept;
}

static bool can_reuse(const Precedent *last)
{
    return last->sums && last->reuses < MOST_REUSES &&
           (last->parameters == sample.launch.parameters || last->steady >= STEADY_ENOUGH);
}

void sample_begin(const Launch *launch, bool every_block)
{
    size_t blocks = sample.blocks = dim3_volume(launch->grid);
    bool has_allowance = sample.spent < FIRST_ALLOWANCE;
    sample.runs = MIN(MAX(blocks / ONE_IN, has_allowance ? FEWEST_SAMPLES : 1), MOST_SAMPLES);
    sample.first_is_apart = sample.runs > 1;
    if (every_block || sample.runs >= blocks - sample.first_is_apart) {
        sample.runs = blocks;
        sample.first_is_apart = false;
    }
    sample.launch = (Precedent){0};
    if (every_block || blocks >= SMALL_GRID) return;
    sample.launch = (Precedent){launch->thread, blocks, dim3_volume(launch->block),
                                launch->shared_bytes, .parameters = hash_parameters(launch)};
    if (can_reuse(precedent_of(&sample.launch)) && !has_allowance) sample.runs = 0;
}

double sample_weight(size_t block)
{
    if (sample.runs == 0 || sample.runs == sample.blocks) return sample.runs > 0;
    if (sample.first_is_apart && block-- == 0) return 1;
    size_t blocks = sample.blocks - sample.first_is_apart;
    size_t length = (blocks + sample.runs - 1) / sample.runs, start = block - block % length;
    length = MIN(length, blocks - start);
    /* At random within its run, or the samples of a 2-D grid might all lie in one column. */
    return block - start == mix(start) % length ? (double)length : 0;
}

static void scale(LaunchCounts *sums, const LaunchCounts *last, double factor)
{
    sums->told.shared_bytes = last->told.shared_bytes;
    sums->told.busiest_block_requests =
        (size_t)((double)last->told.busiest_block_requests * factor);
    for (int kind = 0; kind < CUSIM_ACCESS_KINDS; kind++)
        sums->told.of[kind] = scale_requests(last->told.of[kind], factor);
    for (Measure measure = 0; measure < MEASURES; measure++) {
        sums->measures[measure] = last->measures[measure] * factor;
        sums->squares[measure] = last->squares[measure] * factor * factor;
        sums->most[measure] = last->most[measure] * factor;
    }
    sums->turns = last->turns;
    sums->atomic_ns = last->atomic_ns * factor;
}

const LaunchCounts *sample_end(const Op *op, LaunchCounts *sums, size_t traced_events)
{
    const CusimOp *facts = &op->facts;
    double threads = (double)sample.blocks * facts->block[0] * facts->block[1] * facts->block[2];
    double accesses = threads + (double)(facts->bytes_read + facts->bytes_written) / WORD_BYTES +
                      (double)(facts->shared_accesses + facts->barriers);
    if (!sums->told.exact) sample.spent += (double)traced_events - accesses / 8;
    sample.spent = MIN(MAX(sample.spent, 0), 2 * FIRST_ALLOWANCE);
    if (!sample.launch.kernel) return NULL;

    Precedent *last = sample.precedents, now = sample.launch;
    if (sample.runs == 0) {
        scale(sums, last->sums, accesses / last->accesses);
        last->reuses++;
        return accesses == last->accesses ? last->sums : NULL;
    }
    now.sums = sums;
    now.accesses = accesses;
    if (last->sums) {
        double change = sums->measures[ISSUE_CYCLES] / accesses /
                        (last->sums->measures[ISSUE_CYCLES] / last->accesses);
        if (fabs(change - 1) < 0.25)
            now.steady = last->steady + (now.parameters != last->parameters);
    }
    *last = now;
    return NULL;
}
