import Shatterproof.Theorem4

/-! # The blocks lower bound

`blocks` with t = 1: k copies of the Theorem 4 neuron, each switched on by its own selector.

## Main declarations

* `constructionBlocks`: the points and the neuron.
* `blocks`: read-k neurons on m + 2^l + k·⌈2^l / k⌉ variables shatter mlk points. -/

namespace Shatterproof

/-- ⌈2^l / k⌉: the variables that one selector is split into. -/
def parts (l k : Nat) : Nat := (2 ^ l + k - 1) / k

/-- Each monomial's part of the selector exists. -/
theorem div_lt_parts {l k j : Nat} (hk : 0 < k) (hj : j < 2 ^ l) : j / k < parts l k := by
  have : (j + k) / k ≤ parts l k := Nat.div_le_div_right (by omega)
  rwa [Nat.add_div_right j hk] at this

def selector (l k c j : Nat) : Nat := 2 ^ l + (c * parts l k + j / k)

/-- A selector variable determines its copy. -/
theorem selector_copy {l k j : Nat} (hk : 0 < k) (hj : j < 2 ^ l) (c : Nat) :
    (selector l k c j - 2 ^ l) / parts l k = c := by
  have := div_lt_parts hk hj
  rw [selector, Nat.add_sub_cancel_left]
  exact Nat.div_eq_of_lt_le (Nat.le_add_right _ _) (by rw [Nat.succ_mul]; omega)

def copy (l k : Nat) (s : Nat → Nat → Bool) (c : Nat) : List RowTerm :=
  subsetTerms l (fun a b => s a (b * k + c)) fun j => [selector l k c j]

def constructionBlocks (l k : Nat) : Construction where
  width := 2 ^ l + k * parts l k
  columns := l * k
  column i v :=
    if v < 2 ^ l then sign (v.testBit (i / k)) else if (v - 2 ^ l) / parts l k = i % k then 1 else 0
  terms s := bias :: (List.range k).flatMap (copy l k s)

/-- At most one in each of `n` groups is at most `n` in all. -/
theorem countP_once_each {p : RowTerm → Bool} {g : Nat → List RowTerm}
    (h : ∀ c, (g c).countP p ≤ 1) (n : Nat) : ((List.range n).flatMap g).countP p ≤ n := by
  induction n with
  | zero => simp
  | succ n ih => have := h n; simp [List.range_succ]; omega

/-- If only group `c` can contribute, the count is that group's. -/
theorem countP_in_one {p : RowTerm → Bool} {g : Nat → List RowTerm} (c : Nat)
    (h : ∀ other ≠ c, (g other).countP p = 0) (n : Nat) :
    ((List.range n).flatMap g).countP p = if c < n then (g c).countP p else 0 := by
  induction n with
  | zero => simp
  | succ n ih => have := h n; simp [List.range_succ]; grind

/-- Each y variable and each selector variable is read at most `k` times. -/
theorem blocks_yReads {l k : Nat} (hk : 0 < k) (s : Nat → Nat → Bool) (v : Nat) :
    ((List.range k).flatMap (copy l k s)).countP (v ∈ ·.ys) ≤ k := by
  by_cases hv : v < 2 ^ l
  · refine countP_once_each (fun c => ?_) k
    rw [copy, subsetTerms, List.countP_map]
    exact countP_range_le _ v 1 fun j hj => by
      have : 2 ^ l ≤ selector l k c j := Nat.le_add_right _ _
      simp at hj; omega
  · rw [countP_in_one ((v - 2 ^ l) / parts l k)]
    · split
      · generalize (v - 2 ^ l) / parts l k = c
        rw [copy, subsetTerms, List.countP_map, List.countP_congr (q := (v == selector l k c ·))]
        · refine countP_range_le _ (k * (v - 2 ^ l - c * parts l k)) k fun j hj => ?_
          have : v - 2 ^ l - c * parts l k = j / k := by
            simp only [selector, beq_iff_eq] at hj
            generalize j / k = q at *
            omega
          have := Nat.div_add_mod j k
          have := Nat.mod_lt j hk
          grind
        · grind
      · omega
    · intro c other
      rw [copy, subsetTerms, List.countP_map, List.countP_eq_zero]
      intro j hj
      have := selector_copy hk (List.mem_range.mp hj) c
      grind

/-- Read-k neurons of degree one on m + 2^l + k·⌈2^l / k⌉ variables shatter mlk points. -/
theorem blocks (m l k : Nat) (hk : 0 < k) :
    Shatters { inputs := m + (2 ^ l + k * ((2 ^ l + k - 1) / k)), reads := some k, degree := 1 }
      [-1, 0, 1] (m * (l * k)) ((constructionBlocks l k).points m) := by
  refine (constructionBlocks l k).shatters m k _ (by simp) ?_ ?_ ?_ ?_ ?_ <;>
    simp only [constructionBlocks]
  · grind [sign]
  · intro s
    simp only [List.forall_mem_cons, List.forall_mem_flatMap, copy, subsetTerms,
      List.forall_mem_map, List.mem_range]
    refine ⟨by simp [bias], fun c hc j hj => ?_⟩
    have := div_lt_parts hk hj
    have : (c + 1) * parts l k ≤ k * parts l k := Nat.mul_le_mul_right _ hc
    rw [Nat.succ_mul] at this
    generalize hq : j / k = q at *
    simp [selector, hq]; omega
  · intro s a
    rw [List.countP_cons_of_neg (by simp [bias])]
    exact countP_once_each (fun c => subsetTerms_rows l _ _ a) k
  · intro s v
    rw [List.countP_cons_of_neg (by simp [bias])]
    exact blocks_yReads hk s v
  · intro s a i hi
    have hb : i / k < l := (Nat.div_lt_iff_lt_mul hk).mpr hi
    have right := excess_sign hb fun b => s a (b * k + i % k)
    rw [Nat.div_add_mod'] at right
    rw [total, total_flatMap, sumTo_congr (g := fun c =>
      if c = i % k then excess l (fun b => s a (b * k + i % k)) (i / k) else 0)]
    · rw [sumTo_single, if_pos (Nat.mod_lt i hk), ← right]; simp [bias, sign, product]
    · intro c _
      rw [copy, total_subsetTerms hb _ a (z := if c = i % k then 1 else 0)]
      · split <;> simp [*]
      · intro j hj
        have : ¬ selector l k c j < 2 ^ l := by simp [selector]
        simp [hj, product, this, selector_copy hk hj]

end Shatterproof
