from .labellings import wrong_labelling as wrong_labelling
from .solver import Undecided as Undecided
