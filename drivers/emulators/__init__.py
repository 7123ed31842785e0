"""The far side of each wire, for the simulator, the tests and the benchmarks."""
