find_package(Catch2 3 REQUIRED)

# One executable per layer, so that working on a layer builds only what it needs.
function(add_layer_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_include_directories(${folder}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${folder}_tests PRIVATE shapewright_${folder} Catch2::Catch2WithMain)
  add_test(NAME ${folder} COMMAND ${folder}_tests)
endfunction()

foreach(layer base kernels dim rules graph questions wire load)
  add_layer_tests(${layer})
endforeach()
