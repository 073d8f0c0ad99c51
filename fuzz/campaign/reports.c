#include "campaign/reports.h"

#include "campaign/files.h"
#include "campaign/process.h"
#include "campaign/reach.h"
#include "campaign/summary.h"
#include "reproducer/writer.h"

#include <err.h>
#include <inttypes.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

typedef enum markup { JSON, XML } markup;

/* Only printable ASCII is written as it is. Bytes that are not UTF-8 become U+FFFD. */
static void print_escaped(FILE *out, const char *text, markup language) {
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    const locale_t before = uselocale(utf8);
    for (size_t length; *text != '\0'; text += length) {
        wchar_t wide = 0;
        length = mbrtowc(&wide, text, strnlen(text, 4), &(mbstate_t){0});
        uint32_t point = (uint32_t)wide;
        if (length > 4 || point > 0x10ffff || (point | 1) == 0xffff ||
            (language == XML && point < ' ' && point != '\n' && point != '\t')) {
            length = length > 4 ? 1 : length;
            point = 0xfffd;
        }
        if (point >= ' ' && point <= '~' &&
            !strchr(language == JSON ? "\"\\" : "\"&<>", (int)point)) {
            fputc((int)point, out);
        } else if (language == XML) {
            fprintf(out, point == '\n' ? "\n" : "&#%" PRIu32 ";", point);
        } else if (point < 0x10000) {
            fprintf(out, "\\u%04" PRIx32, point);
        } else {
            fprintf(out, "\\u%04" PRIx32 "\\u%04" PRIx32, 0xd7c0 + (point >> 10),
                    0xdc00 + (point & 0x3ff));
        }
    }
    uselocale(before);
    if (utf8 != (locale_t)0) {
        freelocale(utf8);
    }
}

static void print_json_string(FILE *out, const char *key, const char *text) {
    fprintf(out, "\"%s\": \"", key);
    print_escaped(out, text, JSON);
    fputc('"', out);
}

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static void print_json_finding(FILE *out, const lf_finding *finding) {
    const char *signature = finding->signature.text;
    fprintf(out, "    {\"signature\": \"%s\", \"known\": %s, \"steps\": %zu,\n     ", signature,
            truth(finding->known), finding->program.count);
    print_json_string(out, "headline", finding->headline.text);
    fputs(", ", out);
    print_json_string(out, "group", finding->leader->signature.text);
    fprintf(out,
            ",\n     \"reproduces\": %s, \"hits\": %" PRIu64 ", \"found_after\": %.3f,\n"
            "     \"program\": ",
            truth(finding->reproduces), finding->hits, finding->found_after);
    if (finding->saved) {
        fprintf(out, "\"findings/%s/program.ops\"", signature);
    } else {
        fputs("null", out);
    }
    fputs(", \"regressions\": [", out);
    for (size_t i = 0; i < finding->regression_count; i++) {
        fputs(i > 0 ? ", \"" : "\"", out);
        print_escaped(out, finding->regressions[i], JSON);
        fputc('"', out);
    }
    fputs("],\n     \"reproducer\": ", out);
    if (finding->no_reproducer == NULL) {
        fprintf(out, "\"findings/%s/reproducer.%s\"}", signature, listfuzz_writer.extension);
    } else {
        fputs("null}", out);
    }
}

/* There may be thousands, so they are left out of the reports that are written on the way. */
static void print_json_callables(FILE *out, const lf_campaign *campaign) {
    const char *separator = "\n";
    fputs("\"callables\": [", out);
    for (lf_callable_id id = 1; id < lf_callables_end && campaign->ending != LF_UNDER_WAY; id++) {
        const lf_reach_of_callable reach = lf_reach_of(campaign, id);
        if (reach.is_target) {
            fprintf(out, "%s    {\"name\": \"%s\", \"reached\": %s, \"remark\": \"%s\"}", separator,
                    lf_name_text(lf_callables[id].name), truth(reach.was_reached), reach.remark);
            separator = ",\n";
        }
    }
    fputs(separator[0] == ',' ? "\n  ]" : "]", out);
}

static void print_json_counts(FILE *out, const char *name, const uint64_t *counts) {
    const char *separator = "";
    fprintf(out, ",\n  \"%s\": {", name);
    for (lf_op op = 0; op < LF_OPS; op++) {
        if (counts[op] > 0) {
            fprintf(out, "%s\"%s\": %" PRIu64, separator, lf_ops[op].name, counts[op]);
            separator = ", ";
        }
    }
    fputc('}', out);
}

static void print_json_never_entered(FILE *out, const lf_campaign *campaign) {
    char *names = lf_format("%s", campaign->never_entered != NULL ? campaign->never_entered : "");
    fputs(",\n  \"never_entered\": [", out);
    for (char *rest = names, *name; (name = strtok_r(rest, "\n", &rest)) != NULL;) {
        fputs(name == names ? "\"" : ", \"", out);
        print_escaped(out, name, JSON);
        fputc('"', out);
    }
    fputs("],\n  ", out);
    free(names);
}

static void print_json(FILE *out, const lf_campaign *campaign) {
    const lf_counters *totals = &campaign->totals;
    fputs("{\n  ", out);
    print_json_string(out, "subject", lf_tested->name);
    fprintf(out,
            ",\n  \"complete\": %s,\n  \"seed\": %" PRIu32 ",\n  \"seconds\": %.3f,\n"
            "  \"programs\": %" PRIu64 ",\n  \"steps\": %" PRIu64 ",\n  \"mean_length\": %.1f,\n"
            "  \"loaded\": %zu,\n  \"corpus\": %zu,\n  \"peak_mib\": %ld,\n  ",
            truth(campaign->ending == LF_COMPLETE), campaign->plan->seed,
            lf_now() - campaign->started, totals->programs, totals->steps,
            (double)totals->items / (double)(totals->steps + !totals->steps), campaign->loaded,
            campaign->corpus_size, campaign->peak_kilobytes / 1024);
    fprintf(out, "\"too_large\": %" PRIu64 ",\n  \"cut_short\": %" PRIu64 ",\n  ",
            totals->too_large, totals->cut_short);
    lf_buffer steering;
    lf_print_steering(lf_buffer_open(&steering), campaign);
    lf_buffer_close(&steering);
    steering.data[strcspn(steering.data, "\n")] = '\0';
    print_json_string(out, "left_out", steering.data);
    free(steering.data);
    print_json_counts(out, "ops", totals->ops);
    print_json_counts(out, "not_supported", totals->declined);
    print_json_never_entered(out, campaign);
    print_json_callables(out, campaign);
    fputs(",\n  \"findings\": [", out);
    for (const lf_finding *finding = campaign->findings; finding != NULL; finding = finding->next) {
        fputs(finding == campaign->findings ? "\n" : ",\n", out);
        print_json_finding(out, finding);
    }
    fputs(campaign->findings != NULL ? "\n  ]\n}\n" : "]\n}\n", out);
}

static void open_test_case(FILE *out, const char *name) {
    fputs("  <testcase classname=\"listfuzz.", out);
    print_escaped(out, lf_tested->name, XML);
    fprintf(out, "\" name=\"%s\">", name);
}

static void print_junit_defect(FILE *out, const lf_campaign *campaign, const lf_finding *leader) {
    const char *element = leader->known ? "skipped" : "failure";
    lf_buffer text;
    lf_print_defect(lf_buffer_open(&text), campaign, leader);
    open_test_case(out, leader->signature.text);
    fprintf(out, "<%s message=\"%s%s\">", element, leader->known ? "known: " : "",
            leader->headline.text);
    print_escaped(out, lf_buffer_text(&text), XML);
    fprintf(out, "</%s></testcase>\n", element);
    lf_buffer_discard(&text);
}

static void print_junit(FILE *out, const lf_campaign *campaign) {
    const lf_tally tally = lf_tally_findings(campaign->findings);
    const char *unfinished = lf_why_unfinished(campaign);
    fprintf(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"listfuzz\" tests=\"%zu\" "
        "failures=\"%zu\" errors=\"%d\" skipped=\"%zu\" time=\"%.3f\">\n",
        tally.new_defects + tally.known_defects + 1, tally.new_defects, unfinished != NULL,
        tally.known_defects, lf_now() - campaign->started);
    open_test_case(out, "campaign");
    if (unfinished != NULL) {
        fprintf(out, "<error message=\"%s\"/>", unfinished);
    }
    if (campaign->notes.size > 0) {
        fputs("<system-out>", out);
        print_escaped(out, campaign->notes.data, XML);
        fputs("</system-out>", out);
    }
    fputs("</testcase>\n", out);
    for (const lf_finding *each = campaign->findings; each != NULL; each = each->next) {
        if (each->leader == each) {
            print_junit_defect(out, campaign, each);
        }
    }
    fputs("</testsuite>\n", out);
}

/* Names and paths stand only in indented code blocks, where Markdown has no markup. */
static void print_indented(FILE *out, lf_buffer *text) {
    for (const char *line = lf_buffer_text(text); *line != '\0';) {
        const size_t length = strcspn(line, "\r\n");
        fprintf(out, "    %.*s\n", (int)length, line);
        line += length + (line[length] != '\0');
    }
    lf_buffer_discard(text);
}

static void print_markdown(FILE *out, const lf_campaign *campaign) {
    fprintf(out, "## listfuzz: %s\n\n", lf_verdict_of(campaign).text);
    lf_buffer text;
    lf_print_totals(lf_buffer_open(&text), campaign);
    lf_print_never_entered(text.stream, campaign, SIZE_MAX);
    fputs(campaign->notes.size > 0 ? campaign->notes.data : "", text.stream);
    print_indented(out, &text);
    for (const lf_finding *each = campaign->findings; each != NULL; each = each->next) {
        if (each->leader == each && !each->known) {
            fprintf(out, "\n### `%s`\n\n", each->signature.text);
            lf_print_defect(lf_buffer_open(&text), campaign, each);
            print_indented(out, &text);
        }
    }
    if (campaign->learners != NULL && campaign->ending != LF_UNDER_WAY) {
        fputs("\n### Callables\n\n", out);
        lf_print_reach(lf_buffer_open(&text), campaign, SIZE_MAX);
        print_indented(out, &text);
    }
}

static const struct report {
    const char *name;
    const char *mark; /* near the start of one that listfuzz wrote */
    void (*print)(FILE *out, const lf_campaign *campaign);
} reports[] = {{"junit.xml", "<testsuite name=\"listfuzz\"", print_junit},
               {"summary.md", "## listfuzz: ", print_markdown},
               {"report.json", "\",\n  \"complete\": ", print_json}};

#define REPORTS_END (reports + sizeof reports / sizeof *reports)

static bool set_aside(const char *path) {
    char *other = NULL;
    for (unsigned number = 1; other == NULL || access(other, F_OK) == 0; number++) {
        free(other);
        other = lf_format("%s.~%u~", path, number);
    }
    const bool renamed = rename(path, other) == 0;
    if (renamed) {
        warnx("%s was not written by listfuzz, so it is kept as %s", path, other);
    } else {
        warn("cannot write %s", path);
    }
    free(other);
    return renamed;
}

static bool is_foreign(const char *path, const char *mark) {
    FILE *in = fopen(path, "re");
    char head[256] = "";
    if (in == NULL) {
        return false;
    }
    const size_t size = fread(head, 1, sizeof head - 1, in);
    fclose(in);
    return size > 0 && strstr(head, mark) == NULL;
}

static bool write_report(const lf_campaign *campaign, const struct report *report) {
    char *path = lf_format("%s/%s", campaign->plan->out, report->name);
    lf_buffer buffer;
    report->print(lf_buffer_open(&buffer), campaign);
    const bool may_write = !is_foreign(path, report->mark) || set_aside(path);
    lf_buffer_text(&buffer);
    const bool written = may_write && lf_write_file(path, buffer.data, buffer.size);
    /* What is there now is an earlier run's, and might be taken for this one's. */
    if (may_write && !written && !campaign->has_reports) {
        unlink(path);
    }
    lf_buffer_discard(&buffer);
    free(path);
    return written;
}

bool lf_write_reports(lf_campaign *campaign) {
    bool written = true;
    for (const struct report *report = reports; report < REPORTS_END; report++) {
        written &= write_report(campaign, report);
    }
    campaign->has_reports |= written;
    return written;
}

void lf_post_summary(const lf_campaign *campaign) {
    const char *path = getenv("GITHUB_STEP_SUMMARY");
    FILE *page = path != NULL ? fopen(path, "ae") : NULL;
    if (page != NULL) {
        print_markdown(page, campaign);
        fclose(page);
    }
}
