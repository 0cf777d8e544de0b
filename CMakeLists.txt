cmake_minimum_required(VERSION 3.25)
project(noisefloor LANGUAGES CXX)

if(MSVC)
  message(FATAL_ERROR "The core uses GCC's flags and vector types. On Windows, build it with "
                      "Visual Studio's Clang: set CXX to clang++ and CMAKE_GENERATOR to Ninja.")
endif()

option(NOISEFLOOR_SANITIZE "Build under AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(NOISEFLOOR_FUZZ "Build for libFuzzer, with Clang" OFF)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(SKBUILD)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  # Python for Windows comes with no C++ library, so the wheel has its own inside it.
  set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreaded)
endif()

# The standard library's headers take longer to compile than most files of ours, so files are
# compiled in batches. Names in an unnamed namespace must therefore differ within a folder of core.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile several files as one")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 20)

# Fused multiply-add would round differently from WebAssembly, which has none.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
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
               fast_float/fast_float.h ankerl/unordered_dense.h toml++/toml.h xxhash.h)
  string(MAKE_C_IDENTIFIER "FOLDER_OF_${header}" folder)
  find_path(${folder} ${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  target_include_directories(libraries SYSTEM INTERFACE ${${folder}})
  # A release installs this component, so that every wheel is built from the pinned headers.
  string(REGEX MATCH "^[^/]+" top ${header})
  if(IS_DIRECTORY ${${folder}}/${top})
    install(DIRECTORY ${${folder}}/${top} DESTINATION include COMPONENT headers EXCLUDE_FROM_ALL)
  else()
    install(FILES ${${folder}}/${top} DESTINATION include COMPONENT headers EXCLUDE_FROM_ALL)
  endif()
endforeach()

# The page opens sooner with less to compile, and a wheel builds sooner. So both are built for size,
# but for these loops over bytes, rows and draws. The native tests spend their time in Boost.Math.
if(EMSCRIPTEN OR SKBUILD)
  set(hot_files
      "/core/(stats|scores|estimate|read/text)/" "/board/(board|pairs|ratings|covariances|backward|large_resample|resample|stability)\\.cpp"
      "/(build_run|spread|benchmark_metrics|benchmark_scores|table_builder|add_answers|row_reader|score_cells|text_table|games|games_table|lm_eval/samples|arrays|parquet|parquet_cells|comparison|comparison_parts|where|side_columns|scan_columns|column_profile)\\.cpp"
      "/(base/text|api/engine)\\.cpp")
  set(hot_flags -O3)
  set(plain_flags $<$<BOOL:${EMSCRIPTEN}>:-Oz>)
else()
  set(hot_files "/distributions\\.cpp")
  set(hot_flags -O2)
endif()
list(JOIN hot_files "|" hot_files)

file(READ package.json package)
string(JSON version GET "${package}" version)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS package.json)
file(CONFIGURE OUTPUT generated/version.hpp CONTENT "#define NOISEFLOOR_VERSION \"${version}\"\n")
target_include_directories(libraries SYSTEM INTERFACE ${CMAKE_BINARY_DIR}/generated)

add_library(core STATIC)
target_include_directories(core PUBLIC core)
target_link_libraries(core PUBLIC libraries)

# A folder of core can include only itself and those before it, as no other is on its search path.
foreach(layer base stats scores read estimate analysis report api)
  if(CMAKE_HOST_WIN32)
    # On Windows a symbolic link takes a privilege, so the order goes unchecked.
    set(visible ${PROJECT_SOURCE_DIR}/core)
  else()
    set(view ${CMAKE_BINARY_DIR}/layers/${layer}/core)
    file(MAKE_DIRECTORY ${view})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/core/${layer} ${view}/${layer} SYMBOLIC)
    list(APPEND visible ${view})
  endif()
  file(GLOB_RECURSE plain_sources CONFIGURE_DEPENDS core/${layer}/*.cpp)
  set(hot_sources ${plain_sources})
  list(FILTER hot_sources INCLUDE REGEX ${hot_files})
  list(FILTER plain_sources EXCLUDE REGEX ${hot_files})
  foreach(kind hot plain)
    if(${kind}_sources)
      add_library(${layer}_${kind} OBJECT ${${kind}_sources})
      target_include_directories(${layer}_${kind} PRIVATE ${visible})
      target_compile_options(${layer}_${kind} PRIVATE ${${kind}_flags})
      target_link_libraries(${layer}_${kind} PRIVATE libraries)
      list(APPEND ${kind}_objects $<TARGET_OBJECTS:${layer}_${kind}>)
    endif()
  endforeach()
endforeach()
target_sources(core PRIVATE ${hot_objects} ${plain_objects})

if(SKBUILD)
  add_subdirectory(python)
  return()
elseif(EMSCRIPTEN)
  add_subdirectory(wasm)
else()
  enable_testing()
  add_subdirectory(test-vectors)
  add_subdirectory(tests/core)
  add_subdirectory(tests/bench)
  if(NOISEFLOOR_FUZZ)
    add_subdirectory(tests/fuzz)
  endif()
endif()
add_subdirectory(tests/calibration)
