"""What is no test: benchmarks, long runs, the gallery, and the makers of catalogs and assets."""
