"""Decides whether a certificate proves its two bounds on the VC dimension of a layered network.

    python kernel_networks.py [--budget UNITS] FILE

It needs kernel.py and kernel_counts.py beside it, and has the same exit codes.

Interface:

    check      what a certificate proves
    patterns   the most labellings that a network gives some points; a search may call it

The `layers` count the inputs, the units of each hidden layer, and the one output. Each unit has a
bias and a weight for each unit of the layer before. The network fires where its output is ≥ 0.
The lower side counts the points of a construction. docs/network-certificates.md gives each
construction with its proof, and `shatterproof witness` builds it for any labelling.
"""

import math
import sys
from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import Any

if __name__ == "__main__":
    # The files import each other as a package, so their folder is made one, wherever it is.
    sys.modules["kernels"] = ModuleType("kernels")
    sys.modules["kernels"].__path__ = [str(Path(__file__).parent)]
    try:
        this_file = import_module("kernels.kernel_networks")
    except ImportError as missing:  # left alone, Python would exit 1, which means "rejected"
        print(f"error: keep all the kernel*.py files in one folder: {missing}", file=sys.stderr)
        sys.exit(2)
    sys.exit(this_file.kernel.main(this_file.check))

from . import kernel, kernel_counts
from .kernel import Json, Work, read_list, read_object, require
from .kernel_counts import Most

MAX_LAYERS = 1_000
MAX_WIDTH = 10**9
MAX_BOUND = 10**30
MAX_BITS = 16  # of a code
MAX_POSITION = 10**9  # of a cut or a shift
MAX_ADDRESS = 64  # inputs
UNITS = {"relu": "ReLU", "threshold": "threshold"}


def check(data: bytes, budget: int = kernel.DEFAULT_BUDGET) -> kernel.Theorem:
    """Return what the certificate proves, or raise a `kernel.Failure`."""
    claim, evidence = kernel.read_envelope(data, "kernel_networks.py")
    work = Work(budget)
    layers, units, lower, upper = read_claim(claim)
    require(lower <= shattered(layers, units, evidence, work), "the construction has fewer points")
    trusted = check_upper(layers, units, upper, work)
    weights = sum((before + 1) * width for before, width in pairwise(layers))
    statement = (
        f"The {UNITS[units]} network {'-'.join(map(str, layers))}, with {weights} real weights "
        f"and biases, has a VC dimension of at least {lower} and at most {upper}. The lower bound "
        "rests on the constructions proved in docs/network-certificates.md, whose points are "
        f"counted and not built. The upper bound takes on trust {' and '.join(trusted)}."
    )
    return kernel.Theorem(claim["kind"], statement, work.spent)


def read_claim(claim: Json) -> tuple[list[int], str, int, int]:
    read_object(claim, "the claim", "kind layers units lower upper")
    listed = read_list(claim["layers"], '"layers"')
    kernel.within(len(listed), MAX_LAYERS, "the number of layers")
    layers = [kernel.read_count(width, "the width of a layer", 1) for width in listed]
    require(len(layers) >= 2 and layers[-1] == 1, "a network has inputs, and ends in one output")
    kernel.within(max(layers), MAX_WIDTH, "the width of a layer")
    units = claim["units"]
    require(isinstance(units, str) and units in UNITS, f"unknown units {kernel.show(units)}")
    lower, upper = (kernel.read_count(claim[key], f'"{key}"') for key in ("lower", "upper"))
    kernel.within(max(lower, upper), MAX_BOUND, "a bound")
    return layers, units, lower, upper


# The upper side


def check_upper(layers: Sequence[int], units: str, upper: int, work: Work) -> list[str]:
    """Return the published counts that it used."""
    if len(layers) == 2:
        # Cover's count for one point more is 2^(n + 2) − 2, which rounding would lose.
        require(upper >= layers[0] + 1, "a perceptron shatters one point more than it has inputs")
        return [kernel_counts.COVER]
    count, trusted = patterns(layers, units, upper + 1, work)
    require(kernel_counts.is_below_all(count, upper + 1), "the count allows a larger dimension")
    return trusted


def patterns(layers: Sequence[int], units: str, points: int, work: Work) -> tuple[Most, list[str]]:
    """Layer by layer, with the bits of all earlier units at all the points held fixed.

    A unit's inputs at the points, before its sign is taken, then lie in a linear space that holds
    (1, …, 1). They are also polynomials in some weights. Either count will do, and the counts of
    the layers multiply.
    """
    total, trusted = kernel_counts.at_least(1), {}
    dimension, variables = 0, 0
    for depth, (before, width) in enumerate(pairwise(layers), 1):
        if units == "relu" and depth > 1:
            # A ReLU hands on its input or 0, so each earlier unit brings a whole space of its own.
            # No space of values at the points has more dimensions than there are points.
            dimension, degree = min(before * dimension + 1, points), depth
            variables += (before + 1) * width
        elif units in UNITS:  # the layer's inputs are fixed numbers
            dimension, degree, variables = before + 1, 1, (before + 1) * width
        else:
            raise kernel.Rejected(f"unknown units {kernel.show(units)}")
        one_unit = kernel_counts.by_linear_space(points, dimension, has_ones=True, work=work)
        count, source = min(
            (kernel_counts.power(one_unit, width, work), kernel_counts.COVER),
            (
                kernel_counts.by_polynomials(points * width, degree, variables, work),
                kernel_counts.WARREN,
            ),
        )
        total = kernel_counts.times(total, count, work)
        trusted[source] = True
    return total, list(trusted)


# The lower side. A network does what a narrower or a shallower one does, on finitely many points.


def shattered(layers: Sequence[int], units: str, evidence: Any, work: Work) -> int:
    """The output can be negated, so a construction gains a point whose label it cannot choose."""
    if len(layers) == 2:
        kernel.read_rule(evidence, "simplex", "")
        return layers[0] + 1
    if units == "relu":
        zigzags = kernel.read_rule(evidence, "zigzags", "depth cuts shifts")
        return by_zigzags(layers, zigzags, work) + 1
    if units == "threshold":
        return by_addresses(layers, kernel.read_rule(evidence, "addresses", "address")) + 1
    raise kernel.Rejected(f"unknown units {kernel.show(units)}")


def by_zigzags(layers: Sequence[int], evidence: Json, work: Work) -> int:
    """For ReLUs, with the first `depth` hidden layers.

    After each layer there are `lines`: short segments on each of which the output can be shifted
    at will. At `spanning` of them, the layer's values with a 1 are linearly independent.
    """
    depth = kernel.read_count(evidence["depth"], '"depth"', 1)
    require(depth <= len(layers) - 2, "the network has fewer hidden layers than the depth")
    inputs, first, *later = layers[: depth + 1]
    cuts, bits = read_code(evidence["cuts"], evidence["shifts"], work)
    require(cuts <= layers[depth], "the last layer that is used has fewer units than cuts")
    # The first layer's units are the sides of a polygon if they can be, with a line at each corner.
    corners = first if inputs >= 2 and first >= 3 else 0
    lines, spanning = inputs * first + corners, first
    for number, width in enumerate(later, 2):
        # A zigzag crosses 0 once for each unit, and on a spanning line each crossing moves alone.
        # In the last one, any other line holds as many points as the code has bits.
        each = bits if number == depth else 1
        lines, spanning = each * (lines - spanning) + width * spanning, width
    return lines


def read_code(listed_cuts: Any, listed_shifts: Any, work: Work) -> tuple[int, int]:
    """The numbers of cuts and of shifts, if they make a code.

    The *word* at a real a has a bit for each shift t: the parity of the cuts below a + t. In a
    code, every word occurs at some a for which no a + t is a cut.
    """
    cuts, shifts = read_list(listed_cuts, '"cuts"'), read_list(listed_shifts, '"shifts"')
    kernel.within(len(shifts), MAX_BITS, "the number of shifts")
    work.charge(30 * len(cuts) * (len(shifts) + 1))
    for numbers in (cuts, shifts):
        small = all(type(x) is int and 0 <= x <= MAX_POSITION for x in numbers)
        require(small, "cuts and shifts are natural numbers up to 10^9")
        require(len(numbers) > 0, "a code has a cut and a shift")
        require(all(a < b for a, b in pairwise(numbers)), "cuts and shifts must increase")
    flips: dict[int, int] = defaultdict(int)  # as a passes this integer, these bits change
    for bit, shift in enumerate(shifts):
        for cut in cuts:
            flips[cut - shift] |= 1 << bit
    word, words = 0, {0}
    for position in sorted(flips):
        word ^= flips[position]
        words.add(word)
    require(len(words) == 2 ** len(shifts), "the code misses a word")
    return len(cuts), len(shifts)


def by_addresses(layers: Sequence[int], evidence: Json) -> int:
    """For threshold units, with the first two hidden layers.

    `address` says how many of the first layer's units slice each of some inputs. The other units
    slice one further input, into `slices`. The cells of the address tell the second layer's units
    apart, and each of those chooses a label in each slice of its cell.
    """
    listed = read_list(evidence["address"], '"address"')
    kernel.within(len(listed), MAX_ADDRESS, "the number of inputs in an address")
    address = [kernel.read_count(units, "a part of an address", 1) for units in listed]
    inputs, first, second = layers[:3]
    require(len(address) < inputs and sum(address) <= first, "the address does not fit")
    require(len(layers) > 3 or not address, "an address needs a second hidden layer")
    slices = first - sum(address) + 1
    # Each data unit, and the first unit on each input of the address, is tilted through `inputs`
    # points. The cell at 0, those beside it, and one unit of the second layer pass their labels on.
    tilted = slices - 1 + len(address)
    free_cells = math.prod(units + 1 for units in address) - 1 - len(address)
    return inputs * tilted + min(second - 1, free_cells) * slices
