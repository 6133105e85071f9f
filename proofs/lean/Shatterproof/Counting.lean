import Shatterproof.Definitions

/-! # Counting

## Main declarations

* `howMany_or`: inclusion and exclusion for sets of labellings.
* `binomials_estimate`: (x/y)^b·Σ_{i≤b} C(m, i) ≤ (1 + x/y)^m, in natural numbers. -/

namespace Shatterproof

/-- A weaker property holds of more lists. -/
theorem howMany_mono {A B : List Bool → Prop} (m : Nat) (h : ∀ l, l.length = m → A l → B l) :
    howMany A m ≤ howMany B m := by
  induction m generalizing A B with
  | zero => have := h [] rfl; simp only [howMany]; split <;> simp_all
  | succ m ih =>
    exact Nat.add_le_add (ih fun l hl => h _ (by simp [hl])) (ih fun l hl => h _ (by simp [hl]))

/-- No list has a property that never holds. -/
theorem howMany_none {A : List Bool → Prop} (m : Nat) (h : ∀ l, ¬ A l) : howMany A m = 0 := by
  induction m generalizing A with
  | zero => simp [howMany, h]
  | succ m ih => rw [howMany, ih fun _ => h _, ih fun _ => h _]

/-- There are 2^m lists of m labels. -/
theorem howMany_all {A : List Bool → Prop} (m : Nat) (h : ∀ l, l.length = m → A l) :
    howMany A m = 2 ^ m := by
  induction m generalizing A with
  | zero => simp [howMany, h]
  | succ m ih =>
    rw [howMany, ih fun l hl => h _ (by simp [hl]), ih fun l hl => h _ (by simp [hl])]; omega

/-- Inclusion and exclusion. -/
theorem howMany_or (A B : List Bool → Prop) (m : Nat) :
    howMany (fun l => A l ∨ B l) m + howMany (fun l => A l ∧ B l) m = howMany A m + howMany B m := by
  induction m generalizing A B with
  | zero => by_cases a : A [] <;> by_cases b : B [] <;> simp [howMany, a, b]
  | succ m ih =>
    have := ih (fun l => A (true :: l)) (fun l => B (true :: l))
    have := ih (fun l => A (false :: l)) (fun l => B (false :: l))
    simp only [howMany]; omega

/-- The union bound. -/
theorem howMany_le_add {S : List Bool → Prop} (A B : List Bool → Prop) (m : Nat)
    (h : ∀ l, S l → A l ∨ B l) : howMany S m ≤ howMany A m + howMany B m := by
  have := howMany_or A B m
  have := howMany_mono (A := S) (B := fun l => A l ∨ B l) m fun l _ => h l
  omega

/-- Σ_{r<count} f r. -/
def sumBelow (f : Nat → Nat) : Nat → Nat
  | 0 => 0
  | count + 1 => sumBelow f count + f count

/-- The union bound for several properties. -/
theorem howMany_le_sum {S : List Bool → Prop} (A : Nat → List Bool → Prop) (bound : Nat → Nat)
    (m count : Nat) (h : ∀ l, S l → ∃ r < count, A r l) (each : ∀ r, howMany (A r) m ≤ bound r) :
    howMany S m ≤ sumBelow bound count := by
  induction count generalizing S with
  | zero => rw [howMany_none m fun l hl => by simpa using h l hl]; exact Nat.zero_le _
  | succ count ih =>
    refine Nat.le_trans (howMany_le_add (fun l => ∃ r < count, A r l) (A count) m fun l hl => ?_)
      (Nat.add_le_add (ih fun _ hl => hl) (each count))
    obtain ⟨r, hr, a⟩ := h l hl
    by_cases same : r = count
    · exact .inr (same ▸ a)
    · exact .inl ⟨r, by omega, a⟩

/-- The sum of one binomial coefficient is 1. -/
theorem binomials_one (d r : Nat) : binomials d r 1 = 1 := by
  induction r <;> simp_all [binomials]

/-- Each further summand is C(r, b)·d^b. -/
theorem binomials_succ (d r b : Nat) :
    binomials d r (b + 1) = binomials d r b + choose r b * d ^ b := by
  induction r generalizing b with
  | zero => cases b <;> simp [binomials, choose]
  | succ r ih =>
    cases b with
    | zero => rw [binomials_one]; simp [binomials, choose]
    | succ b => simp only [binomials, choose, ih (b + 1), ih b]; grind

/-- More summands give more. -/
theorem binomials_mono (d r : Nat) {a b : Nat} (h : a ≤ b) : binomials d r a ≤ binomials d r b := by
  induction h with
  | refl => exact Nat.le_refl _
  | step _ ih => rw [binomials_succ]; omega

/-- From one binomial coefficient to the next in its row. -/
theorem choose_succ (n r : Nat) : choose n (r + 1) * (r + 1) = choose n r * (n - r) := by
  have full : ∀ n r, choose n (r + 1) * (r + 1) + choose n r * r = choose n r * n := by
    intro n
    induction n with
    | zero => intro r; cases r <;> simp [choose]
    | succ n ih =>
      intro r
      cases r with
      | zero => have := ih 0; simp_all [choose]; omega
      | succ r => have := ih r; have := ih (r + 1); simp only [choose]; grind
  have := full n r
  rw [Nat.mul_sub]; omega

/-- Σ_{i≤b} C(m, i)·x^b·y^m ≤ y^b·(x + y)^m, for x ≤ y. -/
theorem binomials_estimate {x y : Nat} (h : x ≤ y) (m b : Nat) :
    binomials 1 m (b + 1) * x ^ b * y ^ m ≤ y ^ b * (x + y) ^ m := by
  induction m generalizing b with
  | zero => simpa [binomials] using Nat.pow_le_pow_left h b
  | succ m ih =>
    cases b with
    | zero => simpa [binomials_one] using Nat.pow_le_pow_left (Nat.le_add_left y x) (m + 1)
    | succ b =>
      have both := Nat.add_le_add (Nat.mul_le_mul_left y (ih (b + 1)))
        (Nat.mul_le_mul_left (x * y) (ih b))
      simp only [binomials, Nat.pow_succ] at both ⊢
      generalize x ^ b = p, y ^ b = q, y ^ m = s, (x + y) ^ m = t at *
      grind

/-- Σ_{i≤k} C(r, i)·d^i ≤ (dr + 1)^k. -/
theorem binomials_le_pow (d r k : Nat) : binomials d r (k + 1) ≤ (d * r + 1) ^ k := by
  induction r generalizing k with
  | zero => simp [binomials]
  | succ r ih =>
    cases k with
    | zero => simp [binomials_one]
    | succ k =>
      have := Nat.add_le_add (ih (k + 1)) (Nat.mul_le_mul_left d (ih k))
      have := Nat.mul_le_mul_right (d * (r + 1) + 1)
        (Nat.pow_le_pow_left (show d * r + 1 ≤ d * (r + 1) + 1 by grind) k)
      simp only [binomials, Nat.pow_succ] at *
      generalize (d * r + 1) ^ k = p, (d * (r + 1) + 1) ^ k = q at *
      grind

end Shatterproof
