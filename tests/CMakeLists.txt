find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
antenna_configure(test_support)
target_link_libraries(test_support PUBLIC Antenna::node Qt6::Test rapidcheck)
# The work is done in the libraries under test; optimising the tests would only slow the build.
target_compile_options(test_support PUBLIC -O0)

add_library(test_main OBJECT main.cpp)
antenna_configure(test_main)
target_link_libraries(test_main PUBLIC test_support)

if(ANTENNA_GUI)
  file(GLOB gui_support CONFIGURE_DEPENDS gui/support/*.cpp)
  add_library(test_gui_main OBJECT ${gui_support})
  antenna_configure(test_gui_main)
  target_link_libraries(test_gui_main PUBLIC test_support Antenna::gui)
  add_dependencies(test_gui_main antenna-gui)
  add_subdirectory(bench/window EXCLUDE_FROM_ALL)
  add_subdirectory(bench/recording EXCLUDE_FROM_ALL)
endif()

# Each folder that holds *_test.cpp files becomes one program: core/space gives test_core_space.
file(GLOB_RECURSE tests RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *_test.cpp)
list(TRANSFORM tests REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
if(NOT ANTENNA_GUI)
  list(FILTER folders EXCLUDE REGEX "^gui/")
endif()
find_library(FAST_DDS_LIBRARY fastrtps)
find_library(FAST_CDR_LIBRARY fastcdr)
if(NOT (ANTENNA_ROS AND DDS_LIBRARY AND DDS_IDL_COMPILER AND FAST_DDS_LIBRARY))
  list(REMOVE_ITEM folders ros)
endif()
foreach(folder IN LISTS folders)
  string(REPLACE "/" "_" name ${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${name} ${sources})
  antenna_configure(test_${name})
  set_target_properties(test_${name} PROPERTIES AUTOMOC ON)
  if(folder MATCHES "^gui/")
    target_link_libraries(test_${name} PRIVATE test_gui_main)
  else()
    target_link_libraries(test_${name} PRIVATE test_main)
  endif()
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

target_link_libraries(test_core_maps PRIVATE stb)
if(TARGET test_ros)
  target_link_libraries(test_ros PRIVATE ${FAST_DDS_LIBRARY} ${FAST_CDR_LIBRARY})
endif()

if(ANTENNA_MPI AND MPI_C_HEADER_DIR AND MPIEXEC_EXECUTABLE)
  target_compile_definitions(test_cli_experiments PRIVATE ANTENNA_MPIEXEC="${MPIEXEC_EXECUTABLE}")
endif()

if(ANTENNA_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter)
endif()

add_test(NAME package COMMAND ${CMAKE_COMMAND}
  -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DCONFIG=$<CONFIG> -DGUI=${ANTENNA_GUI}
  -DCOMPILER=${CMAKE_CXX_COMPILER} "-DFLAGS=${CMAKE_CXX_FLAGS}" "-DGENERATOR=${CMAKE_GENERATOR}"
  -DPYTHON=$<$<BOOL:${ANTENNA_PYTHON}>:${Python_EXECUTABLE}>
  -P ${CMAKE_CURRENT_SOURCE_DIR}/package/installed.cmake)

find_program(PYTHON python3 REQUIRED)
add_test(NAME results COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/release/results.py $<TARGET_FILE:antenna>)

if(ANTENNA_PYTHON)
  file(GLOB tests CONFIGURE_DEPENDS python/*_test.py)
  foreach(test IN LISTS tests)
    cmake_path(GET test STEM module)
    string(REGEX REPLACE "(.*)_test" "python_\\1" name ${module})
    add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -m unittest ${module}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/python)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT_MODIFICATION
      "PYTHONPATH=set:${PROJECT_BINARY_DIR}/python;PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin")
  endforeach()
endif()
