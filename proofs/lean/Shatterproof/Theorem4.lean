import Shatterproof.Rows

/-! # The read-once lower bound

Theorem 4, with its points repaired: y_j is −1 in column b if digit b of j is 1.

## Main declarations

* `construction4`: the points and the neuron.
* `theorem4`: read-once neurons on m + 2^l variables shatter ml points. -/

namespace Shatterproof

/-- The number whose binary digits are a row's labels. -/
def code : Nat → (Nat → Bool) → Nat
  | 0, _ => 0
  | l + 1, s => (s 0).toNat + 2 * code l fun b => s (b + 1)

/-- The code of `l` labels is below 2^l. -/
theorem code_lt (l : Nat) (s : Nat → Bool) : code l s < 2 ^ l := by
  induction l generalizing s with
  | zero => simp [code]
  | succ l ih => have := ih fun b => s (b + 1); have := (s 0).toNat_le; rw [code]; omega

/-- Digit `b` of the code is label `b`. -/
theorem code_testBit {l b : Nat} (h : b < l) (s : Nat → Bool) : (code l s).testBit b = s b := by
  induction l generalizing s b with
  | zero => omega
  | succ l ih =>
    have := (s 0).toNat_le
    cases b with
    | zero => cases h : s 0 <;> simp [code, h]
    | succ b =>
      rw [Nat.testBit_succ, show code (l + 1) s / 2 = code l fun b => s (b + 1) by rw [code]; omega]
      exact ih (by omega) _

/-- Half of the subsets contain `b`. -/
theorem balanced {l b : Nat} (h : b < l) : sumTo (2 ^ l) (fun j => sign (j.testBit b)) = 0 := by
  induction l generalizing b with
  | zero => omega
  | succ l ih =>
    rw [Nat.pow_succ', sumTo_pairs]
    cases b with
    | zero =>
      rw [sumTo_congr (g := fun _ => 0 * 0) (by simp [sign]; grind), sumTo_mul]; grind
    | succ b =>
      have odd : ∀ i, (2 * i + 1) / 2 = i := by omega
      simp only [Nat.testBit_succ, odd, Nat.mul_div_cancel_left _ Nat.two_pos, sumTo_add]
      grind

/-- Monomial j is y_j, times the x_a whose labels spell j, times `extra j`. -/
def subsetTerms (l : Nat) (s : Nat → Nat → Bool) (extra : Nat → Monomial) : List RowTerm :=
  (List.range (2 ^ l)).map fun j => ⟨1, fun a => j != 0 && j == code l (s a), j :: extra j⟩

def excess (l : Nat) (s : Nat → Bool) (b : Nat) : Rat :=
  if code l s = 0 then 0 else -2 * sign (s b)

/-- With the bias −1, the excess fires exactly where the label is 1. -/
theorem excess_sign {l b : Nat} (h : b < l) (s : Nat → Bool) :
    0 ≤ -1 + excess l s b ↔ s b = true := by
  have := code_testBit h s
  grind [excess, sign]

/-- In column `b`, the subset terms add up to the excess, times the extra factor. -/
theorem total_subsetTerms {l b : Nat} (h : b < l) (s : Nat → Nat → Bool) (a : Nat)
    {extra : Nat → Monomial} {y : Nat → Rat} {z : Rat}
    (hy : ∀ j < 2 ^ l, y j = sign (j.testBit b) ∧ product y (extra j) = z) :
    total a y (subsetTerms l s extra) = z * excess l (s a) b := by
  rw [subsetTerms, total_map, sumTo_congr (g := fun j =>
    z * (sign (j.testBit b) + if j = code l (s a) then excess l (s a) b else 0))]
  · rw [sumTo_mul, sumTo_add, balanced h, sumTo_single, if_pos (code_lt _ _)]; grind
  · intro j hj
    have := code_testBit h (s a)
    simp only [product, (hy j hj).1, (hy j hj).2, excess, sign]
    grind

/-- Each x variable is in at most one subset term. -/
theorem subsetTerms_rows (l : Nat) (s : Nat → Nat → Bool) (extra : Nat → Monomial) (a : Nat) :
    (subsetTerms l s extra).countP (·.rows a) ≤ 1 := by
  rw [subsetTerms, List.countP_map]
  exact countP_range_le _ (code l (s a)) 1 (by grind)

def bias : RowTerm := ⟨-1, fun _ => false, []⟩

def construction4 (l : Nat) : Construction where
  width := 2 ^ l
  columns := l
  column b j := sign (j.testBit b)
  terms s := bias :: subsetTerms l s fun _ => []

/-- Theorem 4: read-once neurons of degree one on m + 2^l variables shatter ml points. -/
theorem theorem4 (m l : Nat) :
    Shatters { inputs := m + 2 ^ l, reads := some 1, degree := 1 } [-1, 1] (m * l)
      ((construction4 l).points m) := by
  refine (construction4 l).shatters m 1 _ (by simp) ?_ ?_ ?_ ?_ ?_ <;> simp only [construction4]
  · grind [sign]
  · simp only [subsetTerms, bias, List.forall_mem_cons, List.forall_mem_map]; simp
  · intro s a; simpa [bias] using subsetTerms_rows l s _ a
  · intro s j
    rw [List.countP_cons_of_neg (by simp [bias]), subsetTerms, List.countP_map]
    exact countP_range_le _ j 1 (by grind)
  · intro s a b h
    rw [total, total_subsetTerms h s a (z := 1) fun j _ => ⟨rfl, rfl⟩, ← excess_sign h (s a)]
    simp [bias, sign, product]

end Shatterproof
