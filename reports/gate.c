#include "reports/gate.h"

#include <stdlib.h>
#include <string.h>

#include "harness/finding.h"
#include "reports/fields.h"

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

void gate_apply(json_t *report, Gate gate) {
    if (gate.percentage == NO_GATE)
        return;
    long long margin = gate.part * WHOLE_PERCENTAGE - gate.whole * gate.percentage;
    bool met = !gate.obstacle && (strncmp(gate.flag, "max", 3) == 0 ? margin <= 0 : margin >= 0);
    json_array_append_new(json_object_get(report, "gates"),
                          json_pack("{s:s, s:f, s:s, s:I, s:I, s:b, s:o*}", "flag", gate.flag,
                                    "percent", gate.percentage / 100.0, "subject", gate.subject,
                                    "part", gate.part, "whole", gate.whole, "met", met, "obstacle",
                                    gate.obstacle ? json_text(gate.obstacle) : NULL));
}

bool gates_are_met(const json_t *report) {
    const json_t *gates = json_object_get(report, "gates");
    bool met = true;
    for (size_t i = 0; i < json_array_size(gates); i++)
        met &= json_is_true(json_object_get(json_array_get(gates, i), "met"));
    return met;
}

const char *gate_text(Workspace *workspace, const json_t *gate) {
    long long part = number_field(gate, "part");
    long long whole = number_field(gate, "whole");
    const char *obstacle = text_field(gate, "obstacle");
    const char *share =
        whole > 0 ? workspace_format(workspace, " (%s)", share_text(workspace, part, whole)) : "";
    return workspace_format(
        workspace, "--%s %g %s: %lld of %lld %s%s%s%s", text_or_nothing(gate, "flag"),
        json_number_value(json_object_get(gate, "percent")),
        json_is_true(json_object_get(gate, "met")) ? "is met" : "is NOT met", part, whole,
        text_or_nothing(gate, "subject"), share, obstacle ? "; " : "", obstacle ? obstacle : "");
}
