/* What nvcc's start-up code registers: binaries, their kernels and their variables. A binary's PTX
 * is not looked at until something in it is used. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "cuda/emulator/runtime/runtime.h"

enum {
    WRAPPER_MAGIC = 0x466243b1,
    ENTRY_IS_PTX = 1,
    ENTRY_IS_ZSTD = 0x8000,
    NEWEST_KNOWN_TARGET = 90,
    KERNEL_BUCKETS = 1 << 12
};

typedef struct FatWrapper {
    uint32_t magic, version;
    const struct FatHeader {
        uint32_t magic;
        uint16_t version, size;
        uint64_t entries_size;
    } * header;
} FatWrapper;

typedef struct FatEntry {
    uint16_t kind, version;
    uint32_t size;
    uint64_t payload_size;
    uint32_t compressed_size, unknown[2], target;
    uint64_t name, flags, unused, text_size;
} FatEntry;

typedef struct Binary {
    const FatEntry *ptx; /* NULL if it has none that can be read */
    Workspace *workspace;
    Module *module;
    bool is_unloaded;
    struct Binary *next;
} Binary;

typedef struct Registered {
    Kernel kernel;  /* for a variable, its host's address is the stub */
    void **managed; /* where the host keeps its address */
    struct Registered *next_in_bucket;
} Registered;

bool counts_unloaded;
static Binary *binaries;
static Registered *registered[KERNEL_BUCKETS];

/* The newest that the emulator knows, or else the oldest. */
static bool is_better(const FatEntry *entry, const FatEntry *best) {
    return !best || (best->target > NEWEST_KNOWN_TARGET
                         ? entry->target < best->target
                         : entry->target > best->target && entry->target <= NEWEST_KNOWN_TARGET);
}

void **__cudaRegisterFatBinary(const FatWrapper *wrapper) {
    ENTER();
    Binary *binary = must_allocate(1, sizeof *binary);
    binary->next = binaries;
    binaries = binary;
    if (wrapper->magic != WRAPPER_MAGIC)
        return (void **)binary;
    const char *at = (const char *)wrapper->header + wrapper->header->size;
    for (const char *end = at + wrapper->header->entries_size; at < end;) {
        const FatEntry *entry = (const FatEntry *)at;
        at += entry->size + entry->payload_size;
        bool is_readable = !entry->compressed_size || entry->flags & ENTRY_IS_ZSTD;
        if (entry->kind == ENTRY_IS_PTX && is_readable && is_better(entry, binary->ptx))
            binary->ptx = entry;
    }
    return (void **)binary;
}

void __cudaRegisterFatBinaryEnd(void **handle) {
    (void)handle;
}

int compute_capability(void) {
    uint32_t capability = 80;
    for (const Binary *binary = binaries; binary; binary = binary->next)
        if (binary->ptx && !binary->is_unloaded && binary->ptx->target > capability)
            capability = binary->ptx->target;
    return (int)capability;
}

static Registered **bucket_of(const void *key) {
    return &registered[scramble((uintptr_t)key) % KERNEL_BUCKETS];
}

static Registered *add(void **handle, const void *key, const char *name) {
    ENTER();
    Registered *added = must_allocate(1, sizeof *added);
    *added = (Registered){{(Binary *)handle, key, name, NULL, 0}, NULL, *bucket_of(key)};
    return *bucket_of(key) = added;
}

static Registered *look_up(const void *key) {
    Registered *found = *bucket_of(key);
    while (found && (found->kernel.stub != key || found->kernel.binary->is_unloaded))
        found = found->next_in_bucket;
    return found;
}

/* Each of these is also passed more, which says nothing that the PTX does not. */
void __cudaRegisterFunction(void **handle, const char *stub, const char *device, const char *name) {
    (void)device;
    add(handle, stub, name);
}

void __cudaRegisterVar(void **handle, const char *host, const char *device, const char *name) {
    (void)device;
    add(handle, host, name);
}

void __cudaRegisterManagedVar(void **handle, void **host, const char *device, const char *name) {
    (void)device;
    add(handle, host, name)->managed = host;
}

/* With it, one compilation serves both a GPU and the emulator. Few systems lack the library. */
static const char *decompress(Workspace *workspace, const FatEntry *entry, const char *payload) {
    void *library = dlopen("libzstd.so.1", RTLD_LAZY);
    size_t (*unpack)(void *, size_t, const void *, size_t) = NULL;
    *(void **)&unpack = library ? dlsym(library, "ZSTD_decompress") : NULL;
    char *text = workspace_allocate(workspace, entry->text_size + 1, 1);
    if (!unpack ||
        unpack(text, entry->text_size, payload, entry->compressed_size) > entry->text_size)
        reject(workspace, (Position){0}, "compressed PTX; install libzstd, or use --no-compress");
    return text;
}

static void read_module(Workspace *workspace, void *data) {
    Binary *binary = data;
    const char *text = (const char *)binary->ptx + binary->ptx->size;
    if (binary->ptx->compressed_size)
        text = decompress(workspace, binary->ptx, text);
    else if (text[binary->ptx->payload_size - 1] != '\0')
        text = workspace_copy(workspace, text, binary->ptx->payload_size);
    binary->module = module_read(workspace, text);
}

static void initialize(const Module *module, const PtxVariable *variable) {
    Allocation *allocation = variable->address ? allocation_at(variable->address) : NULL;
    if (!allocation)
        return;
    memset(allocation->bytes, 0, allocation->size);
    if (allocation->set_bits)
        memset(allocation->set_bits, 0xff, allocation->size);
    if (variable->initial.count > 0)
        memcpy(allocation->bytes, variable->initial.items, (size_t)variable->initial.count);
    for (int k = 0; k < variable->relocations.count; k++) {
        Relocation relocation = variable->relocations.items[k];
        const PtxVariable *other = module_variable(module, relocation.symbol);
        const PtxFunction *function = module_function(module, relocation.symbol);
        uint64_t address = other ? other->address : function ? function_address(function) : 0;
        address = (address + relocation.offset) >> relocation.shift;
        memcpy(allocation->bytes + relocation.at, &address, relocation.size);
    }
}

static void initialize_all(const Module *module) {
    for (int k = 0; k < module->variables.count; k++)
        initialize(module, module->variables.items[k]);
}

void reset_symbols(void) {
    for (const Binary *binary = binaries; binary; binary = binary->next)
        if (binary->module && !binary->is_unloaded)
            initialize_all(binary->module);
}

static cudaError_t refuse_text(const Workspace *workspace) {
    const char *message = workspace_message(workspace);
    return refuse(
        phrase("the emulator cannot read this: %.*s", (int)strcspn(message, "\n"), message));
}

static cudaError_t load(Binary *binary) {
    if (binary->module)
        return cudaSuccess;
    if (!binary->ptx)
        return refuse(
            "the device code has no PTX that can be read; build it with nvcc " EMULATOR_NVCC_FLAGS
            ", and without -rdc");
    binary->workspace = binary->workspace ? binary->workspace : workspace_new();
    if (!workspace_try(binary->workspace, read_module, binary))
        return refuse_text(binary->workspace);
    for (int k = 0; k < binary->module->variables.count; k++) {
        PtxVariable *variable = binary->module->variables.items[k];
        if (variable->space == IN_SHARED || variable->is_extern)
            continue;
        Allocation *allocation =
            allocation_new(variable->is_managed ? MEMORY_MANAGED : MEMORY_SYMBOL, variable->size, 0,
                           variable->name);
        if (!allocation)
            return refuse(phrase("the emulator has no room for `%s`", variable->name));
        allocation->is_constant = variable->space == IN_CONST;
        variable->address = allocation->address;
    }
    initialize_all(binary->module);
    return cudaSuccess;
}

char __cudaInitModule(void **handle) {
    ENTER();
    Binary *binary = (Binary *)handle;
    if (load(binary) != cudaSuccess)
        return 0;
    for (int k = 0; k < KERNEL_BUCKETS; k++)
        for (Registered *each = registered[k]; each; each = each->next_in_bucket) {
            bool is_wanted = each->managed && each->kernel.binary == binary;
            const PtxVariable *variable =
                is_wanted ? module_variable(binary->module, each->kernel.name) : NULL;
            if (variable)
                *each->managed = host_pointer(variable->address);
        }
    return 1;
}

cudaError_t find_symbol(const void *host, Allocation **allocation) {
    Registered *found = look_up(host);
    if (!found) {
        /* A managed variable is named by its own address. */
        *allocation = allocation_at((uintptr_t)host);
        bool is_symbol = *allocation && (*allocation)->name && (*allocation)->bytes == host;
        return is_symbol ? cudaSuccess : failed(cudaErrorInvalidSymbol);
    }
    cudaError_t error = load(found->kernel.binary);
    if (error != cudaSuccess)
        return error;
    const PtxVariable *variable = module_variable(found->kernel.binary->module, found->kernel.name);
    *allocation = variable ? allocation_at(variable->address) : NULL;
    return *allocation ? cudaSuccess : failed(cudaErrorInvalidSymbol);
}

typedef struct Decoding {
    const Module *module;
    PtxFunction *function;
    Program *program;
} Decoding;

static void decode(Workspace *scratch, void *data) {
    Decoding *decoding = data;
    decoding->program = decode_kernel(scratch, decoding->module, decoding->function);
}

/* A kernel's handle is its stub. */
cudaError_t __cudaGetKernel(cudaKernel_t *handle, const void *stub) {
    *handle = (cudaKernel_t)stub;
    return cudaSuccess;
}

cudaError_t cudaGetKernel(cudaKernel_t *kernelPtr, const void *entryFuncAddr) {
    return __cudaGetKernel(kernelPtr, entryFuncAddr);
}

Kernel *find_kernel(const void *key, cudaError_t *error) {
    Registered *found = look_up(key);
    *error = found ? load(found->kernel.binary) : failed(cudaErrorInvalidDeviceFunction);
    if (!found || *error != cudaSuccess)
        return NULL;
    Kernel *kernel = &found->kernel;
    if (kernel->function)
        return kernel;
    Decoding decoding = {kernel->binary->module,
                         module_function(kernel->binary->module, kernel->name), NULL};
    if (!decoding.function || !decoding.function->body) {
        *error = refuse(phrase("the PTX lacks the kernel `%s`", readable_name(kernel->name)));
        return NULL;
    }
    Workspace *scratch = workspace_new();
    if (workspace_try(scratch, decode, &decoding)) {
        register_program(decoding.program);
        kernel->function = decoding.function;
        kernel->function->program = decoding.program;
    } else {
        *error = refuse_text(scratch);
    }
    workspace_free(scratch);
    return kernel->function ? kernel : NULL;
}

/* Kernels that never ran are decoded just for their lines. */
static void count_binary(Binary *binary) {
    if (!binary->ptx || binary->is_unloaded || load(binary) != cudaSuccess)
        return;
    for (int k = 0; k < binary->module->functions.count; k++) {
        Module borrowed = *binary->module;
        Decoding decoding = {&borrowed, borrowed.functions.items[k], NULL};
        decoding.program = decoding.function->program;
        if (!decoding.function->is_kernel || !decoding.function->body)
            continue;
        borrowed.workspace = workspace_new();
        if (decoding.program || workspace_try(borrowed.workspace, decode, &decoding))
            count_program(decoding.program);
        workspace_free(borrowed.workspace);
    }
}

static const void *library_of(const void *address) {
    Dl_info found;
    return dladdr(address, &found) ? found.dli_fbase : NULL;
}

void count_binaries(const void *code) {
    for (Binary *binary = binaries; binary; binary = binary->next)
        if (!code || library_of(code) == library_of(binary->ptx))
            count_binary(binary);
}

void __cudaUnregisterFatBinary(void **handle) {
    ENTER();
    Binary *binary = (Binary *)handle;
    if (counts_unloaded)
        count_binary(binary);
    binary->is_unloaded = true;
}
