/* Writes a patch for every mechanical mutant of some C files: rewrite FOLDER FILE...
 *
 * A mutant changes one line of a function body. The files are formatted by clang-format, so a
 * regular expression finds an operator; the compiler rejects the few changes that make no sense.
 * A patch starts with its class and its key: the file, the function and the line before and after,
 * with no line number. Its name is the key's hash, so the first few are a fair sample. */
#include <err.h>
#include <regex.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { LINE_ROOM = 256, KEY_ROOM = 4 * LINE_ROOM, PATH_ROOM = 4096 };

typedef struct rule {
    const char *class;
    const char *pattern; /* its first group is what is replaced */
    const char *replacement;
} rule;

/* Where two rules make the same change, the first names it. */
static const rule rules[] = {
    {"comparison", " (<) ", "<="},
    {"comparison", " (<=) ", "<"},
    {"comparison", " (>) ", ">="},
    {"comparison", " (>=) ", ">"},
    {"comparison", " (==) ", "!="},
    {"comparison", " (!=) ", "=="},
    {"logic", " (&&)", "||"},
    {"logic", " (\\|\\|)", "&&"},
    {"off-by-one", "( [-+] 1)[^0-9]", ""},
    {"off-by-one", "[ ([](0)[];,) ]", "1"},
    {"arithmetic", " (\\+) ", "-"},
    {"arithmetic", " (-) ", "+"},
    {"reference-count", "[^ ] ?(lc_retain)\\(", ""},
    {"reference-count", "^ +(lc_(retain|release)[a-z_]*\\(.*\\));$", ""},
    {"dropped-check", "if \\((.*)\\) \\{$", "false"},
    {"dropped-statement", "^ +([-*(a-zA-Z_][^ ]*( [-+]?= .*|, .*| [-+] .*)?);$", ""},
};
#define RULE_COUNT (sizeof rules / sizeof *rules)

static regex_t patterns[RULE_COUNT];

typedef struct source_line {
    const char *file;
    int number;
    char function[LINE_ROOM]; /* empty outside a body */
    char text[LINE_ROOM];
    char code[LINE_ROOM]; /* the text, with comments blanked */
    bool in_comment;
} source_line;

static void blank_comments(source_line *line) {
    memcpy(line->code, line->text, sizeof line->code);
    for (size_t i = 0; line->text[i] != '\0'; i++) {
        line->in_comment |= strncmp(&line->text[i], "/*", 2) == 0;
        if (line->in_comment) {
            line->code[i] = ' ';
            line->in_comment = i == 0 || strncmp(&line->text[i - 1], "*/", 2) != 0;
        }
    }
}

static void follow_functions(source_line *line) {
    const char *code = line->code;
    const char *end = strchr(code, '(');
    if (code[0] == '}' || (code[0] > ' ' && (end == NULL || strchr(code, ';') != NULL))) {
        line->function[0] = '\0';
    } else if (code[0] > '#') {
        const char *start = end;
        while (start > code && strchr(" *", start[-1]) == NULL) {
            start--;
        }
        snprintf(line->function, sizeof line->function, "%.*s", (int)(end - start), start);
    }
}

static uint64_t hash_of(const char *text) {
    uint64_t hash = 0;
    for (; *text != '\0'; text++) {
        hash = (hash + (unsigned char)*text) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    }
    return hash;
}

static const char *unindented(const char *text) {
    return text + strspn(text, " ");
}

static void write_patch(const char *folder, const source_line *line, const char *class,
                        const char *changed) {
    char key[KEY_ROOM];
    char path[PATH_ROOM];
    /* A function may have the same line more than once. */
    int copy = 0;
    do {
        snprintf(key, sizeof key, "%s %s %d: %s => %s", line->file, line->function, ++copy,
                 unindented(line->text), unindented(changed));
        snprintf(path, sizeof path, "%s/%016jx.patch", folder, (uintmax_t)hash_of(key));
    } while (access(path, F_OK) == 0);
    FILE *out = fopen(path, "w");
    if (out == NULL ||
        fprintf(out, "Class: %s\nKey: %s\n--- a/%s\n+++ b/%s\n@@ -%d +%d @@\n-%s\n+%s\n", class,
                key, line->file, line->file, line->number, line->number, line->text, changed) < 0 ||
        fclose(out) != 0) {
        err(2, "cannot write %s", path);
    }
}

static void mutate_line(const char *folder, const source_line *line) {
    bool dropped = false;
    for (size_t i = 0; i < RULE_COUNT; i++) {
        regmatch_t groups[2];
        for (int at = 0;
             regexec(&patterns[i], line->code + at, 2, groups, at > 0 ? REG_NOTBOL : 0) == 0;
             at += groups[1].rm_eo) {
            char changed[2 * LINE_ROOM];
            snprintf(changed, sizeof changed, "%.*s%s%s", at + groups[1].rm_so, line->text,
                     rules[i].replacement, line->text + at + groups[1].rm_eo);
            const bool drops = strcmp(unindented(changed), ";") == 0;
            if (!(drops && dropped)) {
                write_patch(folder, line, rules[i].class, changed);
            }
            dropped |= drops;
        }
    }
}

static void mutate_file(const char *folder, const char *file) {
    FILE *in = fopen(file, "r");
    if (in == NULL) {
        err(2, "cannot read %s", file);
    }
    for (source_line line = {.file = file}; fgets(line.text, sizeof line.text, in) != NULL;) {
        line.number++;
        *strchrnul(line.text, '\n') = '\0';
        blank_comments(&line);
        follow_functions(&line);
        if (line.function[0] != '\0' && line.code[0] == ' ') {
            mutate_line(folder, &line);
        }
    }
    fclose(in);
}

int main(int argc, char **argv) {
    if (argc < 3) {
        errx(2, "usage: rewrite EMPTY-FOLDER FILE...");
    }
    for (size_t i = 0; i < RULE_COUNT; i++) {
        if (regcomp(&patterns[i], rules[i].pattern, REG_EXTENDED) != 0) {
            errx(2, "bad pattern %s", rules[i].pattern);
        }
    }
    for (int i = 2; i < argc; i++) {
        mutate_file(argv[1], argv[i]);
    }
    return 0;
}
