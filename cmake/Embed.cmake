# Writes a source file that defines gallery(): the text of each scenario in a folder.
function(antenna_embed_scenarios folder output)
  file(GLOB scenarios CONFIGURE_DEPENDS ${folder}/*.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scenarios})
  set(entries "")
  foreach(scenario IN LISTS scenarios)
    cmake_path(GET scenario STEM name)
    file(READ ${scenario} text)
    string(APPEND entries "        {\"${name}\", R\"scenario(${text})scenario\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "agents/models.hpp"

std::vector<antenna::BuiltInScenario> antenna::gallery() {
    return {
@entries@    };
}
]])
endfunction()
