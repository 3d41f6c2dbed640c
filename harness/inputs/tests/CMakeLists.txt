foreach(subject bounds reach schedule shrink)
    lockstep_add_test(inputs_${subject} SOURCES ${subject}_test.c LINK lockstep_inputs m)
endforeach()
