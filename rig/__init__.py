"""What the tests, the benchmarks and the fault run share: real servers, and leagues to load them with."""
