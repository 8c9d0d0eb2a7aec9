carom_module(base Threads::Threads m)
