#include "program/recognise.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

static void text_is_known_by_its_name_or_by_its_lines(void **state) {
    (void)state;
    static const struct {
        const char *path, *data;
        lf_file_kind kind;
    } cases[] = {
        {"bug.OPS", "anything", LF_TEXT_FILE},
        {"bug", "new a 2\r\nreverse a", LF_TEXT_FILE},
        {"bug.ops.txt", "\xef\xbb\xbf# caf\xe9\ncollect\n", LF_TEXT_FILE},
        {"bug.txt", "new a 2\nrevrse a\n", LF_TEXT_FILE},
        {"bug.txt", "# \x1b[31mFAILED\nnew a 2\n", LF_TEXT_FILE},
        {"bug.txt", "Seen on Monday\nand on Tuesday,\nlike so:\nreverse a\n", LF_TEXT_FILE},
        {"bug.txt", "new a 2; reverse a\n", LF_TEXT_FILE},
        {"NOTES.txt", "Like so:\n\n    new a 2\n", LF_NOTE_FILE},
        {"bug.md", "new a 2\nreverse a\n", LF_TEXT_FILE},
        {"README", "Like so:\n\n    new a 2\n    reverse a\n", LF_NOTE_FILE},
        {"notes.txt", "New regressions go here.\nSort them by date.\n", LF_NOTE_FILE},
        {"crash-5ba9", "\x01\x02\x7f", LF_BYTE_FILE},
        {"crash-da39", "", LF_BYTE_FILE},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(lf_recognise(cases[i].path, cases[i].data, strlen(cases[i].data)),
                         cases[i].kind);
    }
}

static void wide_text_becomes_utf8(void **state) {
    (void)state;
#define WIDE(bytes, text)                                                                          \
    {                                                                                              \
        bytes, sizeof(bytes) - 1, text                                                             \
    }
    static const struct {
        const char *data;
        size_t size;
        const char *text;
    } cases[] = {
        WIDE("\xff\xfen\0o\0", "\xef\xbb\xbfno"),
        WIDE("\xfe\xff\0n\0o", "\xef\xbb\xbfno"),
        WIDE("n\0o\0", "no"),
        WIDE("\0n\0o", "no"),
        WIDE("\xff\xfe\0\0n\0\0\0", "\xef\xbb\xbfn"),
        WIDE("\0\0\0n\0\0\0o", "no"),
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        size_t size = cases[i].size;
        char *text = lf_convert_wide_text(cases[i].data, &size);
        assert_string_equal(text, cases[i].text);
        assert_int_equal(size, strlen(text));
        free(text);
    }
    assert_null(lf_convert_wide_text("new a 2", &(size_t){7}));
}

static void random_bytes_are_never_taken_for_text(void **state) {
    (void)state;
    lf_random random = {3};
    for (int i = 0; i < 20000; i++) {
        uint8_t bytes[12];
        const size_t size = random_bytes(&random, bytes, sizeof bytes);
        assert_int_not_equal(lf_recognise("input", (const char *)bytes, size), LF_TEXT_FILE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_known_by_its_name_or_by_its_lines),
        cmocka_unit_test(wide_text_becomes_utf8),
        cmocka_unit_test(random_bytes_are_never_taken_for_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
