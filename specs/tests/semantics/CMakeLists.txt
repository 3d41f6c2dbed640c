# What docs/spec-language.md says of numbers, folds and control flow, as specs with worked-out tests.
# Every back end runs them. A suite needs the command and the runtimes, so the top folder adds this.
file(GLOB specs CONFIGURE_DEPENDS *.yml)
lockstep_add_suite(language SPECS ${specs} CHECK_ARGS --cases 300 --max-size 5000)
