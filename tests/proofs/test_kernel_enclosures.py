"""Enclosures must hold the true value, however few bits they have."""

import random
from fractions import Fraction

import pytest
from flint import arb, ctx
from inequality_oracle import ball, value

from shatterproof.proofs import kernel, kernel_enclosures, kernel_terms


@pytest.mark.parametrize("bits", [4, 8, 64, 256])
def test_bounds_round_outwards(bits):
    """Few bits make a rounding in the wrong direction show."""
    chance = random.Random(bits)
    for _ in range(150):
        x = Fraction(chance.randint(1, 10 ** chance.randint(0, 3)), chance.randint(1, 300))
        with ctx.workprec(1000):
            for bound, at, true in [
                (kernel_enclosures.ln_bound, x, ball(x).log()),
                (kernel_enclosures.exp_bound, x, ball(x).exp()),
                (kernel_enclosures.exp_bound, -x, ball(-x).exp()),
                (kernel_enclosures.shortened, -x, ball(-x)),
            ]:
                low, high = (ball(bound(at, bits, up)) for up in (False, True))
                assert not low > true and not high < true
                assert bits < 64 or high - low < (1 + abs(true)) * arb(2) ** (20 - bits)


@pytest.mark.parametrize("name", [*"+-*/^", "max", "floor", "ln", "exp"])
def test_wide_intervals_hold_every_value(name):
    chance = random.Random(0)
    for _ in range(150):
        a, b = (sorted(Fraction(chance.randint(-6, 6), 2) for _ in range(3)) for _ in "ab")
        b = a if kernel_terms.OPERATIONS[name].arity == 1 else chance.choice([b, b[:1] * 3])
        try:
            ends = ((*a[::2],), (*b[::2],))[: kernel_terms.OPERATIONS[name].arity]
            low, high = kernel_enclosures.enclose(name, ends, 64, kernel.Work(10**6))
        except (kernel.Rejected, kernel_enclosures.Unsure):
            continue
        for x, y in ((x, y) for x in a for y in b):
            true = value([name, x, y][: 1 + kernel_terms.OPERATIONS[name].arity], {})
            assert not ball(low) > true and not ball(high) < true, (a, b)
