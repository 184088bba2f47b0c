# Each file in targets/ is one libFuzzer program. As a test, it replays the files in its folder of regressions/.
function(add_fuzz_target name)
  add_executable(fuzz_${name} targets/${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_test(NAME fuzz_${name}
    COMMAND fuzz_${name} -runs=0 -timeout=60 ${CMAKE_CURRENT_SOURCE_DIR}/regressions/${name})
  add_dependencies(fuzz_tests fuzz_${name})
endfunction()

add_custom_target(fuzz_tests)
add_compile_options(-O1 -fsanitize=fuzzer-no-link)
include_directories(.)

add_library(fuzz_model STATIC support/model.cpp)
target_link_libraries(fuzz_model PUBLIC shapewright_load shapewright_questions)
add_library(fuzz_wire_mutator OBJECT support/wire_mutator.cpp)
target_link_libraries(fuzz_wire_mutator PUBLIC shapewright_wire)

add_fuzz_target(onnx fuzz_model fuzz_wire_mutator)
add_fuzz_target(tensorflow fuzz_model fuzz_wire_mutator)
add_fuzz_target(text fuzz_model)
add_fuzz_target(tflite fuzz_model)
add_fuzz_target(formulas shapewright_rules)
add_fuzz_target(rearrange shapewright_rules)
