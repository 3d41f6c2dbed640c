#include "reports/gate.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const Field gate_fields[] = {
    {FIELD(Gate, flag)},  {FIELD(Gate, percent)}, {FIELD(Gate, subject)},     {FIELD(Gate, part)},
    {FIELD(Gate, whole)}, {FIELD(Gate, met)},     {OPTIONAL(Gate, obstacle)}, {0},
};

bool percentage_parse(const char *text, int *hundredths) {
    static const char digits[] = "0123456789";
    *hundredths = NO_GATE;
    if (!text)
        return true;
    size_t whole = strspn(text, digits);
    size_t decimals = text[whole] == '.' ? strspn(text + whole + 1, digits) : 0;
    const char *rest = text + whole + (decimals > 0) + decimals;
    if (whole < 1 || whole > 3 || decimals > 2 || (*rest && strcmp(rest, "%") != 0))
        return false;
    *hundredths = (int)strtol(text, NULL, 10) * 100;
    if (decimals > 0)
        *hundredths += (int)strtol(text + whole + 1, NULL, 10) * (decimals == 1 ? 10 : 1);
    return *hundredths <= WHOLE_PERCENTAGE;
}

const char *share_text(Workspace *workspace, long long part, long long whole) {
    if (whole <= 0 || part < 0 || part > whole)
        return "none";
    int hundredths = (int)((long double)part * WHOLE_PERCENTAGE / (long double)whole);
    return workspace_format(workspace, "%g%%", hundredths / 100.0);
}

bool gate_apply(Workspace *workspace, Gates *gates, int percentage, Gate gate) {
    if (percentage == NO_GATE)
        return true;
    int64_t margin = gate.part * WHOLE_PERCENTAGE - gate.whole * percentage;
    gate.met = !gate.obstacle && (strncmp(gate.flag, "max", 3) == 0 ? margin <= 0 : margin >= 0);
    gate.percent = percentage / 100.0;
    APPEND(workspace, *gates, gate);
    return gate.met;
}

bool gates_are_met(Gates gates) {
    bool met = true;
    for (int i = 0; i < gates.count; i++)
        met &= gates.items[i].met;
    return met;
}

const char *gate_text(Workspace *workspace, const Gate *gate) {
    const char *share =
        workspace_format(workspace, " (%s)", share_text(workspace, gate->part, gate->whole));
    return workspace_format(workspace, "--%s %g %s: %" PRId64 " of %" PRId64 " %s%s%s%s",
                            gate->flag, gate->percent, gate->met ? "is met" : "is NOT met",
                            gate->part, gate->whole, gate->subject, gate->whole > 0 ? share : "",
                            gate->obstacle ? "; " : "", gate->obstacle ? gate->obstacle : "");
}
