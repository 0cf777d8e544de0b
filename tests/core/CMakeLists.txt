find_package(Catch2 3 REQUIRED)
include(Catch)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(core_tests ${test_sources})
target_include_directories(core_tests PRIVATE .)
target_link_libraries(core_tests PRIVATE core requests Catch2::Catch2WithMain)
catch_discover_tests(core_tests DISCOVERY_MODE PRE_TEST)
