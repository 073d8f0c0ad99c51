#include "campaign/coverage.h"

#include "campaign/files.h"
#include "campaign/process.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { IS_ENTRY = 1, NAMING_SECONDS = 60, ROOM_FOR_FRAMES = 1 << 16, BYTES_PER_EDGE = 256 };

#define UNNAMED "(functions with no symbols)"
#define MARK "never entered: "

typedef struct edge {
    char *address;
    uintptr_t flags;
} edge;

/* The linker defines these if anything is instrumented. There is a counter for each edge. */
[[gnu::weak]] extern const uint8_t __start___sancov_cntrs[], __stop___sancov_cntrs[];
[[gnu::weak]] extern const edge __start___sancov_pcs[], __stop___sancov_pcs[];
[[gnu::weak]] void __sanitizer_symbolize_pc(void *address, const char *format, char *text,
                                            size_t room);

static uint8_t *record; /* not 0 for each edge that was taken */

static size_t count_edges(void) {
    return (size_t)(__stop___sancov_cntrs - __start___sancov_cntrs);
}

/* The harness's code is linked after the subject's, so there is always enough to read. */
void lf_gather_constants_of_subject(lf_constants *constants) {
    for (const edge *each = __start___sancov_pcs; each < __stop___sancov_pcs; each++) {
        if ((uintptr_t)each->address != 1) { /* which marks a block that was optimised away */
            lf_gather_constants(constants, (const uint8_t *)each->address, BYTES_PER_EDGE);
        }
    }
}

void lf_start_coverage(void) {
    const size_t addresses = (size_t)(__stop___sancov_pcs - __start___sancov_pcs);
    if (addresses > 0 && addresses == count_edges() && __sanitizer_symbolize_pc) {
        record = lf_map_shared(addresses);
    }
}

/* It seldom writes, since other workers read the same memory. */
void lf_note_coverage(void) {
    const size_t count = record != NULL ? count_edges() : 0;
    const uint8_t *counters = __start___sancov_cntrs;
    uint8_t *const taken = record;
    uint8_t news = 0;
    for (size_t i = 0; i < count; i++) {
        news |= counters[i] & (uint8_t)~taken[i];
    }
    for (size_t i = 0; news != 0 && i < count; i++) {
        if (counters[i] != 0) {
            taken[i] = UINT8_MAX;
        }
    }
}

static bool is_missed_entry(const uint8_t *taken, size_t i) {
    return taken[i] == 0 && (__start___sancov_pcs[i].flags & IS_ENTRY) != 0;
}

char *lf_functions_never_entered(void) {
    lf_note_coverage();
    bool has_missed = false;
    for (size_t i = 0; record != NULL && i < count_edges(); i++) {
        has_missed |= is_missed_entry(record, i);
    }
    lf_buffer names;
    lf_buffer_open(&names);
    if (has_missed) {
        const int file = lf_open_log();
        const int log = lf_open_log();
        char *path = lf_format("/proc/%d/fd/%d", (int)getpid(), file);
        const char *const argv[] = {"listfuzz", LF_NAME_FUNCTIONS, path, NULL};
        const bool is_named = write(file, record, count_edges()) == (ssize_t)count_edges() &&
                              lf_run_command(NULL, argv, log, NAMING_SECONDS) == 0;
        char *output = lf_read_log(log);
        for (const char *at = output; (at = strstr(at, MARK)) != NULL;) {
            at += strlen(MARK);
            fprintf(names.stream, "%.*s\n", (int)strcspn(at, "\n"), at);
        }
        fputs(is_named ? "" : UNNAMED "\n", names.stream);
        free(output);
        free(path);
        close(log);
        close(file);
    }
    lf_buffer_close(&names);
    return names.data;
}

/* ---- In the process that has symbols ---- */

/* Of C++'s "void ring<int>::grow<2>(long) const", keeps ring::grow. */
static char *plain_name(const char *symbol) {
    char *name = lf_format("%s", symbol);
    char *to = name;
    int depth = 0;
    for (const char *at = symbol; *at != '\0'; at++) {
        if (depth == 0 && strncmp(at, "operator", strlen("operator")) == 0) {
            size_t length = strcspn(at + strlen("operator") + 1, "(") + strlen("operator") + 1;
            to = mempcpy(to, at, length < strlen(at) ? length : strlen(at));
            break;
        }
        depth += (*at == '<' || *at == '(') - (*at == '>' || *at == ')');
        if (depth == 0 && *at == ' ' && strchr(at, '(') == NULL) {
            break;
        }
        if (depth == 0 && *at != '>' && *at != ')') {
            *to = *at;
            to = *at == ' ' ? name : to + 1;
        }
    }
    *to = '\0';
    return name;
}

static int compare_names(const void *left, const void *right) {
    return strcmp(left, right);
}

/* The frames at an edge, from the innermost inlined one on. An empty string follows the last. */
static const char *frames_at(size_t i) {
    static char frames[ROOM_FOR_FRAMES];
    memset(frames, 0, 2);
    /* It takes a return address, and so looks one byte back. */
    __sanitizer_symbolize_pc(__start___sancov_pcs[i].address + 1, "%f", frames, sizeof frames - 1);
    return frames;
}

static const char *next_frame(const char *frame) {
    return frame + strlen(frame) + 1;
}

static void print_name(const void *node, VISIT visit, int depth) {
    (void)depth;
    if (visit == postorder || visit == leaf) {
        printf(MARK "%s\n", *(const char *const *)node);
    }
}

static bool is_of_subject(const char *name) {
    return strncmp(name, "listfuzz::", strlen("listfuzz::")) != 0 &&
           strncmp(name, "__clang_", strlen("__clang_")) != 0;
}

int lf_name_functions(const char *record_path) {
    uint8_t *taken = lf_resize_array(NULL, count_edges(), 1);
    FILE *file = fopen(record_path, "re");
    const bool is_read = file != NULL && fread(taken, 1, count_edges(), file) == count_edges();
    if (file != NULL) {
        fclose(file);
    }
    void *missed = NULL;
    for (size_t i = 0; is_read && i < count_edges(); i++) {
        const char *frame = is_missed_entry(taken, i) ? frames_at(i) : NULL;
        while (frame != NULL && frame[0] != '\0' && next_frame(frame)[0] != '\0') {
            frame = next_frame(frame);
        }
        const char *name = frame != NULL ? plain_name(frame) : NULL;
        if (name != NULL && is_of_subject(name)) {
            tsearch(name[0] != '\0' ? name : UNNAMED, &missed, compare_names);
        }
    }
    /* A function may have run where it was inlined, or in another instance of its template. */
    for (size_t i = 0; is_read && missed != NULL && i < count_edges(); i++) {
        for (const char *frame = taken[i] ? frames_at(i) : ""; *frame; frame = next_frame(frame)) {
            char *name = plain_name(frame);
            tdelete(name, &missed, compare_names);
            free(name);
        }
    }
    twalk(missed, print_name);
    free(taken);
    return is_read ? LF_EXIT_CLEAN : LF_EXIT_ERROR;
}
