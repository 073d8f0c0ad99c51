#include "counters.h"

#include "campaign/process.h"

#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <unistd.h>

#define SECTION "__sancov_cntrs"

[[gnu::weak]] void __sanitizer_cov_8bit_counters_init(char *start, char *end);

static bool read_at(int file, void *into, size_t size, size_t offset) {
    return pread(file, into, size, (off_t)offset) == (ssize_t)size;
}

/* The table of sections is not loaded, so it is read from the file. */
static int reclaim_from(struct dl_phdr_info *object, size_t size, void *context) {
    (void)size;
    (void)context;
    const int file =
        open(object->dlpi_name[0] != '\0' ? object->dlpi_name : "/proc/self/exe", O_RDONLY);
    ElfW(Ehdr) head;
    ElfW(Shdr) names;
    ElfW(Shdr) section;
    const bool is_readable =
        read_at(file, &head, sizeof head, 0) &&
        read_at(file, &names, sizeof names, head.e_shoff + head.e_shstrndx * sizeof names);
    for (size_t i = 0; is_readable && i < head.e_shnum; i++) {
        char name[sizeof SECTION];
        if (read_at(file, &section, sizeof section, head.e_shoff + i * sizeof section) &&
            read_at(file, name, sizeof name, names.sh_offset + section.sh_name) &&
            memcmp(name, SECTION, sizeof name) == 0) {
            /* NOLINTNEXTLINE(performance-no-int-to-ptr): ELF gives addresses as numbers */
            char *start = (char *)(object->dlpi_addr + section.sh_addr);
            __sanitizer_cov_8bit_counters_init(start, start + section.sh_size);
        }
    }
    close(file);
    return 0;
}

void reclaim_counters(void) {
    if (lf_has_sanitizer() && __sanitizer_cov_8bit_counters_init) {
        dl_iterate_phdr(reclaim_from, NULL);
    }
}
