/* Most inputs are read once, in a regular pattern, and never written. Records for those reads would
 * take twice the memory of the data, and most of the time. So a buffer's reads are first kept as
 * runs, and become records only if it is written, read again, or read in no pattern. */
#include "cusim/runtime/base/bits.h"
#include "cusim/runtime/checks/access.h"

typedef struct {
    Site *site;
    Region *region;
    ReadRun run;
} EndedRun;

static LIST(EndedRun) ended;
static LIST(Site *) readers; /* the sites that have had a run in this operation */

void runs_forget(void)
{
    ended.count = readers.count = 0;
}

void runs_end(Site *site)
{
    if (site->reads.count > 0) APPEND(ended, (EndedRun){site, site->region, site->reads});
    site->reads = (ReadRun){0};
}

static void make_records(const EndedRun *old)
{
    ReadRun run = old->run;
    for (; run.count > 0; run.count--) {
        run.next_offset -= run.offset_step;
        run.next_reader -= run.reader_step;
        race_add_first_read(old->region, run.next_offset, run.bytes,
                            run.next_reader | (Record)(old->site - sites));
    }
}

void runs_to_records(Region *region)
{
    if (region->has_records_in == current.op) return;
    region->has_records_in = current.op;
    for (size_t i = 0; i < readers.count; i++) {
        Site *site = readers.items[i];
        if (site->region != region) continue;
        runs_end(site);
        site->checks = WITH_RACES;
    }
    for (size_t i = 0; region->run_count > 0 && i < ended.count; i++)
        if (ended.items[i].region == region) make_records(&ended.items[i]);
}

bool runs_add(Site *site, size_t offset, size_t bytes)
{
    enum { FREE_RUNS = 1024, BYTES_PER_RUN = 64 };
    Region *region = site->region;
    const Touched *read = &region->touched[false];
    ReadRun *run = &site->reads;
    if (region->run_count > FREE_RUNS + current.bytes[false] / BYTES_PER_RUN ||
        bits_find(read->bits, offset, offset + bytes, true) < offset + bytes)
        return false;

    if (run->count == 1 && run->bytes == bytes) { /* the second read sets the pattern */
        run->offset_step = offset - run->next_offset;
        run->reader_step = race.me - run->next_reader;
    } else if (run->count == 0 || run->bytes != bytes || offset != run->next_offset ||
               race.me != run->next_reader) {
        if (!site->has_had_run) APPEND(readers, site);
        site->has_had_run = true;
        runs_end(site);
        run->bytes = bytes;
        region->run_count++;
    }
    run->next_offset = offset + run->offset_step;
    run->next_reader = race.me + run->reader_step;
    run->count++;
    return true;
}
