# Added only with ANTENNA_FUZZ. An ordinary build makes test_fuzz of these sources, which replays the corpus.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")
add_executable(antenna-fuzz ${sources})
antenna_configure(antenna-fuzz)
target_link_libraries(antenna-fuzz PRIVATE Antenna::node)
target_link_options(antenna-fuzz PRIVATE -fsanitize=fuzzer)
