# The window and the rest of the program call each other, which static libraries allow.
carom_module(view carom_app PkgConfig::glfw PkgConfig::openal)
