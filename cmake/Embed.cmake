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

# Writes a source file that defines viewerText(): the page with its style and scripts inside it. The scripts
# are modules to their checkers, and become one.
function(antenna_embed_viewer folder output)
  file(GLOB files ${folder}/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(script "")
  foreach(module run world timeline log main)
    file(READ ${folder}/${module}.js text)
    string(REGEX REPLACE "(^|\n)import [^\n]*" "" text "${text}")
    string(REPLACE "\nexport " "\n" text "${text}")
    string(APPEND script "${text}")
  endforeach()
  file(READ ${folder}/style.css style)
  file(READ ${folder}/page.html page)
  string(REPLACE "/* style */" "${style}" page "${page}")
  string(REPLACE "/* script */" "${script}" page "${page}")
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "core/page/page.hpp"

std::string_view antenna::viewerText() {
    return R"viewer(@page@)viewer";
}
]])
endfunction()
