cmake_minimum_required(VERSION 3.25)
project(noisefloor LANGUAGES CXX)

option(NOISEFLOOR_SANITIZE "Build under AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(NOISEFLOOR_FUZZ "Build for libFuzzer, with Clang" OFF)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-add would round differently from WebAssembly, which has none.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions -msimd128)
  add_link_options(-fwasm-exceptions -msimd128)
elseif(NOISEFLOOR_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(NOISEFLOOR_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Every library of the core is headers alone, so one search serves both targets.
add_library(libraries INTERFACE)
foreach(header boost/math/distributions/binomial.hpp nlohmann/json.hpp rapidjson/reader.h
               fast_float/fast_float.h ankerl/unordered_dense.h xxhash.h)
  string(MAKE_C_IDENTIFIER "FOLDER_OF_${header}" folder)
  find_path(${folder} ${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  target_include_directories(libraries SYSTEM INTERFACE ${${folder}})
endforeach()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC core)
target_link_libraries(core PUBLIC libraries)
target_precompile_headers(core PRIVATE <algorithm> <expected> <format> <functional> <map> <memory>
                          <set> <span> <ankerl/unordered_dense.h>)

if(EMSCRIPTEN)
  # The page opens sooner with less to compile, so only the loops over bytes, rows and draws are
  # built for speed.
  file(
    GLOB
    hot_sources
    core/stats/*.cpp
    core/scores/names.cpp
    core/scores/recording.cpp
    core/scores/scores.cpp
    core/read/assemble/build_run.cpp
    core/read/text/*.cpp
    core/read/table/table_builder.cpp
    core/read/table/score_cells.cpp
    core/read/formats/text_table.cpp
    core/read/formats/lm_eval/samples.cpp
    core/analysis/sample.cpp
    core/analysis/board/*.cpp)
  set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS -O3
                                                        SKIP_PRECOMPILE_HEADERS ON)
  add_subdirectory(wasm)
else()
  # The exhaustive tests spend their time here, even in a debugging build.
  set_source_files_properties(core/stats/distributions.cpp PROPERTIES COMPILE_OPTIONS -O2
                                                                      SKIP_PRECOMPILE_HEADERS ON)
  enable_testing()
  add_subdirectory(test-vectors)
  add_subdirectory(tests/core)
  add_subdirectory(tests/bench)
  if(NOISEFLOOR_FUZZ)
    add_subdirectory(tests/fuzz)
  endif()
endif()
add_subdirectory(tests/calibration)
