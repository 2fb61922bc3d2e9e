"""Code shared by all models: parameters, scenarios, timelines, random numbers and JIT compilation."""
