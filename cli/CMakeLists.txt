find_package(Boost 1.74 REQUIRED CONFIG)

antenna_library(cli)
target_link_libraries(antenna_cli PUBLIC Antenna::agents PRIVATE Antenna::node Boost::headers)

if(ANTENNA_MPI)
  find_package(MPI COMPONENTS C)
endif()
if(ANTENNA_MPI AND MPI_C_FOUND)
  # By path, so that programs which link this library need not find MPI, or enable C, themselves.
  target_link_libraries(antenna_cli PRIVATE ${MPI_C_LIBRARIES})
  target_include_directories(antenna_cli SYSTEM PRIVATE ${MPI_C_INCLUDE_DIRS})
  target_compile_definitions(antenna_cli PRIVATE ANTENNA_WITH_MPI OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
endif()

add_executable(antenna main.cpp)
antenna_configure(antenna)
target_link_libraries(antenna PRIVATE Antenna::cli)
