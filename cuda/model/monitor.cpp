#include "cuda/model/monitor.h"

#include <cinttypes>
#include <cstdio>

namespace ls {
inline namespace on_model {
namespace detail {
namespace {

thread_local Monitor *active_monitor = nullptr;

// Loads may share an element, and so may atomic updates.
bool races(Touch a, Touch b) {
    return a.iteration != 0 && a.iteration != b.iteration &&
           (a.access != b.access || static_cast<Access>(a.access) == Access::store);
}

} // namespace

Monitor::Monitor(Call &call) : call_(call), context_(call.context()) {
    active_monitor = this;
}

Monitor::~Monitor() {
    active_monitor = nullptr;
    context_.shadow.forget();
}

// For example "line 12 in iteration 3.0", which is the first of the inner loop in iteration 3.
Monitor::Text Monitor::describe(Touch touch) const {
    const auto &all = context_.shadow.numberings;
    const Numbering &from = *std::find_if(
        all.rbegin(), all.rend(), [&](const Numbering &n) { return n.first <= touch.iteration; });
    const int64_t number = from.rank + static_cast<int64_t>(touch.iteration - from.first);
    const int64_t inner = from.list >= 0 ? number : touch.iteration == iteration_ ? rank_ : -1;
    Text text;
    int length = std::snprintf(text.characters, sizeof text, "line %d in iteration %" PRId64,
                               static_cast<int>(touch.line), from.list >= 0 ? from.list : number);
    if (inner >= 0) {
        std::snprintf(text.characters + length, sizeof text - length, ".%" PRId64, inner);
    }
    return text;
}

void Monitor::report(Element element, const char *problem, Touch touch, Touch earlier) {
    static const char *const verbs[] = {"used", "loaded", "updated", "stored"};
    char other[sizeof(Text) + 32] = "";
    if (earlier.iteration != 0) {
        std::snprintf(other, sizeof other, "%s at %s, and ", verbs[earlier.access],
                      describe(earlier).characters);
    }
    call_.fail("`%s[%" PRId64 "]` %s: %s%s at %s", element.array, element.index, problem, other,
               verbs[touch.access], describe(touch).characters);
    std::longjmp(escape_, 1); // NOLINT(cert-err52-cpp)
}

void Monitor::examine(Access access, uintptr_t array, int64_t i, size_t size, const Site &site) {
    const Extent *extent = context_.extents.find(array);
    const int scale = __builtin_ctzl(size);
    const auto skipped =
        extent != nullptr ? static_cast<int64_t>((array - extent->start) >> scale) : 0;
    const uint64_t index = static_cast<uint64_t>(i) + skipped;
    const bool is_outside = extent != nullptr && index >= (extent->end - extent->start) >> scale;
    if (access == Access::check && !is_outside) {
        return;
    }
    const char *known = extent != nullptr && extent->name != nullptr ? extent->name : site.array;
    const Element element = {known != nullptr ? known : "scratch", static_cast<int64_t>(index)};
    const Touch touch = {iteration_, static_cast<uint64_t>(site.line),
                         static_cast<uint64_t>(access)};
    if (is_outside) {
        char problem[64];
        std::snprintf(problem, sizeof problem, "is outside its %zu elements",
                      (extent->end - extent->start) >> scale);
        report(element, problem, touch);
    }
    if (pure_ && access != Access::load) {
        report(element, "is changed by a function that must be pure", touch);
    }
    Touches &touches = context_.shadow.of(array + static_cast<uint64_t>(i) * size, size);
    for (const Touch earlier : {touches.first, touches.other}) {
        if (races(earlier, touch)) {
            report(element, "has a race between two iterations", touch, earlier);
        }
    }
    if (touches.first.iteration == 0 || access == Access::store) {
        touches.first = touch;
    } else if (touches.first.iteration != iteration_ || touches.first.access != touch.access) {
        touches.other = touch;
    }
}

} // namespace detail

void note_access(Access access, const void *array, int64_t i, size_t size, Site site) {
    if (detail::Monitor *monitor = detail::active_monitor) {
        monitor->note(access, reinterpret_cast<uintptr_t>(array), i, size, site);
    }
}

} // namespace on_model
} // namespace ls
