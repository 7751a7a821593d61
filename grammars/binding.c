// Hands the generated parsers to py-tree-sitter: one function for each grammar.
#include <Python.h>

#define GRAMMAR(name)                                                           \
  const void *tree_sitter_matls_##name(void);                                   \
  static PyObject *name(PyObject *module, PyObject *unused) {                   \
    return PyCapsule_New((void *)tree_sitter_matls_##name(), "tree_sitter.Language", NULL); \
  }

GRAMMAR(json)
GRAMMAR(wgsl)

static PyMethodDef methods[] = {
    {"json", json, METH_NOARGS, NULL},
    {"wgsl", wgsl, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, "_grammars", NULL, 0, methods};

PyMODINIT_FUNC PyInit__grammars(void) { return PyModuleDef_Init(&module); }
