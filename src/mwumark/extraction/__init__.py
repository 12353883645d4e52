"""SENTA on integers: positional n-grams, association measures and LocalMaxs."""
