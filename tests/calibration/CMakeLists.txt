file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(calibrate EXCLUDE_FROM_ALL ${sources})
target_link_libraries(calibrate PRIVATE core)
if(EMSCRIPTEN)
  # It runs under Node, on the very library that the page and the command line are linked from.
  set_target_properties(calibrate PROPERTIES SUFFIX .cjs RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
  target_compile_options(calibrate PRIVATE -O2)
  target_link_options(calibrate PRIVATE -O1 -sENVIRONMENT=node -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH
                                        -sNODERAWFS)
endif()
