import Shatterproof.Theorem4
import Shatterproof.Theorem6

/-! # The paper's small steps

Steps inside the proofs of Lemma 2, Theorem 4 and Theorem 6, each for all parameters.

## Main declarations

* `activation_vectors`: there are at most as many activation vectors as points.
* `theorem4_output`: the output at a point labelled 0 is −1 or −3.
* `theorem6_expansion`: γ factors (1 − y) multiply out to 2^γ monomials of degree one.
* `theorem6_count`, `binomial_sum`: the neuron of Theorem 6 has at most 3^L terms. -/

namespace Shatterproof

/-- Erasing duplicates does not lengthen a list. -/
private theorem length_eraseDups {α : Type} [BEq α] :
    ∀ items : List α, items.eraseDups.length ≤ items.length
  | [] => by simp
  | a :: rest => by
    have shorter := List.length_filter_le (fun b => !b == a) rest
    have := length_eraseDups (rest.filter fun b => !b == a)
    simp only [List.eraseDups_cons, List.length_cons]
    omega
termination_by items => items.length
decreasing_by simp only [List.length_cons]; omega

/-- Lemma 2, repaired: the distinct activation vectors are at most as many as the points. -/
theorem activation_vectors (K : Type) [Mul K] [OfNat K 0] [OfNat K 1] [DecidableEq K]
    (monomials : List Monomial) (points : List (Point K)) :
    (points.map fun p => monomials.map (product (p.getD · 0))).eraseDups.length
      ≤ points.length :=
  Nat.le_trans (length_eraseDups _) (Nat.le_of_eq (List.length_map _))

/-- The value of row terms, written out as a neuron, at a point of row `a` is their `total`. -/
theorem value_rowTerms {m a width : Nat} (row : a < m) (y : Nat → Rat) (terms : List RowTerm)
    (small : ∀ t ∈ terms, ∀ j ∈ t.ys, j < width) :
    value (((List.range (m + width)).map (coordinates m a y)).getD · 0)
      (terms.map fun t => (t.weight, t.monomial m)) = total a y terms := by
  induction terms with
  | nil => rfl
  | cons t rest ih =>
    simp only [List.map_cons, value, total]
    rw [ih fun t ht => small t (.tail _ ht), Rat.mul_assoc, ← product_monomial row]
    congr 2
    refine product_congr fun v hv => ?_
    have := small t (.head _) (v - m)
    have : v < m + width := by rw [RowTerm.mem_monomial] at hv; grind
    simp [this]

/-- Theorem 4, repaired: if point number `i` is labelled 0, the output there is −1 or −3. -/
theorem theorem4_output (m l : Nat) (label : Nat → Bool) (i : Nat) (p : Point)
    (point : ((construction4 l).points m)[i]? = some p) (zero : label i = false) :
    value (p.getD · 0) ((construction4 l).neuron m label) = -1
      ∨ value (p.getD · 0) ((construction4 l).neuron m label) = -3 := by
  obtain ⟨hi, rfl⟩ := List.getElem?_eq_some_iff.mp point
  have size : i < m * l := by simpa [Construction.points, construction4] using hi
  have positive : 0 < l := Nat.pos_of_mul_pos_left (Nat.zero_lt_of_lt size)
  have row : i / l < m := (Nat.div_lt_iff_lt_mul positive).mpr size
  simp only [Construction.points, Construction.neuron, construction4, List.getElem_map,
    List.getElem_range]
  rw [value_rowTerms row, total,
    total_subsetTerms (Nat.mod_lt i positive) _ _ (z := 1) fun j _ => ⟨rfl, rfl⟩]
  · simp only [excess, Nat.div_add_mod', zero, bias, sign, product]
    grind
  · simp only [subsetTerms, bias, List.forall_mem_cons, List.forall_mem_map]; simp

/-- Each zero digit of `b` doubles the terms of the expansion. -/
theorem length_expand_eq_pow (rows : Nat → Bool) (L start b : Nat) :
    (expand rows L start b).length = 2 ^ (List.range L).countP fun j => !b.testBit j := by
  induction L generalizing start b with
  | zero => rfl
  | succ L ih =>
    simp only [expand, List.range_succ_eq_map, List.countP_cons, List.countP_map,
      Function.comp_def, Nat.testBit_succ, Nat.testBit_zero]
    by_cases h : b % 2 = 1 <;> simp only [h, timesY] <;> simp [ih, Nat.pow_succ, Nat.mul_two]

/-- The expansion equals the product of its factors, at every `y`. -/
theorem total_expand_eq_prod (rows : Nat → Bool) (a : Nat) (y : Nat → Rat) (L start b : Nat) :
    total a y (expand rows L start b) = -sign (rows a) * ((List.range L).map fun j =>
      if b.testBit j then y (start + j) else 1 - y (start + j)).prod := by
  induction L generalizing start b with
  | zero => simp only [expand, total, product, List.range_zero, List.map_nil, List.prod_nil]; grind
  | succ L ih =>
    have shift : ∀ j, start + 1 + j = start + Nat.succ j := by omega
    have rest := ih (start + 1) (b / 2)
    simp only [expand, List.range_succ_eq_map, List.map_cons, List.map_map, List.prod_cons,
      Function.comp_def, Nat.testBit_succ, Nat.testBit_zero, shift, Nat.add_zero] at rest ⊢
    generalize List.prod (α := Rat) _ = others at rest ⊢
    split <;> simp only [total_append, total_timesY, rest] <;> grind

/-- Theorem 6: the y-incorrect monomial of column `b`, with γ factors (1 − y), multiplies out to
2^γ terms. No variable repeats in a term. In every row `a` and at every `y` the terms add up to the
product of the factors, times the weight −1 and the value ±1 of the x variables. -/
theorem theorem6_expansion (m L b γ : Nat) (rows : Nat → Bool)
    (zeros : γ = (List.range L).countP fun j => !b.testBit j) :
    (expand rows L 0 b).length = 2 ^ γ
      ∧ (∀ t ∈ expand rows L 0 b, (t.monomial m).Nodup)
      ∧ ∀ (a : Nat) (y : Nat → Rat), total a y (expand rows L 0 b)
        = -sign (rows a) * ((List.range L).map fun j =>
          if b.testBit j then y j else 1 - y j).prod := by
  refine ⟨zeros ▸ length_expand_eq_pow rows L 0 b, fun t ht => ?_, fun a y => ?_⟩
  · refine List.nodup_append.mpr ⟨List.filter_sublist.nodup List.nodup_range, ?_, by grind⟩
    exact List.pairwise_map.mpr ((below_of_sublist (expand_ys rows L 0 b t ht)).1.imp (by omega))
  · simpa only [Nat.zero_add] using total_expand_eq_prod rows a y L 0 b

/-- Theorem 6: for every labelling, the neuron has at most 3^(⌊log l⌋ + 1) terms. -/
theorem theorem6_count (m l : Nat) (label : Nat → Bool) :
    ((construction6 (l.log2 + 1) l).neuron m label).length ≤ 3 ^ (l.log2 + 1) := by
  rw [Construction.neuron, List.length_map]
  exact length_terms6 (Nat.le_of_lt Nat.lt_log2_self) _

/-- The binomial theorem. -/
private theorem binomials_full (d : Nat) :
    ∀ r b : Nat, r < b → binomials d r b = (d + 1) ^ r
  | 0, _ + 1, _ => rfl
  | r + 1, b + 1, h => by
    rw [binomials, binomials_full d r (b + 1) (by omega), binomials_full d r b (by omega)]
    grind

/-- Theorem 6: Σ_{γ ≤ L} C(L, γ)·2^γ = 3^L. -/
theorem binomial_sum (L : Nat) : binomials 2 L (L + 1) = 3 ^ L :=
  binomials_full 2 L (L + 1) (Nat.lt_succ_self L)

end Shatterproof
