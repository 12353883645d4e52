"""What every package stands on: errors, limits, kernels, string columns and safe output."""
