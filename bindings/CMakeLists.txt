# Each folder here is one wasm module: a single ES module file that loads anywhere with no set-up.
function(add_wasm_module name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name} ${sources} boundary.cpp)
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_options(${name} PRIVATE -Os)
  target_link_libraries(${name} PRIVATE ${ARGN} embind)
  target_link_options(${name} PRIVATE
    $<IF:$<BOOL:${SHAPEWRIGHT_QUICK_LINK}>,-O1;--profiling-funcs,-O2>
    -sMODULARIZE -sEXPORT_ES6 -sSINGLE_FILE -sWASM_ASYNC_COMPILATION=0 -sENVIRONMENT=web -sFILESYSTEM=0
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sTEXTDECODER=2 -sINCOMING_MODULE_JS_API=[] -sEXPORTED_RUNTIME_METHODS=HEAPU8
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_HEAP=1MB -sSTACK_SIZE=1MB -Wl,--stack-first --no-entry)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/js/wasm)
endfunction()

# `shapewright/layout` has a budget of 50 kB. layout/memory.cpp explains the wrapper.
add_wasm_module(layout shapewright_kernels)
target_compile_options(layout PRIVATE -Oz)
target_link_options(layout PRIVATE
  $<$<NOT:$<BOOL:${SHAPEWRIGHT_QUICK_LINK}>>:-Oz;-sBINARYEN_EXTRA_PASSES=--converge> -sMALLOC=emmalloc -Wl,--wrap=sbrk)

add_wasm_module(engine shapewright_load shapewright_questions)
