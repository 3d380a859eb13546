"""Exports that a programmer builds in: Python, C, JavaScript, SQL and ONNX. Each prints a `Program`."""
