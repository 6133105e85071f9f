"""Michael Schmitt, VC Dimension Bounds for Higher-Order Neurons."""
