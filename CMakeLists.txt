cmake_minimum_required(VERSION 3.22)
project(Antenna VERSION 0.3.0 LANGUAGES C CXX
        DESCRIPTION "A simulator for multi-agent messaging and follower/target allocation")

option(ANTENNA_GUI "Build antenna-gui (needs Qt 6)" ${PROJECT_IS_TOP_LEVEL})
option(ANTENNA_MPI "Let mpirun share a sweep between ranks, if MPI is found" ${PROJECT_IS_TOP_LEVEL})
option(ANTENNA_ROS "Let a node speak ROS 2, if Cyclone DDS is found" ${PROJECT_IS_TOP_LEVEL})
option(ANTENNA_PYTHON "Build the engine into the Python package (needs pybind11 and Python's headers)" OFF)
option(ANTENNA_WERROR "Treat compiler warnings as errors" OFF)
option(ANTENNA_FUZZ "Build antenna-fuzz, with sanitizers (needs Clang and a build tree of its own)" OFF)
option(ANTENNA_BATCHES "Compile each folder as one unit, which builds much faster from cold" ON)

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests (needs Qt Test and RapidCheck)" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  # The hot loops are vectorised by hand, so -O3 would mostly lengthen the build.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
if(ANTENNA_PYTHON AND NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
# moc needs no library to be built first, and lint can then run before any is.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)

include(cmake/Targets.cmake)

if(ANTENNA_FUZZ)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    message(FATAL_ERROR "ANTENNA_FUZZ needs Clang's libFuzzer: use the preset fuzz")
  endif()
  add_compile_options(-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  add_subdirectory(tests/fuzz)
endif()

add_subdirectory(core)
add_subdirectory(agents)
add_subdirectory(node)
add_subdirectory(cli)

if(ANTENNA_GUI)
  add_subdirectory(gui)
endif()

if(ANTENNA_PYTHON)
  add_subdirectory(python)
endif()

if(SKBUILD)
  include(cmake/Wheel.cmake)
elseif(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
  add_subdirectory(tests/bench/engine)
endif()

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
