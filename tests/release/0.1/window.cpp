#include <agents/catalogue.hpp>
#include <gui/run_window.hpp>

int main(int argc, char** argv) {
    return antenna::runWindow(argc, argv, antenna::builtInCatalogue());
}
