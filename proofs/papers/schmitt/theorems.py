"""The types of the Lean theorems that the steps cite. Lean confirms each before it counts."""

from ...lean.upper import ORDERED_FIELD as _FIELD

_CLASS = "{ inputs := n, reads := some k, degree := d }"
_READ_K = "(∀ u ∈ s, ∀ v ∈ u, v < n) → (∀ v, s.countP (v ∈ ·) ≤ k)"

TYPES = {
    "activation_vectors": """
        ∀ (K : Type) [Mul K] [OfNat K 0] [OfNat K 1] [DecidableEq K] (s : List Monomial)
        (points : List (Point K)),
        (points.map fun p => s.map (product (p.getD · 0))).eraseDups.length ≤ points.length""",
    "monomial_count": f"""
        ∀ (n k : Nat) (s : List Monomial), s.Nodup → {_READ_K} → s.length ≤ k * n + 1""",
    "lemma2": f"""
        {_FIELD} (n k d : Nat) (s : List Monomial) (points : List (Point K)), {_READ_K} →
        ∀ N m : Nat, N = k * n → points.length = m → 1 ≤ m → N ≤ m →
        labellings {{ inputs := n, reads := none, degree := d, monomials := some s }} points
        * N ^ N * m ^ m ≤ 2 * (m ^ N * (m + N) ^ m)""",
    "structure_count": f"""
        ∀ n k d : Nat, 1 ≤ d → ∃ family : List (List Monomial),
        family.length ≤ (d * k * n) ^ (k * n)
        ∧ (∀ s ∈ family, s.length ≤ k * n ∧ (∀ v, s.countP (v ∈ ·) ≤ k)
        ∧ ∀ u ∈ s, ∀ v ∈ u, v < n ∧ u.count v ≤ d)
        ∧ ∀ (K : Type) (f : Neuron K), Class.Has {_CLASS} f →
        ∃ s ∈ family, ∀ term ∈ f, term.2 ≠ [] → ∃ u ∈ s, u.Perm term.2""",
    "theorem1": f"""
        {_FIELD} (n k d m : Nat) (alphabet : List K) (points : List (Point K)), 1 ≤ n → 1 ≤ k →
        1 ≤ d → Shatters {_CLASS} alphabet m points → 2 ^ m ≤ (5 * d * k * n) ^ (2 * k * n)""",
    "corollary3": f"""
        {_FIELD} (n k d m : Nat) (σ : K → K) (points : List (Point K)), 1 ≤ n → 1 ≤ k → 1 ≤ d →
        (∀ a b, a ≤ b → σ a ≤ σ b) → PseudoShatters {_CLASS} σ m points →
        2 ^ m ≤ (5 * d * k * n) ^ (2 * k * n)""",
    "count_by_size": f"""
        {_FIELD} {{n k d m : Nat}} {{alphabet : List K}} {{points : List (Point K)}},
        Shatters {_CLASS} alphabet (m + 1) points → 2 ^ m ≤ countBySize 0 n k d m""",
    "theorem4": """
        ∀ m l : Nat, Shatters { inputs := m + 2 ^ l, reads := some 1, degree := 1 } [-1, 1] (m * l)
        ((construction4 l).points m)""",
    "theorem4_output": """
        ∀ (m l : Nat) (label : Nat → Bool) (i : Nat) (p : Point),
        ((construction4 l).points m)[i]? = some p → label i = false →
        value (p.getD · 0) ((construction4 l).neuron m label) = -1
        ∨ value (p.getD · 0) ((construction4 l).neuron m label) = -3""",
    "theorem6_expansion": """
        ∀ (m L b γ : Nat) (rows : Nat → Bool), (γ = (List.range L).countP fun j => !b.testBit j) →
        (expand rows L 0 b).length = 2 ^ γ ∧ (∀ t ∈ expand rows L 0 b, (t.monomial m).Nodup)
        ∧ ∀ (a : Nat) (y : Nat → Rat), total a y (expand rows L 0 b) = -sign (rows a)
        * ((List.range L).map fun j => if b.testBit j then y j else 1 - y j).prod""",
    "theorem6_count": """
        ∀ (m l : Nat) (label : Nat → Bool),
        ((construction6 (l.log2 + 1) l).neuron m label).length ≤ 3 ^ (l.log2 + 1)""",
    "theorem6": """
        ∀ m l : Nat, Shatters { inputs := m + (l.log2 + 1), reads := some (3 ^ (l.log2 + 1)),
        degree := 1 } [-1, 0, 1] (m * l) ((construction6 (l.log2 + 1) l).points m)""",
    "decision_list": """
        ∀ m L l : Nat, l ≤ 2 ^ L → Shatters { inputs := m + L, reads := some l, degree := 1 }
        [-1, 0, 1] (m * l) ((constructionList L l).points m)""",
    "blocks": """
        ∀ m l k : Nat, 0 < k → Shatters { inputs := m + (2 ^ l + k * ((2 ^ l + k - 1) / k)),
        reads := some k, degree := 1 } [-1, 0, 1] (m * (l * k))
        ((constructionBlocks l k).points m)""",
}
