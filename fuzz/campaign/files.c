#include "campaign/files.h"

#include "program/recognise.h"

#include <dirent.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_PREFIX ".listfuzz-"

char *lf_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    if (vasprintf(&text, format, arguments) < 0) {
        err(2, "cannot format text");
    }
    va_end(arguments);
    return text;
}

void *lf_resize_array(void *array, size_t count, size_t size) {
    void *resized = reallocarray(array, count, size);
    if (resized == NULL) {
        err(2, "cannot hold %zu items", count);
    }
    return resized;
}

void lf_print_quoted(FILE *out, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
    const bool quoted = word[0] == '\0' || word[strspn(word, plain)] != '\0';
    fputs(quoted ? "'" : "", out);
    for (; *word != '\0'; word++) {
        if (*word == '\'') {
            fputs("'\\'", out);
        }
        fputc(*word, out);
    }
    fputs(quoted ? "'" : "", out);
}

char *lf_read_stream(FILE *in, size_t limit, size_t *size) {
    lf_buffer buffer;
    FILE *out = lf_buffer_open(&buffer);
    char chunk[1 << 14];
    for (size_t total = 0, got = 1; total < limit && got > 0; total += got) {
        got = fread(chunk, 1, limit - total < sizeof chunk ? limit - total : sizeof chunk, in);
        fwrite(chunk, 1, got, out);
    }
    const int error = errno;
    lf_buffer_close(&buffer);
    if (ferror(in)) {
        free(buffer.data);
        errno = error;
        return NULL;
    }
    *size = buffer.size;
    return buffer.data;
}

/* The file gets its name only once it is whole. */
static bool replace_file(const char *path, const void *data, size_t size) {
    const char *slash = strrchr(path, '/');
    const int folder_length = slash != NULL ? (int)(slash + 1 - path) : 0;
    char *draft = lf_format("%.*s" DRAFT_PREFIX "%d", folder_length, path, getpid());
    FILE *out = fopen(draft, "wbe");
    bool written = out != NULL && fwrite(data, 1, size, out) == size;
    written = out != NULL && fclose(out) == 0 && written && rename(draft, path) == 0;
    if (!written) {
        warn("cannot write %s", path);
        unlink(draft);
    }
    free(draft);
    return written;
}

bool lf_write_file(const char *path, const void *data, size_t size) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        warnx("cannot write %s: it is not a regular file", path);
        return false;
    }
    char *target = realpath(path, NULL); /* so that a link stays a link */
    const bool written = replace_file(target != NULL ? target : path, data, size);
    free(target);
    return written;
}

bool lf_write_buffer(const char *path, lf_buffer *buffer) {
    lf_buffer_close(buffer);
    const bool written = lf_write_file(path, buffer->data, buffer->size);
    free(buffer->data);
    return written;
}

bool lf_make_folders(const char *path) {
    char *prefix = lf_format("%s/", path);
    bool made = true;
    for (char *slash = strchr(prefix + 1, '/'); made && slash != NULL;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = mkdir(prefix, 0777) == 0 || errno == EEXIST;
        *slash = '/';
    }
    made = made && access(prefix, W_OK) == 0;
    if (!made) {
        warn("cannot make the folder %s", path);
    }
    free(prefix);
    return made;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    if (walk->level > 0) {
        remove(path);
    }
    return 0;
}

void lf_empty_folder(const char *path) {
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void lf_remove_tree(const char *path) {
    lf_empty_folder(path);
    remove(path);
}

char *lf_make_temporary_folder(void) {
    const char *parent = getenv("TMPDIR");
    char *pattern =
        lf_format("%s/listfuzz-XXXXXX", parent != NULL && *parent != '\0' ? parent : "/tmp");
    char *path = mkdtemp(pattern) != NULL ? realpath(pattern, NULL) : NULL;
    if (path == NULL) {
        err(2, "cannot make the folder %s", pattern);
    }
    free(pattern);
    return path;
}

bool lf_is_number(const char *name) {
    return name[0] != '\0' && name[strspn(name, "0123456789")] == '\0';
}

void lf_remove_drafts(const char *folder) {
    DIR *entries = opendir(folder);
    if (entries == NULL) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(entries)) != NULL;) {
        const char *name = entry->d_name;
        if (strncmp(name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) == 0 &&
            lf_is_number(name + strlen(DRAFT_PREFIX))) {
            // NOLINTNEXTLINE(clang-analyzer-unix.StdCLibraryFunctions): an open folder has one
            unlinkat(dirfd(entries), entry->d_name, 0);
        }
    }
    closedir(entries);
}

/* A text program counts even if it is hidden; but not what macOS and Emacs put beside one. */
static int is_visible(const struct dirent *entry) {
    const char *name = entry->d_name;
    return name[0] != '.' || (lf_is_text_name(name) && name[1] != '_' && name[1] != '#');
}

bool lf_walk(const char *path, void (*visit)(const char *path, void *context), void *context) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        visit(path, context); /* which says why, if it cannot be read */
        return true;
    }
    struct dirent **entries;
    const int count = scandir(path, &entries, is_visible, alphasort);
    if (count < 0) {
        warn("cannot read the folder %s", path);
        return false;
    }
    bool walked = true;
    for (int i = 0; i < count; i++) {
        char *inner =
            lf_format("%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/", entries[i]->d_name);
        walked &= lf_walk(inner, visit, context);
        free(inner);
        free(entries[i]);
    }
    free(entries);
    return walked;
}

/* Resolves as much of the path as exists, and ends it with a slash. */
static char *resolved(const char *path) {
    char *real = realpath(path[0] != '\0' ? path : ".", NULL);
    if (real != NULL) {
        char *whole = lf_format("%s%s", real, strcmp(real, "/") == 0 ? "" : "/");
        free(real);
        return whole;
    }
    const char *name = basename(path);
    char *parent = lf_format("%.*s", (int)(name - path) - (name - path > 1), path);
    char *start = name == path && path[0] == '\0' ? lf_format("/") : resolved(parent);
    char *whole = lf_format("%s%s%s", start, name, name[0] != '\0' ? "/" : "");
    free(start);
    free(parent);
    return whole;
}

bool lf_lies_within(const char *path, const char *folder) {
    char *inner = resolved(path);
    char *outer = resolved(folder);
    const bool within = strncmp(inner, outer, strlen(outer)) == 0;
    free(inner);
    free(outer);
    return within;
}

bool lf_is_named_by_hash(const char *path) {
    const char *name = basename(path);
    const size_t length = strlen(name);
    return (length == 16 || length == 40) && strspn(name, "0123456789abcdef") == length;
}

uint64_t lf_hash(const uint8_t *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325U; /* FNV-1a */
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001b3U;
    }
    return hash != 0 ? hash : 1;
}
