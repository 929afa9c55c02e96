"""Real servers and real clients on loopback, for the tests, the drill and the benchmarks."""
