find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

set(CMAKE_UNITY_BUILD OFF)
nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS binding.cpp)
target_link_libraries(_core PRIVATE core)
if(LINUX)
  # The core needs a newer C++ library than many systems have, and must not meet NumPy's.
  target_link_options(_core PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
endif()

add_custom_target(
  stubs ALL
  COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/write_stubs.py $<TARGET_FILE_DIR:_core>
  DEPENDS _core)

install(TARGETS _core LIBRARY DESTINATION noisefloor)
install(FILES $<TARGET_FILE_DIR:_core>/_commands.pyi DESTINATION noisefloor)
install(FILES ${PROJECT_SOURCE_DIR}/dist/index.html DESTINATION noisefloor OPTIONAL)
