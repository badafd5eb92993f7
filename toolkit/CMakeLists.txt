find_package(nlohmann_json 3.11 REQUIRED)

ttywire_library(ttywire_toolkit src)
add_library(ttywire::toolkit ALIAS ttywire_toolkit)
target_include_directories(ttywire_toolkit PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(ttywire_toolkit PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# The toolkit with its private headers (JSON, UTF-8, the rule table), for the rest of this project only.
add_library(ttywire_toolkit_private INTERFACE)
target_include_directories(ttywire_toolkit_private INTERFACE src)
target_link_libraries(ttywire_toolkit_private INTERFACE ttywire_toolkit)

if(TTYWIRE_TESTS)
  ttywire_tests(toolkit_tests ttywire_toolkit_private)
endif()
