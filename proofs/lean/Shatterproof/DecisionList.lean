import Shatterproof.Rows

/-! # The decision-list lower bound

`decision-list`: the points of Theorem 6, with only l reads.

## Main declarations

* `W`: the weights, by which a column's own term outweighs the others.
* `constructionList`: the points and the neuron.
* `decision_list`: if l ≤ 2^L, read-l neurons on m + L variables shatter ml points. -/

namespace Shatterproof

/-- Σ_i C(p, i)·f(i) -/
def binomialSum : Nat → (Nat → Rat) → Rat
  | 0, f => f 0
  | p + 1, f => binomialSum p f + binomialSum p fun i => f (i + 1)

/-- A binomial sum of non-negative terms is non-negative. -/
theorem binomialSum_nonneg (p : Nat) {f : Nat → Rat} (h : ∀ i, 0 ≤ f i) : 0 ≤ binomialSum p f := by
  induction p generalizing f with
  | zero => exact h 0
  | succ p ih => have := ih h; have := ih fun i => h (i + 1); grind [binomialSum]

/-- W(i) for i < p, and 0 from p on. -/
def earlier : Nat → Nat → Rat
  | 0, _ => 0
  | p + 1, i => if i = p then 1 + binomialSum p (earlier p) else earlier p i

/-- W(p) = 1 + Σ_{i<p} C(p, i)·W(i) -/
def W (p : Nat) : Rat := 1 + binomialSum p (earlier p)

/-- `earlier p` is `W`, cut off at `p`. -/
theorem earlier_eq (p i : Nat) : earlier p i = if i < p then W i else 0 := by
  induction p <;> grind [earlier, W]

/-- The weights are non-negative. -/
theorem earlier_nonneg (p i : Nat) : 0 ≤ earlier p i := by
  induction p generalizing i with
  | zero => simp [earlier]
  | succ p ih => have := binomialSum_nonneg p ih; grind [earlier]

/-- The variables, from `start` on, at which `b` has the digit 1. -/
def ones : (L start b : Nat) → Monomial
  | 0, _, _ => []
  | L + 1, start, b =>
    if b % 2 = 1 then start :: ones L (start + 1) (b / 2) else ones L (start + 1) (b / 2)

/-- `ones` takes its variables in order from the L given ones. -/
theorem ones_sublist (L start b : Nat) : (ones L start b).Sublist (List.range' start L) := by
  induction L generalizing start b with
  | zero => simp [ones]
  | succ L ih => have := ih (start + 1) (b / 2); simp only [ones, List.range'_succ]; grind

/-- At the digits of `b`, its own term is alive, and any other live term is shorter. -/
theorem alive {y : Nat → Rat} {L start b c : Nat} (hb : b < 2 ^ L) (hc : c < 2 ^ L)
    (hy : Spells y start b) :
    (c ≠ b ∧ product y (ones L start c) = 0) ∨ (product y (ones L start c) = 1
      ∧ (c = b ∨ (ones L start c).length < (ones L start b).length)) := by
  induction L generalizing start b c with
  | zero => simp only [ones, product]; grind
  | succ L ih =>
    have rest := ih (b := b / 2) (c := c / 2) (by omega) (by omega) hy.tail
    have head := hy.head
    simp only [ones]
    split <;> split <;> grind [product]

/-- If `b` has p digits 1, then C(p, i) of the terms alive at `b` have length i. -/
theorem sumTo_alive {y : Nat → Rat} (L : Nat) {start b : Nat} (hy : Spells y start b)
    (f : Nat → Rat) :
    sumTo (2 ^ L) (fun c => product y (ones L start c) * f (ones L start c).length)
      = binomialSum (ones L start b).length f := by
  induction L generalizing start b f with
  | zero => simp only [ones, product, sumTo, binomialSum, List.length_nil]; grind
  | succ L ih =>
    have odd : ∀ i, (2 * i + 1) / 2 = i ∧ (2 * i + 1) % 2 = 1 := by omega
    have even : ∀ i, 2 * i / 2 = i ∧ ¬ 2 * i % 2 = 1 := by omega
    rw [Nat.pow_succ', sumTo_pairs]
    simp only [ones, odd, even, if_true, if_false, product, List.length_cons, sumTo_add,
      Rat.mul_assoc, sumTo_mul, ih hy.tail f, ih hy.tail fun i => f (i + 1), hy.head]
    split <;> grind [binomialSum]

/-- More non-negative terms give a sum at least as large. -/
theorem sumTo_mono {n m : Nat} {f : Nat → Rat} (h : n ≤ m) (hf : ∀ i < m, 0 ≤ f i) :
    sumTo n f ≤ sumTo m f := by
  induction h <;> grind [sumTo]

def constructionList (L l : Nat) : Construction where
  width := L
  columns := l
  column := digit
  terms s := (List.range l).map fun b => ⟨-W (ones L 0 b).length, (s · b), ones L 0 b⟩

/-- In column `b`, its own term decides the sign, by a margin of at least 1. -/
theorem outweighs {L l b : Nat} (h : l ≤ 2 ^ L) (hb : b < l) (s : Nat → Nat → Bool) (a : Nat) :
    1 ≤ -sign (s a b) * total a (digit b) ((constructionList L l).terms s) := by
  have live := fun c hc => alive (L := L) (c := c) (by omega) hc (Spells.digits b)
  have others := sumTo_alive L (Spells.digits b) (earlier (ones L 0 b).length)
  let p := (ones L 0 b).length
  let other := fun c => product (digit b) (ones L 0 c) * earlier p (ones L 0 c).length
  have fewer : sumTo l other ≤ sumTo (2 ^ L) other := sumTo_mono h fun c hc => by
    have := earlier_nonneg p (ones L 0 c).length
    rcases live c hc with ⟨_, e⟩ | ⟨e, _⟩ <;> simp only [other, e] <;> grind
  simp only [constructionList]
  rw [total_map, ← sumTo_mul]
  refine Rat.le_trans ?_ (sumTo_le (f := fun c => (if c = b then W p else 0) + -1 * other c) ?_)
  · rw [sumTo_add, sumTo_single, sumTo_mul, if_pos hb, W]
    have : sumTo (2 ^ L) other = binomialSum p (earlier p) := others
    grind
  · intro c hc
    have nonneg := earlier_nonneg p (ones L 0 c).length
    have known := earlier_eq p (ones L 0 c).length
    rcases live c (by omega) with ⟨ne, e⟩ | ⟨e, rfl | shorter⟩ <;> simp only [other, e]
    · grind
    · cases s a c <;> simp only [sign] <;> grind
    · have : c ≠ b := by rintro rfl; omega
      cases s a c <;> cases s a b <;> simp only [sign] <;> grind

/-- Any L with l ≤ 2^L will do, and so L = ⌈log l⌉ does. -/
theorem decision_list (m L l : Nat) (h : l ≤ 2 ^ L) :
    Shatters { inputs := m + L, reads := some l, degree := 1 } [-1, 0, 1] (m * l)
      ((constructionList L l).points m) := by
  have few : ∀ s p, ((constructionList L l).terms s).countP p ≤ l := fun s p =>
    Nat.le_trans List.countP_le_length (by simp [constructionList])
  refine (constructionList L l).shatters m l _ (by simp) digit_mem ?_ (fun s _ => few s _)
    (fun s _ => few s _) fun s a b hb => ?_
  · exact fun s => List.forall_mem_map.mpr fun b _ => below_of_sublist (ones_sublist L 0 b)
  · have := outweighs h hb s a
    show 0 ≤ total a (digit b) _ ↔ _
    cases h : s a b <;> simp only [h, sign] at this <;> grind

end Shatterproof
