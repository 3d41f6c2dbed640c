foreach(subject bounds numeric ordinary reach schedule shrink sizes twins)
    lockstep_add_test(inputs_${subject} SOURCES ${subject}_test.c LINK lockstep_inputs m)
endforeach()
