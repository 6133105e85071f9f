import Shatterproof.Basic

/-! # Points in rows and columns

What the four constructions share. The point in row `a` and column `b` has −1 at x_a, 1 at the
other x variables, and the column's values at the y variables.

## Main declarations

* `RowTerm`, `total`: terms whose x variables are given by rows, and their value in a row.
* `Construction`: a construction's data, which give its `points` and its `neuron`.
* `Construction.shatters`: a construction with few reads and the right signs shatters its points.
* `digit`, `Spells`: columns that hold binary digits. -/

namespace Shatterproof

def sumTo : Nat → (Nat → Rat) → Rat
  | 0, _ => 0
  | n + 1, f => sumTo n f + f n

/-- Sums are monotone in their terms. -/
theorem sumTo_le {n : Nat} {f g : Nat → Rat} (h : ∀ i < n, f i ≤ g i) : sumTo n f ≤ sumTo n g := by
  induction n <;> grind [sumTo]

/-- Equal terms give equal sums. -/
theorem sumTo_congr {n : Nat} {f g : Nat → Rat} (h : ∀ i < n, f i = g i) :
    sumTo n f = sumTo n g := by
  induction n <;> grind [sumTo]

/-- A sum of sums splits in two. -/
theorem sumTo_add (n : Nat) (f g : Nat → Rat) :
    sumTo n (fun i => f i + g i) = sumTo n f + sumTo n g := by
  induction n <;> grind [sumTo]

/-- A constant factor comes out of a sum. -/
theorem sumTo_mul (n : Nat) (r : Rat) (f : Nat → Rat) :
    sumTo n (fun i => r * f i) = r * sumTo n f := by
  induction n <;> grind [sumTo]

/-- The sum of a function that is 0 except at `b`. -/
theorem sumTo_single (n b : Nat) (r : Rat) :
    sumTo n (fun i => if i = b then r else 0) = if b < n then r else 0 := by
  induction n <;> grind [sumTo]

/-- A sum of 2n terms, taken in pairs. -/
theorem sumTo_pairs (n : Nat) (f : Nat → Rat) :
    sumTo (2 * n) f = sumTo n fun i => f (2 * i) + f (2 * i + 1) := by
  induction n with
  | zero => rfl
  | succ n ih => rw [show 2 * (n + 1) = 2 * n + 1 + 1 by omega]; simp only [sumTo, ih]; grind

/-- A property that holds only within an interval holds at most `width` times. -/
theorem countP_range_le {p : Nat → Bool} (n start width : Nat)
    (h : ∀ i, p i = true → start ≤ i ∧ i < start + width) : (List.range n).countP p ≤ width := by
  have : (List.range n).countP p ≤ min width (n - start) := by
    induction n with
    | zero => simp
    | succ n ih => have := h n; simp only [List.range_succ, List.countP_append]; grind
  omega

/-- A weight, the x variables of some rows, and some y variables. -/
structure RowTerm where
  weight : Rat
  rows : Nat → Bool
  ys : Monomial

def sign (negative : Bool) : Rat := if negative then -1 else 1

/-- The terms' value in row `a`, where the y variables are `y`. -/
def total (a : Nat) (y : Nat → Rat) : List RowTerm → Rat
  | [] => 0
  | t :: rest => t.weight * sign (t.rows a) * product y t.ys + total a y rest

/-- The totals of two lists of terms add. -/
theorem total_append (a : Nat) (y : Nat → Rat) (s t : List RowTerm) :
    total a y (s ++ t) = total a y s + total a y t := by
  induction s <;> grind [total]

/-- The total of `n` groups of terms is the sum of their totals. -/
theorem total_flatMap (a : Nat) (y : Nat → Rat) (n : Nat) (g : Nat → List RowTerm) :
    total a y ((List.range n).flatMap g) = sumTo n fun i => total a y (g i) := by
  induction n with
  | zero => rfl
  | succ n ih => simp [List.range_succ, total_append, sumTo, ih]

/-- The total of `n` terms, as a sum. -/
theorem total_map (a : Nat) (y : Nat → Rat) (n : Nat) (g : Nat → RowTerm) :
    total a y ((List.range n).map g)
      = sumTo n fun i => (g i).weight * sign ((g i).rows a) * product y (g i).ys := by
  induction n with
  | zero => rfl
  | succ n ih => simp only [List.range_succ, List.map_append, total_append, sumTo, ih]; grind [total]

/-- The data of a construction: `terms s` is the neuron for the labels `s row column`. -/
structure Construction where
  width : Nat
  columns : Nat
  column : Nat → Nat → Rat
  terms : (Nat → Nat → Bool) → List RowTerm

def coordinates (m a : Nat) (y : Nat → Rat) (v : Nat) : Rat :=
  if v < m then sign (v == a) else y (v - m)

def Construction.points (c : Construction) (m : Nat) : List Point :=
  (List.range (m * c.columns)).map fun i =>
    (List.range (m + c.width)).map (coordinates m (i / c.columns) (c.column (i % c.columns)))

def RowTerm.monomial (t : RowTerm) (m : Nat) : Monomial :=
  (List.range m).filter t.rows ++ t.ys.map (m + ·)

def Construction.neuron (c : Construction) (m : Nat) (s : Nat → Bool) : Neuron :=
  (c.terms fun a b => s (a * c.columns + b)).map fun t => (t.weight, t.monomial m)

/-- A term's variables are its rows below `m`, and its y variables from `m` on. -/
theorem RowTerm.mem_monomial (t : RowTerm) (m v : Nat) :
    v ∈ t.monomial m ↔ if v < m then t.rows v = true else v - m ∈ t.ys := by
  simp only [monomial, List.mem_append, List.mem_filter, List.mem_range, List.mem_map]
  split
  · grind
  · exact ⟨by grind, fun h => .inr ⟨_, h, by omega⟩⟩

/-- In row `a`, the x variables of a term contribute only a sign. -/
theorem product_monomial {m a : Nat} (ha : a < m) (y : Nat → Rat) (t : RowTerm) :
    product (coordinates m a y) (t.monomial m) = sign (t.rows a) * product y t.ys := by
  have xs : ∀ n ≤ m, product (coordinates m a y) ((List.range n).filter t.rows)
      = sign (decide (a < n) && t.rows a) := by
    intro n
    induction n with
    | zero => simp [product, sign]
    | succ n ih =>
      intro h
      simp only [List.range_succ, List.filter_append, product_append, ih (by omega)]
      cases hn : t.rows n <;> simp only [List.filter, hn, product, coordinates, sign] <;> grind
  have ys : product (coordinates m a y) (t.ys.map (m + ·)) = product y t.ys := by
    induction t.ys <;> grind [product, coordinates]
  simp [RowTerm.monomial, product_append, xs m (Nat.le_refl m), ys, ha]

/-- A monomial's value depends only on its own variables. -/
theorem product_congr {x y : Nat → Rat} {monomial : Monomial} (h : ∀ v ∈ monomial, x v = y v) :
    product x monomial = product y monomial := by
  induction monomial <;> grind [product]

/-- A construction with at most `k` reads and the right signs shatters its points. -/
theorem Construction.shatters (c : Construction) (m k : Nat) (alphabet : List Rat)
    (signs : -1 ∈ alphabet ∧ 1 ∈ alphabet) (values : ∀ b j, c.column b j ∈ alphabet)
    (ys : ∀ s, ∀ t ∈ c.terms s, t.ys.Nodup ∧ ∀ j ∈ t.ys, j < c.width)
    (xReads : ∀ s a, (c.terms s).countP (·.rows a) ≤ k)
    (yReads : ∀ s j, (c.terms s).countP (j ∈ ·.ys) ≤ k)
    (realises : ∀ s a, ∀ b < c.columns, (0 ≤ total a (c.column b) (c.terms s) ↔ s a b = true)) :
    Shatters { inputs := m + c.width, reads := some k, degree := 1 } alphabet (m * c.columns)
      (c.points m) := by
  refine shatters_of_indexed (by simp [points]) ?_ fun s => ⟨c.neuron m s, ?_, fun i hi => ?_⟩
  · simp only [points, List.forall_mem_map, List.length_map, List.length_range, true_and]
    grind [coordinates, sign]
  · refine ⟨?_, ?_, ?_, by simp, by simp, by simp⟩
    · simp only [neuron, List.forall_mem_map, RowTerm.mem_monomial]
      intro t ht v hv
      have := (ys _ t ht).2 (v - m)
      grind
    · rintro _ ⟨⟩ v
      by_cases h : v < m <;>
        simp [neuron, Function.comp_def, RowTerm.mem_monomial, h, xReads, yReads]
    · simp only [neuron, List.forall_mem_map]
      intro t ht
      refine List.nodup_iff_count.mp (List.nodup_append.mpr ⟨?_, ?_, by grind⟩)
      · exact List.filter_sublist.nodup List.nodup_range
      · exact List.pairwise_map.mpr ((ys _ t ht).1.imp (by omega))
  · have size : i < m * c.columns := by simpa [points] using hi
    have positive : 0 < c.columns := Nat.pos_of_mul_pos_left (Nat.zero_lt_of_lt size)
    have row : i / c.columns < m := (Nat.div_lt_iff_lt_mul positive).mpr size
    have right := realises (fun a b => s (a * c.columns + b)) (i / c.columns) _
      (Nat.mod_lt i positive)
    rw [Nat.div_add_mod'] at right
    rw [← right, Fires, neuron]
    simp only [points, List.getElem_map, List.getElem_range]
    have small := fun t ht => (ys (fun a b => s (a * c.columns + b)) t ht).2
    generalize c.terms (fun a b => s (a * c.columns + b)) = terms at small ⊢
    refine iff_of_eq (congrArg _ ?_)
    induction terms with
    | nil => rfl
    | cons t rest ih =>
      simp only [List.map_cons, value, total]
      rw [ih fun t ht => small t (.tail _ ht), Rat.mul_assoc, ← product_monomial row]
      congr 2
      refine product_congr fun v hv => ?_
      have := small t (.head _) (v - m)
      have : v < m + c.width := by rw [RowTerm.mem_monomial] at hv; grind
      simp [this]

/-- The column of `theorem6` and `decision-list`: the binary digits of `b`. -/
def digit (b j : Nat) : Rat := if b.testBit j then 1 else 0

/-- Digits are in the alphabet. -/
theorem digit_mem (b j : Nat) : digit b j ∈ [-1, 0, 1] := by grind [digit]

/-- The variables from `start` on hold the digits of `b`. -/
def Spells (y : Nat → Rat) (start b : Nat) : Prop := ∀ j, y (start + j) = digit b j

/-- The column of `b` spells `b`. -/
theorem Spells.digits (b : Nat) : Spells (digit b) 0 b := by simp [Spells]

/-- The first variable holds the lowest digit. -/
theorem Spells.head {y : Nat → Rat} {start b : Nat} (h : Spells y start b) :
    y start = if b % 2 = 1 then 1 else 0 := by
  simpa [digit] using h 0

/-- The later variables spell the higher digits. -/
theorem Spells.tail {y : Nat → Rat} {start b : Nat} (h : Spells y start b) :
    Spells y (start + 1) (b / 2) := fun j => by
  rw [show start + 1 + j = start + (j + 1) by omega, h, digit, digit, Nat.testBit_succ]

/-- A sublist of 0, …, width − 1 has no repeats and stays below `width`. -/
theorem below_of_sublist {ys : Monomial} {width : Nat} (h : ys.Sublist (List.range' 0 width)) :
    ys.Nodup ∧ ∀ j ∈ ys, j < width :=
  ⟨h.nodup List.nodup_range', fun j hj => by simpa using h.subset hj⟩

end Shatterproof
