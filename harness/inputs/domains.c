#include "harness/inputs/domains.h"

#include "harness/inputs/elements.h"

bool ls_admits_whole_type(const ls_domain *domain, int64_t number, int64_t position) {
    (void)position;
    return ls_element_holds(domain->type, number);
}

bool ls_pinned_element(const ls_domain *domain, const ls_pin *pin, int64_t position, bool faulty,
                       uint64_t *bits) {
    int64_t number = ls_pin_value(pin);
    *bits = domain->has_any_bits && pin->form & LS_PIN_BITS
                ? value_bits(domain->type, (ls_value){.i = number})
                : ls_integer_element(domain->type, number);
    return domain->admits(domain, number, position) ||
           (faulty && ls_element_holds(domain->type, number));
}
