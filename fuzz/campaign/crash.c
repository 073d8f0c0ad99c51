#include "campaign/crash.h"

#include "campaign/files.h"

#include <ctype.h>
#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <inttypes.h>
#include <string.h>
#include <unwind.h>

#define UNDEFINED_BEHAVIOUR ": runtime error: "

lf_words lf_crash_name(const char *report, bool *is_signal) {
    /* Such as "SUMMARY: AddressSanitizer: SEGV list.c:12 in append". */
    const char *summary = strstr(report, "SUMMARY: ");
    const char *name = summary != NULL ? strstr(summary, "Sanitizer: ") : NULL;
    if (name != NULL) {
        name += strlen("Sanitizer: ");
        name = strncmp(name, "data race", strlen("data race")) == 0 ? "data-race" : name;
    } else if (strstr(report, "Sanitizer: CHECK failed") != NULL) {
        name = "sanitizer-check";
    } else {
        name = strstr(report, UNDEFINED_BEHAVIOUR) != NULL ? "undefined-behavior" : "";
    }
    *is_signal = isupper((unsigned char)*name);
    return lf_name_in(name);
}

typedef struct frame {
    uintptr_t address;
    char function[128]; /* or "" */
    char source[512];   /* the path and the line, or the module in brackets */
} frame;

/* Reads frame `number` of the report's first stack. */
static bool read_frame(const char *report, unsigned number, frame *out) {
    const char *stack = strstr(report, "    #0 0x");
    const char *line = stack;
    for (unsigned i = 0; i < number && line != NULL; i++) {
        line = strchr(line, '\n');
        line = line != NULL && strncmp(line + 1, "    #", 5) == 0 ? line + 1 : NULL;
    }
    *out = (frame){0};
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): any address fits
    return line != NULL && sscanf(line, " #%*u %" SCNxPTR " in %127s %511[^\n]", &out->address,
                                  out->function, out->source) >= 1;
}

/* UBSan and assert name their line without the help of symbols. */
static const char *line_of_complaint(const char *report, size_t *length) {
    const char *end = strstr(report, UNDEFINED_BEHAVIOUR);
    end = end != NULL ? end : strstr(report, ": Assertion ");
    const char *start = end;
    while (start != NULL && start > report && start[-1] != '\n') {
        start--;
    }
    *length = (size_t)(end - start);
    return start;
}

uint64_t lf_crash_mark(const char *report) {
    size_t length;
    const char *complaint = line_of_complaint(report, &length);
    if (complaint != NULL) {
        return lf_hash((const uint8_t *)complaint, length);
    }
    /* Functions and not addresses, since one loop may have several copies. Two of them, since the
     * first is often memcpy. A stack may overflow in any function. */
    void *functions[2] = {NULL};
    frame each;
    for (unsigned i = 0; i < 2 && !strstr(report, "stack-overflow") && read_frame(report, i, &each);
         i++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the report prints addresses as text */
        functions[i] = _Unwind_FindEnclosingFunction((void *)each.address);
    }
    return lf_hash((const uint8_t *)functions, sizeof functions);
}

static bool is_in_libc(const char *function) {
    void *libc = dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD);
    const bool found = libc != NULL && dlsym(libc, function) != NULL;
    if (libc != NULL) {
        dlclose(libc);
    }
    return found;
}

/* A sanitizer, libc or the harness, through which a subject's mistake only passes. Names that start
 * with two underscores are reserved for the first two. */
static bool is_plumbing(const frame *each) {
    static const char *const folders[] = {"/fuzz/run/", "/fuzz/campaign/", "/invariants/"};
    bool is_ours = strncmp(each->function, "lf_", 3) == 0;
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        const size_t root = strlen(LF_SOURCE_ROOT);
        is_ours |= strncmp(each->source, LF_SOURCE_ROOT, root) == 0 &&
                   strncmp(each->source + root, folders[i], strlen(folders[i])) == 0;
    }
    /* A subject may have an `index` or a `remove` of its own. Its sources have a full path. */
    const bool has_source = each->source[0] == '/' && !strstr(each->source, "compiler-rt");
    return is_ours || strncmp(each->function, "__", 2) == 0 ||
           (!has_source && is_in_libc(each->function)) || strstr(each->source, LIBC_SO) != NULL;
}

lf_site lf_crash_site(const char *report) {
    lf_site site = {0};
    frame each;
    unsigned number = 0;
    while (read_frame(report, number++, &each) && is_plumbing(&each)) {
    }
    if (each.function[0] == '\0') {
        return site;
    }
    site.function = lf_say("%s", each.function);
    const char *file = basename(each.source);
    const size_t name = strcspn(file, ":");
    if (file[name] == ':') {
        site.line = lf_say("%.*s", (int)(name + 1 + strcspn(file + name + 1, ":")), file);
    }
    if (read_frame(report, number, &each) && !is_plumbing(&each)) {
        site.caller = lf_say("%s", each.function);
    }
    return site;
}
