// Hands the generated parsers to py-tree-sitter: one function for each grammar.
// The few parts of Python's stable ABI that it needs are declared here, because many systems have
// Python without its headers.
#include <stddef.h>

#ifdef _WIN32
#define IMPORTED __declspec(dllimport)
#define EXPORTED __declspec(dllexport)
#else
#define IMPORTED
#define EXPORTED __attribute__((visibility("default")))
#endif

typedef struct {
  const char *name;
  void *(*function)(void *module, void *arguments);
  int flags;
  const char *doc;
} PyMethodDef;

typedef struct {
  ptrdiff_t references;
  void *type, *init;
  ptrdiff_t index;
  void *copy;
  const char *name, *doc;
  ptrdiff_t state_size;
  PyMethodDef *methods;
  void *slots, *traverse, *clear, *free;
} PyModuleDef;

enum { METH_NOARGS = 4 };
IMPORTED void *PyCapsule_New(const void *pointer, const char *name, void *destructor);
IMPORTED void *PyModuleDef_Init(PyModuleDef *definition);

#define GRAMMAR(name)                                                                \
  const void *tree_sitter_matls_##name(void);                                        \
  static void *name(void *module, void *unused) {                                    \
    return PyCapsule_New(tree_sitter_matls_##name(), "tree_sitter.Language", NULL); \
  }

GRAMMAR(json)
GRAMMAR(wgsl)

static PyMethodDef methods[] = {
    {"json", json, METH_NOARGS, NULL},
    {"wgsl", wgsl, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef module = {.references = 1, .name = "_grammars", .methods = methods};

EXPORTED void *PyInit__grammars(void) { return PyModuleDef_Init(&module); }
