carom_tests(carom_physics)
