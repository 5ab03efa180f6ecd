"""`python -m sidecar.precompile` compiles the sidecar's kernels. The build runs it."""

from sidecar.scorer import load_kernels

if __name__ == "__main__":
    load_kernels()
