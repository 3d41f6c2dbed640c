# Each example's README is its test. The sanitizers would add only time.
if(LOCKSTEP_SANITIZE)
    return()
endif()

lockstep_add_script_test(example_first-kernel tests/transcript_test.sh ARGS first-kernel/README.md)
foreach(example fused-fold block-boundary cub-argmax cuda-libraries)
    file(GLOB files ${example}/*.yml ${example}/*.cu)
    set(labels "")
    if(files MATCHES "[.]cu")
        set(labels cuda)
    endif()
    lockstep_add_script_test(example_${example} tests/transcript_test.sh
                             ARGS ${example}/README.md ${files} LABELS ${labels})
endforeach()
lockstep_add_script_test(example_device-faults tests/transcript_test.sh
                         ARGS tests/device_faults.md block-boundary/run_starts.yml LABELS cuda)
lockstep_add_script_test(example_awkward-cuda tests/awkward_cuda_test.sh LABELS awkward)
lockstep_add_script_test(example_pytorch tests/pytorch_test.sh LABELS cuda)
