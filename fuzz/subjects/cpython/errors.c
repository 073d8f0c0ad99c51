#include "interpreter.h"

#include "errors.h"

/* Runs no code of the error's, and keeps to what is safe to print. */
static void write_message(char *text, size_t room, PyObject *type, PyObject *value) {
    if (value != NULL && PyExceptionInstance_Check(value)) {
        PyObject *arguments = ((PyBaseExceptionObject *)value)->args;
        value = arguments != NULL && PyTuple_GET_SIZE(arguments) > 0
                    ? PyTuple_GET_ITEM(arguments, 0)
                    : NULL;
    }
    const bool has_text = value != NULL && PyUnicode_Check(value) && PyUnicode_IS_COMPACT(value);
    char *const end = text + room - 1;
    char *at = stpncpy(text, ((PyTypeObject *)type)->tp_name, room / 2);
    at = stpcpy(at, has_text ? ": " : "");
    for (Py_ssize_t i = 0; has_text && i < PyUnicode_GET_LENGTH(value) && at < end; i++) {
        *at++ = (char)Py_MIN(PyUnicode_READ_CHAR(value, i), 0x7f);
    }
    *at = '\0';
    for (; text < at; text++) {
        *text = (char)(*text >= ' ' && *text < 0x7f ? *text : '?');
    }
}

int take_error(lf_reply *reply) {
    PyObject *type;
    PyObject *value;
    PyObject *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    if (type == NULL) {
        snprintf(reply->message, sizeof reply->message, "a failure with no exception");
        return LF_BAD_CALL;
    }
    write_message(reply->message, sizeof reply->message, type, value);
    const lf_status status = PyErr_GivenExceptionMatches(type, PyExc_SystemError) ? LF_BAD_CALL
                             : type == PyExc_TypeError                            ? LF_UNORDERABLE
                                                                                  : LF_FAILED;
    Py_DECREF(type);
    Py_XDECREF(value);
    Py_XDECREF(traceback);
    return status;
}
