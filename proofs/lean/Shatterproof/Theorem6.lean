import Shatterproof.Rows

/-! # The read-k lower bound

Theorem 6, with the factors (1 − y) multiplied out, and at most 3^L reads.

## Main declarations

* `expand`: a y-incorrect monomial, multiplied out.
* `construction6`: the points and the neuron.
* `theorem6`: with L = ⌊log l⌋ + 1, read-3^L neurons on m + L variables shatter ml points. -/

namespace Shatterproof

def timesY (r : Rat) (v : Nat) (terms : List RowTerm) : List RowTerm :=
  terms.map fun t => ⟨r * t.weight, t.rows, v :: t.ys⟩

/-- Multiplying each term by r·y_v multiplies the total by it. -/
theorem total_timesY (a : Nat) (y : Nat → Rat) (r : Rat) (v : Nat) (terms : List RowTerm) :
    total a y (timesY r v terms) = r * y v * total a y terms := by
  induction terms with
  | nil => simp [timesY, total]
  | cons t rest ih => simp only [timesY, List.map_cons, total, product] at *; grind

/-- −X·Π (y_j or 1 − y_j, by digit j of b), expanded, on the L variables from `start` on. -/
def expand (rows : Nat → Bool) : (L start b : Nat) → List RowTerm
  | 0, _, _ => [⟨-1, rows, []⟩]
  | L + 1, start, b =>
    let rest := expand rows L (start + 1) (b / 2)
    if b % 2 = 1 then timesY 1 start rest else rest ++ timesY (-1) start rest

/-- At the digits of `c`, the expansion for `b` vanishes unless b = c. -/
theorem total_expand (rows : Nat → Bool) (a : Nat) {y : Nat → Rat} {L start b c : Nat}
    (hb : b < 2 ^ L) (hc : c < 2 ^ L) (hy : Spells y start c) :
    total a y (expand rows L start b) = if b = c then -sign (rows a) else 0 := by
  induction L generalizing start b c with
  | zero => simp only [expand, total, product]; grind
  | succ L ih =>
    have rest := ih (b := b / 2) (by omega) (by omega) hy.tail
    have head := hy.head
    simp only [expand]
    split <;> simp only [total_append, total_timesY, rest, head] <;> grind

/-- Each term of the expansion takes its y variables in order from the L given ones. -/
theorem expand_ys (rows : Nat → Bool) (L start b : Nat) :
    ∀ t ∈ expand rows L start b, t.ys.Sublist (List.range' start L) := by
  induction L generalizing start b with
  | zero => simp [expand]
  | succ L ih =>
    have := ih (start + 1) (b / 2)
    simp only [expand, List.range'_succ]
    split <;> simp only [timesY, List.forall_mem_append, List.forall_mem_map] <;> grind

/-- The terms of one y-incorrect monomial. -/
def size : (L b : Nat) → Rat
  | 0, _ => 1
  | L + 1, b => (if b % 2 = 1 then 1 else 2) * size L (b / 2)

/-- The expansion has `size L b` terms. -/
theorem length_expand (rows : Nat → Bool) (L start b : Nat) :
    ((expand rows L start b).length : Rat) = size L b := by
  induction L generalizing start b with
  | zero => rfl
  | succ L ih =>
    have := ih (start + 1) (b / 2)
    simp only [expand, size]
    split <;> simp [timesY] <;> grind

/-- The expansions of all 2^L columns have 3^L terms together. -/
theorem sumTo_size (L : Nat) : sumTo (2 ^ L) (size L) = (3 ^ L : Nat) := by
  induction L with
  | zero => simp only [sumTo, size]; grind
  | succ L ih =>
    rw [Nat.pow_succ', sumTo_pairs, sumTo_congr (g := fun i => 3 * size L i), sumTo_mul, ih]
    · grind
    · intro i _; simp only [size]; grind

def construction6 (L l : Nat) : Construction where
  width := L
  columns := l
  column := digit
  terms s := (List.range l).flatMap fun b => expand (s · b) L 0 b

/-- The neuron has at most 3^L terms. -/
theorem length_terms6 {L l : Nat} (h : l ≤ 2 ^ L) (s : Nat → Nat → Bool) :
    ((construction6 L l).terms s).length ≤ 3 ^ L := by
  have exact : ∀ n, (((construction6 L n).terms s).length : Rat) = sumTo n (size L) := by
    intro n
    induction n with
    | zero => rfl
    | succ n ih =>
      simp only [construction6] at *
      rw [List.range_succ, List.flatMap_append, List.length_append, Rat.natCast_add, ih,
        List.flatMap_singleton, length_expand, sumTo]
  have all := Rat.natCast_inj.mp ((exact _).trans (sumTo_size L))
  obtain ⟨more, rest⟩ := Nat.exists_eq_add_of_le h
  simp only [construction6, rest, List.range_add, List.flatMap_append, List.length_append] at all ⊢
  omega

/-- Theorem 6, for any number L of y variables with l ≤ 2^L. -/
theorem theorem6_of_width (m : Nat) {L l : Nat} (h : l ≤ 2 ^ L) :
    Shatters { inputs := m + L, reads := some (3 ^ L), degree := 1 } [-1, 0, 1] (m * l)
      ((construction6 L l).points m) := by
  refine (construction6 L l).shatters m _ _ (by simp) digit_mem ?_
    (fun s _ => Nat.le_trans List.countP_le_length (length_terms6 h s))
    (fun s _ => Nat.le_trans List.countP_le_length (length_terms6 h s)) ?_ <;>
    simp only [construction6]
  · exact fun s => List.forall_mem_flatMap.mpr fun b _ t ht =>
      below_of_sublist (expand_ys _ L 0 b t ht)
  · intro s a b hb
    rw [total_flatMap, sumTo_congr (g := fun c => if c = b then -sign (s a b) else 0),
      sumTo_single]
    · grind [sign]
    · intro c hc
      rw [total_expand _ a (by omega) (by omega) (Spells.digits b)]
      grind

/-- Theorem 6: with L = ⌊log l⌋ + 1, read-3^L neurons on m + L variables shatter ml points. -/
theorem theorem6 (m l : Nat) :
    Shatters { inputs := m + (l.log2 + 1), reads := some (3 ^ (l.log2 + 1)), degree := 1 }
      [-1, 0, 1] (m * l) ((construction6 (l.log2 + 1) l).points m) :=
  theorem6_of_width m (Nat.le_of_lt Nat.lt_log2_self)

end Shatterproof
