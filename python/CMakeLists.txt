find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 2.10 REQUIRED CONFIG)

# The build's python/ folder can go on PYTHONPATH: its package has the engine, and links to the Python files.
set(package ${CMAKE_CURRENT_BINARY_DIR}/antenna)
file(MAKE_DIRECTORY ${package})
file(GLOB files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/antenna CONFIGURE_DEPENDS antenna/*.*)
foreach(file IN LISTS files)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/antenna/${file} ${package}/${file} SYMBOLIC)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp bindings/*.hpp)
Python_add_library(antenna_python MODULE WITH_SOABI ${sources})
antenna_configure(antenna_python)
set_target_properties(antenna_python PROPERTIES
  OUTPUT_NAME _engine LIBRARY_OUTPUT_DIRECTORY $<1:${package}> CXX_VISIBILITY_PRESET hidden)
target_link_libraries(antenna_python PRIVATE Antenna::agents pybind11::headers)
# Other modules of the process must not meet our copies of Boost and the like.
target_link_options(antenna_python PRIVATE LINKER:--exclude-libs,ALL)
