"""Learning from noisy rows, and predicting new ones. Nothing here is a proof."""

import lazy_loader

# The public names are in __init__.pyi. They load on first use, so no command needs scikit-learn.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
