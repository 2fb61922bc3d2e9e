"""Lateral inhibition: kernels, net input, dynamics and outcome classification."""
