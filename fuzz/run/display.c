#include "run/display.h"

#include "program/text.h"

#include <inttypes.h>

enum { BAR_WIDTH = 16, SHOWN_ITEMS = 10 };

static void indent(int more) {
    fprintf(lf_running.display, "%*s", (int)lf_thread.depth * 4 + more, "");
}

/* Each line is flushed, since the next call may never return. */
static void end_line(void) {
    lf_options.progress->displaying = true;
    fputc('\n', lf_running.display);
    fflush(lf_running.display);
    lf_options.progress->displaying = false;
}

void lf_display_step(const lf_frame *frame) {
    const lf_call *call = &frame->call;
    FILE *out = lf_running.display;
    indent(0);
    if (!call->implied) {
        fprintf(out, "%4" PRIu32 "  ", call->step + 1);
        lf_step step = lf_running.program->steps[call->step];
        step.action = false;
        lf_print_step(out, &step);
    } else if (call->target != LF_UNNAMED) {
        fprintf(out, "      (%s %c)", lf_ops[call->op].name, 'a' + call->target);
    } else {
        fprintf(out, "      (%s)", lf_ops[call->op].name);
    }
    end_line();
}

void lf_display_callback(const lf_arm *arm) {
    indent(8);
    fprintf(lf_running.display, "in %s callback %" PRIu32 ", which answers %s",
            lf_callback_name(arm->callback), arm->ordinal,
            lf_roles[LF_ROLE_ANSWER].words[arm->answer]);
    end_line();
}

static void display_item(FILE *out, lf_id id) {
    const lf_object *object = &lf_objects[id];
    if (id == 0) {
        fputs("blank", out);
    } else if (object->kind == LF_KIND_OBJECT) {
        fprintf(out, "#%" PRIu32, id);
    } else if (object->kind != LF_KIND_LIST) {
        lf_print_item(out, &(lf_operand){.form = object->kind, .value = object->value});
    } else if (lf_model_name_of(object->list) != LF_UNNAMED) {
        fputc('a' + lf_model_name_of(object->list), out);
    } else {
        fputs("[..]", out);
    }
}

static void display_list(FILE *out, const lf_list *list) {
    const lf_view *view = &list->seen;
    fprintf(out, "%c: ob_size %td", 'a' + lf_model_name_of(list), view->length);
    if (view->capacity != LF_NOT_SHOWN) {
        const int64_t cells = view->capacity < BAR_WIDTH ? view->capacity : BAR_WIDTH;
        fprintf(out, ", allocated %td |", view->capacity);
        for (int64_t cell = 0; cell < cells; cell++) {
            fputc(cell * view->capacity < view->length * cells ? '#' : '.', out);
        }
        fputc('|', out);
    }
    fputs(" [", out);
    for (lf_index i = 0; i < list->length && i < SHOWN_ITEMS; i++) {
        fputs(i > 0 ? ", " : "", out);
        display_item(out, list->ids[i]);
    }
    fputs(list->length > SHOWN_ITEMS ? ", ...]" : "]", out);
}

void lf_display_result(const lf_frame *frame) {
    const lf_list *list = lf_result_list(frame);
    const bool failed = frame->call.status != LF_OK;
    if (frame->call.implied || (list == NULL && !failed)) {
        return;
    }
    indent(8);
    if (frame->faults.fired) {
        fprintf(lf_running.display, "allocation %" PRIu32 " failed; ", frame->call.fault.ordinal);
    }
    if (failed) {
        fprintf(lf_running.display, "error: %s%s",
                frame->text != NULL && frame->callable != 0 ? frame->text
                                                            : lf_status_name(frame->call.status),
                list != NULL ? "; " : "");
    }
    if (list != NULL) {
        display_list(lf_running.display, list);
    }
    end_line();
}
