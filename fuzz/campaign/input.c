#include "campaign/input.h"

#include "campaign/files.h"
#include "program/bytes.h"
#include "run/model/state.h"

#include <err.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void lf_input_encode(lf_input *input) {
    const size_t room = lf_encoded_size_bound(&input->program);
    input->bytes = lf_resize_array(input->bytes, room + 1, 1);
    input->size = lf_encode(&input->program, input->bytes, room);
}

static bool take_bytes(lf_input *input, const uint8_t *bytes, size_t size) {
    input->bytes = memcpy(lf_resize_array(input->bytes, size + 1, 1), bytes, size);
    input->size = size;
    input->parse = (lf_parse){0};
    input->remark.text[0] = '\0';
    return lf_decode(bytes, size, &input->program);
}

void lf_input_from_bytes(lf_input *input, const uint8_t *bytes, size_t size) {
    input->kind = LF_BYTE_FILE;
    take_bytes(input, bytes, size);
}

static bool take_text(const char *path, lf_input *input, const char *text, size_t size) {
    input->parse = (lf_parse){.abilities = &lf_tested_abilities,
                              .version = lf_tested->version ? lf_tested->version() : NULL};
    if (!lf_parse_text(text, size, &input->program, &input->parse)) {
        fprintf(stderr, "%s:%zu: %s\n", path, input->parse.mistake.line,
                input->parse.mistake.message);
        return false;
    }
    const char *remark = text[0] == '#' ? text + strspn(text, "# ") : "";
    input->remark = lf_say("%.*s", (int)strcspn(remark, "\r\n"), remark);
    lf_input_encode(input);
    return true;
}

typedef struct contents {
    char *data; /* NULL sets errno */
    size_t size;
    lf_file_kind kind;
} contents;

/* Text comes back as UTF-8, and anything else as it is. */
static contents read_file(const char *path) {
    contents file = {0};
    FILE *in = fopen(path, "rbe");
    if (in != NULL) {
        file.data = lf_read_stream(in, LF_MAX_FILE_BYTES + 1, &file.size);
        fclose(in);
    }
    if (file.data == NULL || file.size > LF_MAX_FILE_BYTES) {
        return file;
    }
    contents wide = {.size = file.size, .kind = LF_TEXT_FILE};
    wide.data = lf_convert_wide_text(file.data, &wide.size);
    if (wide.data != NULL && lf_recognise(path, wide.data, wide.size) == LF_TEXT_FILE) {
        free(file.data);
        return wide;
    }
    free(wide.data);
    file.kind = lf_recognise(path, file.data, file.size);
    return file;
}

lf_file_kind lf_kind_of_file(const char *path) {
    const contents file = read_file(path);
    free(file.data);
    return lf_is_text_name(path) ? LF_TEXT_FILE : file.kind;
}

bool lf_load(const char *path, lf_input *input) {
    const contents file = read_file(path);
    bool loaded = false;
    if (file.data == NULL) {
        warn("cannot read %s", path);
    } else if (file.size > LF_MAX_FILE_BYTES) {
        warnx("%s is too large; the limit is %d MiB", path, LF_MAX_FILE_BYTES >> 20);
    } else if (file.kind == LF_TEXT_FILE) {
        loaded = take_text(path, input, file.data, file.size);
    } else {
        loaded = take_bytes(input, (const uint8_t *)file.data, file.size);
        if (!loaded) {
            warnx("%s has too many steps; the limit is %d", path, LF_MAX_STEPS);
        }
    }
    input->kind = file.kind;
    free(file.data);
    return loaded;
}

const char *lf_forbidden_call(const lf_input *input) {
    const lf_step *step = lf_tested->calls != NULL ? lf_unlisted_call(&input->program) : NULL;
    return step != NULL ? lf_name_text((lf_name)step->operands[0].value) : NULL;
}

bool lf_load_to_run(const char *path, lf_input *input) {
    if (!lf_load(path, input)) {
        return false;
    }
    const char *name = lf_forbidden_call(input);
    if (name != NULL) {
        warnx("%s calls %s, which is not among the callables of the default set or of --module. If "
              "that exists, and is safe to call with whatever the file gives it, add --module %s",
              path, name, name);
    }
    return name == NULL;
}

void lf_input_free(lf_input *input) {
    lf_program_free(&input->program);
    free(input->bytes);
    *input = (lf_input){0};
}

bool lf_save(const char *path, const lf_program *program, const char *comments) {
    if (!lf_is_text_name(path)) {
        lf_input input = {.program = *program};
        lf_input_encode(&input);
        const bool written = lf_write_file(path, input.bytes, input.size);
        free(input.bytes);
        return written;
    }
    lf_buffer buffer;
    FILE *out = lf_buffer_open(&buffer);
    fputs(comments, out);
    lf_print_program(out, program, &lf_tested_abilities);
    return lf_write_buffer(path, &buffer);
}

lf_words lf_name_by_hash(const lf_input *input) {
    return lf_say("%016" PRIx64, lf_hash(input->bytes, input->size));
}

bool lf_is_saved_by_hash(const char *path, const lf_input *input) {
    return strcmp(basename(path), lf_name_by_hash(input).text) == 0;
}

char *lf_save_by_hash(const char *folder, const lf_input *input) {
    char *path = lf_format("%s/%s", folder, lf_name_by_hash(input).text);
    if (!lf_write_file(path, input->bytes, input->size)) {
        free(path);
        return NULL;
    }
    return path;
}
