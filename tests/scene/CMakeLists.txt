carom_tests(carom_scene)
