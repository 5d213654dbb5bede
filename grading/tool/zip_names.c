#include "grading/tool/zip_names.h"

#include "grading/tool/support.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* From the zip format's APPNOTE: sizes and fields of the end record and of a directory entry. */
enum { END_SIZE = 22, END_DIRECTORY = 16, LONGEST_COMMENT = 65535 };
enum {
    ENTRY_SIZE = 46,
    SYSTEM = 5,
    FLAGS = 8,
    NAME_LENGTH = 28,
    EXTRA_LENGTH = 30,
    NOTE_LENGTH = 32
};
enum { UTF8_FLAG = 1 << 11, DOS = 0, OS2 = 6, VFAT = 14 };

static size_t two_bytes(const unsigned char *at)
{
    return at[0] | at[1] << 8;
}

/* Returns `size` if there is none. */
static size_t find_directory(const unsigned char *zip, size_t size)
{
    for (size_t back = END_SIZE; back <= size && back <= END_SIZE + LONGEST_COMMENT; back++) {
        const unsigned char *end = zip + size - back;
        if (memcmp(end, "PK\5\6", 4) == 0)
            return two_bytes(end + END_DIRECTORY) | two_bytes(end + END_DIRECTORY + 2) << 16;
    }
    return size;
}

static bool mend_entry(unsigned char *entry)
{
    bool is_ascii = true;
    for (size_t i = 0; i < two_bytes(entry + NAME_LENGTH); i++)
        is_ascii &= entry[ENTRY_SIZE + i] < 128;
    if (is_ascii || !(two_bytes(entry + FLAGS) & UTF8_FLAG)) return false;
    if (entry[SYSTEM] != DOS && entry[SYSTEM] != OS2) return false;
    entry[SYSTEM] = VFAT;
    return true;
}

bool mend_zip_names(const char *path, const char *copy_path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    size_t size = lseek(file, 0, SEEK_END);
    unsigned char *zip = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
    close(file);
    if (zip == MAP_FAILED) return false;

    bool mended = false;
    size_t at = find_directory(zip, size);
    while (at + ENTRY_SIZE <= size && memcmp(zip + at, "PK\1\2", 4) == 0) {
        unsigned char *entry = zip + at;
        at += ENTRY_SIZE + two_bytes(entry + NAME_LENGTH) + two_bytes(entry + EXTRA_LENGTH) +
              two_bytes(entry + NOTE_LENGTH);
        if (at <= size) mended |= mend_entry(entry);
    }
    if (mended) {
        FILE *copy = open_to_write(copy_path);
        fwrite(zip, 1, size, copy);
        close_written(copy, copy_path);
    }
    munmap(zip, size);
    return mended;
}
